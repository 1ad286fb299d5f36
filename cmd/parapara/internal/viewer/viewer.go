// Package viewer is the window of "parapara view".
package viewer

import (
	"image"
	"io/fs"
	"path"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/systems"
)

type viewer struct {
	file      string
	startClip string
	library   *layouts.Library
	lastTry   time.Time
	problem   error

	source    *anim.Type // the file's first clip; nil until it loads
	clips     []*anim.Type
	clipIndex int
	clip      shownClip

	// state plays the clip's preview.
	state  anim.State
	rested anim.Time // at the end of a clip that ends

	chosenZoom float64 // 0 fits the pane
	sideBySide bool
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
		library:    layouts.NewLibrary(fsys),
		sideBySide: true,
		showShapes: true,
		face:       face,
	}
	v.controls = v.newControls()

	const noLimit = -1
	ebiten.SetWindowTitle(path.Base(file) + " - parapara")
	ebiten.SetWindowSize(windowWidth, windowHeight)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, noLimit, noLimit)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(v)
}

func (v *viewer) Layout(w, h int) (int, int) {
	v.size = image.Pt(w, h)
	return w, h
}

func (v *viewer) Update() error {
	v.watchFile()
	if v.source != nil {
		v.readInput()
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
	}
	if v.problem != nil {
		v.drawProblem(screen)
	}
}
