// Package packed reads the list of frames that TexturePacker's JSON and
// Aseprite's JSON have in common.
package packed

import (
	"image"
	"math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/source"
)

// Far bounds every coordinate in a sheet's description.
const Far = 1 << 20

// Entries returns the entries of a "frames" array or hash, in the file's order.
func Entries(frames *doc.Node) []doc.Node {
	if frames.Kind == doc.Object {
		return frames.Members(anim.MaxFrames)
	}
	return frames.Elements(anim.MaxFrames)
}

// Pair reads two coordinates, to the nearest pixel.
func Pair(n *doc.Node, x, y string, least float64) image.Point {
	if n.Kind != doc.Object {
		n.Expect("an object with " + x + " and " + y)
	}
	return image.Pt(int(math.Round(n.Get(x).Float(least, Far))), int(math.Round(n.Get(y).Float(least, Far))))
}

// Frame reads one entry. Its "frame" has the upright size, even if it is stored turned.
func Frame(entry *doc.Node, sheet *source.Sheet) source.Frame {
	f := source.Frame{Name: entry.Key, Sheet: sheet, Rotated: entry.Get("rotated").Flag()}
	if name := entry.Find("filename"); name != nil {
		f.Name = name.Text()
	}
	area := entry.Get("frame")
	corner, size := Pair(area, "x", "y", 0), Pair(area, "w", "h", 0)
	if f.Size = size; f.Rotated {
		size.X, size.Y = size.Y, size.X
	}
	f.Rect = image.Rectangle{corner, corner.Add(size)}
	// Only the offset counts here: Flash writes the untrimmed size beside it.
	if trim := entry.Find("spriteSourceSize"); trim != nil {
		f.Offset = Pair(trim, "x", "y", -Far)
	}
	if canvas := entry.Find("sourceSize"); canvas != nil {
		f.Size = Pair(canvas, "w", "h", 0)
	}
	f.Size = image.Pt(max(f.Size.X, 1), max(f.Size.Y, 1))
	entry.Fail(f.Check())
	return f
}
