// Package gputest gives tests the real GPU, and lets them play whole programs.
package gputest

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"github.com/parapara/parapara/internal/display"
)

// Main runs a package's tests inside a game's frame. With no display it starts
// them again under Xvfb, and without that they fail: they never skip.
func Main(m *testing.M) int {
	if display.Check() != nil {
		again := exec.Command("xvfb-run", append([]string{"-a"}, os.Args...)...)
		again.Stdout, again.Stderr = os.Stdout, os.Stderr
		if err := again.Run(); again.ProcessState == nil {
			fmt.Fprintf(os.Stderr, "these tests need a display, which \"make test\" sets up: %v\n", err)
			return 1
		}
		return again.ProcessState.ExitCode()
	}
	fmt.Fprintln(os.Stderr, display.Run(m.Run))
	return 1
}

// Build compiles the main package in folder pkg into dir, so that it can also run as a guest.
func Build(dir, pkg string, tags ...string) (string, error) {
	program, list := filepath.Join(dir, "program.exe"), "ebitenginevmguest"
	for _, tag := range tags {
		list += "," + tag
	}
	if out, err := exec.Command("go", "build", "-C", pkg, "-tags", list, "-o", program).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return program, nil
}

// A Guest is a running program whose ticks and input a test controls.
type Guest struct {
	*vmhost.GuestSession
	t      *testing.T
	screen *ebiten.Image
}

// Play builds the package under test, and starts it in dir with a window of w × h.
func Play(t *testing.T, dir string, w, h int, args ...string) *Guest {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	program, err := Build(t.TempDir(), ".")
	check(err)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(err)
	defer listener.Close()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	check(errors.Join(err, listener.SetDeadline(time.Now().Add(time.Minute))))

	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(), "EBITENGINE_VM_ENDPOINT="+endpoint)
	check(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	conn, err := listener.Accept()
	check(err)
	session, err := vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{IdleTimeout: time.Minute})
	check(err)
	t.Cleanup(func() { _ = session.Close() })
	g := &Guest{session, t, ebiten.NewImage(w, h)}
	check(session.SetOutsideScreen(g.screen))
	return g
}

// Run runs some ticks.
func (g *Guest) Run(ticks int) {
	g.t.Helper()
	g.AdvanceTicks(ticks)
	if !g.WaitTicks() {
		g.t.Fatal("the program stopped: ", g.Err())
	}
}

// Hold keeps a key down for some ticks, and then runs one more.
func (g *Guest) Hold(key ebiten.Key, ticks int) {
	g.t.Helper()
	g.PressKey(key)
	g.Run(ticks)
	g.ReleaseKey(key)
	g.Run(1)
}

// Click clicks at a point.
func (g *Guest) Click(x, y float64) {
	g.t.Helper()
	g.MoveCursor(x, y)
	g.PressMouseButton(ebiten.MouseButtonLeft)
	g.Run(1)
	g.ReleaseMouseButton(ebiten.MouseButtonLeft)
	g.Run(1)
}

// Shot returns the screen, and saves it under its name if PARAPARA_SHOTS names a folder.
func (g *Guest) Shot(name string) *image.RGBA {
	g.t.Helper()
	g.AdvanceFrame()
	if !g.WaitFrame() || !g.CompositeFrame() {
		g.t.Fatal("the program did not draw: ", g.Err())
	}
	img := display.Read(g.screen)
	if dir := os.Getenv("PARAPARA_SHOTS"); dir != "" && name != "" {
		f, err := os.Create(filepath.Join(dir, name+".png"))
		if err == nil {
			err = errors.Join(png.Encode(f, img), f.Close())
		}
		if err != nil {
			g.t.Fatal(err)
		}
	}
	return img
}

// Find returns the bounds and the number of an area's pixels that pass a test.
func Find(img *image.RGBA, area image.Rectangle, test func(r, g, b uint8) bool) (bounds image.Rectangle, count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := img.RGBAAt(x, y); test(c.R, c.G, c.B) {
				bounds, count = bounds.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return bounds, count
}

// Changed counts the pixels of an area that differ between two shots.
func Changed(a, b *image.RGBA, area image.Rectangle) (count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				count++
			}
		}
	}
	return count
}
