package layouts

import (
	"fmt"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// newType makes the type of a load's specs. Their @2x copies are read after all
// the frames, so that they take only what those have left of the load's limits.
func (l *load) newType(specs []anim.Spec) (*anim.Type, error) {
	for i := range specs {
		loaded, _ := specs[i].Art.(*loadedArt)
		if slices.ContainsFunc(loaded.Frames, l.hasDouble) {
			loaded.report.NotDoubled = l.addDoubles(loaded.Frames)
			loaded.report.Doubled = loaded.report.NotDoubled == nil
		}
	}
	if err := l.applyPalettes(specs); err != nil {
		return nil, err
	}
	return anim.New(specs[0], specs[1:]...)
}

func (l *load) hasDouble(frame art.Frame) bool { return l.doubleOf[frame.Cell.Cut.Source] != "" }

// addDoubles gives every frame its @2x copy, or none of them and the reason.
func (l *load) addDoubles(frames []art.Frame) error {
	for _, frame := range frames {
		if !l.hasDouble(frame) {
			return fmt.Errorf("%s has none, and every frame of a clip needs one", l.NameOf(frame.Cell.Cut.Source))
		}
	}
	doubles := make([]*art.Cell, len(frames))
	for i, frame := range frames {
		var err error
		doubles[i], err = l.Double(frame.Cell.Cut, l.doubleOf[frame.Cell.Cut.Source])
		if err != nil {
			return err
		}
	}
	for i := range frames {
		frames[i].Double = doubles[i]
	}
	return nil
}
