package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
)

const heroSize, heroFeetX, heroFeetY = 40, 20, 36

var (
	face  = tones{dark: color.NRGBA{232, 172, 132, 255}, light: skin}
	cloth = tones{dark: color.NRGBA{160, 40, 60, 255}, light: color.NRGBA{220, 70, 70, 255}}
	plate = tones{dark: color.NRGBA{132, 150, 184, 255}, light: color.NRGBA{214, 226, 242, 255}}
	boots = tones{dark: color.NRGBA{80, 52, 44, 255}, light: leather}
	felt  = tones{dark: color.NRGBA{76, 56, 150, 255}, light: color.NRGBA{122, 92, 208, 255}}
	// undyed is for the parts that the game tints.
	undyed = tones{dark: color.NRGBA{196, 190, 200, 255}, light: color.NRGBA{255, 255, 255, 255}}
	eraser = tones{}
)

// heroDirections names the sheet's rows, each 45° clockwise of the last.
var heroDirections = []string{"n", "ne", "e", "se", "s"}

type heroPose struct {
	bob, stride float64 // pixels: down, and the right foot forwards
	armDegrees  float64 // the weapon arm, from straight ahead towards its own side
	raised      float64 // the weapon, from 0, level, to 1, upright
}

// heroClips are the sheet's columns. keys is what the type file says besides.
var heroClips = []struct {
	name, keys string
	poses      []heroPose
}{
	{"idle", `"frame_rate": 2`, []heroPose{{0, 0, 45, 0.7}, {1, 0, 45, 0.7}}},
	{"walk", `"frame_rate": 9`, []heroPose{{1, 3, 55, 0.72}, {0, 0, 45, 0.7}, {1, -3, 35, 0.68}, {0, 0, 45, 0.7}}},
	{
		"swing", `"frame_rate": 12, "no_repeat": true, "next": "idle", "markers": { "hit": [3] }, "windows": { "busy": "0-5" }`,
		[]heroPose{{0, 0, 100, 0.7}, {0, -1, 130, 0.6}, {1, 2, 55, 0.25}, {1, 3, 0, 0}, {1, 3, -50, 0}, {1, 2, -40, 0.2}},
	},
}

// A figure is a pose seen from one side. Every part is drawn from it, so they all fit.
type figure struct {
	heroPose
	aheadX, aheadY float64 // the way that it faces, on the screen
}

func newFigure(pose heroPose, row int) figure {
	sin, cos := math.Sincos(float64(row) * math.Pi / 4)
	return figure{heroPose: pose, aheadX: sin, aheadY: -cos}
}

// at returns the pixel of a place on the figure. The ground is seen aslant, so depth is shortened.
func (f figure) at(right, ahead, up float64) (x, y float64) {
	across := ahead*f.aheadX - right*f.aheadY
	return math.Round(heroFeetX + across), math.Round(heroFeetY - up + 0.4*f.nearness(right, ahead))
}

// nearness is positive on the side of the figure that shows.
func (f figure) nearness(right, ahead float64) float64 { return ahead*f.aheadY + right*f.aheadX }

func (f figure) lump(c canvas, right, ahead, up, radiusX, radiusY float64, colours tones) {
	x, y := f.at(right, ahead, up)
	c.blob(x, y+f.bob, radiusX, radiusY, colours)
}

func (f figure) head(c canvas, colours tones) { f.lump(c, 0, 0, 18, 6, 5.5, colours) }

// weaponSide is 1 for the right hand and -1 for the left: the one that keeps the weapon clear of the head.
func (f figure) weaponSide() float64 {
	if f.aheadY < -0.1 {
		return 1
	}
	return -1
}

// grip returns where the weapon hand is, and the weapon's angle clockwise from upright.
func (f figure) grip() (x, y, degrees float64) {
	right, ahead := math.Sincos(f.weaponSide() * f.armDegrees * math.Pi / 180)
	x, y = f.at(7*right, 7*ahead, 8-f.bob)
	level := 100 * (1 - f.raised)
	tipX, tipY := f.at(level*right, level*ahead, 50*f.raised)
	return x, y, math.Round(math.Atan2(tipX-heroFeetX, heroFeetY-tipY) * 180 / math.Pi)
}

