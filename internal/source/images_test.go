package source_test

import (
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

// No test of this package starts a game.
func TestAnImageThatCannotBeReadIsAnError(t *testing.T) {
	for name, img := range map[string]image.Image{
		"Ebitengine's, before the game starts": ebiten.NewImage(4, 4),
		"a nil pointer":                        (*image.NRGBA)(nil),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := layouts.FromImages(anim.Spec{}, img)
			if err == nil || !strings.Contains(err.Error(), "image 0") || !strings.Contains(err.Error(), "such as image.Decode returns") {
				t.Errorf("got %v; want an error that names the image and says what to pass", err)
			}
		})
	}
}
