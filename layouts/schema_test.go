package layouts_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

var update = flag.Bool("update", false, "rewrite schema.json")

func TestTheSchemaIsMadeFromTheKeys(t *testing.T) {
	want := makeSchema()
	if *update {
		if err := os.WriteFile("schema.json", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if strings.ReplaceAll(readSchema(t), "\r\n", "\n") != want {
		t.Error("schema.json is not what internal/keys describes; run go generate ./layouts")
	}
}

func TestTheManualNamesEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../docs/type-files.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range keys.All {
		if !strings.Contains(string(manual), "`"+key.Name+"`") && !strings.Contains(string(manual), "`"+quote(key.Name)) {
			t.Errorf("docs/type-files.md does not name the key %s", key.Name)
		}
	}
}

// schemaJudge returns a function that reports whether the schema takes a type file.
func schemaJudge(t *testing.T) func(text string) bool {
	schema, err := jsonschema.NewCompiler().Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) bool {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		return err == nil && schema.Validate(value) == nil
	}
}

func TestTheSchemaTakesGoodFilesAndRefusesMisshapenOnes(t *testing.T) {
	valid := schemaJudge(t)
	if !valid(withClips) {
		t.Errorf("the schema refuses %s", withClips)
	}
	for _, c := range good {
		if !valid(c.file) {
			t.Errorf("%s: the schema refuses %s", c.name, c.file)
		}
	}
	for _, c := range misshapen {
		if valid(c.file) {
			t.Errorf("%s: the schema takes %s", c.name, c.file)
		}
	}
}

func TestTheSchemaJudgesEachKeyAsTheLoaderDoes(t *testing.T) {
	valid := schemaJudge(t)
	for _, key := range keys.All {
		if key == keys.Path {
			continue
		}
		values := []string{"true", "0.5", "2", `""`, `"in"`, `"Linear"`, `["a"]`, "[1, 2]", "[0, 1, 2, 3]", `{"1": [1, 2]}`, `{"a": [1, 2, 3, 4]}`, `[["wait", 1]]`,
			`"1-2"`, `["2-1"]`, `["N", "down-left"]`, `{"1-2": [1, 2]}`, `{"a": "1-2"}`, `{"West": {"pivot": [1, 2]}}`, `{"w": {"rows": 1}}`}
		for _, edge := range []float64{key.Min - 1, key.Min, key.Max, key.Max + 1} {
			for _, form := range []string{"N", "[N]", `{"a": N}`, `{"a": [1, N]}`, `{"a": [N, 1, 1, 1]}`} {
				values = append(values, strings.ReplaceAll(form, "N", number(edge)))
			}
		}
		t.Run(key.Name, func(t *testing.T) {
			for _, value := range values {
				// Without a path, a file whose values all read fails on that alone.
				text := fmt.Sprintf(`{"clips": {"c": {%q: %s}}}`, key.Name, value)
				_, err := layouts.Load(fixture.Files("t.json", text), "t.json")
				reads := strings.Contains(err.Error(), `"path" is missing`)
				if reads && key == keys.Frames { // whose entries are read once there is art
					withArt := fmt.Sprintf(`{"path": "sheet.png", "frame_size": 4, "frames": %s}`, value)
					_, err = layouts.Load(art("t.json", withArt), "t.json")
					reads = err == nil || !strings.Contains(err.Error(), "must be a whole number")
				}
				if reads != valid(text) {
					t.Errorf("%s: the schema says %t, but the loader says %v", value, valid(text), err)
				}
			}
		})
	}
}

// makeSchema writes each key on one line, so that a change to a key is one line of a diff.
func makeSchema() string {
	properties := []string{`"$schema": {"type": "string"}`}
	var references []string
	for _, key := range keys.All {
		members := `"description": ` + quote(key.Help)
		if rule := ruleFor(key); rule != "" {
			members += ", " + rule
		}
		properties = append(properties, fmt.Sprintf("%q: {%s}", key.Name, members))
		references = append(references, fmt.Sprintf(`%q: {"$ref": "#/properties/%s"}`, key.Name, key.Name))
	}
	clips := namedRule(keys.Clips, `"$ref": "#/definitions/clip"`)
	properties = append(properties, fmt.Sprintf(`%q: {"description": %s, %s}`, keys.Clips.Name, quote(keys.Clips.Help), clips))
	return fmt.Sprintf(`{
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "parapara type file",
  "allowComments": true,
  "allowTrailingCommas": true,
  "type": "object",
  "additionalProperties": false,
  "properties": {
    %s
  },
  "definitions": {
    "clip": {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        %s
      }
    }
  }
}
`, strings.Join(properties, ",\n    "), strings.Join(references, ",\n        "))
}

