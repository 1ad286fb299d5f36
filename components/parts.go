package components

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
)

// PartsData is the value of [Parts]. All its sheets show the frame that the entity's
// one [Animation] is at, and are flipped, faded, flashed and sorted as one picture.
type PartsData struct {
	// Body may give the animation's own pixels a Tint, or a Skin to show in their
	// place. A clip that the skin lacks shows its own.
	Body Part
	// Worn is drawn over the body, in order. One that lacks the clip is not drawn.
	Worn []Part
}

// A Part is one sheet of a character.
type Part struct {
	// Skin is any clip of a type that has the body's clips, by name; see [anim.Type.Fits].
	Skin *anim.Type
	// Tint multiplies this part's colours, as [SpriteData.Tint] does all.
	Tint color.NRGBA
	// Behind is the directions in which it goes behind the body.
	Behind anim.Direction
}

// Wear makes parts all that an entity wears, over the type that it plays. If one does
// not fit, nothing changes. The first call adds [Parts], so it must not be made inside a query.
func Wear(entry *donburi.Entry, parts ...Part) error {
	body := typeOf(entry)
	if body == nil {
		return errors.New("the entity plays nothing that parts could fit; play a clip first")
	}
	for i, part := range parts {
		if part.Skin == nil {
			continue
		}
		if err := part.Skin.Fits(body); err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
	}
	Attach(entry, Parts)
	Parts.Get(entry).Worn = append([]Part(nil), parts...)
	return nil
}

// typeOf returns what an entity plays, or nil.
func typeOf(entry *donburi.Entry) *anim.Type {
	if !entry.Valid() || !entry.HasComponent(Animation) {
		return nil
	}
	return Animation.Get(entry).Type()
}
