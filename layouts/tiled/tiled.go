// Package tiled lets package layouts load Tiled tilesets: .tsx, .tsj, and a
// .json that is one. Import it for its side effect.
//
// Each animated tile becomes a clip, named by its "name" property, its class or
// its id. Its collision rectangles become boxes, and its point objects points.
//
// It uses only what is exported, so it is also a model for a format of your own.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

const (
	maxTiles        = 65536 // that the file describes
	maxFrames       = 65536 // over all of its animations
	maxItems        = 1024  // a tile's objects, or its properties
	maxID           = 1<<28 - 1
	maxPixels       = 16384 // any size or distance
	maxMilliseconds = 24 * 60 * 60 * 1000
)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "tiled", Extensions: []string{".tsx"}, Decode: decodeXML})
	layouts.RegisterFormat(layouts.Format{Name: "tiled", Extensions: []string{".tsj"}, Decode: decodeJSON})
	layouts.RegisterFormat(layouts.Format{Name: "tiled", Extensions: []string{".json"}, Match: isFromTiled, Decode: decodeJSON})
}

// isFromTiled also takes a map, so that its error can say what it is.
func isFromTiled(file *layouts.File) bool {
	root, err := file.JSON()
	if err != nil {
		return false
	}
	if root.Get("type").Str == "tileset" {
		return true
	}
	return root.Find("tilewidth") != nil && (root.Find("tilecount") != nil || root.Find("tilesets") != nil)
}

func decodeJSON(file *layouts.File) (*layouts.Sheet, error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	sheet, err := decode(file, root)
	return sheet, cmp.Or(root.Err(), err) // a bad value is the cause of whatever follows it
}

// A tileset is a file that is being read into a sheet.
type tileset struct {
	file   *layouts.File
	root   *tree.Node
	tiles  map[int]*tile
	images map[imageKey]image.Image // those with a colour made transparent
	sheet  layouts.Sheet
}

// A tile is what the file says of one id.
type tile struct {
	node   *tree.Node
	shapes shapes
}

// decode reads a tileset that has the keys of Tiled's JSON. Bad values are left in the tree.
func decode(file *layouts.File, root *tree.Node) (*layouts.Sheet, error) {
	if root.Find("layers") != nil {
		return nil, errors.New("this is a Tiled map; export its tileset, and load that")
	}
	set := tileset{file: file, root: root, tiles: map[int]*tile{}, images: map[imageKey]image.Image{}}
	set.sheet.Pivot = map[int]anim.Point{}
	set.sheet.Boxes = map[string]map[int]anim.Rect{}
	set.sheet.Points = map[string]map[int]anim.Point{}

	nodes := root.Get("tiles").Elements(maxTiles)
	for i := range nodes {
		node := &nodes[i]
		id := node.Get("id").Int(0, maxID)
		if set.tiles[id] != nil {
			return nil, fmt.Errorf("%s: a second tile has the id %d", node.Where(), id)
		}
		set.tiles[id] = &tile{node: node, shapes: readShapes(node)}
	}
	grid, err := set.readGrid()
	if err != nil {
		return nil, err
	}
	placing := readPlacing(root)
	for i := range nodes {
		if err := set.addClip(&nodes[i], grid, placing); err != nil {
			return nil, err
		}
	}
	if len(set.sheet.Clips) == 0 {
		return nil, errors.New(`no tile is animated; use Tiled's Tile Animation Editor, or load the image with a "frame_size"`)
	}
	set.sheet.NoTween = true
	return &set.sheet, nil
}

// addClip adds a tile's animation, if it has one. Each step gets a frame of its
// own, since two steps may show one tile for different times.
func (s *tileset) addClip(node *tree.Node, grid *grid, placing placing) error {
	steps := node.Get("animation").Elements(maxFrames)
	if len(steps) == 0 {
		return nil
	}
	id := node.Get("id").Int(0, maxID)
	if len(s.sheet.Frames)+len(steps) > maxFrames {
		return fmt.Errorf("%s: tile %d brings the frames to %d; the limit is %d", node.Where(), id, len(s.sheet.Frames)+len(steps), maxFrames)
	}
	own, err := s.frame(id, grid)
	if err != nil {
		return fmt.Errorf("%s: %w", node.Where(), err)
	}
	clip := layouts.Clip{Name: cmp.Or(nameProperty(node), class(node), strconv.Itoa(id))}
	for _, step := range steps {
		shownID := step.Get("tileid").Int(0, maxID)
		frame, err := s.frame(shownID, grid)
		if err != nil {
			return fmt.Errorf("%s: %w", step.Where(), err)
		}
		milliseconds := step.Get("duration").Int(0, maxMilliseconds)
		number := len(s.sheet.Frames)
		clip.Frames = append(clip.Frames, number)
		s.sheet.Frames = append(s.sheet.Frames, frame)
		s.sheet.Durations = append(s.sheet.Durations, anim.Time(max(milliseconds, 1))*anim.Millisecond)

		// Tiled lines up tiles of unequal size by their bottom left corners.
		taller := float64(frame.Rect.Dy() - own.Rect.Dy())
		s.sheet.Pivot[number] = placing.pivot(own.Rect.Size(), taller)
		if err := s.addShapes(number, id, taller); err != nil {
			return err
		}
		if err := s.addShapes(number, shownID, 0); err != nil {
			return err
		}
		if milliseconds == 0 { // Tiled stays on such a frame
			clip.Passes = 1
			break
		}
	}
	s.sheet.Clips = append(s.sheet.Clips, clip)
	return nil
}

func nameProperty(node *tree.Node) string {
	for _, property := range node.Get("properties").Elements(maxItems) {
		if property.Get("name").Str == "name" && cmp.Or(property.Get("type").Str, "string") == "string" {
			return property.Get("value").Str
		}
	}
	return ""
}

// class returns a tile's or an object's. Only Tiled 1.9 saves it under that name.
func class(node *tree.Node) string { return cmp.Or(node.Get("class").Str, node.Get("type").Str) }

// optionalInt reads a number of pixels; missing is 0.
func optionalInt(node *tree.Node, key string) int {
	if node.Find(key) == nil {
		return 0
	}
	return node.Get(key).Int(0, maxPixels)
}

// optionalFloat reads a distance or an angle; missing is 0.
func optionalFloat(node *tree.Node, key string) float64 {
	if node.Find(key) == nil {
		return 0
	}
	return node.Get(key).Float(-maxPixels, maxPixels)
}
