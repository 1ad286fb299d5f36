package main

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

// The game's own components.
var (
	motionOf = donburi.NewComponentType[motion]()
	bodyOf   = donburi.NewComponentType[body]()
)

type motion struct {
	velocity math.Vec2
	spin     float64 // degrees a tick
	wraps    bool    // otherwise it is removed when it leaves the screen
	far      bool    // it roams all of outerSpace, and not just the playfield
}

// An area is a rectangle in the world.
type area struct{ left, top, right, bottom float64 }

var playfield = area{right: width, bottom: height}

// A body is a circle that can hit, or be hit.
type body struct {
	kind   kind
	radius float64
	health int // for the player's shots, the damage that they do
}

type kind int

const (
	asteroid kind = iota
	enemy
	spark // the enemy's shot
	laser
	flame
)

func (b *body) isPlayerShot() bool { return b.kind == laser || b.kind == flame }
func (b *body) isTarget() bool     { return b.kind == asteroid || b.kind == enemy }

func position(e *donburi.Entry) *math.Vec2 { return &transform.GetTransform(e).LocalPosition }

func distance(a, b *donburi.Entry) float64 { return position(a).Distance(*position(b)) }

// listBodies copies the query's result, as a query must not be running while
// entities come and go. The list is good until the next call.
func (g *game) listBodies() []*donburi.Entry {
	g.bodies = slices.AppendSeq(emptied(g.bodies), bodyOf.Iter(g.ecs.World))
	return g.bodies
}

// emptied readies a list for reuse. An entry left in it would keep its whole world in memory after a restart.
func emptied(list []*donburi.Entry) []*donburi.Entry {
	clear(list)
	return list[:0]
}
