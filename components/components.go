// Package components holds the donburi components that package systems works on.
//
// An entity needs [Animation] to play, and donburi's transform.Transform, or a
// position component of the game's own, to be drawn. The others are optional,
// and an entity without them pays nothing for them. Every zero value works.
package components

import (
	"image/color"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/archetype"
)

var (
	// Animation is an entity's playback. Its methods are the everyday verbs:
	//
	//	components.Animation.Get(entry).Play(run)
	Animation = donburi.NewComponentType[anim.State]().SetName("Animation")

	// Sprite is how an entity looks.
	Sprite = donburi.NewComponentType[SpriteData]().SetName("Sprite")

	// Flash turns an entity a solid colour for a while.
	Flash = donburi.NewComponentType[FlashData]().SetName("Flash")

	// Parts lists what an entity wears. [Wear] adds it.
	Parts = donburi.NewComponentType[PartsData]().SetName("Parts")

	// Pin holds an entity on a point of another. [PinTo] adds it.
	Pin = donburi.NewComponentType[PinData]().SetName("Pin")

	// RemoveWhenDone tags an effect. AnimationSystem removes it, and its
	// transform's children, once it is done and its events have been delivered.
	RemoveWhenDone = donburi.NewTag("RemoveWhenDone")
)

// SpriteData is the value of [Sprite]. The zero value is visible, opaque and
// untinted, on layer 0. It is plain data, which JSON and gob save whole.
type SpriteData struct {
	// Layer orders drawing: higher layers cover lower ones. Within a layer, an
	// entity covers those that first played before it did. It is held to 32 bits.
	Layer int

	// Pivot moves the point that sits on the entity's position, and that it
	// turns and flips about. It is in frame pixels from the type's own pivot,
	// which is the centre unless the art says otherwise.
	Pivot math.Vec2

	// Tint multiplies the colours. Its A is its strength, so zero is no tint.
	Tint color.NRGBA

	// Param is passed to the renderer's effect, if it has one.
	Param float32

	// Transparency is 1 less the opacity, so that zero is opaque.
	// [SpriteData.Alpha] and [SpriteData.SetAlpha] give it the usual way round.
	Transparency float32

	// Brighten multiplies the colours, after Tint, by 1 plus itself. With
	// anim.Spec.Motion, the product is held to 4.
	Brighten float32

	// StretchX and StretchY multiply the scale by 1 plus themselves, so a landing
	// might squash with 0.3 and -0.3. Boxes and points follow.
	StretchX, StretchY float32

	// SkewX and SkewY lean the sprite as GeoM.Skew does, in radians. A flip does not change the lean.
	SkewX, SkewY float32

	// SortOffset is added to the y that RenderOptions.SortByY goes by.
	SortOffset float32

	// Tie orders sprites of one layer and y: the higher covers the lower.
	Tie int32

	// FlipX and FlipY mirror the sprite, with its boxes and points, about the pivot.
	FlipX, FlipY bool

	// Additive adds the sprite's light to what is behind it, in place of covering that.
	Additive bool

	// Hidden sprites are not drawn, but still play and still have their boxes.
	// It applies, as Transparency does, to their children and to what they hold.
	Hidden bool
}

// Alpha returns the opacity, from 0 to 1.
func (s *SpriteData) Alpha() float64 { return heldToUnit(float64(1 - s.Transparency)) }

// SetAlpha sets the opacity, which is held to 0…1.
func (s *SpriteData) SetAlpha(alpha float64) { s.Transparency = float32(1 - heldToUnit(alpha)) }

// heldToUnit returns the nearest number in 0…1, and 0 for NaN.
func heldToUnit(x float64) float64 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	default:
		return 0
	}
}

// FlashData is the value of [Flash].
type FlashData struct {
	// Color replaces the sprite's colours, and keeps its shape. Its A is its strength.
	Color color.NRGBA
	// For is the time left, which AnimationSystem counts down. At 0 there is no flash.
	For anim.Time
}

// Attach gives an existing entity an [Animation], and any other components
// named, and returns the animation. Those that it already has stay as they are.
//
// Use it in place of entry.AddComponent, after which donburi v1.15.7 can panic
// in a later World.Create. Like any change of components, it must not be made
// inside a query.
func Attach(entry *donburi.Entry, others ...donburi.IComponentType) *anim.State {
	archetype.AddComponent(entry, Animation)
	for _, c := range others {
		archetype.AddComponent(entry, c)
	}
	return Animation.Get(entry)
}
