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

// count returns how many pixels of an area pass a test, and their mean x.
func count(img image.Image, area image.Rectangle, test func(x, y int, r, g, b uint32) bool) (n, meanX int) {
	for i := range area.Dx() * area.Dy() {
		x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()
		if r, g, b, _ := img.At(x, y).RGBA(); test(x, y, r>>8, g>>8, b>>8) {
			n, meanX = n+1, meanX+x
		}
	}
	return n, meanX / max(n, 1)
}

func TestTheShooterPlaysInChromium(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	site, err := build()
	check(err)
	server := httptest.NewServer(site)
	defer server.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	check(chromedp.Do(ctx, chromedp.EmulateViewport(800, 600, chromedp.EmulateTouch)))
	console := chromedp.Console(ctx)
	check(chromedp.Do(ctx, chromedp.Navigate(server.URL)))

	key := func(kind input.DispatchKeyEventType, code string) {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code})
		check(err)
	}
	field, bar := image.Rect(0, 40, 800, 560), image.Rect(0, 570, 800, 600)
	alarm := func(_, _ int, r, g, b uint32) bool { return r > 240 && g < 20 && b > 40 && b < 80 }
	await := func(what string, shows func(image.Image) bool) image.Image {
		t.Helper()
		for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
			data, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
			check(err)
			if dir := os.Getenv("PARAPARA_SHOTS"); dir != "" {
				check(os.WriteFile(filepath.Join(dir, "web.png"), data, 0o666))
			}
			img, err := png.Decode(bytes.NewReader(data))
			if check(err); shows(img) {
				return img
			}
			if n, _ := count(img, field, alarm); n > 3000 { // on a slow machine the game may be over by now
				key(input.DispatchKeyEventTypeKeyDown, "KeyR")
				time.Sleep(200 * time.Millisecond)
				key(input.DispatchKeyEventTypeKeyUp, "KeyR")
			}
			if time.Since(start) > time.Minute {
				t.Fatal("the screen never showed ", what)
			}
		}
	}
	shipBetween := func(left, right int) func(image.Image) bool {
		return func(img image.Image) bool {
			n, x := count(img, field, func(_, _ int, r, g, b uint32) bool { return r < 40 && g > 200 && b > 150 && b < 215 })
			return n > 0 && x > left && x < right
		}
	}

	first := await("the ship", shipBetween(390, 410))
	await("movement", func(img image.Image) bool {
		n, _ := count(img, field, func(x, y int, _, _, _ uint32) bool { return img.At(x, y) != first.At(x, y) })
		return n > 1000
	})
	key(input.DispatchKeyEventTypeKeyDown, "ArrowLeft")
	await("the ship flown left by a key", shipBetween(0, 200))
	key(input.DispatchKeyEventTypeKeyUp, "ArrowLeft")
	key(input.DispatchKeyEventTypeKeyDown, "KeyT")
	await("tweening turned off", func(img image.Image) bool {
		n, _ := count(img, bar, alarm)
		return n > 20
	})
	_, err = chromedp.Call(ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: 650, Y: 550}},
	})
	check(err)
	await("the ship flown right by a finger", shipBetween(600, 700))

	_, err = chromedp.Run(ctx, chromedp.Evaluate[bool](`console.log("the end"), true`))
	check(err)
	for message, err := range console {
		if check(err); message.Text == "the end" {
			break
		}
		// Go writes a panic to the console as a plain log, so only the driver's own warnings may pass.
		if message.Type != "warning" {
			t.Errorf("the console has %v", message)
		}
	}
}
