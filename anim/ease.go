package anim

import "math"

// An Ease is a quadratic curve of progress against time. The zero value is a straight line.
type Ease string

// The curves.
const (
	EaseIn    Ease = "in"     // starts slowly
	EaseOut   Ease = "out"    // ends slowly
	EaseInOut Ease = "in_out" // does both
)

// at returns the progress at time u, both from 0 to 1. States depend on it, so
// it must round alike on every platform: the conversions forbid fusing.
func (e Ease) at(u float64) float64 {
	switch {
	case e == EaseIn:
		return float64(u * u)
	case e == EaseOut:
		return 1 - float64((1-u)*(1-u))
	case u < 0.5:
		return float64(2 * u * u)
	}
	return 1 - float64(2*(1-u)*(1-u))
}

// when inverts at.
func (e Ease) when(p float64) float64 {
	switch {
	case e == EaseIn:
		return math.Sqrt(p)
	case e == EaseOut:
		return 1 - math.Sqrt(1-p)
	case p < 0.5:
		return math.Sqrt(p / 2)
	}
	return 1 - math.Sqrt((1-p)/2)
}

// apply moves the boundaries between the pictures of one pass. Easing costs
// nothing in play, and events fire on the eased times.
func (e Ease) apply(pass []picture) {
	if e == "" || len(pass) == 0 {
		return
	}
	origin := pass[0].start
	length := pass[len(pass)-1].end - origin
	from := int64(0)
	for i := range pass {
		p := &pass[i]
		to := portion(length, e.when(float64(p.end-origin)/float64(length)))
		to = min(max(to, from+1), length-int64(len(pass)-1-i)) // every picture keeps some time
		p.bend = e.bend(float64(from)/float64(length), float64(to)/float64(length))
		p.start, p.end = origin+from, origin+to
		from = to
	}
}

// bend returns the picture.bend that puts the fade on the curve half-way between two times.
func (e Ease) bend(from, to float64) float64 {
	rise := e.at(to) - e.at(from)
	if rise <= 0 {
		return 0
	}
	riseByHalfWay := e.at((from+to)/2) - e.at(from)
	return max(-1, min(4*riseByHalfWay/rise-2, 1))
}
