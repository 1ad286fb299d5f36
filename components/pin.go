package components

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/suggest"
)

// PinData is the value of [Pin]. The entity's pivot sits on a point of its holder,
// and it flips, turns, scales, hides, fades and sorts with that. It needs no position
// of its own, and only the scale of one is used. On a frame without the point it is not drawn.
type PinData struct {
	// Holder is who holds it. With none, or one that is gone, it stands at its own position.
	Holder donburi.Entity
	// Point names one of the holder's points.
	Point string
	// Angle is added to the point's own, in degrees clockwise.
	Angle float64
	// Behind is the holder's directions in which it goes behind the holder.
	Behind anim.Direction
}

// PinTo pins an entity, if some clip of its holder's type has the point. The first
// call adds [Pin], so it must not be made inside a query.
func PinTo(entry *donburi.Entry, pin PinData) error {
	var holder *anim.Type
	if entry.World.Valid(pin.Holder) {
		holder = typeOf(entry.World.Entry(pin.Holder))
	}
	if holder == nil {
		return errors.New("the holder is gone, or plays nothing that could have the point; play a clip first")
	}
	var points []string
	for _, clip := range holder.Clips() {
		points = append(points, clip.Points()...)
	}
	if !slices.Contains(points, pin.Point) {
		slices.Sort(points)
		return fmt.Errorf("%v and its clips have no point %q; %s", holder, pin.Point, suggest.Hint(pin.Point, slices.Compact(points)))
	}
	Attach(entry, Pin)
	Pin.SetValue(entry, pin)
	return nil
}
