package naming_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/parapara/parapara/internal/naming"
)

func TestANameGivesCellsWhereTheyFit(t *testing.T) {
	for name, want := range map[string]string{
		"run_strip6": "run (32,64)", "run-Strip_6": "run (32,64)", "run (6 frames)": "run (32,64)", "run_6f": "run (32,64)",
		"Run (32x32)": "Run (32,32)", "run_48 × 64px": "run (48,64)", "run_w32_h64": "run (32,64)", "run_32px": "run (32,32)",
		"32x32_run": "run (32,32)", "hero_32x32_run": "hero_run (32,32)", "boom_4x2": "boom (48,32)", "32x32": "32x32 (32,32)",
		"run_strip5": "", "run_strip0": "", "run_50x50": "", "run_0x0": "", "run6": "", "run_99999999999x1": "",
	} {
		got := ""
		if cell, title, ok := naming.CellsIn(name, image.Pt(192, 64)); ok {
			got = fmt.Sprint(title, " ", cell)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestNamesThatCountUpInTheMiddleAreASeries(t *testing.T) {
	for want, names := range map[string][]string{
		"[{run [1 0]}]":                     {"run_1@2x.png", "run_0@2x.png"},
		"[{run [0]} {run@2x [1 2]}]":        {"run_0.png", "run_0@2x.png", "run_1@2x.png"},
		"[{walk_32x32 [0 1]}]":              {"walk_1_32x32", "walk_2_32x32"},
		"[{frame_delay-0.1s [0 1]}]":        {"frame_00_delay-0.1s.png", "frame_01_delay-0.1s.png"},
		"[{sky3-dusk [0]} {sky7-dusk [1]}]": {"sky3-dusk", "sky7-dusk"},
	} {
		var frames []int
		var numbered []naming.Numbered
		for i, name := range names {
			frames = append(frames, i)
			numbered = append(numbered, naming.SplitNumber(name))
		}
		if got := fmt.Sprint(naming.Group(frames, numbered, "")); got != want {
			t.Errorf("%q: got %s, want %s", names, got, want)
		}
	}
}

func FuzzCellsInANameDivideItsImage(f *testing.F) {
	f.Add("run_strip6 (32x32)_0@2x", uint8(191), uint8(63))
	f.Fuzz(func(t *testing.T, name string, width, height uint8) {
		size := image.Pt(int(width)+1, int(height)+1)
		cell, _, ok := naming.CellsIn(name, size)
		if ok && (size.X%cell.X != 0 || size.Y%cell.Y != 0) {
			t.Errorf("%q gives cells of %v, which do not divide %v", name, cell, size)
		}
		for _, successor := range naming.Successors(name) {
			if successor == name {
				t.Errorf("%q succeeds itself", name)
			}
		}
	})
}
