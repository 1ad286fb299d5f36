package layouts_test

import (
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

func TestTypedLoading(t *testing.T) {
	const file = `{"path": "/dynamic/sheet.png", "frame_size": 4}`
	fsys := art("d/rock/animation.json", file, "d/ship/Animation.JSON", file, "d/notes.txt", "", "f/star.json", file, "f/bad.json", "{", "f/rock.json", file)
	lib := layouts.NewLibrary(fsys)
	if err := lib.LoadByTypedDir("/dynamic/d/"); err != nil {
		t.Fatal(err)
	}
	err := lib.LoadByTypedFiles("f", "bad", "gone", "rock", "star")
	for _, want := range []string{"f/bad.json: not valid JSON", "f/gone.json, or .lines, or .lua: file does not exist", `"rock" already belongs to d/rock/animation.json`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	fixture.Equal(t, len(lib.Types()), 3)
	fixture.Equal(t, lib.MustType("star").Name(), "star")
	fixture.Equal(t, lib.MustType("ship").Name(), "ship")
	fixture.Equal(t, fixture.Frames(lib.MustType("star"))[0].Cell, fixture.Frames(lib.MustType("rock"))[0].Cell)
	_, err = lib.Type("rok")
	fixture.Equal(t, fmt.Sprint(err), `the library has no type "rok"; did you mean "rock"?`)
}

func mustLoad(t *testing.T, lib *layouts.Library, name string) *anim.Type {
	t.Helper()
	typ, err := lib.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

// caseBlind opens files whose names are in lower case by any case, as Windows and macOS do.
type caseBlind struct{ files fstest.MapFS }

func (c caseBlind) Open(name string) (fs.File, error) { return c.files.Open(strings.ToLower(name)) }

const sheetType = `{"path": "/dynamic/sheet.png", "frame_size": 4}`

func TestOneFileIsOneTypeUnderAnyName(t *testing.T) {
	files := art("ships/scout.json", sheetType, "rock/animation.json", sheetType)
	for disk, fsys := range map[string]fs.FS{"a disk that tells cases apart": files, "a disk that does not": caseBlind{files}} {
		t.Run(disk, func(t *testing.T) {
			lib := layouts.NewLibrary(fsys)
			for _, err := range []error{lib.LoadByTypedFiles("ships"), lib.LoadByTypedFiles("./Ships/"), lib.LoadByTypedDir(".")} {
				if err != nil {
					t.Fatal(err)
				}
			}
			mustLoad(t, lib, "EACH")
			for first, others := range map[string][]string{
				"scout": {"ships/scout.json", "./ships/scout.json", `ships\scout.json`, "Ships/SCOUT.Json", "/dynamic/ships/scout.json", "rock/../ships//scout.json"},
				"rock":  {"rock", "rock/", "ROCK", "rock/animation.json", `.\Rock\Animation.json`},
				"EACH":  {"each", "./each/"},
			} {
				for _, name := range others {
					if mustLoad(t, lib, name) != lib.MustType(first) || lib.MustType(name) != lib.MustType(first) {
						t.Errorf("%q is a second type; want that of %q", name, first)
					}
				}
			}
			fixture.Equal(t, len(lib.Types()), 3)
		})
	}
}

func TestFilesThatDifferOnlyInCaseAreTwoTypes(t *testing.T) {
	lib := layouts.NewLibrary(fixture.Files("d/a.png", fixture.Sheet(1, 1, 1), "d/A.png", fixture.Sheet(1, 1, 2), "D/a.png", fixture.Sheet(1, 1, 3)))
	fixture.Equal(t, fixture.Cells(mustLoad(t, lib, "d/a.png")), "a: 1")
	fixture.Equal(t, fixture.Cells(mustLoad(t, lib, "d/A.png")), "A: 2")
	fixture.Equal(t, fixture.Cells(mustLoad(t, lib, "D/a.png")), "a: 3")
}

func TestASnapshotRestoresFromALibraryThatLoadedItsFileTwice(t *testing.T) {
	lib := layouts.NewLibrary(art("ships/scout.json", sheetType))
	if err := lib.LoadByTypedFiles("ships"); err != nil {
		t.Fatal(err)
	}
	checkRestores(t, mustLoad(t, lib, "ships/scout.json"), lib.Types()...)
}

// checkRestores saves a state that plays want, and restores it from among.
func checkRestores(t *testing.T, want *anim.Type, among ...*anim.Type) {
	t.Helper()
	var saved, restored anim.State
	saved.Play(want)
	saved.SeekFrame(1)
	if err := restored.Restore(saved.Snapshot(), among...); err != nil {
		t.Fatal(err)
	}
	if restored.Type() != want || restored.Frame() != 1 {
		t.Errorf("restored frame %v of %s; want frame 1 of %s", restored.Frame(), fixture.Cells(restored.Type()), fixture.Cells(want))
	}
}

func readSchema(t *testing.T) string {
	t.Helper()
	schema, err := os.ReadFile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(schema)
}

func TestWhatSitsBesideTypeFilesIsPassedOver(t *testing.T) {
	for _, c := range []struct{ name, file, data string }{
		{"the schema", "schema.json", readSchema(t)},
		{"the schema under another name", "parapara.schema.JSON", readSchema(t)},
		{"a schema that extends it", "ours.json", `{"$schema": "https://json-schema.org/draft/2020-12/schema", "$ref": "schema.json"}`},
		{"a schema that names no draft", "ours.json", `{"type": "object", "properties": {"path": {}}}`},
		{"a hidden file", "._scout.json", "\x00\x05"},
		{"an editor's backup", "scout.json~", "{"},
		{"notes", "README.md", "# Ships"},
		{"a subfolder", "old/scout.json", "{"},
	} {
		t.Run(c.name, func(t *testing.T) {
			lib := layouts.NewLibrary(art("ships/scout.json", sheetType, "ships/rock/animation.json", sheetType, "ships/"+c.file, c.data))
			for _, err := range []error{lib.LoadByTypedFiles("ships"), lib.LoadByTypedDir("ships")} {
				if err != nil {
					t.Error(err)
				}
			}
			fixture.Equal(t, len(lib.Types()), 2)
		})
	}
}

func TestATypeFileIsNeverTakenForASchema(t *testing.T) {
	const draft = `"$schema": "http://json-schema.org/draft-07/schema#"`
	for _, c := range []struct{ name, data, want string }{
		{"it has a path", `{` + draft + `, "type": "enemy", "path": "a.png"}`, `unknown key "type"`},
		{"it has clips", `{` + draft + `, "type": "enemy", "clips": {"a": {}}}`, `unknown key "type"`},
		{"it has another key of a type file", `{` + draft + `, "type": "enemy", "frame_size": 4}`, `unknown key "type"`},
		{"its only key is misspelt", `{` + draft + `, "pth": "a.png"}`, `unknown key "pth"`},
		{"it only names the schema", `{"$schema": "schema.json"}`, `"path" is missing`},
		{"its path is the schema", `{"path": "schema.json"}`, "this is a JSON Schema"},
		{"it is cut short", `{` + draft, "not valid JSON"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := art("ships/scout.json", sheetType, "ships/schema.json", readSchema(t), "ships/t.json", c.data, "ships/t.k.txt", "", "ships/t.png", "")
			got := fmt.Sprint(layouts.NewLibrary(fsys).LoadByTypedFiles("ships"))
			if !strings.HasPrefix(got, "ships/t.json") || strings.Count(got, c.want) != 1 {
				t.Errorf("got %s; want ships/t.json refused once, with %q", got, c.want)
			}
		})
	}
	t.Run("it is called schema.json", func(t *testing.T) {
		lib := layouts.NewLibrary(art("ships/schema.json", sheetType))
		fixture.Equal(t, lib.LoadByTypedFiles("ships"), nil)
		fixture.Equal(t, len(lib.Types()), 1)
	})
}

func TestASchemaIsNoType(t *testing.T) {
	lib := layouts.NewLibrary(fixture.Files("ships/schema.json", readSchema(t)))
	fixture.Equal(t, fmt.Sprint(lib.LoadByTypedFiles("ships")), "ships: there is no NAME.json, or .lines, or .lua, in it")
	fixture.Equal(t, fmt.Sprint(lib.LoadByTypedFiles("ships", "schema")), `ships/schema.json: this is a JSON Schema, which a type file may name as its "$schema"`)
}

func TestANameOfInvalidUTF8IsAnError(t *testing.T) {
	name := strings.Repeat("\xff", 43)
	lib := layouts.NewLibrary(art())
	_, noClip := mustLoad(t, lib, "each").Clip(name)
	_, noType := lib.Type(name)
	if noClip == nil || noType == nil {
		t.Errorf("got %v and %v; want two errors", noClip, noType)
	}
}

func TestClipsFromSeveralImagesRestore(t *testing.T) {
	fsys := fixture.Files("idle.png", fixture.Sheet(2, 1, 0), "run.png", fixture.Sheet(3, 1, 10))
	hero, err := layouts.FromFS(fsys, anim.Spec{Path: "idle.png"}.Grid(4, 4), anim.Spec{Path: "run.png"}.Grid(4, 4))
	if err != nil {
		t.Fatal(err)
	}
	checkRestores(t, hero.MustClip("run"), hero)
}

func TestUnnamedTypesRestoreAmongTheirNamesakes(t *testing.T) {
	fsys := fixture.Files("hero.png", fixture.Sheet(8, 1, 0))
	var types []*anim.Type
	add := func(typ *anim.Type, err error) {
		if err != nil {
			t.Fatal(err)
		}
		types = append(types, typ)
	}
	for first := range 2 {
		add(layouts.FromFS(fsys, anim.Spec{Path: "hero.png"}.Grid(4, 4).Range(4*first, 4*first+4)))
		plain := fixture.Paint(8, 4, func(int, int) color.NRGBA { return color.NRGBA{R: uint8(first), A: 255} })
		add(layouts.FromImages(anim.Spec{}.Grid(4, 4), plain))
	}
	for _, typ := range types {
		checkRestores(t, typ, types...)
	}
}
