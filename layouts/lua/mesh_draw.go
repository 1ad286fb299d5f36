package lua

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/lua/internal/stroke"
)

const (
	defaultLineWidth = 1.5 // units
	defaultDensity   = 2
	// Where no density is given, it is halved until the frames have no more than
	// usualPixels, which is 96 MB, and the lines cover no more than usualInk.
	usualPixels = 24 << 20
	usualInk    = 96 << 20
	// pixelsPerSegment is what a segment costs to draw, however short it is.
	pixelsPerSegment = 16
)

// drawMeshes runs mesh programs, and makes a frame of each mesh.
func drawMeshes(files []*layouts.File, pen layouts.Pen) (*layouts.Drawn, error) {
	var reader meshReader
	var meshes []mesh
	drawing := &layouts.Drawn{Additive: 1}
	for _, file := range files {
		own, err := meshesIn(file, &reader)
		if err != nil {
			return nil, inFile(file, err)
		}
		meshes = append(meshes, own...)
		drawing.FramesInFile = append(drawing.FramesInFile, len(own))
		if err := source.CheckFrameCount(len(meshes)); err != nil {
			return nil, err
		}
	}

	lineWidth := cmp.Or(pen.LineWidth, defaultLineWidth)
	p := newPlan(meshes, lineWidth, cmp.Or(pen.Density, defaultDensity))
	for pen.Density == 0 && !p.isUsual() && p.density > keys.Density.Min {
		p = newPlan(meshes, lineWidth, p.density/2)
		drawing.DensityLowered = true
	}
	if !p.fitsAFrame() {
		return nil, fmt.Errorf("at density %v the meshes cover %v, in pixels; the limits are %d a side and %d from the origin",
			p.density, p.canvas, keys.MaxSide, keys.MaxDistance)
	}
	if err := files[0].SpendPixels(p.pixels + p.ink); err != nil {
		return nil, fmt.Errorf("drawing the meshes at density %v: %w", p.density, err)
	}
	drawing.Frames = p.drawAll(meshes)
	drawing.Origin = p.canvas.Min.Mul(-1)
	drawing.Density = p.density
	return drawing, nil
}

func meshesIn(file *layouts.File, reader *meshReader) ([]mesh, error) {
	outcome, err := layouts.ParseOnce(file, run)
	if err != nil {
		return nil, err
	}
	return reader.readAll(outcome.meshes)
}

// inFile puts a file's name before err, unless it begins with that.
func inFile(file *layouts.File, err error) error {
	if strings.HasPrefix(err.Error(), file.Name()) {
		return err
	}
	return source.In(file.Name(), err)
}

// A plan is where meshes would lie at one density. It is in pixels, from the meshes' origin.
type plan struct {
	density, lineWidth float64
	boxes              []image.Rectangle // by mesh
	canvas             image.Rectangle   // around them all
	pixels, ink        int64             // in the boxes, and under the lines
}

func newPlan(meshes []mesh, lineWidthUnits, density float64) *plan {
	// A line of under a pixel would fade, and flicker as it moved.
	p := &plan{density: density, lineWidth: max(lineWidthUnits*density, 1), boxes: make([]image.Rectangle, len(meshes))}
	// Whatever lies past this is refused, so it is measured as if it lay here, where no count overflows.
	const farthest = 2 * keys.MaxDistance
	place := func(units stroke.Point, margin float64) stroke.Point {
		return stroke.Point{
			X: min(max(units.X*density, -farthest), farthest) + margin,
			Y: min(max(units.Y*density, -farthest), farthest) + margin,
		}
	}
	reach := stroke.Reach(p.lineWidth)
	for i := range meshes {
		m := &meshes[i]
		if len(m.chains) == 0 {
			continue
		}
		box := stroke.Box(place(m.low, -reach), place(m.high, reach))
		p.boxes[i] = box
		p.canvas = p.canvas.Union(box)
		p.pixels += int64(box.Dx()) * int64(box.Dy())
		perSegment := max(pixelsPerSegment, p.lineWidth*p.lineWidth)
		p.ink += int64(min(m.length*density*p.lineWidth+float64(m.segments)*perSegment, 1<<40))
	}
	if p.canvas.Empty() {
		p.canvas = image.Rect(0, 0, 1, 1)
	}
	return p
}

func (p *plan) fitsAFrame() bool {
	near := image.Rect(-keys.MaxDistance, -keys.MaxDistance, keys.MaxDistance, keys.MaxDistance)
	return p.canvas.In(near) && max(p.canvas.Dx(), p.canvas.Dy()) <= keys.MaxSide
}

func (p *plan) isUsual() bool { return p.fitsAFrame() && p.pixels <= usualPixels && p.ink <= usualInk }

// drawAll shares the meshes out among the cores.
func (p *plan) drawAll(meshes []mesh) []layouts.Frame {
	frames := make([]layouts.Frame, len(meshes))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(meshes)) {
		workers.Go(func() {
			pen := stroke.Pen{Width: p.lineWidth}
			for i := taken.Add(1) - 1; i < int64(len(meshes)); i = taken.Add(1) - 1 {
				frames[i] = p.draw(&pen, &meshes[i], p.boxes[i])
			}
		})
	}
	workers.Wait()
	return frames
}

func (p *plan) draw(pen *stroke.Pen, m *mesh, box image.Rectangle) layouts.Frame {
	img := image.NewRGBA(box)
	pen.Begin(img)
	var vertices []stroke.Vertex
	for _, chain := range m.chains {
		vertices = slices.Grow(vertices[:0], len(chain))
		for _, index := range chain {
			v := m.vertices[index]
			v.X *= p.density
			v.Y *= p.density
			vertices = append(vertices, v)
		}
		pen.Chain(vertices)
	}
	frame := layouts.Frame{Image: img, Rect: pen.Inked(), Size: p.canvas.Size()}
	if !frame.Rect.Empty() {
		frame.Offset = frame.Rect.Min.Sub(p.canvas.Min)
	}
	return frame
}
