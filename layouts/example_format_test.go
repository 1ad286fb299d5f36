package layouts_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"strings"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

// decodeDots reads a made-up format. Each line is a frame one pixel high, in which # is white.
func decodeDots(file *layouts.File) (*layouts.Sheet, error) {
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	sheet := &layouts.Sheet{Style: anim.Pixel}
	for line := range strings.FieldsSeq(string(text)) {
		if err := file.SpendPixels(int64(len(line))); err != nil {
			return nil, err
		}
		img := image.NewNRGBA(image.Rect(0, 0, len(line), 1))
		for x, dot := range line {
			if dot == '#' {
				img.Set(x, 0, color.White)
			}
		}
		sheet.Frames = append(sheet.Frames, layouts.Frame{Image: img})
		sheet.Durations = append(sheet.Durations, 100*anim.Millisecond)
	}
	return sheet, nil
}

func ExampleRegisterFormat() {
	layouts.RegisterFormat(layouts.Format{Name: "dots", Extensions: []string{".dots"}, Decode: decodeDots})

	assets := fstest.MapFS{
		"spark.dots": {Data: []byte("#..\n.#.\n..#\n")},
		"back.json":  {Data: []byte(`{"path": "spark.dots", "frames": [2, 1], "no_repeat": true}`)},
	}
	for _, name := range []string{"spark.dots", "back.json"} {
		typ, err := layouts.Load(assets, name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(typ.Name(), typ.Size(), typ.Duration(), typ.Ends())
	}
	// Output:
	// spark (3,1) 300ms false
	// back (3,1) 200ms true
}
