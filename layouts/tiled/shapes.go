package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts/tree"
)

// shapes are a tile's collision objects, by name.
type shapes struct {
	boxes  map[string]anim.Rect
	points map[string]anim.Point
}

// otherShapes are the keys that make an object neither a rectangle nor a point.
var otherShapes = []string{"ellipse", "capsule", "polygon", "polyline", "text", "gid"}

func readShapes(tile *tree.Node) shapes {
	found := shapes{boxes: map[string]anim.Rect{}, points: map[string]anim.Point{}}
	boxNames, pointNames := map[string]int{}, map[string]int{}
	for _, object := range tile.Get("objectgroup").Get("objects").Elements(maxItems) {
		name := cmp.Or(object.Get("name").Str, class(&object))
		at := anim.Point{X: optionalFloat(&object, "x"), Y: optionalFloat(&object, "y")}
		box := boxAround(at, optionalFloat(&object, "width"), optionalFloat(&object, "height"), optionalFloat(&object, "rotation"))
		switch {
		case has(&object, "point"):
			found.points[numbered(pointNames, cmp.Or(name, "point"))] = at
		case slices.ContainsFunc(otherShapes, func(key string) bool { return has(&object, key) }):
		case box.W > 0 && box.H > 0:
			found.boxes[numbered(boxNames, cmp.Or(name, "collision"))] = box
		}
	}
	return found
}

// has reports whether a key is there, and is not false.
func has(object *tree.Node, key string) bool {
	value := object.Find(key)
	return value != nil && (value.Kind != tree.Bool || value.Flag())
}

// numbered returns "body" the first time that it is given that name, and then "body#2" and so on.
func numbered(counts map[string]int, name string) string {
	counts[name]++
	if counts[name] == 1 {
		return name
	}
	return numbered(counts, fmt.Sprintf("%s#%d", name, counts[name]))
}

// boxAround returns the upright box around a rectangle that is turned clockwise about its corner.
func boxAround(corner anim.Point, width, height, degrees float64) anim.Rect {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	top := anim.Point{X: width * cos, Y: width * sin}
	side := anim.Point{X: -height * sin, Y: height * cos}
	return anim.Rect{
		X: corner.X + min(top.X, 0) + min(side.X, 0),
		Y: corner.Y + min(top.Y, 0) + min(side.Y, 0),
		W: math.Abs(top.X) + math.Abs(side.X),
		H: math.Abs(top.Y) + math.Abs(side.Y),
	}
}

// addShapes puts a tile's shapes on a frame, moved down, in place of any with the same names.
func (s *tileset) addShapes(frame, id int, down float64) error {
	tile := s.tiles[id]
	if tile == nil {
		return nil
	}
	if err := s.file.SpendEntries(len(tile.shapes.boxes) + len(tile.shapes.points)); err != nil {
		return err
	}
	for name, box := range tile.shapes.boxes {
		box.Y += down
		put(s.sheet.Boxes, name, frame, box)
	}
	for name, point := range tile.shapes.points {
		point.Y += down
		put(s.sheet.Points, name, frame, point)
	}
	return nil
}

func put[T anim.Rect | anim.Point](named map[string]map[int]T, name string, frame int, value T) {
	if named[name] == nil {
		named[name] = map[int]T{}
	}
	named[name][frame] = value
}

// alignments are the values of "objectalignment", as shares of a tile's size.
var alignments = map[string]anim.Point{
	"topleft": {X: 0, Y: 0}, "top": {X: 0.5, Y: 0}, "topright": {X: 1, Y: 0},
	"left": {X: 0, Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {X: 0, Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

// A placing says where a tile is drawn, from an entity's position.
type placing struct {
	alignment anim.Point // shares of the tile's size
	offset    anim.Point // pixels
}

func readPlacing(root *tree.Node) placing {
	alignment, ok := alignments[root.Get("objectalignment").Str]
	if !ok {
		alignment = alignments["center"]
	}
	offset := root.Get("tileoffset")
	return placing{alignment, anim.Point{X: optionalFloat(offset, "x"), Y: optionalFloat(offset, "y")}}
}

// pivot returns that of a frame which is taller than its animated tile by some pixels.
// An offset of (0, 4) draws the tile lower, so the pivot is 4 pixels higher on it.
func (p placing) pivot(tileSize image.Point, taller float64) anim.Point {
	return anim.Point{
		X: p.alignment.X*float64(tileSize.X) - p.offset.X,
		Y: p.alignment.Y*float64(tileSize.Y) - p.offset.Y + taller,
	}
}
