// Package source is what package layouts and the importers share: reading files
// within limits, and the one form that every format ends in.
package source

import (
	"encoding/json"
	"fmt"
	"image"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/doc"
)

// A File is a source's frames and the clips that it names.
type File struct {
	Frames []Frame
	// Spec holds what applies to the whole file. Its per-frame keys count
	// Frames, and measure from each frame's own corner.
	Spec  anim.Spec
	Clips []Clip
}

// A Frame is an area of a sheet, and its place on an untrimmed canvas.
type Frame struct {
	Name                   string
	Sheet                  *Sheet
	Rect                   image.Rectangle
	Rotated, Premultiplied bool
	Size, Offset           image.Point
}

// A Clip is a run of a file's frames, and how they play.
type Clip struct {
	Name            string
	Frames          []int
	Rewind, Reverse bool
	Passes          int
	Additive        float64
	Data            json.RawMessage
}

// A Sheet is a decoded image, and the cells that have been cut from it.
type Sheet struct {
	Name  string
	Image image.Image
	Cells map[art.Cut]*art.Cell
}

// Whole returns a frame that is all of the sheet.
func (s *Sheet) Whole() Frame {
	return Frame{Sheet: s, Rect: s.Image.Bounds(), Size: s.Image.Bounds().Size()}
}

// Cut returns the frame's pixels.
func (f *Frame) Cut() art.Cut {
	return art.Cut{Source: f.Sheet.Image, Rect: f.Rect, Rotated: f.Rotated, Premultiplied: f.Premultiplied}
}

// Check tests that the frame lies on its sheet and can be drawn.
func (f *Frame) Check() error {
	if b := f.Sheet.Image.Bounds(); !f.Rect.In(b) {
		return fmt.Errorf("frame %q covers %v, but %s is %d × %d", f.Name, f.Rect, f.Sheet.Name, b.Dx(), b.Dy())
	}
	return CheckFrameSize(image.Pt(max(f.Size.X, f.Cut().Size().X), max(f.Size.Y, f.Cut().Size().Y)))
}

// CheckFrameSize tests that a frame of this size can be drawn.
func CheckFrameSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > art.MaxSide {
		return fmt.Errorf("a frame is %d × %d; each side must be from 1 to %d", size.X, size.Y, art.MaxSide)
	}
	return nil
}

// CheckFrameCount tests the number of frames in a file.
func CheckFrameCount(n int) error {
	if n < 1 || n > anim.MaxFrames {
		return fmt.Errorf("there are %d frames; there must be from 1 to %d", n, anim.MaxFrames)
	}
	return nil
}

// Span returns from, from+1 … to-1.
func Span(from, to int) []int { return anim.Spec{}.Range(from, to).Frames }

// The importers. Each is nil until its package is linked, and names the file in its errors.
var (
	Aseprite     func(l *Loader, name string) (*File, error)
	AsepriteJSON func(l *Loader, root *doc.Node) (*File, error)
	AtlasJSON    func(l *Loader, root *doc.Node) (*File, error)
	AtlasXML     func(l *Loader, name string) (*File, error)
	GIF          func(l *Loader, name string) (*File, error)
	Lua          func(l *Loader, name string) (*doc.Node, error)
)
