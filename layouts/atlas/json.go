package atlas

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

const (
	maxPages      = 256
	maxAnimations = 1 << 16
	maxPivot      = 100 // frames' widths away
)

// A pack is one JSON file of an atlas. Only a Pixi multi-pack has several.
type pack struct {
	file *layouts.File
	root *tree.Node
}

// A page is one image of a pack, and the frames on it.
type page struct {
	node      *tree.Node
	imagePath string
}

func decodeJSON(file *layouts.File) (*layouts.Sheet, error) {
	packs, err := readPacks(file)
	if err != nil {
		return nil, err
	}
	sheet := newSheet()
	for _, p := range packs {
		if err := p.addFramesTo(sheet); err != nil {
			return nil, err
		}
	}
	if err := addAnimations(sheet, packs); err != nil {
		return nil, err
	}
	if scale := packs[0].root.Get("meta").Find("scale"); scale != nil {
		data := tree.Node{Kind: tree.Object, Items: []tree.Node{*scale}}
		sheet.Data = data.JSON()
	}
	finishClips(sheet, file.Name())
	return sheet, growToFitInk(file, sheet)
}

// readPacks returns a file and those of its multi-pack, each once: they name each other.
func readPacks(first *layouts.File) ([]pack, error) {
	root, err := first.JSON()
	if err != nil {
		return nil, err
	}
	packs := []pack{{first, root}}
	for i := 0; i < len(packs); i++ {
		from := packs[i]
		for _, ref := range from.root.Get("meta").Get("related_multi_packs").Elements(maxPages) {
			packs, err = addPack(packs, from.file, ref.Text())
			ref.Fail(err)
			if err := ref.Err(); err != nil {
				return nil, err
			}
		}
	}
	return packs, nil
}

// addPack appends the pack that from names as ref, unless it is there already.
func addPack(packs []pack, from *layouts.File, ref string) ([]pack, error) {
	file, err := from.Resolve(ref)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(packs, func(p pack) bool { return p.file.Name() == file.Name() }) {
		return packs, nil
	}
	if len(packs) == maxPages {
		return nil, fmt.Errorf("more than the limit of %d related packs", maxPages)
	}
	root, err := file.JSON()
	return append(packs, pack{file, root}), err
}

// pages returns those that Phaser 3 lists. Any other file is one page.
func (p pack) pages() []page {
	var pages []page
	for _, texture := range p.root.Get("textures").Elements(maxPages) {
		pages = append(pages, page{&texture, texture.Get("image").Str})
	}
	if len(pages) == 0 {
		return []page{{p.root, p.root.Get("meta").Get("image").Str}}
	}
	return pages
}

func (p pack) addFramesTo(sheet *layouts.Sheet) error {
	pages := p.pages()
	for _, page := range pages {
		img, err := packed.Image(p.file, page.imagePath, len(pages) == 1)
		if err != nil {
			return cmp.Or(p.root.Err(), err)
		}
		for _, entry := range packed.Entries(page.node.Get("frames")) {
			frame := p.readFrame(&entry, img)
			if pivot := cmp.Or(entry.Find("pivot"), entry.Find("anchor")); pivot != nil {
				sheet.Pivot[len(sheet.Frames)] = pivotInPixels(pivot, frame.Size)
			}
			sheet.Frames = append(sheet.Frames, frame)
		}
		if len(sheet.Frames) > 0 {
			page.node.Fail(source.CheckFrameCount(len(sheet.Frames)))
		}
		if err := p.root.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (p pack) readFrame(entry *tree.Node, img image.Image) layouts.Frame {
	frame := packed.Frame(entry, img)
	clipToSheet(&frame)
	entry.Fail(p.file.CheckFrame(frame))
	entry.Fail(keepPolygon(p.file, entry, &frame))
	return frame
}

// pivotInPixels reads a pivot that is given as shares of a frame's size.
func pivotInPixels(pivot *tree.Node, size image.Point) anim.Point {
	return anim.Point{
		X: pivot.Get("x").Float(-maxPivot, maxPivot) * float64(size.X),
		Y: pivot.Get("y").Float(-maxPivot, maxPivot) * float64(size.Y),
	}
}

// addAnimations makes a clip of each of Pixi's lists of frame names.
func addAnimations(sheet *layouts.Sheet, packs []pack) error {
	frameNamed := make(map[string]int, len(sheet.Frames))
	for i, frame := range sheet.Frames {
		frameNamed[frame.Name] = i
	}
	added := map[string]bool{} // each pack of a set may repeat an animation
	for _, p := range packs {
		for _, list := range p.root.Get("animations").Members(maxAnimations) {
			frames := lookUp(&list, frameNamed)
			list.Fail(p.file.SpendEntries(len(frames)))
			if list.Err() != nil {
				break
			}
			if len(frames) > 0 && !added[list.Key] {
				sheet.Clips = append(sheet.Clips, layouts.Clip{Name: list.Key, Frames: frames})
				added[list.Key] = true
			}
		}
		if err := p.root.Err(); err != nil {
			return err
		}
	}
	return nil
}

func lookUp(list *tree.Node, frameNamed map[string]int) []int {
	var frames []int
	for _, name := range list.Elements(anim.MaxFrames) {
		frame, ok := frameNamed[name.Text()]
		if !ok {
			hint := suggest.Hint(name.Str, slices.Sorted(maps.Keys(frameNamed)))
			name.Fail(fmt.Errorf("animation %.80q names frame %.80q, which the atlas lacks; %s", list.Key, name.Str, hint))
			return nil
		}
		frames = append(frames, frame)
	}
	return frames
}
