// Package atlas lets package layouts load texture atlases: TexturePacker,
// Phaser and Pixi JSON, and Sparrow and Starling XML. Import it for its side effect.
//
// Pixi's "animations" become clips. Other frames are grouped by name and ordered
// by number. An atlas stores no frame rate; a type file whose path names it can give one.
package atlas

import (
	_ "image/jpeg" // packers offer it for atlases without transparency
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

func init() { source.AtlasJSON, source.AtlasXML = loadJSON, loadXML }

func newFile() *source.File { return &source.File{Spec: anim.Spec{Pivot: map[int]anim.Point{}}} }

// group makes clips of the frames that are in none yet.
func group(f *source.File, name string) {
	used := make([]bool, len(f.Frames))
	for _, c := range f.Clips {
		for _, frame := range c.Frames {
			used[frame] = true
		}
	}
	var rest []int
	names := make([]source.Numbered, len(f.Frames))
	for i, frame := range f.Frames {
		if names[i] = split(source.Slashed(frame.Name)); !used[i] {
			rest = append(rest, i)
		}
	}
	for _, c := range source.Sequences(rest, names, source.Stem(name)) {
		if len(c.Frames) == 1 && names[c.Frames[0]].Prefix != "" && !isAnimateFirst(f.Frames[c.Frames[0]].Name) {
			c.Name = source.Bare(f.Frames[c.Frames[0]].Name) // a still that only ends in a number
		}
		f.Clips = append(f.Clips, c)
	}
	for _, c := range f.Clips {
		sharePivot(f.Spec.Pivot, c.Frames)
	}
}

func isAnimateFirst(name string) bool { return strings.HasSuffix(name, "0000") }

// split allows for Adobe Animate, which adds four digits to a name that may end
// in one: "attack20003" is frame 3 of "attack2".
func split(name string) source.Numbered {
	n := source.SplitNumber(name)
	if n.Number >= 10000 {
		return source.Numbered{Prefix: n.Prefix + strconv.Itoa(n.Number/10000), Number: n.Number % 10000}
	}
	return n
}

// sharePivot gives a frame with no pivot that of the frame before, or of the
// first that has one. Animate writes it on an animation's first frame only.
func sharePivot(pivots map[int]anim.Point, frames []int) {
	for _, first := range frames {
		last, ok := pivots[first]
		if !ok {
			continue
		}
		for _, frame := range frames {
			if own, ok := pivots[frame]; ok {
				last = own
			}
			pivots[frame] = last
		}
		return
	}
}
