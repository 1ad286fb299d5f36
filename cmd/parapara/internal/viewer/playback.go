package viewer

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
)

const (
	tick = anim.Second / ebiten.DefaultTPS
	// restBeforeReplay is how long a clip that ends stays on its last picture.
	restBeforeReplay = anim.Second

	leastSpeed, mostSpeed = 1.0 / 64, 64
)

func (v *viewer) advance() {
	if !v.scrubbing {
		v.state.Advance(tick, nil)
	}
	resting := v.state.Done() && !v.state.Paused() && !v.scrubbing
	if !resting {
		v.rested = 0
		return
	}
	v.rested += tick
	if v.rested > restBeforeReplay {
		v.state.Restart()
	}
}

func (v *viewer) nextPicture() {
	v.pauseFacingForwards()
	v.state.Seek(v.clip.timeline.startAfter(v.state.Time()))
}

func (v *viewer) previousPicture() {
	v.pauseFacingForwards()
	v.state.Seek(v.clip.timeline.startBefore(v.state.Time()))
}

func (v *viewer) pauseFacingForwards() {
	v.state.Pause()
	if v.state.Speed() < 0 {
		v.state.SetSpeed(-v.state.Speed())
	}
}

func (v *viewer) togglePause() {
	if v.state.Paused() {
		v.state.Resume()
	} else {
		v.state.Pause()
	}
}

func (v *viewer) scaleSpeed(factor float64) {
	speed := v.state.Speed() * factor
	if math.Abs(speed) >= leastSpeed && math.Abs(speed) <= mostSpeed {
		v.state.SetSpeed(speed)
	}
}

func (v *viewer) nextVariation() {
	next := v.state.VariationIndex() + 1
	v.state.SetVariation(next % v.state.Type().Variations())
}

// nextSpare goes through the spares, and then back to 0, which is none.
func (v *viewer) nextSpare() {
	next := v.state.Spare() + 1
	v.state.SetSpare(next % (v.clip.spares + 1))
}
