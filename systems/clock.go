package systems

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/archetype"
)

// longestFrame caps a tick that is timed by the clock, so that a stall does not skip ahead.
const longestFrame = 250 * time.Millisecond

// A clock measures out the ticks of one world.
//
// An update is a new tick, unless it has another Query, and that takes none of the
// archetypes that have had the present tick. So a game that updates its ships and
// then its sparks, by two queries, gives both the same time; and one that swaps
// between all entities and the ships alone gives the ships each moment once.
type clock struct {
	length       anim.Time // of the present tick
	served       []int     // the archetypes that have had it
	queryChanged bool      // since the last update

	place            int       // of the next tick in its second, at a fixed TPS
	tickAt, updateAt time.Time // when the present tick began, and its last update, under SyncWithFPS
	asleep           bool      // at the last update
}

// tick returns the length of the tick for an update of these groups. A tps of 0 is Ebitengine's.
func (c *clock) tick(groups []group, tps int, paused bool) anim.Time {
	if tps == 0 {
		tps = ebiten.TPS()
	}
	shared := c.queryChanged && len(c.served) > 0 && !c.hasServed(groups)
	switch {
	case tps == ebiten.SyncWithFPS:
		c.measure(shared)
	case tps <= 0:
		c.length = 0
	case !shared:
		c.count(tps, paused)
	}
	if !shared {
		c.served = c.served[:0]
	}
	for _, g := range groups {
		c.served = append(c.served, g.index)
	}
	c.queryChanged = false
	return c.length
}

func (c *clock) hasServed(groups []group) bool {
	return slices.ContainsFunc(groups, func(g group) bool { return slices.Contains(c.served, g.index) })
}

// count begins a tick at a fixed rate. Ticks may differ by one unit, so a paused one keeps
// its place: any tps ticks that play add up to a second.
func (c *clock) count(tps int, paused bool) {
	c.tickAt = time.Time{}
	if c.length*anim.Time(tps) == anim.Second {
		return // every tick has this length, and dividing is slow
	}
	c.length = anim.Tick(c.place, tps)
	if paused {
		return
	}
	c.place++
	if c.place >= tps {
		c.place = 0
	}
}

// measure times an update by the time that has really passed.
func (c *clock) measure(shared bool) {
	now, since := time.Now(), c.updateAt
	c.updateAt = now
	if shared {
		return
	}
	if c.queryChanged {
		since = c.tickAt
	}
	c.length = anim.Second / ebiten.DefaultTPS
	if !c.tickAt.IsZero() {
		c.length = anim.Seconds(min(now.Sub(since), longestFrame).Seconds())
	}
	c.tickAt = now
}

// followSleep reports whether a sleep takes up this tick. Of 30 ms at 10 ms a tick,
// donburi has 20, 10 and 0 left; the third tick is known by its being given no time.
func (c *clock) followSleep(t *ecs.Time) bool {
	endsNow := c.asleep && t.DeltaTime() == 0
	c.asleep = archetype.SleepLeft(t) > 0
	return c.asleep || endsNow
}

// An update began at a moment, and moved animations by dt for a tick of that length.
type update struct {
	at         time.Time // zero if the time was not noted
	length, dt anim.Time
}

// since returns the part of another such update that is due by now.
func (s *update) since() anim.Time {
	if s.at.IsZero() || s.length == 0 {
		return 0
	}
	passed := min(anim.Seconds(time.Since(s.at).Seconds()), s.length-1)
	return anim.Time(float64(s.dt) * float64(passed) / float64(s.length))
}
