package main

import (
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

var (
	wholeScreen = image.Rect(0, 0, width, height)
	steel       = color.RGBA{214, 226, 242, 255}
	greenTunic  = color.RGBA{48, 176, 132, 255}
	hatFelt     = color.RGBA{122, 92, 208, 255}
)

func find(shot *image.RGBA, area image.Rectangle, colour color.RGBA) (bounds image.Rectangle, count int) {
	return gputest.Find(shot, area, func(r, g, b uint8) bool { return colour == color.RGBA{r, g, b, 255} })
}

func shoot(g *game) *image.RGBA {
	screen := ebiten.NewImage(width, height)
	defer screen.Deallocate()
	g.Draw(screen)
	shot := image.NewRGBA(wholeScreen)
	screen.ReadPixels(shot.Pix)
	return shot
}

func TestTheShowPlaysItself(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	leader := g.heroes[0]
	var faced anim.Direction
	outfits := map[int]bool{}
	beaten := map[*slime]bool{}
	playUntil := func(tick int) {
		for g.tick < tick {
			if err := g.Update(); err != nil {
				t.Fatal(err)
			}
			faced |= components.Animation.Get(leader.Entry).Facing()
			outfits[leader.outfit] = true
			for _, s := range g.slimes {
				if s.health == 0 {
					beaten[s] = true
				}
			}
		}
	}
	equipment := map[string]color.RGBA{"steel": steel, "a dyed tunic": greenTunic, "the hat": hatFelt}

	playUntil(60)
	shot := shoot(g)
	for name, colour := range equipment {
		if _, n := find(shot, wholeScreen, colour); n == 0 {
			t.Errorf("at the start no pixel shows %s, want some", name)
		}
	}

	playUntil(showTicks - fadeTicks/2)
	halfFaded := shoot(g)
	for name, colour := range equipment {
		if _, n := find(halfFaded, wholeScreen, colour); n != 0 {
			t.Errorf("half way through the fade %d pixels of %s are opaque, want 0", n, name)
		}
	}

	playUntil(showTicks)
	faded := shoot(g)
	for _, h := range g.heroes {
		components.Animation.Get(h.Entry).Pause()
		position(h.Entry).X += 10000
	}
	if n := gputest.Changed(faded, shoot(g), wholeScreen); n != 0 {
		t.Errorf("the faded party, its weapons and its shadows cover %d pixels, want 0", n)
	}
	for _, h := range g.heroes {
		components.Animation.Get(h.Entry).Resume()
		position(h.Entry).X -= 10000
	}

	playUntil(2 * showTicks)
	if faced != anim.EveryDirection {
		t.Errorf("the leader faced %v, want every direction", faced)
	}
	if len(outfits) != len(g.outfits) {
		t.Errorf("the leader wore %d outfits, want %d", len(outfits), len(g.outfits))
	}
	if len(beaten) != len(g.slimes) {
		t.Errorf("the weapons beat %d slimes, want %d", len(beaten), len(g.slimes))
	}
}

func TestPlaying(t *testing.T) {
	g := gputest.Play(t, t.TempDir(), width, height)
	g.Run(100)
	_, full := find(g.Shot("party-walk"), wholeScreen, barFront)
	g.Run(126)
	_, hurt := find(g.Shot("party"), wholeScreen, barFront)
	if hurt == 0 || hurt >= full {
		t.Errorf("in the fight the health bar has %d pixels, want some, and fewer than the %d before it", hurt, full)
	}
}

func TestThePlayerTakesOver(t *testing.T) {
	g := gputest.Play(t, t.TempDir(), width, height)
	aroundLeader := image.Rect(width/2-70, 220, width/2+70, 340)
	middleOf := func(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
	cape := color.RGBA{225, 55, 65, 255}

	for _, c := range []struct {
		key        ebiten.Key
		capeOnLeft bool
	}{{ebiten.KeyArrowRight, true}, {ebiten.KeyArrowLeft, false}} {
		g.Hold(c.key, 3)
		g.Run(20)
		shot := g.Shot("")
		capeBounds, n := find(shot, aroundLeader, cape)
		if onLeft := middleOf(capeBounds).X < width/2; n == 0 || onLeft != c.capeOnLeft {
			t.Errorf("after %v the cape is at %v, want it behind the leader's back", c.key, capeBounds)
		}
	}

	beyondReach := image.Rect(width/2-70, 270, width/2-50, 330)
	_, atRest := find(g.Shot(""), beyondReach, steel)
	g.Hold(ebiten.KeySpace, 16)
	if _, n := find(g.Shot("party-swing"), beyondReach, steel); n <= atRest {
		t.Errorf("a swing to the west put %d pixels of blade there, want more than the %d at rest", n, atRest)
	}

	g.Run(30)
	g.Click(width/2, 300)
	g.Run(10)
	if _, n := find(g.Shot(""), aroundLeader, cape); n != 0 {
		t.Errorf("after a click on the leader %d pixels of the cape show, want 0", n)
	}
}
