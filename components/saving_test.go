package components_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"math"
	"testing"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/internal/testing/fixture"
)

func TestLooksAreSavedWhole(t *testing.T) {
	type save struct {
		components.SpriteData // embedded, where a method of its own would hide the rest
		Flash                 components.FlashData
		Health                int
	}
	for _, alpha := range []float64{0, 0.3, 1} {
		t.Run(fmt.Sprint("an alpha of ", alpha), func(t *testing.T) {
			want := save{
				components.SpriteData{Layer: -2, Pivot: dmath.NewVec2(1, 2), Tint: color.NRGBA{1, 2, 3, 4}, Param: 0.1, FlipX: true, FlipY: true, Additive: true, Hidden: true},
				components.FlashData{Color: color.NRGBA{5, 6, 7, 8}, For: anim.Second/60 + 1}, 7,
			}
			want.SetAlpha(alpha)
			var byJSON, byGob save
			var stream bytes.Buffer
			data, err := json.Marshal(want)
			err = errors.Join(err, json.Unmarshal(data, &byJSON), gob.NewEncoder(&stream).Encode(want), gob.NewDecoder(&stream).Decode(&byGob))
			if err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, byJSON, want)
			fixture.Equal(t, byGob, want)
		})
	}
}

func TestASpriteSavedWithNoTransparencyOpensOpaque(t *testing.T) {
	const saved = `{"Layer":3,"Pivot":{"X":1,"Y":2},"Tint":{"R":1,"G":2,"B":3,"A":4},"Param":0.5,"FlipX":true,"FlipY":false,"Additive":false,"Hidden":false}`
	var got components.SpriteData
	fixture.Equal(t, json.Unmarshal([]byte(saved), &got), nil)
	fixture.Equal(t, got, components.SpriteData{Layer: 3, Pivot: dmath.NewVec2(1, 2), Tint: color.NRGBA{1, 2, 3, 4}, Param: 0.5, FlipX: true})
	fixture.Equal(t, got.Alpha(), 1)
}

func TestAlphaIsInRangeWhateverTheTransparency(t *testing.T) {
	for _, c := range []struct {
		name         string
		transparency float32
		want         float64
	}{
		{"below 0", -3, 1},
		{"above 1", 2, 0},
		{"NaN", float32(math.NaN()), 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			look := components.SpriteData{Transparency: c.transparency}
			fixture.Equal(t, look.Alpha(), c.want)
		})
	}
}
