package tiled

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strconv"
	"strings"

	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// A grid is the one image that a tileset's tiles are cut from.
type grid struct {
	image           image.Image
	tileSize        image.Point
	margin, spacing int
}

// readGrid returns nil for a collection of images.
func (s *tileset) readGrid() (*grid, error) {
	if s.root.Find("image") == nil {
		return nil, nil
	}
	img, err := s.image(s.root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.root.Get("image").Where(), err)
	}
	return &grid{
		image:    img,
		tileSize: image.Pt(s.root.Get("tilewidth").Int(1, maxPixels), s.root.Get("tileheight").Int(1, maxPixels)),
		margin:   optionalInt(s.root, "margin"),
		spacing:  optionalInt(s.root, "spacing"),
	}, nil
}

// frame counts the columns from the image, as Tiled does: the file's count may
// be stale, and the margin need not be there on the right or at the bottom.
func (g *grid) frame(id int) (layouts.Frame, error) {
	size := g.image.Bounds().Size()
	pitch := g.tileSize.Add(image.Pt(g.spacing, g.spacing))
	columns := max(size.X-g.margin+g.spacing, 0) / pitch.X
	rows := max(size.Y-g.margin+g.spacing, 0) / pitch.Y
	if id >= columns*rows {
		return layouts.Frame{}, fmt.Errorf("there is no tile %d; the image of %d × %d holds %d tiles", id, size.X, size.Y, columns*rows)
	}
	corner := image.Pt(g.margin+id%columns*pitch.X, g.margin+id/columns*pitch.Y)
	return layouts.Frame{Name: strconv.Itoa(id), Image: g.image, Rect: image.Rectangle{corner, corner.Add(g.tileSize)}}, nil
}

// frame returns a tile's picture, from the grid or from the tile's own image.
func (s *tileset) frame(id int, grid *grid) (layouts.Frame, error) {
	if grid != nil {
		return grid.frame(id)
	}
	tile := s.tiles[id]
	if tile == nil || tile.node.Find("image") == nil {
		return layouts.Frame{}, fmt.Errorf("there is no image for tile %d", id)
	}
	img, err := s.image(tile.node)
	if err != nil {
		return layouts.Frame{}, err
	}
	corner := image.Pt(optionalInt(tile.node, "x"), optionalInt(tile.node, "y"))
	size := image.Pt(optionalInt(tile.node, "width"), optionalInt(tile.node, "height"))
	if size.X == 0 || size.Y == 0 {
		size = img.Bounds().Size()
	}
	frame := layouts.Frame{Name: strconv.Itoa(id), Image: img, Rect: image.Rectangle{corner, corner.Add(size)}}
	return frame, s.file.CheckFrame(frame)
}

type imageKey struct {
	name        string
	transparent color.NRGBA
}

// image returns the image of a tileset or a tile, without its transparent colour.
func (s *tileset) image(owner *tree.Node) (image.Image, error) {
	file, err := s.file.Resolve(owner.Get("image").Text())
	if err != nil {
		return nil, err
	}
	img, err := file.Image()
	if err != nil || owner.Find("transparentcolor") == nil {
		return img, err
	}
	key := imageKey{file.Name(), readColour(owner.Get("transparentcolor"))}
	if s.images[key] == nil {
		if err := file.SpendPixels(int64(img.Bounds().Dx()) * int64(img.Bounds().Dy())); err != nil {
			return nil, err
		}
		s.images[key] = without(img, key.transparent)
	}
	return s.images[key], nil
}

func readColour(node *tree.Node) color.NRGBA {
	digits := strings.TrimPrefix(node.Text(), "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		node.Expect(`a colour such as "#ff00ff"`)
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// without returns a copy of img in which one colour is clear.
func without(img image.Image, colour color.NRGBA) image.Image {
	bounds := img.Bounds()
	result := image.NewNRGBA(bounds)
	draw.Draw(result, bounds, img, bounds.Min, draw.Src)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if result.NRGBAAt(x, y) == colour {
				result.SetNRGBA(x, y, color.NRGBA{})
			}
		}
	}
	return result
}
