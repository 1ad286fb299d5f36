// Package viewer is the window of "parapara view".
package viewer

import (
	"context"
	"image"
	"io/fs"
	"path"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/systems"
)

type viewer struct {
	file      string
	startClip string
	loadings  chan loading
	problem   error

	clips     []anim.Spec // nil until the file loads
	clipIndex int
	clip      shownClip
	choices   int           // counts the clips chosen and reloaded
	search    *motionSearch // nil while none runs

	// state plays the clip's preview.
	state  anim.State
	rested anim.Time // at the end of a clip that ends

	chosenZoom float64 // 0 fits the pane
	view       view
	showShapes bool
	firstRow   int // of the list of clips, as it is scrolled
	scrubbing  bool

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
	v := &viewer{
		file:       file,
		startClip:  clip,
		loadings:   make(chan loading),
		showShapes: true,
		size:       image.Pt(windowWidth, windowHeight),
		face:       face,
	}
	v.controls = v.newControls()

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go watch(ctx, fsys, file, clip, v.loadings)

	const noLimit = -1
	ebiten.SetWindowTitle(path.Base(file) + " - parapara")
	ebiten.SetWindowSize(windowWidth, windowHeight)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, noLimit, noLimit)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	v.awaitQuickLoad()
	return ebiten.RunGame(v)
}

// awaitQuickLoad lets most files be up as the window opens.
func (v *viewer) awaitQuickLoad() {
	select {
	case outcome := <-v.loadings:
		v.take(outcome)
	case <-time.After(time.Second):
	}
}

func (v *viewer) Layout(w, h int) (int, int) {
	v.size = image.Pt(w, h)
	return w, h
}

func (v *viewer) Update() error {
	v.watchFile()
	if v.state.Type() != nil {
		v.readInput()
		v.findMotion()
		v.advance()
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	return nil
}

func (v *viewer) Draw(screen *ebiten.Image) {
	screen.Fill(backdrop)
	if v.state.Type() != nil {
		v.drawPanes(screen)
		v.drawList(screen)
		v.drawStatus(screen)
		v.drawBar(screen)
		v.drawButtons(screen)
	} else {
		v.face.write(screen, "Loading "+path.Base(v.file)+"…", gap, gap, faint)
	}
	if v.problem != nil {
		v.drawProblem(screen)
	}
}
