// Command artgen draws the examples' art. Run it in the example folder, as
// "go generate ./example/..." does.
//
// The numbers inside a shape or a colour were chosen by eye.
package main

//go:generate go run -C .. ./artgen

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

func main() {
	drawMinimal("minimal/")
	drawShooter("shooter/assets/")
	drawAdopt("adopt/assets/")
	drawParty("party/assets/")
}

func drawMinimal(dir string) {
	const seed, frameCount, size = 1, 24, 128
	save(dir+"asteroid.png", sheet(6, rockFrames(seed, frameCount, size)))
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
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	var data bytes.Buffer
	if err := encoder.Encode(&data, img); err != nil {
		log.Fatal(err)
	}
	write(name, data.Bytes())
}

// sheet lays frames of one size out in rows.
func sheet(columns int, frames []*image.NRGBA) *image.NRGBA {
	size := frames[0].Rect.Size()
	rows := (len(frames) + columns - 1) / columns
	img := image.NewNRGBA(image.Rect(0, 0, columns*size.X, rows*size.Y))
	for i, frame := range frames {
		corner := image.Pt(i%columns*size.X, i/columns*size.Y)
		draw.Draw(img, frame.Rect.Add(corner), frame, image.Point{}, draw.Src)
	}
	return img
}
