package main

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/systems"
)

// Where frames are too far apart, motion is the dissolve, and the game would have nothing to show.
func TestMotionFollowsTheRocksAndEnemies(t *testing.T) {
	const side = 100
	g := loadedGame(t)
	render := systems.NewRenderSystem(nil)
	canvas := ebiten.NewImage(side, side)
	pixels := func(noMotion bool) []byte {
		canvas.Clear()
		render.NoMotion = noMotion
		render.Draw(g.ecs.World, canvas)
		rgba := make([]byte, 4*side*side)
		canvas.ReadPixels(rgba)
		return rgba
	}
	for _, c := range []struct {
		name                            string
		variations, first, end, aSecond int // first and end count steps
		mostDissolved                   int
	}{
		{"asteroid", 4, 0, 27, 9, 1},
		{"enemy", 1, 4, 10, 9, 0}, // its loop, which follows the intro
		{"drone", 1, 0, 6, 7, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			g.ecs = ecs.NewECS(donburi.NewWorld())
			state := components.Animation.Get(g.spawn(c.name, 0, math.NewVec2(side/2, side/2), 1, motion{}))
			stepTime := anim.Second / anim.Time(c.aSecond)
			var dissolved []string
			for variation := range c.variations {
				state.SetVariation(variation)
				for step := c.first; step < c.end; step++ {
					state.Seek(anim.Time(step)*stepTime + stepTime/2)
					if bytes.Equal(pixels(false), pixels(true)) {
						dissolved = append(dissolved, fmt.Sprintf("variation %d, step %d", variation, step))
					}
				}
			}
			if len(dissolved) > c.mostDissolved {
				t.Errorf("it draws the dissolve at %q, want motion at all but %d", dissolved, c.mostDissolved)
			}
		})
	}
}
