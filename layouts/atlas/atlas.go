// Package atlas lets package layouts load texture atlases: TexturePacker,
// Phaser and Pixi JSON, and Sparrow and Starling XML. Import it for its side effect.
//
// Pixi's "animations" become clips. Other frames are grouped by name and ordered
// by number. An atlas stores no frame rate; a type file whose path names it can give one.
package atlas

import (
	_ "image/jpeg" // packers offer it for atlases without transparency

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/layouts"
)

func init() {
	layouts.RegisterFormat(layouts.Format{Name: "atlas", Extensions: []string{".json", ".jsonc"}, Match: packed.IsAtlas, Decode: decodeJSON})
	layouts.RegisterFormat(layouts.Format{Name: "atlas", Extensions: []string{".xml"}, Decode: decodeXML})
}

func newSheet() *layouts.Sheet { return &layouts.Sheet{Pivot: map[int]anim.Point{}} }

// finishClips makes clips of the frames that are in none yet, and spreads each clip's pivots.
func finishClips(sheet *layouts.Sheet, fileName string) {
	frameNames := make([]string, len(sheet.Frames))
	for i, frame := range sheet.Frames {
		frameNames[i] = naming.Slashed(frame.Name)
	}
	names := splitNumbers(frameNames)
	for _, series := range naming.Group(framesInNoClip(sheet), names, naming.Stem(fileName)) {
		clip := layouts.Clip{Name: series.Name, Frames: series.Frames}
		first := series.Frames[0]
		firstName := sheet.Frames[first].Name
		if len(series.Frames) == 1 && names[first].Prefix != "" && !isFirstFromAnimate(firstName) {
			clip.Name = naming.Bare(firstName) // a still that only ends in a number
		}
		sheet.Clips = append(sheet.Clips, clip)
	}
	for _, clip := range sheet.Clips {
		spreadPivots(sheet.Pivot, clip.Frames)
	}
}

func framesInNoClip(sheet *layouts.Sheet) []int {
	used := make([]bool, len(sheet.Frames))
	for _, clip := range sheet.Clips {
		for _, frame := range clip.Frames {
			used[frame] = true
		}
	}
	var rest []int
	for frame := range used {
		if !used[frame] {
			rest = append(rest, frame)
		}
	}
	return rest
}

// spreadPivots gives a frame with no pivot that of the frame before, or of the
// first that has one. Animate writes it on an animation's first frame only.
func spreadPivots(pivots map[int]anim.Point, frames []int) {
	pivot, ok := firstPivot(pivots, frames)
	if !ok {
		return
	}
	for _, frame := range frames {
		if own, ok := pivots[frame]; ok {
			pivot = own
		}
		pivots[frame] = pivot
	}
}

func firstPivot(pivots map[int]anim.Point, frames []int) (anim.Point, bool) {
	for _, frame := range frames {
		if pivot, ok := pivots[frame]; ok {
			return pivot, true
		}
	}
	return anim.Point{}, false
}
