package layouts_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/fixture"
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
	for _, want := range []string{"f/bad.json: not valid JSON", "f/gone.json, or .lua: file does not exist", `"rock" already belongs to d/rock/animation.json`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	fixture.Equal(t, len(lib.Types()), 3)
	fixture.Equal(t, lib.MustType("star").Name()+lib.MustType("ship").Name(), "starship")
	fixture.Equal(t, lib.MustType("star").Spec().Art[0].Cell, lib.MustType("rock").Spec().Art[0].Cell)
	_, err = lib.Type("rok")
	fixture.Equal(t, fmt.Sprint(err), `the library has no type "rok"; did you mean "rock"?`)
}

// save writes a file, and calls Reload on every tick for a second of the test's own clock.
func save(lib *layouts.Library, fsys fstest.MapFS, name, data string) (reports string) {
	fsys[name] = &fstest.MapFile{Data: []byte(data), ModTime: time.Now()}
	for range 60 {
		time.Sleep(time.Second / 60)
		if reloaded, err := lib.Reload(); reloaded || err != nil {
			reports += fmt.Sprint(reloaded, " ", err, ";")
		}
	}
	return reports
}

func TestHotReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const file = `{"path": "a.png", "frame_size": 4, "frame_rate": %d}`
		fsys := fixture.Files("t.json", fmt.Sprintf(file, 10), "a.png", fixture.Sheet(6, 1, 0), "d/1.png", fixture.Sheet(1, 1, 0))
		lib := layouts.NewLibrary(fsys)
		typ, err := lib.Load("t.json")
		if err != nil {
			t.Fatal(err)
		}
		var s anim.State
		s.Play(typ)
		s.Advance(450*anim.Millisecond, nil)

		fixture.Equal(t, save(lib, fsys, "other.png", ""), "")
		fixture.Equal(t, save(lib, fsys, "t.json", fmt.Sprintf(file, 20)), "true <nil>;")
		s.Refresh()
		fixture.Equal(t, fmt.Sprint(s.Frame(), typ.Cycle()), "4.5 300ms")

		shorter := fixture.Sheet(3, 1, 50)
		fixture.Equal(t, save(lib, fsys, "a.png", shorter[:60]), "false t.json:1:10: a.png: the image is damaged or cut short: png: invalid format: not enough pixel data;")
		fixture.Equal(t, fixture.Cells(typ), "t: 0 1 2 3 4 5")
		fixture.Equal(t, save(lib, fsys, "a.png", shorter), "true <nil>;")
		s.Refresh()
		fixture.Equal(t, fmt.Sprint(s.Frame(), s.Type() == typ, " ", fixture.Cells(typ)), "1.5 true t: 50 51 52")

		// A type file may be saved before the image that it names.
		fixture.Equal(t, save(lib, fsys, "t.json", `{"path": "b.png"}`), "false t.json:1:10: b.png: file does not exist;")
		fixture.Equal(t, save(lib, fsys, "b.png", fixture.Sheet(1, 1, 9)), "true <nil>;")
		fixture.Equal(t, fixture.Cells(typ), "t: 9")
	})
}

func TestAThousandReloadsDoNotGrowTheHeap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sheet := fixture.Sheet(16, 16, 0)
		fsys := fixture.Files("t.json", `{"path": "0.png", "frame_size": 4}`, "0.png", sheet)
		lib := layouts.NewLibrary(fsys)
		typ, err := lib.Load("t.json")
		if err != nil {
			t.Fatal(err)
		}
		var s anim.State
		s.Play(typ)
		var warm uint64
		for i := range 1010 {
			delete(fsys, fmt.Sprint(i, ".png"))
			fsys[fmt.Sprint(i+1, ".png")] = &fstest.MapFile{Data: []byte(sheet)}
			fixture.Equal(t, save(lib, fsys, "t.json", fmt.Sprintf(`{"path": "%d.png", "frame_size": 4}`, i+1)), "true <nil>;")
			if s.Refresh(); i == 10 {
				warm = fixture.Heap()
			}
		}
		if now := fixture.Heap(); now > warm+100<<10 {
			t.Errorf("the heap grew from %d to %d bytes", warm, now)
		}
		runtime.KeepAlive(lib)
	})
}