func (f figure) body(c canvas) {
	for _, side := range []float64{-1, 1} {
		x, y := f.at(2*side, f.stride*side, 2)
		c.blob(x, y, 2, 2.6, boots)
	}
	handX, handY, _ := f.grip()
	c.blob(handX, handY, 1.8, 1.8, face)
	f.lump(c, -6*f.weaponSide(), f.stride, 8, 1.8, 1.8, face)
	f.lump(c, 0, 0, 9, 4.8, 5.4, cloth)
	f.lump(c, 0, 0, 7, 4.6, 1, boots)
	f.head(c, face)
	for _, side := range []float64{-2.4, 2.4} {
		if f.nearness(side, 4) > 0.5 {
			x, _ := f.at(side, 4, 0)
			c.box(int(x-0.5+side*f.aheadY/8), heroFeetY-18+int(f.bob), 1, 2, outline)
		}
	}
}

// hood covers the head, apart from the face.
func (f figure) hood(c canvas, colours tones) {
	f.lump(c, 0, 0, 19, 6.8, 6, colours)
	if f.aheadY > -0.1 {
		c.blob(heroFeetX+3.5*f.aheadX, heroFeetY-16+f.bob, 5.4, 4.6, eraser)
	}
}

func (f figure) hair(c canvas) {
	f.hood(c, undyed)
	f.lump(c, 0, -6, 21, 2.6, 2.6, undyed)
}

func (f figure) helmet(c canvas) {
	f.hood(c, plate)
	f.lump(c, 0, -2, 27, 2+2*f.aheadX, 2.6, gold)
}

func (f figure) hat(c canvas) {
	f.lump(c, 0, 0, 22, 9.5, 2.4, felt)
	f.lump(c, 0, 0, 24, 5, 1.8, gold)
	for step := range 5 {
		up := float64(step)
		f.lump(c, 0, -up*up/5, 26+1.5*up, 4.6-0.8*up, 1.8, felt)
	}
}

func (f figure) armour(c canvas) {
	f.lump(c, 0, 0, 9, 5, 4.4, plate)
	f.lump(c, -5, 0, 12, 2.6, 2.2, plate)
	f.lump(c, 5, 0, 12, 2.6, 2.2, plate)
	f.lump(c, 0, 0, 6, 4.6, 1, gold)
	f.head(c, eraser)
}

func (f figure) cape(c canvas) {
	for step := range 5 {
		down := float64(step)
		billow := down * (0.6 + math.Abs(f.stride)/8)
		f.lump(c, 0, -2-billow, 13-1.7*down, 4.5+0.6*down-1.5*f.aheadX, 2.2, undyed)
	}
	f.head(c, eraser)
}

// heroSheet draws one part in every pose, with a row for each direction.
func heroSheet(drawPart func(figure, canvas)) *image.NRGBA {
	var frames []*image.NRGBA
	for row := range heroDirections {
		for _, clip := range heroClips {
			for _, pose := range clip.poses {
				c := newCanvas(heroSize, heroSize)
				drawPart(newFigure(pose, row), c)
				frames = append(frames, c.outlined())
			}
		}
	}
	return sheet(len(frames)/len(heroDirections), frames)
}

const heroTypeHead = `// artgen writes this file, because it knows where it drew the hand.
{
  "path": "hero.png", "frame_size": [%d, %d], "pivot": [%d, %d],
  "directions": ["%s"], "rows": [0, 1, 2, 3, 4], "mirror": true,
  "clips": {
`

func heroTypeFile() []byte {
	file := fmt.Appendf(nil, heroTypeHead, heroSize, heroSize, heroFeetX, heroFeetY, strings.Join(heroDirections, `", "`))
	column := 0
	for _, clip := range heroClips {
		last := column + len(clip.poses) - 1
		file = fmt.Appendf(file, "    %q: {\n      \"columns\": \"%d-%d\", %s,\n      \"by_direction\": {\n", clip.name, column, last, clip.keys)
		for row, direction := range heroDirections {
			file = fmt.Appendf(file, "        %q: %s,\n", direction, gripKeys(clip.poses, row))
		}
		file = append(file, "      },\n    },\n"...)
		column = last + 1
	}
	return append(file, "  },\n}\n"...)
}

// gripKeys returns the hand's point and angle in each frame of a clip's row.
func gripKeys(poses []heroPose, row int) string {
	var points, angles []string
	for frame, pose := range poses {
		x, y, degrees := newFigure(pose, row).grip()
		points = append(points, fmt.Sprintf(`"%d": [%d, %d]`, frame, int(x), int(y)))
		angles = append(angles, fmt.Sprintf(`"%d": %d`, frame, int(degrees)))
	}
	return fmt.Sprintf(`{ "points": { "hand": { %s } }, "angles": { "hand": { %s } } }`, strings.Join(points, ", "), strings.Join(angles, ", "))
}
