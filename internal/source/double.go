package source

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/parapara/parapara/internal/art"
)

// Offers reports whether there is a file, in just this letter case, that a load
// can do without. Most are missing, and a search would list the folder for each.
func (l *Loader) Offers(name string) bool {
	if _, err := fs.Stat(l.FS, name); err == nil {
		return true
	}
	if _, ok := l.Seen[name]; !ok {
		l.Seen[name] = notOffered
	}
	return false
}

// Double returns the cell that is a cut at twice the size, from the named @2x copy of its image.
func (l *Loader) Double(cut art.Cut, name string) (*art.Cell, error) {
	plain := cut.Source.Bounds()
	if l.badDoubles[name] != nil {
		return nil, l.badDoubles[name]
	}
	if err := CheckFrameSize(cut.Size().Mul(2)); err != nil {
		return nil, In(name, err)
	}
	img, err := l.image(name, func(size image.Point) error {
		if want := plain.Size().Mul(2); size != want {
			return fmt.Errorf("it is %d × %d; it must be %d × %d, twice %s", size.X, size.Y, want.X, want.Y, l.NameOf(cut.Source))
		}
		return nil
	})
	if err != nil {
		l.badDoubles[name] = err
		return nil, err
	}
	area := cut.Rect.Sub(plain.Min)
	cut.Source = img
	cut.Rect = image.Rectangle{area.Min.Mul(2), area.Max.Mul(2)}.Add(img.Bounds().Min)
	cell, err := l.Cell(cut)
	return cell, In(name, err)
}
