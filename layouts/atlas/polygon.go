package atlas

import (
	"image"
	"math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// A packer of polygons lets the frames' rectangles overlap. Each entry then has
// "verticesUV", in the sheet's pixels, and "triangles", which index them.

const maxVertices = 1 << 16 // and triangles, in one frame

type triangle [3]anim.Point

// readTriangles returns an entry's triangles, measured from a corner on the sheet.
func readTriangles(entry *tree.Node, corner image.Point) []triangle {
	var vertices []anim.Point
	for _, vertex := range entry.Get("verticesUV").Elements(maxVertices) {
		if len(vertex.Items) != 2 {
			vertex.Expect("[x, y]")
			return nil
		}
		vertices = append(vertices, anim.Point{
			X: vertex.Items[0].Float(-packed.Far, packed.Far) - float64(corner.X),
			Y: vertex.Items[1].Float(-packed.Far, packed.Far) - float64(corner.Y),
		})
	}
	if len(vertices) == 0 {
		return nil
	}
	var triangles []triangle
	for _, indexes := range entry.Get("triangles").Elements(maxVertices) {
		var t triangle
		if len(indexes.Items) != len(t) {
			indexes.Expect("a list of 3 indexes of verticesUV")
			return nil
		}
		for i := range t {
			t[i] = vertices[indexes.Items[i].Int(0, len(vertices)-1)]
		}
		triangles = append(triangles, t)
	}
	return triangles
}

// keepPolygon gives a frame an image of the pixels whose centres are in its entry's triangles, if it has any.
func keepPolygon(file *layouts.File, entry *tree.Node, frame *layouts.Frame) error {
	triangles := readTriangles(entry, frame.Rect.Min)
	if len(triangles) == 0 || frame.Rect.Empty() || entry.Err() != nil {
		return entry.Err()
	}
	stored, err := storedPixels(file, frame)
	if err != nil {
		return err
	}
	kept := image.NewNRGBA(stored.Rect)
	for _, t := range triangles {
		if err := file.SpendPixels(t.copyPixels(kept, stored)); err != nil {
			return err
		}
	}
	frame.Image = kept
	frame.Rect = kept.Rect
	return nil
}

// copyPixels copies what is inside t, and returns its work in pixels: at least one for each row.
func (t triangle) copyPixels(dst, src *image.NRGBA) (work int64) {
	top := max(0, int(min(t[0].Y, t[1].Y, t[2].Y)))
	bottom := min(src.Rect.Max.Y, int(math.Ceil(max(t[0].Y, t[1].Y, t[2].Y))))
	for y := top; y < bottom; y++ {
		work++
		left, right := t.span(float64(y) + 0.5)
		if left > right {
			continue
		}
		from := max(0, int(math.Ceil(left-0.5)))
		to := min(src.Rect.Max.X, int(math.Floor(right-0.5))+1)
		if from < to {
			copy(dst.Pix[dst.PixOffset(from, y):], src.Pix[src.PixOffset(from, y):src.PixOffset(to, y)])
			work += int64(to - from)
		}
	}
	return work
}

// span returns where a level line enters and leaves t. If it misses, left is the greater.
func (t triangle) span(y float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for i := range t {
		upper, lower := t[i], t[(i+1)%len(t)]
		if upper.Y > lower.Y { // so that two triangles round a shared edge alike, and leave no gap
			upper, lower = lower, upper
		}
		if y < upper.Y || y > lower.Y || upper.Y == lower.Y {
			continue
		}
		x := upper.X + (y-upper.Y)*(lower.X-upper.X)/(lower.Y-upper.Y)
		left = min(left, x)
		right = max(right, x)
	}
	return left, right
}
