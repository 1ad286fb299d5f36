package main

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/features/math"
)

// holdTicks is how long a press lasts before it counts as held.
const holdTicks = 10

// controls is what a pilot wants on one tick.
type controls struct {
	move         math.Vec2 // each part from -1 to 1
	shot         bool      // one, as a press begins
	laser, flame bool      // for as long as they are held

	nextTween, addSwarm, restart bool
}

// player reads the keys, the mouse and the touch screen.
func (g *game) player() controls {
	c := controls{
		move: math.Vec2{
			X: axis(ebiten.KeyArrowLeft, ebiten.KeyArrowRight),
			Y: axis(ebiten.KeyArrowUp, ebiten.KeyArrowDown),
		},
		shot:      inpututil.IsKeyJustPressed(ebiten.KeySpace),
		laser:     inpututil.KeyPressDuration(ebiten.KeySpace) > holdTicks,
		flame:     ebiten.IsKeyPressed(ebiten.KeyX),
		nextTween: letterJustPressed(ebiten.KeyT),
		addSwarm:  letterJustPressed(ebiten.KeyA),
		restart:   letterJustPressed(ebiten.KeyR),
	}
	g.readPointers(&c)
	return c
}

// axis is -1, 0 or 1, for a pair of opposite keys.
func axis(less, more ebiten.Key) float64 {
	v := 0.0
	if ebiten.IsKeyPressed(less) {
		v--
	}
	if ebiten.IsKeyPressed(more) {
		v++
	}
	return v
}

// letterJustPressed goes by what was typed, as an ebiten.Key is a place on a US
// keyboard: on AZERTY, the key marked A is KeyQ. If no Latin letter was typed, it goes by the place.
func letterJustPressed(key ebiten.Key) bool {
	if len(inpututil.AppendJustPressedKeys(nil)) == 0 {
		return false // a held key goes on typing
	}
	typed := strings.ToUpper(string(ebiten.AppendInputChars(nil)))
	if strings.ContainsAny(typed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		return strings.Contains(typed, key.String())
	}
	return inpututil.IsKeyJustPressed(key)
}

// clampMove limits a move to what the keys could ask for.
func clampMove(move math.Vec2) math.Vec2 {
	return math.NewVec2(clamp(move.X, -1, 1), clamp(move.Y, -1, 1))
}
