// Command artgen draws the examples' art. Run it in the example folder, as
// "go generate ./example/..." does.
package main

//go:generate go run -C .. ./artgen

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"math"
	"os"
	"path/filepath"
)

func main() {
	save("minimal/asteroid.png", sheet(6, rock(1, 24, 128)))
	drawShooter("shooter/assets/")
	drawAdopt("adopt/assets/")
}

func write(name string, data []byte) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o666); err != nil {
		log.Fatal(err)
	}
}

func save(name string, img image.Image) {
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, img); err != nil {
		log.Fatal(err)
	}
	write(name, data.Bytes())
}

// sheet lays frames of one size out in rows.
func sheet(columns int, frames []*image.NRGBA) *image.NRGBA {
	size := frames[0].Rect.Size()
	img := image.NewNRGBA(image.Rect(0, 0, columns*size.X, (len(frames)+columns-1)/columns*size.Y))
	for i, f := range frames {
		draw.Draw(img, f.Rect.Add(image.Pt(i%columns*size.X, i/columns*size.Y)), f, image.Point{}, draw.Src)
	}
	return img
}

// An ink is a premultiplied colour.
type ink struct{ r, g, b, a float64 }

func rgb(r, g, b float64) ink { return ink{r, g, b, 1} }

func (c ink) times(k float64) ink { return ink{c.r * k, c.g * k, c.b * k, c.a * k} }
func (c ink) plus(o ink) ink      { return ink{c.r + o.r, c.g + o.g, c.b + o.b, c.a + o.a} }
func (c ink) lit(k float64) ink   { return ink{c.r * k, c.g * k, c.b * k, c.a} }

// under puts top over c, as far as cover.
func (c ink) under(top ink, cover float64) ink {
	top = top.times(unit(cover))
	return top.plus(c.times(1 - top.a))
}

func unit(x float64) float64 { return max(0, min(x, 1)) }

func bell(d, width float64) float64 { return math.Exp(-d * d / (width * width)) }

// paint samples a picture, whose x and y run from -1 to 1, nine times a pixel.
func paint(w, h int, at func(x, y float64) ink) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		var sum ink
		for s := range 9 {
			sum = sum.plus(at((float64(i%w*3+s%3)+0.5)/float64(3*w)*2-1, (float64(i/w*3+s/3)+0.5)/float64(3*h)*2-1))
		}
		// Six bits a channel cannot be told from eight here, and halve the files.
		level := func(v float64) uint8 { return uint8(math.Round(math.Round(unit(v)*63) * 255 / 63)) }
		if a := min(sum.a/9, 1); level(a) > 0 {
			img.SetNRGBA(i%w, i/w, color.NRGBA{level(sum.r / 9 / a), level(sum.g / 9 / a), level(sum.b / 9 / a), level(a)})
		}
	}
	return img
}

// frames makes n pictures; t runs from 0 towards 1.
func frames(n, w, h int, at func(t, x, y float64) ink) (all []*image.NRGBA) {
	for i := range n {
		all = append(all, paint(w, h, func(x, y float64) ink { return at(float64(i)/float64(n), x, y) }))
	}
	return all
}

// noise is smooth, and runs from about -1 to 1.
func noise(x, y, z float64) (sum float64) {
	for size := 0.5; size > 0.1; size /= 2 {
		sum += size * math.Sin(x+1.7*math.Sin(y+0.9*z)) * math.Cos(y+1.3*math.Sin(z+1.1*x))
		x, y, z = 1.6*x+1.2*y+3, 1.6*y-1.2*x+5, 1.9*z+7
	}
	return 1.5 * sum
}
