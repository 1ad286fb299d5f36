package main

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/components"
)

const (
	outfitTicks = 240  // between one hero's changes
	showTicks   = 1200 // between the party's fades
	fadeTicks   = 90
	sight       = 70 // pixels
	gap         = 28 // pixels between heroes in line
)

var arrows = map[ebiten.Key]dmath.Vec2{
	ebiten.KeyArrowLeft: {X: -1}, ebiten.KeyArrowRight: {X: 1},
	ebiten.KeyArrowUp: {Y: -1}, ebiten.KeyArrowDown: {Y: 1},
}

func (g *game) control() error {
	var way dmath.Vec2
	for key, step := range arrows {
		if ebiten.IsKeyPressed(key) {
			way = way.Add(step)
			g.steers = true
		}
	}
	for i, h := range g.heroes {
		switch {
		case i > 0 || !g.steers:
			g.decide(i)
		case ebiten.IsKeyPressed(ebiten.KeySpace):
			g.swing(h, way)
		default:
			g.walk(h, way)
		}
		components.Sprite.Get(h.Entry).SetAlpha(g.partyAlpha())

		changeIsDue := !g.steers && g.tick%outfitTicks == 0
		if changeIsDue || g.isClicked(h) {
			if err := g.changeOutfit(h); err != nil {
				return err
			}
		}
	}
	return nil
}

// isClicked goes by the art's own pixels, so a tree in front takes the click.
func (g *game) isClicked(h *hero) bool {
	if !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		return false
	}
	x, y := ebiten.CursorPosition()
	top, ok := g.render.At(g.world, x, y)
	return ok && top.Entity() == h.Entity()
}

// decide has the i-th hero fight a slime that the leader sees, or else follow the road or the line.
func (g *game) decide(i int) {
	h := g.heroes[i]
	leader := *position(g.heroes[0].Entry)
	foe := g.slimeNear(leader)
	switch {
	case foe != nil:
		g.attack(i, *position(foe.Entry))
	case i == 0:
		radians := math.Atan2(leader.Y/roadRadiusY, leader.X/roadRadiusX)
		g.walk(h, h.wayTo(onRoad(radians+0.2), 0))
	default:
		g.walk(h, h.wayTo(*position(g.heroes[i-1].Entry), gap))
	}
}

// stations says where each hero stands to fight, from the foe.
var stations = [partySize]dmath.Vec2{{X: -26, Y: 3}, {X: -15, Y: -17}, {X: 17, Y: -16}, {X: 26, Y: 4}}

func (g *game) attack(i int, foe dmath.Vec2) {
	h := g.heroes[i]
	way := h.wayTo(foe.Add(stations[i]), walkSpeed)
	if way.IsZero() {
		g.swing(h, h.wayTo(foe, 0))
	} else {
		g.walk(h, way)
	}
}

// partyAlpha falls to 0 as each show ends, and rises as the next starts.
func (g *game) partyAlpha() float64 {
	if g.steers || g.tick < fadeTicks {
		return 1
	}
	sinceStart := g.tick % showTicks
	return float64(min(sinceStart, showTicks-sinceStart, fadeTicks)) / fadeTicks
}
