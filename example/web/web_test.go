package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Screenshots have this many pixels to a point. Areas are in pixels, and touches in points.
const deviceScale = 2

func area(left, top, right, bottom int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(left, top).Mul(deviceScale), Max: image.Pt(right, bottom).Mul(deviceScale)}
}

func TestTheShooterPlaysInChromium(t *testing.T) {
	site, err := build()
	check(t, err)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)

	t.Run("keys at device scale 2", func(t *testing.T) { playWithKeys(t, server.URL) })
	t.Run("touch in portrait", func(t *testing.T) {
		playByTouch(t, server.URL, phone{width: 390, height: 720, field: area(0, 32, 390, 324), tweenButton: area(195, 616, 390, 668)})
	})
	t.Run("touch in landscape", func(t *testing.T) {
		playByTouch(t, server.URL, phone{width: 844, height: 340, field: area(137, 32, 547, 339), tweenButton: area(684, 85, 844, 170)})
	})
}

// openShooter returns once the title screen shows. A headless tab never loses the focus, so window.away stands in.
func openShooter(t *testing.T, url string, width, height int) browser {
	b := startBrowser(t)
	_, err := chromedp.Call(b.ctx, cdppage.AddScriptToEvaluateOnNewDocument,
		cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: `document.hasFocus = () => !window.away`})
	check(t, err)
	check(t, chromedp.Do(b.ctx,
		chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateTouch, chromedp.EmulateScale(deviceScale)),
		chromedp.Navigate(url)))
	b.await("the title", func(img image.Image) bool { return goldPixels(img, img.Bounds()) > 1000 })
	return b
}

type phone struct {
	width, height      int
	field, tweenButton image.Rectangle
}

func playByTouch(t *testing.T, url string, p phone) {
	b := openShooter(t, url, p.width, p.height)
	b.touch(input.DispatchTouchEventTypeTouchStart, image.Pt(20, p.height*2/3)) // outside the field
	first := b.await("the ship", shipBetween(p.field, 390, 410))
	b.touch(input.DispatchTouchEventTypeTouchMove, image.Pt(20+p.field.Dx()/deviceScale/4, p.height*2/3))
	b.await("the ship dragged right", shipBetween(p.field, 580, 620))

	// If the cancelled finger stayed down, this one, which has its ID, would not be a new press.
	b.touch(input.DispatchTouchEventTypeTouchCancel)
	b.awaitFrames()
	b.touch(input.DispatchTouchEventTypeTouchStart, p.tweenButton.Min.Add(p.tweenButton.Max).Div(2*deviceScale))
	b.await("another tween", differsFrom(first, p.tweenButton))
}

func playWithKeys(t *testing.T, url string) {
	field, tweenButton := area(0, 32, 800, 632), area(200, 632, 400, 684)
	b := openShooter(t, url, 800, 684)
	console := chromedp.Console(b.ctx)
	b.press("Space", " ")
	first := b.await("the ship", shipBetween(field, 390, 410))
	b.await("movement", differsFrom(first, field))

	// In a picture stretched to twice its size, each even column is like the next.
	fine, _ := count(tweenButton, func(x, y int) bool { return x%2 == 0 && first.At(x, y) != first.At(x+1, y) })
	if fine < 500 {
		t.Errorf("a button has %d details of one pixel, want at least 500", fine)
	}

	b.key(input.DispatchKeyEventTypeKeyDown, "ArrowLeft", "ArrowLeft")
	b.await("the ship flown left by a key", shipBetween(field, 0, 350))
	b.key(input.DispatchKeyEventTypeKeyUp, "ArrowLeft", "ArrowLeft")

	b.press("KeyK", "t") // as on a Dvorak keyboard
	b.await("another tween", differsFrom(first, tweenButton))

	if !b.evaluate(`document.querySelector("canvas").dispatchEvent(
		new KeyboardEvent("keydown", {key: "F5", code: "F5", bubbles: true, cancelable: true}))`) {
		t.Error("the game kept F5, want it left to the browser")
	}

	b.evaluate(`window.away = true`)
	b.awaitFrames()
	paused := b.screenshot()
	b.awaitFrames()
	if differsFrom(paused, field)(b.screenshot()) {
		t.Error("the field moves without the focus, want it paused")
	}
	b.evaluate(`window.away = false`)
	b.await("play going on", differsFrom(paused, field))

	b.evaluate(`console.log("the end"), true`)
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

func (b browser) key(kind input.DispatchKeyEventType, code, typed string) {
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: typed})
	check(b.t, err)
}

func (b browser) press(code, typed string) {
	b.key(input.DispatchKeyEventTypeKeyDown, code, typed)
	b.key(input.DispatchKeyEventTypeKeyUp, code, typed)
}

func (b browser) touch(kind input.DispatchTouchEventType, fingers ...image.Point) {
	points := []*input.TouchPoint{}
	for _, at := range fingers {
		points = append(points, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y)})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	check(b.t, err)
}

func (b browser) evaluate(script string) bool {
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](script))
	check(b.t, err)
	return result
}

// awaitFrames lets the page draw five frames.
func (b browser) awaitFrames() {
	b.evaluate(`window.framesLeft = 5; (function next() { if (framesLeft-- > 0) requestAnimationFrame(next) })(); true`)
	for !b.evaluate(`framesLeft < 0`) {
		time.Sleep(20 * time.Millisecond)
	}
}

func (b browser) screenshot() image.Image {
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	check(b.t, err)
	img, err := png.Decode(bytes.NewReader(data))
	check(b.t, err)
	return img
}

// save keeps a screenshot in the folder that PARAPARA_SHOTS names, if any.
func (b browser) save(img image.Image, what string) {
	dir := os.Getenv("PARAPARA_SHOTS")
	if dir == "" {
		return
	}
	var data bytes.Buffer
	check(b.t, png.Encode(&data, img))
	name := fmt.Sprintf("web %d %s.png", img.Bounds().Dx(), what)
	check(b.t, os.WriteFile(filepath.Join(dir, name), data.Bytes(), 0o666))
}

// await returns the first screenshot that shows what is wanted.
func (b browser) await(what string, shows func(image.Image) bool) image.Image {
	b.t.Helper()
	start := time.Now()
	for {
		img := b.screenshot()
		if shows(img) {
			b.save(img, what)
			return img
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

func goldPixels(img image.Image, area image.Rectangle) int {
	n, _ := count(area, func(x, y int) bool {
		r, g, b := rgbAt(img, x, y)
		return r == 255 && g == 210 && b == 80
	})
	return n
}

func differsFrom(before image.Image, area image.Rectangle) func(image.Image) bool {
	return func(img image.Image) bool {
		changed, _ := count(area, func(x, y int) bool { return img.At(x, y) != before.At(x, y) })
		return changed > 500
	}
}

// shipBetween finds the ship by the colour of its cockpit. The bounds are in the world, which is 800 wide.
func shipBetween(field image.Rectangle, left, right int) func(image.Image) bool {
	return func(img image.Image) bool {
		n, meanX := count(field, func(x, y int) bool {
			r, g, b := rgbAt(img, x, y)
			return r < 40 && g > 200 && b > 150 && b < 215
		})
		x := (meanX - field.Min.X) * 800 / field.Dx()
		return n > 0 && x > left && x < right
	}
}
