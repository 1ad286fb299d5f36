package viewer

import "slices"

func (v *viewer) turnClockwise()     { v.turn(1) }
func (v *viewer) turnAnticlockwise() { v.turn(-1) }

// turn faces the next direction that the clip has. Their values rise clockwise.
func (v *viewer) turn(steps int) {
	if len(v.clip.directions) == 0 {
		return
	}
	clockwise := slices.Sorted(slices.Values(v.clip.directions))
	next := slices.Index(clockwise, v.state.Facing()) + steps + len(clockwise)
	v.state.Face(clockwise[next%len(clockwise)].Vector())
}
