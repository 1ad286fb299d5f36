package atlas_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

func TestASkinForAFolderOrAnExportedSheet(t *testing.T) {
	const frame = `{"filename": "%s", "frame": {"x": %d, "y": 0, "w": 4, "h": 4}}`
	atlas := `{"frames": [` + fmt.Sprintf(frame, "run1", 4) + "," + fmt.Sprintf(frame, "run2", 0) + `], "meta": {"image": "page.png"}}`
	fsys := fixture.Files("atlas.json", atlas, "page.png", fixture.Sheet(2, 1, 0), "red.png", fixture.Sheet(2, 1, 50), "small.png", fixture.Sheet(1, 1, 0),
		"a/run1.png", fixture.Sheet(1, 1, 1), "a/run2.png", fixture.Sheet(1, 1, 2), "a/sit1.png", fixture.Sheet(1, 1, 3),
		"b/run1.png", fixture.Sheet(1, 1, 4), "b/run2.png", fixture.Sheet(1, 1, 5), "b/sit1.png", fixture.Sheet(1, 1, 6),
		"c/run1.png", fixture.Sheet(1, 1, 4), "c/run2.png", fixture.Sheet(1, 1, 5), "c/swim1.png", fixture.Sheet(1, 1, 6))
	for _, c := range []struct{ name, base, skin, want string }{
		{"another page", "atlas.json", "red.png", "run: 51 50"},
		{"a smaller page", "atlas.json", "small.png", "it is 4 × 4, but atlas.json has an image of 8 × 4"},
		{"another folder", "a", "b", "run: 4 5; sit: 6"},
		{"other clips", "a", "c", `it has the clip "swim", but a has "sit" there`},
	} {
		t.Run(c.name, func(t *testing.T) {
			skin, err := layouts.LoadSkin(fsys, fixture.Load(t, fsys, c.base), layouts.Skin{Path: c.skin})
			if err == nil {
				fixture.Equal(t, fixture.Cells(skin), c.want)
			} else if !strings.HasSuffix(err.Error(), c.want) {
				t.Errorf("got the error %v; want %s", err, c.want)
			}
		})
	}
}
