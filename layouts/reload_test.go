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
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// save writes a file, and returns what Reload reports in the second after.
func save(lib *layouts.Library, fsys fstest.MapFS, name, data string) string {
	write(fsys, name, data)
	return poll(lib, 60)
}

func write(fsys fstest.MapFS, name, data string) {
	fsys[name] = &fstest.MapFile{Data: []byte(data), ModTime: time.Now()}
}

// poll calls Reload on each of some ticks of the test's own clock.
func poll(lib *layouts.Library, ticks int) (reports string) {
	for range ticks {
		time.Sleep(time.Second / 60)
		reloaded, err := lib.Reload()
		if reloaded {
			reports += "reloaded;"
		}
		if err != nil {
			reports += err.Error() + ";"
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
		fixture.Equal(t, save(lib, fsys, "t.json", fmt.Sprintf(file, 20)), "reloaded;")
		s.Refresh()
		fixture.Equal(t, s.Frame(), 4.5)
		fixture.Equal(t, typ.Cycle(), 300*anim.Millisecond)

		shorter := fixture.Sheet(3, 1, 50)
		fixture.Equal(t, save(lib, fsys, "a.png", shorter[:60]), "t.json:1:10: a.png: the image is damaged or cut short: png: invalid format: not enough pixel data;")
		fixture.Equal(t, fixture.Cells(typ), "t: 0 1 2 3 4 5")
		fixture.Equal(t, save(lib, fsys, "a.png", shorter), "reloaded;")
		s.Refresh()
		fixture.Equal(t, s.Frame(), 1.5)
		fixture.Equal(t, s.Type(), typ)
		fixture.Equal(t, fixture.Cells(typ), "t: 50 51 52")

		// A type file may be saved before the image that it names.
		fixture.Equal(t, save(lib, fsys, "t.json", `{"path": "b.png"}`), "t.json:1:10: b.png: file does not exist;")
		fixture.Equal(t, save(lib, fsys, "b.png", fixture.Sheet(1, 1, 9)), "reloaded;")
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
			fixture.Equal(t, save(lib, fsys, "t.json", fmt.Sprintf(`{"path": "%d.png", "frame_size": 4}`, i+1)), "reloaded;")
			s.Refresh()
			if i == 10 {
				warm = fixture.Heap()
			}
		}
		if now := fixture.Heap(); now > warm+100<<10 {
			t.Errorf("the heap grew from %d to %d bytes", warm, now)
		}
		runtime.KeepAlive(lib)
	})
}

func TestAReloadWaitsForASaveToSettle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := fixture.Files("a.png", fixture.Sheet(1, 1, 0))
		lib := layouts.NewLibrary(fsys)
		typ := mustLoad(t, lib, "a.png")
		// The editor takes two seconds, and writes some more every tenth of one.
		whole := fixture.Sheet(1, 1, 7)
		for i := range 20 {
			write(fsys, "a.png", whole[:len(whole)*i/20])
			got := poll(lib, 6)
			if got != "" {
				t.Fatalf("after part %d of the save, Reload reported %q; want nothing until it ends", i, got)
			}
		}
		write(fsys, "a.png", whole)
		fixture.Equal(t, poll(lib, 30), "reloaded;")
		fixture.Equal(t, fixture.Cells(typ), "a: 7")
	})
}

func TestTheLibraryFollowsAFileThatGoesAndComesBack(t *testing.T) {
	const typeFile = `{"path": "Art/Ship.png"}`
	red := func(n int) string { return fixture.Sheet(1, 1, n) }
	for _, c := range []struct {
		name, load       string
		gone, back, data string
		want             string
	}{
		{"an image, under the case that it had", "t.json", "art/ship.png", "art/ship.png", red(9), "t: 9"},
		{"an image, under the case that names it", "t.json", "art/ship.png", "Art/Ship.png", red(9), "t: 9"},
		{"an image, under a third case", "t.json", "art/ship.png", "ART/SHIP.PNG", red(9), "t: 9"},
		{"an image that was named exactly", "art/ship.png", "art/ship.png", "art/ship.PNG", red(9), "ship: 9"},
		{"a type file", "T.JSON", "t.json", "t.json", `{"path": "f/1.png"}`, "t: 1"},
		{"a type file that another builds on", "top.json", "t.json", "t.Json", `{"path": "f/1.png"}`, "top: 1"},
		{"a folder's frame", "f", "f/2.png", "f/2.png", red(9), "f: 1 9"},
		{"a folder's frame, under another case", "F", "f/2.png", "f/2.PNG", red(9), "f: 1 9"},
		{"a folder's type file", "d", "d/animation.json", "d/Animation.json", `{"path": "../f/2.png"}`, "d: 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				fsys := fixture.Files("t.json", typeFile, "top.json", `{"path": "T.json"}`, "art/ship.png", red(0),
					"f/1.png", red(1), "f/2.png", red(2), "d/animation.json", `{"path": "../f/1.png"}`)
				lib := layouts.NewLibrary(fsys)
				typ := mustLoad(t, lib, c.load)
				delete(fsys, c.gone)
				missing := poll(lib, 60)
				if strings.Count(missing, ";") != 1 {
					t.Errorf("with the file gone, Reload reported %q; want one report", missing)
				}
				if mustLoad(t, lib, c.load) != typ {
					t.Error("with the file gone, Load gave another type; want the one that plays on")
				}
				fixture.Equal(t, save(lib, fsys, c.back, c.data), "reloaded;")
				fixture.Equal(t, fixture.Cells(typ), c.want)
			})
		})
	}
}

func TestAnotherFileBesideOneFoundByItsCaseIsNoReasonToReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := fixture.Files("art/ship.png", fixture.Sheet(1, 1, 0))
		lib := layouts.NewLibrary(fsys)
		mustLoad(t, lib, "ART/SHIP.png")
		fixture.Equal(t, save(lib, fsys, "art/notes.txt", "x"), "")
	})
}

func TestAFolderThatGainsATypeFileIsStillOneType(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := fixture.Files("d/1.png", fixture.Sheet(1, 1, 1), "d/2.png", fixture.Sheet(1, 1, 2))
		lib := layouts.NewLibrary(fsys)
		typ := mustLoad(t, lib, "d")
		fixture.Equal(t, save(lib, fsys, "d/animation.json", `{"path": "2.png"}`), "reloaded;")
		fixture.Equal(t, fixture.Cells(typ), "d: 2")
		if mustLoad(t, lib, "d/animation.json") != typ {
			t.Error("the type file gave a second type; want the folder's")
		}
	})
}
