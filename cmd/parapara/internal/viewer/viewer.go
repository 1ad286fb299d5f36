// Package viewer is the window of "parapara view".
package viewer

import (
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

// retryEvery paces the attempts on a file that has never loaded; after that the library watches it.
const retryEvery = 500 * time.Millisecond

type viewer struct {
	file, wanted string
	library      *layouts.Library
	lastTry      time.Time
	problem      error

	source *anim.Type // the file's first clip; nil until it loads
	clips  []*anim.Type
	clip   int
	spec   anim.Spec
	// state plays a copy of the clip that tweens and stays on it; the right pane turns tweening off.
	state  anim.State
	rested anim.Time // at the end of a clip that ends
	marks  timeline

	zoom          float64 // 0 fits the pane
	split, shapes bool
	scroll        int
	scrubbing     bool

	size     image.Point
	controls []control
	render   systems.RenderSystem
	face     typeface
}

// Run shows a file until its window is closed.
func Run(fsys fs.FS, file, clip string) error {
	face, err := newTypeface()
	if err != nil {
		return err
	}
	v := &viewer{file: file, wanted: clip, library: layouts.NewLibrary(fsys), split: true, shapes: true, face: face}
	v.controls = v.newControls()
	ebiten.SetWindowTitle(path.Base(file) + " - parapara")
	ebiten.SetWindowSize(1024, 640)
	ebiten.SetWindowSizeLimits(880, 480, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(v)
}

func (v *viewer) Layout(w, h int) (int, int) {
	v.size = image.Pt(w, h)
	return w, h
}

func (v *viewer) Update() error {
	if v.watch(); v.source == nil {
		return v.quitOnEscape()
	}
	v.readInput()
	tick := anim.Second / ebiten.DefaultTPS
	if !v.scrubbing {
		v.state.Advance(tick, nil)
	}
	// A clip that ends starts again after a rest.
	if v.rested += tick; !v.state.Done() || v.state.Paused() || v.scrubbing {
		v.rested = 0
	} else if v.rested > anim.Second {
		v.state.Restart()
	}
	return v.quitOnEscape()
}

func (v *viewer) watch() {
	if v.source != nil {
		if reloaded, err := v.library.Reload(); err != nil {
			v.problem = err
		} else if reloaded {
			v.problem = nil
			v.list(v.clips[v.clip].Name(), true)
		}
	} else if time.Since(v.lastTry) > retryEvery {
		if v.source, v.problem = v.library.Load(v.file); v.source != nil {
			v.list(v.wanted, false)
			if v.wanted != "" {
				_, v.problem = v.source.Clip(v.wanted)
			}
		}
		v.lastTry = time.Now()
	}
}

// list reads the file's clips, and shows the named one or the first.
func (v *viewer) list(name string, keepPlace bool) {
	v.clips = v.source.Clips()
	i := slices.IndexFunc(v.clips, func(t *anim.Type) bool { return t.Name() == name })
	v.show(max(i, 0), keepPlace && i >= 0)
}

func (v *viewer) show(clip int, keepPlace bool) {
	v.clip = (clip + len(v.clips)) % len(v.clips)
	v.spec = v.clips[v.clip].Spec()
	preview := v.spec
	preview.NoTween, preview.Next, preview.RandomStartFrame, preview.RandomVariation = false, "", false, false
	t, err := anim.New(preview)
	if err != nil {
		v.problem = err
		return
	}
	if keepPlace {
		v.state.Type().Replace(t)
		v.state.Refresh()
	} else {
		v.state.Play(t)
	}
	v.marks = survey(v.state.Type(), &v.spec)
	v.scroll = max(min(v.scroll, v.clip), v.clip-v.listRows()+1)
}

// step goes to the start of the next or the previous picture.
func (v *viewer) step(by int) {
	v.state.Pause()
	if v.state.Speed() < 0 {
		v.state.SetSpeed(-v.state.Speed())
	}
	starts := v.marks.pictures
	i, exact := slices.BinarySearchFunc(starts, v.state.Time(), func(p picture, t anim.Time) int { return int(max(-1, min(p.start-t, 1))) })
	if by < 0 || exact {
		i += by
	}
	v.state.Seek(starts[(i+len(starts))%len(starts)].start)
}

func (v *viewer) togglePause() {
	if v.state.Paused() {
		v.state.Resume()
	} else {
		v.state.Pause()
	}
}

func (v *viewer) scaleSpeed(by float64) {
	if s := v.state.Speed() * by; math.Abs(s) >= 1.0/64 && math.Abs(s) <= 64 {
		v.state.SetSpeed(s)
	}
}

// scale returns the zoom, which until it is chosen is the greatest that fits.
func (v *viewer) scale() float64 {
	if v.zoom > 0 {
		return v.zoom
	}
	pane, frame := v.panes()[0].Inset(32).Size(), v.state.Type().Size()
	fit := min(float64(pane.X)/float64(frame.X), float64(pane.Y)/float64(frame.Y))
	if fit >= 1 {
		return math.Floor(min(fit, 32))
	}
	return math.Exp2(math.Floor(math.Log2(max(fit, 1.0/32))))
}

func (v *viewer) scaleZoom(by float64) { v.zoom = max(1.0/32, min(v.scale()*by, 64)) }
