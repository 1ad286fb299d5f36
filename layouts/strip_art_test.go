package layouts_test

import (
	"image/color"
	"testing/fstest"

	"github.com/parapara/parapara/internal/testing/fixture"
)

// ragged returns a grid four cells wide, whose rows have so many cells filled.
func ragged(lengths ...int) string {
	return fixture.PNG(fixture.Paint(16, 4*len(lengths), func(x, y int) color.NRGBA {
		if x/4 >= lengths[y/4] {
			return color.NRGBA{}
		}
		return color.NRGBA{R: uint8(1 + y/4*4 + x/4), A: 255}
	}))
}

// stripArt holds the files that testdata/released_strips.json was saved against, so they must not change.
func stripArt(more ...string) fstest.MapFS {
	row := func(cells, first int) string { return fixture.Sheet(cells, 1, first) }
	return fixture.Files(append(more,
		"run_strip3.png", row(3, 1), "laser+.png", row(1, 1), "short.png", ragged(2), "grid.png", ragged(2, 4, 1),
		"grid.json", `{"path": "grid.png", "frame_size": 4, "clips": {"all": {}, "idle": {"rows": 0}}}`,
		"fx/boom1.png", row(2, 1), "fx/boom2.png", row(3, 3), "fx/face.png", fixture.Sheet(1, 1, 9),
		"named/Hit (4x4).png", row(2, 1), "named/die_4x4.png", row(2, 3), "named/run_strip3.png", row(3, 5),
		"middle/walk_0_left.png", row(1, 1), "middle/walk_1_left.png", row(1, 2), "middle/walk_0_up.png", row(1, 3), "middle/walk_1_up.png", row(1, 4),
		"sky/laser+.png", row(1, 1), "sky/ship-0.png", row(1, 2), "sky/ship-0@sw.png", row(1, 3), "sky/ship-0@sw@2x.png", row(1, 4),
		"hero/preview.png", row(1, 9), "hero/idle/0.png", row(1, 1), "hero/idle/1.png", row(1, 2),
		"hero/walk/left/a1.png", row(1, 3), "hero/walk/up/a1.png", row(1, 4), "hero/.git/0.png", "", "hero/notes/a.txt", "",
		"land/canyon0.png", row(1, 1), "land/canyon01.png", row(1, 9), "land/canyon1.png", row(1, 2),
	)...)
}
