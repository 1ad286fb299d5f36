package art

import "github.com/parapara/parapara/anim"

// A Filter is an anim.Filter that is quick to compare.
type Filter uint8

// The filters.
const (
	Pixelated Filter = iota
	Nearest
	Linear
)

// A Sampling is a filter, and whether anyone chose it or it only suits the art.
type Sampling struct {
	Filter Filter
	Chosen bool
}

// SamplingOf returns the sampling for a filter or, if there is none, for a style.
func SamplingOf(filter anim.Filter, style anim.Style) Sampling {
	switch {
	case filter == anim.Nearest:
		return Sampling{Nearest, true}
	case filter == anim.Linear:
		return Sampling{Linear, true}
	case filter == anim.Pixelated:
		return Sampling{Pixelated, true}
	case style == anim.Painted:
		return Sampling{Linear, false}
	}
	return Sampling{Pixelated, false}
}
