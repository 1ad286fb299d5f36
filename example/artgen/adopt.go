package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
)

var (
	outline = color.NRGBA{34, 28, 48, 255}
	tunic   = color.NRGBA{200, 50, 60, 255}
	skin    = color.NRGBA{250, 205, 160, 255}
	steel   = color.NRGBA{205, 220, 235, 255}
	leather = color.NRGBA{110, 72, 48, 255}
)

// pixels is a canvas for pixel art.
type pixels struct{ *image.NRGBA }

func blank(w, h int) pixels { return pixels{image.NewNRGBA(image.Rect(0, 0, w, h))} }

func (p pixels) box(x, y, w, h int, c color.NRGBA) {
	draw.Draw(p, image.Rect(x, y, x+w, y+h), image.NewUniform(c), image.Point{}, draw.Src)
}

// blob draws an ellipse, lit from the top left.
func (p pixels) blob(cx, cy, rx, ry float64, dark, light color.NRGBA) {
	for i := range p.Rect.Dx() * p.Rect.Dy() {
		x, y := i%p.Rect.Dx(), i/p.Rect.Dx()
		if u, v := (float64(x)+0.5-cx)/rx, (float64(y)+0.5-cy)/ry; math.Hypot(u, v) < 1 {
			if p.SetNRGBA(x, y, dark); math.Hypot(u+0.25, v+0.3) < 0.7 {
				p.SetNRGBA(x, y, light)
			}
		}
	}
}

func (p pixels) outlined() *image.NRGBA {
	out := blank(p.Rect.Dx(), p.Rect.Dy())
	for _, d := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		draw.DrawMask(out, out.Rect, image.NewUniform(outline), image.Point{}, p, d, draw.Over)
	}
	draw.Draw(out, out.Rect, p, image.Point{}, draw.Over)
	return out.NRGBA
}

// knight draws one pose, with its feet at (16, 30). The sword's angle is in degrees from straight ahead.
func knight(bob, stride, lean int, sword float64) *image.NRGBA {
	p := blank(48, 32)
	p.box(13-stride, 25, 3, 5-max(0, stride/2), leather)
	p.box(17+stride, 25, 3, 5-max(0, -stride/2), leather)
	x, y := 12+lean, 9+bob
	p.box(x, y+8, 9, 9-bob, tunic)
	p.box(x, y+13, 9, 1, leather)
	p.box(x+1, y+2, 8, 6, skin)
	p.box(x, y, 9, 3, steel)
	p.box(x, y, 3, 7, steel)
	p.box(x+1-stride/2, y-2, 4, 2, tunic)
	p.box(x+6, y+4, 1, 2, outline)
	sin, cos := math.Sincos(sword * math.Pi / 180)
	for d := 2.0; d < 14; d += 0.5 {
		p.box(x+8+int(d*cos), y+11+int(d*sin), 2, 2, steel)
	}
	p.box(x+7, y+10, 3, 3, skin)
	return p.outlined()
}

func drawAdopt(dir string) {
	var poses []*image.NRGBA
	for _, bob := range []int{0, 0, 1, 1} {
		poses = append(poses, knight(bob, 0, 0, -65+5*float64(bob)))
	}
	for _, stride := range []int{0, 3, 1, 0, -3, -1} {
		poses = append(poses, knight(stride*stride/9, stride, 1, -50+4*float64(stride)))
	}
	for i, angle := range []float64{-100, -120, -20, 20, -30} {
		poses = append(poses, knight(i/2%2, i/2%2*2, []int{-1, -2, 3, 3, 1}[i], angle))
	}
	save(dir+"knight-sheet.png", sheet(5, poses))
	write(dir+"knight-sheet.json", asepriteExport([]int{220, 220, 220, 220, 90, 90, 90, 90, 90, 90, 60, 80, 60, 100, 80}))

	var slimes, puffs, trees []*image.NRGBA
	for i := range 4 {
		p, squash := blank(24, 20), float64(i)*0.7
		p.blob(12, 12+squash, 7+squash, 7-squash, color.NRGBA{60, 110, 220, 255}, color.NRGBA{110, 180, 255, 255})
		p.box(9, 11+i/2, 1, 2, outline)
		p.box(14, 11+i/2, 1, 2, outline)
		slimes = append(slimes, p.outlined())

		p = blank(12, 12)
		p.blob(6, 9-float64(i), 3.5-0.7*float64(i), 3-0.6*float64(i), color.NRGBA{225, 215, 180, 255}, color.NRGBA{250, 245, 225, 255})
		puffs = append(puffs, p.NRGBA)

		p = blank(40, 52)
		p.box(17, 30, 6, 20, leather)
		for _, c := range [][3]float64{{12, 27, 9}, {28, 27, 9}, {20, 16, 13}} {
			p.blob(c[0]+float64(i)*(40-c[1])/50-0.5, c[1], c[2], c[2], color.NRGBA{30, 100, 60, 255}, color.NRGBA{56, 142, 70, 255})
		}
		trees = append(trees, p.outlined())
	}
	save(dir+"slime.png", sheet(4, slimes))
	save(dir+"dust.png", sheet(4, puffs))
	save(dir+"tree.png", sheet(4, trees))
}

// asepriteExport describes the knight's sheet as Aseprite would.
func asepriteExport(durations []int) []byte {
	var entries []string
	for i, ms := range durations {
		entries = append(entries, fmt.Sprintf(`  "knight %d.aseprite": { "frame": { "x": %d, "y": %d, "w": 48, "h": 32 }, "rotated": false, "trimmed": false, `+
			`"spriteSourceSize": { "x": 0, "y": 0, "w": 48, "h": 32 }, "sourceSize": { "w": 48, "h": 32 }, "duration": %d }`, i, i%5*48, i/5*32, ms))
	}
	return []byte(`{ "frames": {
` + strings.Join(entries, ",\n") + `
 },
 "meta": {
  "app": "artgen, in the form of an Aseprite export",
  "image": "knight-sheet.png",
  "format": "RGBA8888",
  "size": { "w": 240, "h": 96 },
  "scale": "1",
  "frameTags": [
   { "name": "idle", "from": 0, "to": 3, "direction": "forward" },
   { "name": "run", "from": 4, "to": 9, "direction": "forward" },
   { "name": "attack", "from": 10, "to": 14, "direction": "forward", "repeat": "1" }
  ],
  "layers": [
   { "name": "Knight", "opacity": 255, "blendMode": "normal", "cels": [{ "frame": 5, "data": "footstep" }, { "frame": 8, "data": "footstep" }] }
  ],
  "slices": [
   { "name": "pivot", "keys": [{ "frame": 0, "bounds": { "x": 12, "y": 26, "w": 8, "h": 4 }, "pivot": { "x": 4, "y": 4 } }] },
   { "name": "sword", "keys": [{ "frame": 12, "bounds": { "x": 22, "y": 12, "w": 18, "h": 18 } }, { "frame": 14, "bounds": { "x": 0, "y": 0, "w": 0, "h": 0 } }] }
  ]
 }
}
`)
}
