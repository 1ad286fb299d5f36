package layouts

import (
	"errors"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/layouts/tree"
)

// jsonTypeFiles takes the JSON that no registered format does.
var jsonTypeFiles = &Format{Name: "type file", Extensions: []string{".json", ".jsonc"}, DecodeKeys: decodeJSONKeys}

func decodeJSONKeys(f *File) (*tree.Node, error) {
	root, err := f.JSON()
	if err != nil {
		return nil, err
	}
	if isSchema(root) {
		return nil, errors.New(`this is a JSON Schema, which a type file may name as its "$schema"`)
	}
	return root, nil
}

// hintOr returns what came of taking the file for a type file, which may be nil,
// unless it looks like the JSON of a format that is not linked.
func (f *File) hintOr(err error) error {
	if f.root == nil || f.root.Find(keys.Path.Name) != nil || f.root.Find(keys.Clips.Name) != nil {
		return err
	}
	if h := f.hint(); h != nil {
		return h.errorFor(f)
	}
	return err
}

// schemaKeywords are those by which a JSON Schema can say what a file holds.
var schemaKeywords = []string{"type", "properties", "$ref", "$defs", "definitions", "allOf", "anyOf", "oneOf"}

// isSchema tells a JSON Schema from a type file. A file with any of a type
// file's keys is not one, so that a mistake in it is still reported.
func isSchema(root *tree.Node) bool {
	hasKeyword := false
	for _, member := range root.Items {
		if keys.Named(member.Key) != nil || member.Key == keys.Clips.Name {
			return false
		}
		hasKeyword = hasKeyword || slices.Contains(schemaKeywords, member.Key)
	}
	declared := strings.Contains(root.Get("$schema").Str, "//json-schema.org/")
	describesAnObject := root.Get("type").Str == "object" && root.Get("properties").Kind == tree.Object
	return declared && hasKeyword || describesAnObject
}

func (f *File) holdsSchema() bool {
	root, err := f.JSON()
	return err == nil && isSchema(root)
}
