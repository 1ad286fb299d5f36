package main

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/parapara/parapara/systems"
)

func loadedGame(t *testing.T) *game {
	t.Helper()
	g, err := newGame(1)
	if err != nil {
		t.Fatal(err)
	}
	g.restart()
	return g
}

// runWorld runs the systems, with nobody at the controls.
func runWorld(g *game, ticks int) {
	for range ticks {
		g.tick++
		g.ecs.Update()
	}
}

func TestAWaveNeverTakesALifeAtOnce(t *testing.T) {
	const seeds, ticksToReact = 500, 30
	g := loadedGame(t)
	for _, c := range []struct {
		name string
		ship math.Vec2
		wave int
	}{
		{"among the enemies", math.NewVec2(400, 150), 1},
		{"among the enemies of a late wave", math.NewVec2(400, 150), 8},
		{"at the top, where rocks come in", math.NewVec2(400, 60), 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			losses := 0
			for seed := range uint64(seeds) {
				g.rng = rand.New(rand.NewPCG(seed, 0))
				g.restart()
				g.wave = c.wave - 1
				*position(g.ship) = c.ship
				runWorld(g, ticksToReact)
				if g.wave != c.wave {
					t.Fatalf("seed %d: it is wave %d, want %d", seed, g.wave, c.wave)
				}
				if g.lives < startingLives {
					losses++
				}
			}
			if losses > 0 {
				t.Errorf("a life was lost in %d starts of %d, want none", losses, seeds)
			}
		})
	}
}

func TestTheMuzzleMovesAndTiltsWithTheShip(t *testing.T) {
	g := loadedGame(t)
	*position(g.ship) = math.NewVec2(100, 200)
	transform.SetWorldRotation(g.ship, 90)
	// The mount is 21 units ahead of the ship's middle, and the muzzle 21 ahead of that.
	want := math.NewVec2(142, 200)
	got, ok := systems.Transforms.Point(g.cannon, "muzzle")
	if !ok || got.Distance(want) > 0.01 {
		t.Errorf("the muzzle is at %v (found: %v), want %v", got, ok, want)
	}
}

func TestTheCameraPullsBackOverTheSwarmAndReturns(t *testing.T) {
	g := loadedGame(t)
	wantInCorner := func(when string, a area) {
		t.Helper()
		view := g.camera.view()
		corner := math.NewVec2(view.Apply(a.right, a.bottom))
		if corner.Distance(math.NewVec2(width, height)) > 0.01 {
			t.Errorf("%s: the corner of %v is drawn at %v, want (%d, %d)", when, a, corner, width, height)
		}
	}
	wantInCorner("at the start", playfield)
	g.spawnSwarm()
	runWorld(g, 200)
	wantInCorner("200 ticks after the swarm", outerSpace)
	runWorld(g, 400)
	wantInCorner("600 ticks after the swarm", playfield)
}
