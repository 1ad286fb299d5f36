package layouts

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
)

var errRectanglesNeedAnImage = errors.New("rectangles cut up one image, and this art is not one")

// cutRectangles is applyTemplate for a spec that lists its frames.
func cutRectangles(spec *anim.Spec, files []Frame) (*frameSet, error) {
	if len(files) != 1 || spec.Template != anim.SingleFile {
		return nil, errRectanglesNeedAnImage
	}
	count, variations := len(spec.Rectangles), cmp.Or(spec.VariationAmount, 1)
	if err := source.CheckFrameCount(count); err != nil {
		return nil, err
	}
	if count%variations != 0 {
		return nil, fmt.Errorf("%d rectangles do not divide into %d variations", count, variations)
	}
	set := &frameSet{grid: &grid{variations: variations}}
	set.whole.frames = files
	whole := files[0]
	for i, r := range spec.Rectangles {
		cut := r.Add(whole.Rect.Min)
		if cut.Empty() || !cut.In(whole.Rect) {
			return nil, fmt.Errorf("rectangles[%d] is [%d, %d, %d, %d]; it must have some area, within the image's %s",
				i, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), sizeText(whole.Size))
		}
		if err := source.CheckFrameSize(r.Size()); err != nil {
			return nil, fmt.Errorf("rectangles[%d]: %w", i, err)
		}
		frame := whole
		frame.Rect, frame.Size = cut, cut.Size()
		set.Frames = append(set.Frames, frame)
	}
	return set, nil
}
