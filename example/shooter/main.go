// Command shooter is a small game that shows what parapara does.
//
// Start with game.go, which sets up the two systems, and spawn.go, which puts
// animations on entities. The type files in assets say how each one plays.
package main

import (
	"embed"
	"flag"
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
)

// The window opens with room for the world at its own size, the score and the buttons.
const windowWidth, windowHeight = width, scoreHeight + height + buttonHeight

//go:embed assets
var assets embed.FS

func main() {
	autopilot := flag.Bool("autopilot", false, "let the game play itself")
	record := flag.String("record", "", "let it play itself, write this GIF, and quit")
	seconds := flag.Int("seconds", 8, "the length of the recording")
	seed := flag.Uint64("seed", rand.Uint64(), "makes a game repeatable")
	flag.Parse()

	g, err := newGame(*seed)
	if err != nil {
		log.Fatal(err)
	}
	if *autopilot || *record != "" {
		g.startAutopilot()
	}
	var run ebiten.Game = g
	if *record != "" {
		run = &recording{game: g, file: *record, seconds: *seconds}
	}
	ebiten.SetWindowTitle("parapara shooter")
	ebiten.SetWindowSize(windowWidth, windowHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(run); err != nil {
		log.Fatal(err)
	}
}
