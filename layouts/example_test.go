package layouts_test

import (
	"fmt"
	"image"
	"log"
	"os"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

func ExampleLoad() {
	things, err := layouts.Load(os.DirFS("../example/adopt/assets"), "things.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, clip := range things.Clips() {
		fmt.Println(clip.Name(), clip.Frames(), clip.Cycle())
	}
	// Output:
	// slime 4 750ms
	// tree 4 2s
	// dust 4 400ms
}

func ExampleFromImages() {
	sheet := image.NewNRGBA(image.Rect(0, 0, 128, 32))
	blink, err := layouts.FromImages(anim.Once(10).Grid(16, 16).Range(8, 12), sheet)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(blink.Frames(), blink.Duration(), blink.Ends())
	// Output: 4 400ms true
}

func ExampleLibrary() {
	lib := layouts.NewLibrary(os.DirFS("../example/shooter"))
	if err := lib.LoadByTypedFiles("assets", "flame", "laser"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lib.MustType("flame").Variations())
	// Output: 10
}
