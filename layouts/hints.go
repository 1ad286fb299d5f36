package layouts

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/parapara/parapara/internal/naming"
)

// A hint says which package to import for a file that did not load.
type hint struct {
	extensions []string
	holds      string // a pattern that its text matches, if the extension is not enough
	what       string
	pkg        string // under layouts/, and the Name that it registers
	typeFile   bool
}

var hints = []hint{
	{extensions: []string{".aseprite", ".ase"}, what: "an Aseprite file", pkg: "aseprite"},
	{extensions: []string{".json", ".jsonc"}, holds: `(?is)"frameTags"|"app"\s*:\s*"[^"]*aseprite|"frame"\s*:\s*\{.*"duration"`, what: "an Aseprite sheet", pkg: "aseprite"},
	{extensions: []string{".json", ".jsonc"}, holds: `"frames"\s*:\s*\[?\s*\{|"(textures|meta)"\s*:`, what: "a TexturePacker, Phaser or Pixi atlas", pkg: "atlas"},
	{extensions: []string{".xml"}, what: "a Sparrow or Starling atlas", pkg: "atlas"},
	{extensions: []string{".gif"}, what: "a GIF", pkg: "gif"},
	{extensions: []string{".tsx", ".tsj"}, what: "a Tiled tileset", pkg: "tiled"},
	{extensions: []string{".json"}, holds: `"type"\s*:\s*"tileset"|"tilecount"\s*:`, what: "a Tiled tileset", pkg: "tiled"},
	{extensions: []string{".lua"}, what: "a PPLAF type file or mesh program", pkg: "lua", typeFile: true},
}

// hint returns the first hint that fits the file and whose package is not linked, or nil.
func (f *File) hint() *hint {
	for i, h := range hints {
		linked := slices.ContainsFunc(f.load.formats, func(format *Format) bool { return format.Name == h.pkg })
		if !linked && slices.Contains(h.extensions, naming.Ext(f.name)) && f.holds(h.holds) {
			return &hints[i]
		}
	}
	return nil
}

func (f *File) holds(pattern string) bool {
	if pattern == "" {
		return true
	}
	text, err := f.Text()
	return err == nil && regexp.MustCompile(pattern).Match(text)
}

func (h *hint) errorFor(f *File) error {
	return fmt.Errorf(`%s: this is %s; to load it, import _ "github.com/parapara/parapara/layouts/%s"`, f.name, h.what, h.pkg)
}
