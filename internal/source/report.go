package source

import (
	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
)

// A Report is what loading decided about a clip that its spec does not show.
type Report struct {
	StyleFrom StyleOrigin
	Counts    art.Counts // if the style is from the pixels

	Doubled    bool  // every frame has its @2x copy
	NotDoubled error // why the copies that there are were left out

	DensityLowered bool // its meshes are too large, or too many, for the default

	Readings []string // each way that its art was read where there was another, with the key for that

	Layers        []string // those of its art, shown or not
	UnusedColours []string // those of its palette that no clip with that palette has
}

// A StyleOrigin is what decided a style.
type StyleOrigin string

// The origins.
const (
	FromKey    StyleOrigin = "key"
	FromFormat StyleOrigin = "format"
	FromPixels StyleOrigin = "pixels"
)

// ReportOn returns the report on a type that package layouts made.
func ReportOn(t *anim.Type) Report {
	if loaded, ok := t.Spec().Art.(interface{ Report() Report }); ok {
		return loaded.Report()
	}
	return Report{}
}
