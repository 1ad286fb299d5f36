package starter

import (
	"fmt"
	"path"
	"slices"

	"github.com/parapara/parapara/cmd/parapara/internal/grid"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
)

// A sheet is an image, and the grid that was chosen for it.
type sheet struct {
	*grid.Sheet
	readings []grid.Grid
	chosen   grid.Grid
	reason   string // what the grid was guessed from
	named    bool   // the file's name gave the grid
	title    string // the file's name, without a size or a count
}

func readSheet(files *source.Loader, name string) (*sheet, error) {
	img, err := files.Image(name)
	if err != nil {
		return nil, err
	}
	s := &sheet{Sheet: grid.NewSheet(img), reason: "the gaps in the art"}
	if s.Opaque {
		s.reason = "how the art repeats, since it has no gaps"
	}
	s.readings = slices.DeleteFunc(s.Readings(), func(g grid.Grid) bool {
		return source.CheckFrameSize(g.Size) != nil || source.CheckFrameCount(g.Cells()) != nil
	})
	if len(s.readings) > 0 {
		s.chosen = s.readings[0]
	}
	s.followName(name)
	if s.chosen.Cells() == 0 {
		return nil, fmt.Errorf("%s: no grid was found, and as one frame: %w", name, source.CheckFrameSize(s.Size()))
	}
	return s, nil
}

// followName takes a size or a count in the file's name over what the pixels suggest.
func (s *sheet) followName(name string) {
	size, title, ok := naming.CellsIn(naming.Bare(path.Base(name)), s.Size())
	s.title = title
	if !ok {
		return
	}
	if g, ok := s.WithSize(size, s.readings); ok {
		s.chosen = g
		s.reason = "the file's name"
		s.named = true
	}
}

func shape(g grid.Grid) string { return fmt.Sprintf("%d across and %d down", g.Columns, g.Rows) }

func (t *text) writeGrid(s *sheet) {
	const mostOthers = 3
	t.comment("Guessed: %s, from %s.", shape(s.chosen), s.reason)
	t.line("%s,", gridKeys(s.chosen))
	others := slices.DeleteFunc(slices.Clone(s.readings), func(g grid.Grid) bool { return g == s.chosen })
	if len(others) > 0 {
		t.comment("Other readings, the likeliest first:")
	}
	for _, g := range others[:min(len(others), mostOthers)] {
		t.comment("%s, // %s", gridKeys(g), shape(g))
	}
}

// writeAmount leaves out the blank cells that end a sheet, and any pixels that are left over.
func (t *text) writeAmount(s *sheet, lengths []int) {
	g := s.chosen
	used := 1
	for row, length := range lengths {
		if length > 0 {
			used = row*g.Columns + length
		}
	}
	if used < g.Cells() || !s.Fills(g) {
		t.line(`"frame_amount": %d, // the rest of the sheet is blank`, used)
	}
}

func (t *text) writeRows(s *sheet) {
	lengths := s.RowLengths(s.chosen)
	if !s.RowsAreActions(s.chosen, lengths) {
		t.writeAmount(s, lengths)
		if s.chosen.Rows > 1 && s.chosen.Columns > 1 {
			t.blank()
			t.comment("Guessed: one animation, which runs on from row to row. If each row is an action:")
			t.comment(`"clips": { "idle": { "rows": 0 }, "walk": { "rows": 1 } },`)
		}
		return
	}
	t.blank()
	t.comment(`Guessed: each row is an action, so give each its name. For one long animation, remove "clips".`)
	t.comment(`If the rows are ways to face, see "directions".`)
	t.open("clips")
	for row, length := range lengths {
		switch {
		case length == s.chosen.Columns:
			t.line(`"row%d": { "rows": %[1]d },`, row)
		case length > 0:
			t.line(`"row%d": { "rows": %[1]d, "columns": "0-%d" },`, row, length-1)
		}
	}
	t.close()
}
