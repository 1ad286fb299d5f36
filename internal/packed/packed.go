// Package packed reads what the sheets of TexturePacker and Aseprite have in
// common: the list of frames, and the way to the image.
package packed

import (
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// Far bounds every coordinate in a sheet's description.
const Far = 1 << 20

// IsAseprite reports whether a JSON file is a sheet that Aseprite exported.
func IsAseprite(file *layouts.File) bool {
	root, err := file.JSON()
	return err == nil && isSheet(root) && fromAseprite(root)
}

// IsAtlas reports whether a JSON file is any other packer's sheet.
func IsAtlas(file *layouts.File) bool {
	root, err := file.JSON()
	return err == nil && isSheet(root) && !fromAseprite(root)
}

// isSheet tells a packer's JSON from a type file, which may have "frames" too.
func isSheet(root *tree.Node) bool {
	if root.Find("path") != nil {
		return false
	}
	frames := root.Get("frames")
	describesFrames := frames.Kind == tree.Object || len(frames.Items) > 0 && frames.Items[0].Kind == tree.Object
	return describesFrames || root.Find("textures") != nil || root.Find("meta") != nil
}

func fromAseprite(root *tree.Node) bool {
	meta := root.Get("meta")
	if strings.Contains(strings.ToLower(meta.Get("app").Str), "aseprite") || meta.Find("frameTags") != nil {
		return true
	}
	frames := root.Get("frames").Items
	return len(frames) > 0 && frames[0].Find("duration") != nil && root.Find("animations") == nil
}

// Image finds the image of a sheet. The path that an exporter wrote is often
// stale, so its base name is tried too and, for a sheet with only one image,
// the sheet's own name.
func Image(sheet *layouts.File, stated string, only bool) (image.Image, error) {
	var refs []string
	if stated != "" {
		refs = append(refs, stated, path.Base(naming.Slashed(stated)))
	}
	if only {
		refs = append(refs, naming.WithoutExt(path.Base(sheet.Name()))+".png", naming.Stem(sheet.Name())+".png")
	}
	for _, ref := range refs {
		file, err := sheet.Resolve(ref)
		if err != nil || !file.Exists() {
			continue
		}
		img, err := file.Image()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sheet.Name(), err)
		}
		return img, nil
	}
	return nil, fmt.Errorf("%s: its image: tried %q: %w", sheet.Name(), slices.Compact(refs), fs.ErrNotExist)
}

// Entries returns the entries of a "frames" array or hash, in the file's order.
func Entries(frames *tree.Node) []tree.Node {
	if frames.Kind == tree.Object {
		return frames.Members(anim.MaxFrames)
	}
	return frames.Elements(anim.MaxFrames)
}

// Pair reads two coordinates, to the nearest pixel.
func Pair(n *tree.Node, xKey, yKey string, least float64) image.Point {
	if n.Kind != tree.Object {
		n.Expect("an object with " + xKey + " and " + yKey)
	}
	x := n.Get(xKey).Float(least, Far)
	y := n.Get(yKey).Float(least, Far)
	return image.Pt(int(math.Round(x)), int(math.Round(y)))
}

// Frame reads one entry. Its "frame" has the upright size, even if it is stored turned.
func Frame(entry *tree.Node, img image.Image) layouts.Frame {
	frame := layouts.Frame{Name: entry.Key, Image: img, Rotated: entry.Get("rotated").Flag()}
	if name := entry.Find("filename"); name != nil {
		frame.Name = name.Text()
	}
	area := entry.Get("frame")
	corner := Pair(area, "x", "y", 0)
	frame.Size = Pair(area, "w", "h", 0)
	stored := frame.Size
	if frame.Rotated {
		stored = image.Pt(stored.Y, stored.X)
	}
	frame.Rect = image.Rectangle{corner, corner.Add(stored)}
	// Only the offset counts here: Flash writes the untrimmed size beside it.
	if trim := entry.Find("spriteSourceSize"); trim != nil {
		frame.Offset = Pair(trim, "x", "y", -Far)
	}
	if untrimmed := entry.Find("sourceSize"); untrimmed != nil {
		frame.Size = Pair(untrimmed, "w", "h", 0)
	}
	frame.Size = image.Pt(max(frame.Size.X, 1), max(frame.Size.Y, 1))
	return frame
}
