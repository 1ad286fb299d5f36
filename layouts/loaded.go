package layouts

import (
	"errors"
	"image"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/source"
)

// loadedArt is the art in a loaded type's spec, with a record of how it was
// picked. So [anim.Type.Spec] can go back to anim.New, which keeps the frames,
// or to [FromFS], which reads them again.
type loadedArt struct {
	*art.Clip
	path          string
	picks         picks
	skin          Skin
	asked, found  measures
	directions    []anim.Direction
	mirror        bool
	imported      bool // the file described its own frames
	importedPivot bool
	noTween       bool // as it was loaded
	report        source.Report
}

// Report is for [source.ReportOn].
func (a *loadedArt) Report() source.Report { return a.report }

type picks struct {
	clip                  string
	rows, columns, frames []int
}

// measures are the keys that describe the art in a request, but the picked
// frames in a type. Row 1 of a sheet with frame_amount 8 may find 4.
type measures struct {
	frameSize   image.Point
	frameAmount int
	variations  int
}

func (p *picks) same(spec *anim.Spec) bool {
	return p.clip == spec.Clip && sameList(p.rows, spec.Rows) && sameList(p.columns, spec.Columns) && sameList(p.frames, spec.Frames)
}

// sameList tells nil, which picks all, from empty, which picks none.
func sameList(a, b []int) bool { return slices.Equal(a, b) && (a == nil) == (b == nil) }

// For implements [anim.Art].
func (a *loadedArt) For(spec anim.Spec, plan anim.ArtPlan) (anim.Art, error) {
	if !a.picks.same(&spec) {
		return nil, errors.New("clip, frames, rows or columns differ from those that picked its art, and only package layouts can pick again; use layouts.FromFS or FromImages")
	}
	if !a.skin.equal(skinOf(&spec)) {
		return nil, errors.New("skin, palette, layers or hide_layers differ from those that made its art; use layouts.LoadSkin, FromFS or FromImages")
	}
	return a.Clip.For(spec, plan)
}

// undo turns a type's spec, which may have been changed, back into a request
// for it. It restores what loading overwrote, where that would now mislead.
func (a *loadedArt) undo(spec anim.Spec) anim.Spec {
	pickedAnew := !a.picks.same(&spec)
	pickedSome := a.picks.rows != nil || a.picks.columns != nil || a.picks.frames != nil
	unequal := slices.ContainsFunc(a.Frames, func(f art.Frame) bool { return f.Canvas.Size() != a.found.frameSize })

	if spec.FrameAmount == a.found.frameAmount && (pickedAnew || pickedSome) {
		spec.FrameAmount = a.asked.frameAmount
	}
	if spec.FrameSize == a.found.frameSize && (pickedAnew || unequal) {
		spec.FrameSize = a.asked.frameSize
	}
	if spec.VariationAmount == a.found.variations && len(a.directions) > 0 {
		spec.VariationAmount = a.asked.variations
	}
	if a.noTween && !spec.NoTween {
		spec.Tween = true // or the style would set NoTween again
	}
	facing := anim.Spec{Directions: a.directions, Mirror: a.mirror}
	moveShapesOffCanvas(&spec, &facing, canvas{a.Frames, a.found.frameAmount, a.found.frameSize.X})
	return spec
}
