// Package viewer is the window of "parapara view".
package viewer

import (
	"image"
	"path"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/systems"
)

type viewer struct {
	openFile
	locate  Locator
	watcher *watcher

	refusal     error     // of the last drop
	refusalLeft anim.Time // for which that still shows

	choices int           // counts the clips chosen and reloaded
	search  *motionSearch // nil while none runs

	view       view
	showShapes bool
	scrubbing  bool

	size     image.Point
	controls []control
	render   systems.RenderSystem
	face     typeface
}

// Run shows a file, and then any that is dropped on it, until its window is closed.
func Run(locate Locator, file, clip string) error {
	face, err := newTypeface()
	if err != nil {
		return err
	}
	v := &viewer{
		locate:     locate,
		showShapes: true,
		size:       image.Pt(windowWidth, windowHeight),
		face:       face,
	}
	v.controls = v.newControls()

	if err := v.open(file, clip); err != nil {
		return err
	}
	defer func() { v.watcher.stop() }()

	const noLimit = -1
	ebiten.SetWindowSize(windowWidth, windowHeight)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, noLimit, noLimit)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	v.awaitQuickLoad()
	return ebiten.RunGame(v)
}

// awaitQuickLoad lets most files be up as the window opens.
func (v *viewer) awaitQuickLoad() {
	select {
	case outcome := <-v.watcher.loadings:
		v.take(outcome)
	case <-time.After(time.Second):
	}
}

func (v *viewer) Layout(w, h int) (int, int) {
	v.size = image.Pt(w, h)
	return w, h
}

func (v *viewer) Update() error {
	v.takeDrop(ebiten.DroppedFiles())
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
		v.drawDetails(screen)
		v.drawStatus(screen)
		v.drawBar(screen)
		v.drawButtons(screen)
	} else {
		v.face.write(screen, "Loading "+path.Base(v.file)+"…", gap, gap, faint)
	}
	switch {
	case v.refusalLeft > 0:
		v.drawProblem(screen, v.refusal, "Drop one file or folder. The images that a type file names are found without being dropped.")
	case v.problem != nil:
		v.drawProblem(screen, v.problem, "Save the file again, and it will be reloaded. Or drop another file or folder on this window.")
	}
}
