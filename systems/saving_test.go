package systems_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/systems"
)

func TestAPlacementIsSavedWithItsScale(t *testing.T) {
	for _, scale := range []float64{0, 0.1, 1, -3} {
		t.Run(fmt.Sprint("a scale of ", scale), func(t *testing.T) {
			want := systems.Placement{X: 1, Y: 2, Rotation: 3}.Scaled(scale, 2)
			var byJSON, byGob systems.Placement
			var stream bytes.Buffer
			data, err := json.Marshal(want)
			err = errors.Join(err, json.Unmarshal(data, &byJSON), gob.NewEncoder(&stream).Encode(want), gob.NewDecoder(&stream).Decode(&byGob))
			if err != nil {
				t.Fatal(err)
			}
			expect(t, "the copy by JSON", byJSON, want)
			expect(t, "the copy by gob", byGob, want)
		})
	}
}

func TestAPlacementSavedWithNoScaleOpensLifeSize(t *testing.T) {
	var got systems.Placement
	fixture.Equal(t, json.Unmarshal([]byte(`{"X":1,"Y":2,"Rotation":3}`), &got), nil)
	fixture.Equal(t, got, systems.Placement{X: 1, Y: 2, Rotation: 3}.Scaled(1, 1))
}