// ruleFor returns a key's rule: the members of a schema, without its braces.
func ruleFor(key *keys.Key) string {
	const flag, text = `"type": "boolean"`, `"type": "string"`
	limits := fmt.Sprintf(`"minimum": %s, "maximum": %s`, number(key.Min), number(key.Max))
	whole := `"type": "integer", ` + limits
	fraction := `"type": "number", ` + limits
	index := anyOf(whole, `"type": "string", "pattern": "^[0-9]+-[0-9]+$"`)
	switch key.Form {
	case keys.Anything:
		return ""
	case keys.Flag:
		return flag
	case keys.Text:
		return text
	case keys.FileName:
		return text + `, "minLength": 1`
	case keys.Word:
		return anyOf(wordRules(append(slices.Clone(key.Words), ""))...)
	case keys.NumberedWord:
		return anyOf(append(wordRules(key.Words), whole)...)
	case keys.Whole:
		return whole
	case keys.Number:
		return fraction
	case keys.Ratio:
		return anyOf(fraction, text+`, "pattern": "^ *[0-9.]+ */ *[0-9.]+ *$"`)
	case keys.RectangleList:
		return listRule(listRule(whole, 4, 4), 1, key.MaxItems)
	case keys.NumberOrFlag:
		return anyOf(flag, fraction)
	case keys.Pixels:
		return anyOf(whole, listRule(whole, 2, 2))
	case keys.Span:
		return listRule(whole, 2, 2)
	case keys.Indexes:
		return anyOf(index, listRule(index, 0, key.MaxItems))
	case keys.FrameList:
		return listRule(anyOf(whole, text), 1, key.MaxItems)
	case keys.Names:
		return anyOf(text, listRule(text, 0, key.MaxItems))
	case keys.Colours:
		const colour = `"pattern": "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"`
		return namedRule(key, text+", "+colour) + `, "propertyNames": {` + colour + "}"
	case keys.Numbers:
		return anyOf(fraction, listRule(fraction, 0, key.MaxItems))
	case keys.Program:
		return listRule(actionRule(whole), 0, key.MaxItems)
	case keys.PointByFrame:
		return anyOf(append(wordRules(key.Words), byFrameRule(listRule(fraction, 2, 2)))...)
	case keys.NamedIndexes:
		return namedRule(key, anyOf(index, listRule(index, 0, keys.MaxFrames)))
	case keys.NamedPoints:
		return namedRule(key, byFrameRule(listRule(fraction, 2, 2)))
	case keys.NamedBoxes:
		return namedRule(key, byFrameRule(listRule(fraction, 4, 4)))
	case keys.NamedNumbers:
		return namedRule(key, byFrameRule(fraction))
	case keys.DirectionList:
		return listRule(directionRule(), 0, key.MaxItems)
	case keys.ShapesByDirection:
		var shapes []string
		for _, name := range key.Words {
			shapes = append(shapes, fmt.Sprintf(`%q: {"$ref": "#/properties/%[1]s"}`, name))
		}
		value := `"type": "object", "additionalProperties": false, "properties": {` + strings.Join(shapes, ", ") + "}"
		return namedRule(key, value) + `, "propertyNames": {` + directionRule() + "}"
	}
	panic("the schema has no rule for the form of " + key.Name)
}

// directionRule offers the short names, and takes every spelling.
func directionRule() string {
	offered := wordRules(keys.Directions.Words)[0]
	taken := wordRules(slices.Sorted(maps.Keys(keys.DirectionSpellings)))[1]
	return anyOf(offered, taken)
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func anyOf(rules ...string) string { return `"anyOf": [{` + strings.Join(rules, "}, {") + "}]" }

func enumRule(values []string) string { return `"enum": [` + strings.Join(values, ", ") + "]" }

func listRule(item string, least, most int) string {
	return fmt.Sprintf(`"type": "array", "items": {%s}, "minItems": %d, "maxItems": %d`, item, least, most)
}

func namedRule(key *keys.Key, value string) string {
	return fmt.Sprintf(`"type": "object", "maxProperties": %d, "additionalProperties": {%s}`, key.MaxItems, value)
}

func byFrameRule(value string) string {
	return anyOf(value, fmt.Sprintf(`"type": "object", "propertyNames": {"pattern": "^[0-9]+(-[0-9]+)?$"}, "additionalProperties": {%s}`, value))
}

// wordRules returns a list for an editor to offer, and a pattern that takes any letter case.
func wordRules(words []string) []string {
	var quoted, patterns []string
	for _, word := range words {
		pattern := ""
		for _, r := range word {
			if unicode.IsLetter(r) {
				pattern += fmt.Sprintf("[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
			} else {
				pattern += string(r)
			}
		}
		quoted = append(quoted, quote(word))
		patterns = append(patterns, pattern)
	}
	return []string{enumRule(quoted), fmt.Sprintf(`"type": "string", "pattern": "^(%s)$"`, strings.Join(patterns, "|"))}
}

// actionRule groups the actions by how many numbers they take, which it learns from anim.ParseAction.
func actionRule(argument string) string {
	const mostArguments, highestCode = 3, 999
	var rules []string
	for count := range mostArguments + 1 {
		var names, codes []string
		for code := range highestCode + 1 {
			action, err := anim.ParseAction(strconv.Itoa(code), make([]int, count)...)
			if err == nil {
				names = append(names, action.Name())
				codes = append(codes, strconv.Itoa(code))
			}
		}
		if count == 0 {
			names = append(names, anim.Restart().Name()) // it has no code
		}
		first := wordRules(names)
		if codes != nil {
			first = append(first, enumRule(codes))
		}
		rules = append(rules, fmt.Sprintf(`"type": "array", "minItems": %d, "maxItems": %[1]d, "items": [{%s}], "additionalItems": {%s}`, 1+count, anyOf(first...), argument))
	}
	return anyOf(rules...)
}
