package main

import (
	"image"
	"image/color"
	"math"
)

const (
	knightWidth, knightHeight = 48, 32
	knightColumns             = 5
	thingFrames               = 4
)

var (
	tunic   = color.NRGBA{200, 50, 60, 255}
	skin    = color.NRGBA{250, 205, 160, 255}
	steel   = color.NRGBA{205, 220, 235, 255}
	leather = color.NRGBA{110, 72, 48, 255}

	jelly  = tones{dark: color.NRGBA{60, 110, 220, 255}, light: color.NRGBA{110, 180, 255, 255}}
	sand   = tones{dark: color.NRGBA{225, 215, 180, 255}, light: color.NRGBA{250, 245, 225, 255}}
	leaves = tones{dark: color.NRGBA{30, 100, 60, 255}, light: color.NRGBA{56, 142, 70, 255}}
)

func drawAdopt(dir string) {
	var knights []*image.NRGBA
	for _, pose := range knightPoses {
		knights = append(knights, knight(pose))
	}
	save(dir+"knight-sheet.png", sheet(knightColumns, knights))
	write(dir+"knight-sheet.json", asepriteExport(knightPoses))

	save(dir+"slime.png", thingSheet(slime))
	save(dir+"dust.png", thingSheet(dust))
	save(dir+"tree.png", thingSheet(tree))
}

type knightPose struct {
	bob, stride, lean int     // pixels: down, apart and forwards
	swordDegrees      float64 // clockwise from straight ahead
	milliseconds      int
}

var knightPoses = []knightPose{
	// idle
	{swordDegrees: -65, milliseconds: 220},
	{swordDegrees: -65, milliseconds: 220},
	{bob: 1, swordDegrees: -60, milliseconds: 220},
	{bob: 1, swordDegrees: -60, milliseconds: 220},
	// run
	{lean: 1, swordDegrees: -50, milliseconds: 90},
	{bob: 1, stride: 3, lean: 1, swordDegrees: -38, milliseconds: 90},
	{stride: 1, lean: 1, swordDegrees: -46, milliseconds: 90},
	{lean: 1, swordDegrees: -50, milliseconds: 90},
	{bob: 1, stride: -3, lean: 1, swordDegrees: -62, milliseconds: 90},
	{stride: -1, lean: 1, swordDegrees: -54, milliseconds: 90},
	// attack
	{lean: -1, swordDegrees: -100, milliseconds: 60},
	{lean: -2, swordDegrees: -120, milliseconds: 80},
	{bob: 1, stride: 2, lean: 3, swordDegrees: -20, milliseconds: 60},
	{bob: 1, stride: 2, lean: 3, swordDegrees: 20, milliseconds: 100},
	{lean: 1, swordDegrees: -30, milliseconds: 80},
}

// knight draws one pose, with its feet at (16, 30).
func knight(p knightPose) *image.NRGBA {
	c := newCanvas(knightWidth, knightHeight)
	c.box(13-p.stride, 25, 3, 5-max(0, p.stride/2), leather)  // back leg
	c.box(17+p.stride, 25, 3, 5-max(0, -p.stride/2), leather) // front leg

	// The rest is measured from the helmet's corner.
	x := 12 + p.lean
	y := 9 + p.bob
	c.box(x, y+8, 9, 9-p.bob, tunic)
	c.box(x, y+13, 9, 1, leather)           // belt
	c.box(x+1, y+2, 8, 6, skin)             // face
	c.box(x, y, 9, 3, steel)                // helmet
	c.box(x, y, 3, 7, steel)                // neck guard
	c.box(x+1-p.stride/2, y-2, 4, 2, tunic) // plume
	c.box(x+6, y+4, 1, 2, outline)          // eye

	const swordLength = 14
	sin, cos := math.Sincos(p.swordDegrees * math.Pi / 180)
	for along := 2.0; along < swordLength; along += 0.5 {
		c.box(x+8+int(along*cos), y+11+int(along*sin), 2, 2, steel)
	}
	c.box(x+7, y+10, 3, 3, skin) // hand
	return c.outlined()
}

func thingSheet(drawFrame func(frame int) *image.NRGBA) *image.NRGBA {
	var frames []*image.NRGBA
	for frame := range thingFrames {
		frames = append(frames, drawFrame(frame))
	}
	return sheet(thingFrames, frames)
}

func slime(frame int) *image.NRGBA {
	c := newCanvas(24, 20)
	squash := float64(frame) * 0.7
	c.blob(12, 12+squash, 7+squash, 7-squash, jelly)
	eyeY := 11 + frame/2
	c.box(9, eyeY, 1, 2, outline)
	c.box(14, eyeY, 1, 2, outline)
	return c.outlined()
}

// dust rises and shrinks.
func dust(frame int) *image.NRGBA {
	c := newCanvas(12, 12)
	age := float64(frame)
	c.blob(6, 9-age, 3.5-0.7*age, 3-0.6*age, sand)
	return c.NRGBA
}

func tree(frame int) *image.NRGBA {
	c := newCanvas(40, 52)
	c.box(17, 30, 6, 20, leather) // trunk
	boughs := []struct{ x, y, radius float64 }{{12, 27, 9}, {28, 27, 9}, {20, 16, 13}}
	for _, bough := range boughs {
		sway := float64(frame) * (40 - bough.y) / 50 // the top sways most
		c.blob(bough.x+sway-0.5, bough.y, bough.radius, bough.radius, leaves)
	}
	return c.outlined()
}
