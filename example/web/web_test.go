package main

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var (
	fieldArea = image.Rect(0, 40, 800, 560)
	barArea   = image.Rect(0, 570, 800, 600)
)

func TestTheShooterPlaysInChromium(t *testing.T) {
	site, err := build()
	check(t, err)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)

	b := startBrowser(t)
	console := chromedp.Console(b.ctx)
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(server.URL)))

	first := b.await("the ship", shipBetween(390, 410))
	b.await("movement", func(img image.Image) bool {
		changed, _ := count(fieldArea, func(x, y int) bool { return img.At(x, y) != first.At(x, y) })
		return changed > 1000
	})

	b.key(input.DispatchKeyEventTypeKeyDown, "ArrowLeft")
	b.await("the ship flown left by a key", shipBetween(0, 200))
	b.key(input.DispatchKeyEventTypeKeyUp, "ArrowLeft")

	b.key(input.DispatchKeyEventTypeKeyDown, "KeyT")
	b.await("tweening turned off", func(img image.Image) bool { return redTextPixels(img, barArea) > 20 })

	b.touch(650, 550)
	b.await("the ship flown right by a finger", shipBetween(600, 700))

	_, err = chromedp.Run(b.ctx, chromedp.Evaluate[bool](`console.log("the end"), true`))
	check(t, err)
	for message, err := range console {
		check(t, err)
		if message.Text == "the end" {
			break
		}
		// Go writes a panic to the console as a plain log, so only the driver's own warnings may pass.
		if message.Type != "warning" {
			t.Errorf("the console has %v, want only warnings", message)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A browser is a tab of Chromium with a touch screen, which can reach only this machine.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	// The test's own context ends before its cleanups, which must close the tab first.
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	check(t, chromedp.Do(ctx, chromedp.EmulateViewport(800, 600, chromedp.EmulateTouch)))
	return browser{t, ctx}
}

func (b browser) key(kind input.DispatchKeyEventType, code string) {
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code})
	check(b.t, err)
}

func (b browser) touch(x, y float64) {
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type:        input.DispatchTouchEventTypeTouchStart,
		TouchPoints: []*input.TouchPoint{{X: x, Y: y}},
	})
	check(b.t, err)
}

func (b browser) screenshot() image.Image {
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	check(b.t, err)
	if dir := os.Getenv("PARAPARA_SHOTS"); dir != "" {
		check(b.t, os.WriteFile(filepath.Join(dir, "web.png"), data, 0o666))
	}
	img, err := png.Decode(bytes.NewReader(data))
	check(b.t, err)
	return img
}

// await returns the first screenshot that shows what is wanted.
func (b browser) await(what string, shows func(image.Image) bool) image.Image {
	b.t.Helper()
	const gameOverPixels = 3000
	start := time.Now()
	for {
		img := b.screenshot()
		if shows(img) {
			return img
		}
		if redTextPixels(img, fieldArea) > gameOverPixels { // on a slow machine the game may be over by now
			b.key(input.DispatchKeyEventTypeKeyDown, "KeyR")
			time.Sleep(200 * time.Millisecond)
			b.key(input.DispatchKeyEventTypeKeyUp, "KeyR")
		}
		if time.Since(start) > time.Minute {
			b.t.Fatal("the screen never showed ", what)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// count returns how many pixels of an area pass a test, and their mean x.
func count(area image.Rectangle, test func(x, y int) bool) (n, meanX int) {
	sumX := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if test(x, y) {
				n++
				sumX += x
			}
		}
	}
	return n, sumX / max(n, 1)
}

func rgbAt(img image.Image, x, y int) (r, g, b uint32) {
	r, g, b, _ = img.At(x, y).RGBA()
	return r >> 8, g >> 8, b >> 8
}

func redTextPixels(img image.Image, area image.Rectangle) int {
	n, _ := count(area, func(x, y int) bool {
		r, g, b := rgbAt(img, x, y)
		return r > 240 && g < 20 && b > 40 && b < 80
	})
	return n
}

// shipBetween finds the ship by the colour of its cockpit.
func shipBetween(left, right int) func(image.Image) bool {
	return func(img image.Image) bool {
		n, meanX := count(fieldArea, func(x, y int) bool {
			r, g, b := rgbAt(img, x, y)
			return r < 40 && g > 200 && b > 150 && b < 215
		})
		return n > 0 && meanX > left && meanX < right
	}
}
