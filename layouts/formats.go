package layouts

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
)

func isJSON(name string) bool { return source.Ext(name) == ".json" || source.Ext(name) == ".jsonc" }

func (l *load) json(name string) (root *doc.Node, err error) {
	if l.parsed[name] == nil {
		if root, err = l.JSON(name); err != nil {
			return nil, err
		}
		l.parsed[name] = root
	}
	return l.parsed[name], nil
}

// isExport tells a packer's JSON from one of our type files.
func isExport(root *doc.Node) bool {
	frames := root.Get("frames")
	described := frames.Kind == doc.Object || len(frames.Items) > 0 && frames.Items[0].Kind == doc.Object
	return root.Find("path") == nil && (described || root.Find("textures") != nil || root.Find("meta") != nil)
}

// schemaKeywords are those by which a JSON Schema can say what a file holds.
var schemaKeywords = []string{"type", "properties", "$ref", "$defs", "definitions", "allOf", "anyOf", "oneOf"}

// isSchema tells a JSON Schema from a type file. A file with any of a type
// file's keys is not one, so that a mistake in it is still reported.
func isSchema(root *doc.Node) bool {
	hasKeyword := false
	for _, member := range root.Items {
		hasKeyword = hasKeyword || slices.Contains(schemaKeywords, member.Key)
		if keys[member.Key] != nil || member.Key == "path" || member.Key == "clips" {
			return false
		}
	}
	declared := strings.Contains(root.Get("$schema").Str, "//json-schema.org/")
	describesAnObject := root.Get("type").Str == "object" && root.Get("properties").Kind == doc.Object
	return declared && hasKeyword || describesAnObject
}

// holdsSchema reports whether a file is a JSON Schema.
func (l *load) holdsSchema(name string) bool {
	root, err := l.json(name)
	return err == nil && isSchema(root)
}

func isAseprite(root *doc.Node) bool {
	meta, frames := root.Get("meta"), root.Get("frames").Items
	return strings.Contains(strings.ToLower(meta.Get("app").Str), "aseprite") || meta.Find("frameTags") != nil ||
		len(frames) > 0 && frames[0].Find("duration") != nil && root.Find("animations") == nil
}

func notLinked(name, format, pkg string) error {
	return fmt.Errorf(`%s: this is %s; to load it, import _ "github.com/parapara/parapara/layouts/%s"`, name, format, pkg)
}

// export reads a file or folder that describes its own frames.
func (l *load) export(name string) (*frameSet, error) {
	f, err := l.importFile(name)
	if err != nil {
		return nil, err
	}
	return &frameSet{File: *f}, source.In(name, source.CheckFrameCount(len(f.Frames)))
}

func (l *load) importFile(name string) (*source.File, error) {
	if l.IsDir(name) {
		return l.folder(name)
	}
	if !l.Exists(name) {
		return nil, source.In(name, fs.ErrNotExist)
	}
	if isJSON(name) {
		return l.importJSON(name)
	}
	var read func(*source.Loader, string) (*source.File, error)
	var format, pkg string
	switch source.Ext(name) {
	case ".ase", ".aseprite":
		read, format, pkg = source.Aseprite, "an Aseprite file", "aseprite"
	case ".xml":
		read, format, pkg = source.AtlasXML, "a Sparrow or Starling atlas", "atlas"
	case ".gif":
		read, format, pkg = source.GIF, "a GIF", "gif"
	default:
		return nil, fmt.Errorf("%s: art must be a folder, an image, or a .json, .aseprite, .ase, .xml or .gif file", name)
	}
	if read == nil {
		return nil, notLinked(name, format, pkg)
	}
	return read(l.Loader, name)
}

func (l *load) importJSON(name string) (*source.File, error) {
	root, err := l.json(name)
	if err != nil {
		return nil, err
	}
	read, format, pkg := source.AtlasJSON, "a TexturePacker, Phaser or Pixi atlas", "atlas"
	switch {
	case !isExport(root):
		return nil, fmt.Errorf("%s: this is a type file, which only another type file's top-level path may name", name)
	case isAseprite(root):
		read, format, pkg = source.AsepriteJSON, "an Aseprite sheet", "aseprite"
	}
	if read == nil {
		return nil, notLinked(name, format, pkg)
	}
	return read(l.Loader, root)
}
