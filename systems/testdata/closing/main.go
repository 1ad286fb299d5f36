// Command closing ends its game while a goroutine preloads, and waits for that to preload some more.
package main

import (
	"fmt"
	"image"
	"log"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/systems"
)

type game struct {
	preloading atomic.Bool
	watchdog   *time.Timer
}

func (g *game) Update() error {
	if !g.preloading.Load() {
		return nil
	}
	g.watchdog = time.AfterFunc(10*time.Second, func() { // see display.Run
		fmt.Println("the display hung")
		os.Exit(1)
	})
	return ebiten.Termination
}

func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(int, int) (int, int) { return 16, 16 }

func preloadSquare(side int, style anim.Style) *anim.Type {
	typ, err := layouts.FromImages(anim.Spec{Style: style}, image.NewGray(image.Rect(0, 0, side, side)))
	if err != nil {
		log.Fatal(err)
	}
	anim.Preload(typ)
	return typ
}

func main() {
	var g game
	var closed atomic.Bool
	done := make(chan struct{})
	go func() {
		kept, dropped := preloadSquare(8, anim.Pixel), preloadSquare(1500, anim.Pixel)
		for !closed.Load() {
			preloadSquare(300, anim.Painted)
			g.preloading.Store(true)
		}
		// A page is now mostly dead, and the next preload would compact it.
		runtime.KeepAlive(dropped)
		for range 3 {
			runtime.GC()
			time.Sleep(20 * time.Millisecond) // for the cleanups
		}
		// The small ones fit on a page that exists, and the large one needs a new texture.
		for _, side := range []int{8, 2100, 8} {
			preloadSquare(side, anim.Pixel)
			preloadSquare(side, anim.Painted)
		}
		runtime.KeepAlive(kept)
		close(done)
	}()
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(&g); err != nil {
		log.Fatal(err)
	}
	g.watchdog.Stop()
	closed.Store(true)
	select {
	case <-done:
		fmt.Println("the preloads returned")
	case <-time.After(20 * time.Second):
		log.Fatal("a preload is stuck")
	}
}
