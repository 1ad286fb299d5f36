package starter

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"

	"github.com/parapara/parapara/cmd/parapara/internal/grid"
)

// A text is a type file that is being written.
type text struct {
	strings.Builder
	depth int
}

func (t *text) line(format string, args ...any) {
	fmt.Fprintf(t, "%s%s\n", strings.Repeat("  ", t.depth), fmt.Sprintf(format, args...))
}

// comment writes one line. A name from a user's file must go through %q, which escapes every line end.
func (t *text) comment(format string, args ...any) { t.line("// "+format, args...) }

func (t *text) blank() { t.WriteByte('\n') }

func (t *text) open(key string) {
	t.line("%s: {", quote(key))
	t.depth++
}

func (t *text) close() {
	t.depth--
	t.line("},")
}

// quote returns a JSON string.
func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string cannot fail
	return string(quoted)
}

func pair(p image.Point) string { return fmt.Sprintf("[%d, %d]", p.X, p.Y) }

// gridKeys returns the keys that cut a sheet into a grid.
func gridKeys(g grid.Grid) string {
	keys := `"frame_size": ` + pair(g.Size)
	if g.Margin != (image.Point{}) {
		keys += `, "margin": ` + pair(g.Margin)
	}
	if g.Spacing != (image.Point{}) {
		keys += `, "spacing": ` + pair(g.Spacing)
	}
	return keys
}
