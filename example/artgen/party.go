package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

var gold = tones{dark: color.NRGBA{214, 150, 48, 255}, light: color.NRGBA{255, 216, 96, 255}}

func drawParty(dir string) {
	save(dir+"hero.png", heroSheet(figure.body))
	save(dir+"hair.png", heroSheet(figure.hair))
	save(dir+"armour.png", heroSheet(figure.armour))
	save(dir+"helmet.png", heroSheet(figure.helmet))
	save(dir+"hat.png", heroSheet(figure.hat))
	save(dir+"cape.png", heroSheet(figure.cape))
	write(dir+"hero.json", heroTypeFile())

	save(dir+"weapons.png", sheet(3, []*image.NRGBA{sword(), axe(), staff()}))
	save(dir+"slime.png", thingSheet(slime))
	save(dir+"oak.png", thingSheet(oak))
	save(dir+"pine.png", thingSheet(pine))
	save(dir+"ground.png", ground())
}

// newWeapon returns a shaft that points up, and is held at (7, 20).
func newWeapon(top int) canvas {
	c := newCanvas(14, 26)
	c.box(6, top, 2, 23-top, leather)
	return c
}

func sword() *image.NRGBA {
	c := newWeapon(17)
	c.box(6, 3, 1, 14, plate.light)
	c.box(7, 4, 1, 13, plate.dark)
	c.box(4, 17, 6, 1, gold.light)
	return c.outlined()
}

func axe() *image.NRGBA {
	c := newWeapon(5)
	c.blob(10, 9, 2.6, 4.4, plate)
	c.blob(4, 9, 2.6, 4.4, plate)
	return c.outlined()
}

func staff() *image.NRGBA {
	c := newWeapon(6)
	c.box(5, 7, 4, 1, gold.light)
	c.blob(7, 4.5, 2.8, 2.8, tones{dark: color.NRGBA{230, 70, 160, 255}, light: color.NRGBA{255, 180, 225, 255}})
	return c.outlined()
}

// newTree returns a trunk that stands at (28, 68), and how far the top sways in that frame.
func newTree(frame int) (c canvas, sway float64) {
	c = newCanvas(56, 72)
	c.box(25, 44, 7, 25, leather)
	c.box(23, 66, 11, 3, leather)
	c.box(26, 44, 2, 23, color.NRGBA{146, 100, 62, 255})
	return c, 0.5 * float64(frame)
}

// oak heaps tufts of leaves, which are lighter towards the top left.
func oak(frame int) *image.NRGBA {
	greens := []color.NRGBA{{28, 82, 66, 255}, {38, 112, 68, 255}, {66, 146, 72, 255}, {112, 180, 78, 255}, {168, 210, 98, 255}}
	c, sway := newTree(frame)
	for level := range len(greens) - 1 {
		up := float64(level)
		tufts := 11 - 2*level
		c.blob(27-1.5*up, 29-3*up, 19-4*up, 18-4*up, tones{dark: greens[level], light: greens[level]})
		for i := range tufts {
			sin, cos := math.Sincos(2*math.Pi*float64(i)/float64(tufts) + up)
			x := 27 - 1.5*up + (17-4*up)*cos + sway*(1-sin)/2
			y := 29 - 3*up + (16-3.8*up)*sin
			c.blob(x, y, 7.5-up, 6.5-up, tones{dark: greens[level], light: greens[level+1]})
		}
	}
	return c.outlined()
}

func pine(frame int) *image.NRGBA {
	needles := []color.NRGBA{{70, 150, 104, 255}, {36, 110, 92, 255}, {24, 76, 76, 255}}
	c, sway := newTree(frame)
	for tier := range 4 {
		up := float64(tier)
		top := 36 - 11*tier
		for row := range 23 - 2*tier {
			half := 1 + float64(row)*(0.88-0.08*up)
			middle := 28 + sway*up/3
			for x := int(middle - half); x <= int(middle+half); x++ {
				across := (float64(x) - middle) / half
				notched := row >= 21-2*tier && x%4 < 2
				if notched {
					continue
				}
				shade := clamp01(0.45 + 0.45*across + 0.2*noise(float64(x), float64(row)/2, up))
				c.SetNRGBA(x, top+row, needles[int(shade*2.99)])
			}
		}
	}
	return c.outlined()
}

// ground is a meadow with an oval road, which is the one in the example's world.go.
func ground() *image.NRGBA {
	const w, h, roadRadiusX, roadRadiusY = 800, 520, 150, 90
	grasses := []color.NRGBA{{88, 156, 80, 255}, {102, 170, 84, 255}, {118, 182, 88, 255}}
	petals := []color.NRGBA{{255, 244, 214, 255}, {255, 208, 84, 255}, {244, 150, 176, 255}}
	fromRoad := func(x, y int) float64 {
		u, v := float64(x-w/2), float64(y-h/2)
		return 115*math.Abs(math.Hypot(u/roadRadiusX, v/roadRadiusY)-1) + 3*noise(u/7, v/5, 1)
	}
	c := newCanvas(w, h)
	for y := range h {
		for x := range w {
			patch := clamp01(0.5 + 0.6*noise(float64(x)/34, float64(y)/22, 0))
			colour := grasses[int(patch*2.99)]
			switch distance := fromRoad(x, y); {
			case distance < 12:
				colour = color.NRGBA{222, 192, 134, 255}
			case distance < 16:
				colour = color.NRGBA{204, 170, 116, 255}
			case distance < 17.5:
				colour = color.NRGBA{74, 134, 74, 255}
			}
			c.SetNRGBA(x, y, colour)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	blade := color.NRGBA{68, 134, 74, 255}
	for i := range 2600 {
		x, y := random.IntN(w), random.IntN(h)
		switch {
		case fromRoad(x, y) < 19:
			c.box(x, y, 2, 1, color.NRGBA{184, 150, 106, 255})
		case i%5 == 0:
			c.box(x-1, y, 3, 1, petals[i%3])
			c.box(x, y-1, 1, 3, petals[i%3])
			c.box(x, y, 1, 1, gold.dark)
		default:
			c.box(x, y, 1, 2, blade)
			c.box(x+2, y-1, 1, 3, blade)
		}
	}
	return c.NRGBA
}
