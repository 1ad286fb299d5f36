// Package starter drafts a commented type file for a sheet, a folder or an exported file.
package starter

import (
	"io/fs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

// SchemaName is the file that a draft names as its schema.
const SchemaName = "parapara.schema.json"

// Draft returns a type file for the art called name in fsys. ref is the art's path from the type file.
func Draft(fsys fs.FS, name, ref string) (string, error) {
	t := &text{}
	t.comment("A first guess by parapara init. Correct it while \"parapara view\" plays it.")
	t.line("{")
	t.depth++
	t.line(`"$schema": %s,`, quote(SchemaName))
	if err := t.writeArt(fsys, name, ref); err != nil {
		return "", err
	}
	t.depth--
	t.line("}")
	return t.String(), nil
}

func (t *text) writeArt(fsys fs.FS, name, ref string) error {
	files := source.NewLoader(fsys, source.Cache{})
	if files.IsDir(name) {
		return t.writeFolder(files, name, ref)
	}
	if !naming.IsImage(name) {
		loaded, err := layouts.Load(fsys, name)
		if err == nil {
			t.writeExport(loaded, ref)
		}
		return err
	}
	s, err := readSheet(files, name)
	if err != nil {
		return err
	}
	// An image that plays with no help from its name is an animated one.
	if loaded, err := layouts.Load(fsys, name); err == nil && loaded.Frames() > 1 && !s.named {
		t.writeExport(loaded, ref)
		return nil
	}
	t.line(`"path": %s,`, quote(ref))
	t.writeRate()
	t.blank()
	t.writeGrid(s)
	t.writeRows(s)
	return nil
}

func (t *text) writeRate() {
	t.line(`"frame_rate": 10, // a guess: images do not say how fast they play`)
}

func (t *text) writeExport(loaded *anim.Type, ref string) {
	t.line(`"path": %s,`, quote(ref))
	t.blank()
	t.comment("Nothing is guessed: the file gives its own frames and clips. To change a clip,")
	t.comment(`take the // from its line and give it keys, such as "no_repeat": true.`)
	t.comment(`"clips": {`)
	for _, clip := range loaded.Clips() {
		t.comment("  %s: {},", quote(clip.Name()))
	}
	t.comment("},")
}
