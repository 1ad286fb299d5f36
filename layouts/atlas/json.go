package atlas

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

const maxPages = 256

func loadJSON(l *source.Loader, root *doc.Node) (*source.File, error) {
	packs, err := relatedPacks(l, root)
	if err != nil {
		return nil, err
	}
	f := newFile()
	for _, pack := range packs {
		if err := addPack(l, f, pack); err != nil {
			return nil, err
		}
	}
	if err := addAnimations(l, f, packs); err != nil {
		return nil, err
	}
	if scale := root.Get("meta").Find("scale"); scale != nil {
		f.Spec.Data = (&doc.Node{Kind: doc.Object, Items: []doc.Node{*scale}}).JSON()
	}
	group(f, root.File.Name)
	return f, nil
}

// relatedPacks returns root and the files of its Pixi multi-pack, each once: they name each other.
func relatedPacks(l *source.Loader, root *doc.Node) ([]*doc.Node, error) {
	packs, seen := []*doc.Node{root}, map[string]bool{root.File.Name: true}
	for i := 0; i < len(packs); i++ {
		for _, ref := range packs[i].Get("meta").Get("related_multi_packs").Elements(maxPages) {
			name, err := l.Resolve(path.Dir(ref.File.Name), ref.Text())
			if err == nil && !seen[name] {
				var pack *doc.Node
				if pack, err = l.JSON(name); len(packs) == maxPages {
					err = fmt.Errorf("more than the limit of %d related packs", maxPages)
				}
				packs, seen[name] = append(packs, pack), true
			}
			if ref.Fail(err); ref.Err() != nil {
				return nil, ref.Err()
			}
		}
	}
	return packs, nil
}

func addPack(l *source.Loader, f *source.File, pack *doc.Node) error {
	// Phaser 3 lists its pages; otherwise the file is the one page.
	pages, images := pack.Get("textures").Elements(maxPages), []string{}
	for _, page := range pages {
		images = append(images, page.Get("image").Str)
	}
	if len(pages) == 0 {
		pages, images = []doc.Node{*pack}, []string{pack.Get("meta").Get("image").Str}
	}
	for i, page := range pages {
		sheet, err := l.SheetImage(pack.File.Name, images[i], len(pages) == 1)
		if err != nil {
			return cmp.Or(pack.Err(), err)
		}
		for _, entry := range packed.Entries(page.Get("frames")) {
			frame := packed.Frame(&entry, sheet)
			if pivot := cmp.Or(entry.Find("pivot"), entry.Find("anchor")); pivot != nil {
				const farthest = 100 // frames' widths away
				x, y := pivot.Get("x").Float(-farthest, farthest), pivot.Get("y").Float(-farthest, farthest)
				f.Spec.Pivot[len(f.Frames)] = anim.Point{X: x * float64(frame.Size.X), Y: y * float64(frame.Size.Y)}
			}
			f.Frames = append(f.Frames, frame)
		}
		if page.Fail(source.CheckFrameCount(max(len(f.Frames), 1))); pack.Err() != nil {
			return pack.Err()
		}
	}
	return nil
}

func addAnimations(l *source.Loader, f *source.File, packs []*doc.Node) error {
	index, added := make(map[string]int, len(f.Frames)), map[string]bool{}
	for i, frame := range f.Frames {
		index[frame.Name] = i
	}
	for _, pack := range packs {
		for _, list := range pack.Get("animations").Members(source.MaxClips) {
			clip := source.Clip{Name: list.Key}
			for _, name := range list.Elements(anim.MaxFrames) {
				i, ok := index[name.Text()]
				if !ok {
					name.Fail(fmt.Errorf("animation %.80q names frame %.80q, which the atlas lacks; %s", list.Key, name.Str, suggest.Hint(name.Str, slices.Sorted(maps.Keys(index)))))
					return name.Err()
				}
				clip.Frames = append(clip.Frames, i)
			}
			// Each pack of a set may repeat an animation.
			if list.Fail(l.SpendEntries(len(clip.Frames))); len(clip.Frames) > 0 && !added[clip.Name] {
				f.Clips, added[clip.Name] = append(f.Clips, clip), true
			}
		}
		if err := pack.Err(); err != nil {
			return err
		}
	}
	return nil
}
