package layouts_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/parapara/parapara/internal/fixture"
	"github.com/parapara/parapara/layouts"
)

func TestTheSchemaHasTheLoadersKeys(t *testing.T) {
	type object struct{ Properties map[string]json.RawMessage }
	var schema struct {
		object
		Definitions map[string]object
	}
	data, err := os.ReadFile("schema.json")
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	list := func(more ...string) string {
		return fmt.Sprint(slices.Sorted(slices.Values(append(more, layouts.Keys...))))
	}
	fixture.Equal(t, fmt.Sprint(slices.Sorted(maps.Keys(schema.Properties))), list("$schema", "clips", "path"))
	fixture.Equal(t, fmt.Sprint(slices.Sorted(maps.Keys(schema.Definitions["clip"].Properties))), list("path"))
}

func TestTheSchemaJudgesAsTheLoaderDoes(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	valid := func(text string) bool {
		v, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		return err == nil && schema.Validate(v) == nil
	}
	for _, text := range append(slices.Collect(maps.Keys(good)), withClips) {
		if !valid(text) {
			t.Errorf("the schema refuses %s", text)
		}
	}
	for text := range misshapen {
		if valid(text) {
			t.Errorf("the schema takes %s", text)
		}
	}
	// Each key with each kind of value. Without a path, a file whose values all read fails on that alone.
	for _, key := range layouts.Keys {
		for _, value := range []string{"true", "-1", "0", "0.5", "2", "5000", "70000", `"in"`, `"Linear"`, "[1, 2]", "[0, 1, 2, 3]", `{"1": [1, 2]}`, `{"a": [1, 2, 3, 4]}`, `[["wait", 1]]`} {
			text := fmt.Sprintf(`{"clips": {"c": {%q: %s}}}`, key, value)
			_, err := layouts.Load(fixture.Files("t.json", text), "t.json")
			if reads := strings.Contains(err.Error(), `"path" is missing`); reads != valid(text) && key != "frames" {
				t.Errorf("%s: the schema says %t; the loader says %v", text, valid(text), err)
			}
		}
	}
}
