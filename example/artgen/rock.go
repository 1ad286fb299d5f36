package main

import (
	"image"
	"math"
	"math/rand/v2"
)

var (
	stones = []ink{
		rgb(0.66, 0.64, 0.66),
		rgb(0.78, 0.6, 0.44),
		rgb(0.5, 0.62, 0.74),
		rgb(0.74, 0.48, 0.4),
	}
	blueGlow = ink{0.04, 0.1, 0.24, 0}

	towardsSun  = vec{-0.55, -0.6, 0.58}.normalised()
	towardsGlow = vec{0.8, 0.55, -0.1}.normalised()
)

// A rock is a ball that is stretched, roughened and cratered. It fits within a radius of 1.
type rock struct {
	stone      ink
	spinAxis   vec
	longAxis   vec
	noiseShift vec
	craters    [16]vec // directions from the centre; later ones are wider
}

type surfacePoint struct{ at, normal vec }

// rockFrames renders one turn of an asteroid. It covers the surface with
// points, and for each frame turns them and keeps the nearest at each sample.
func rockFrames(seed uint64, count, size int) []*image.NRGBA {
	const pointsASample = 14 // enough to leave no holes
	r := newRock(seed)
	side := samplesASide * size
	points := r.cover(pointsASample * side * side)

	frames := make([]*image.NRGBA, count)
	for i := range frames {
		radians := 2 * math.Pi * float64(i) / float64(count)
		frames[i] = paint(size, size, r.view(points, radians, side))
	}
	return frames
}

func newRock(seed uint64) *rock {
	rng := rand.New(rand.NewPCG(seed, 7))
	anyDirection := func() vec {
		return vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.normalised()
	}
	r := &rock{stone: stones[seed%uint64(len(stones))]}
	r.spinAxis = vec{rng.Float64() - 0.5, 1, 0.3}.normalised()
	r.longAxis = anyDirection()
	r.noiseShift = anyDirection().times(9)
	for i := range r.craters {
		r.craters[i] = anyDirection()
	}
	return r
}

// surface returns where a ray from the centre leaves the rock.
func (r *rock) surface(direction vec) vec {
	direction = direction.normalised()
	along := direction.dot(r.longAxis)
	p := direction.times(2).plus(r.noiseShift)
	lumps := noise(p.x, p.y, p.z)
	grit := noise(5*p.y, 5*p.z, 5*p.x)
	radius := 0.68 + 0.12*along*along + 0.09*lumps + 0.012*grit

	for i, crater := range r.craters {
		width := 0.14 + 0.016*float64(i)
		chord := math.Sqrt(max(0, 2-2*direction.dot(crater)))
		away := chord / width // 0 in the crater's middle, 1 on its rim
		if away < 2 {
			rim := 0.07 * bell(away-1, 0.25)
			bowl := 0.2 * max(0, 1-away*away)
			radius += width * (rim - bowl)
		}
	}
	return direction.times(radius)
}

// cover spreads points evenly over the rock, in a spiral from pole to pole.
func (r *rock) cover(count int) []surfacePoint {
	points := make([]surfacePoint, count)
	for i := range points {
		z := 1 - (2*float64(i)+1)/float64(count)
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5))) // the golden angle
		ring := math.Sqrt(1 - z*z)
		points[i] = r.pointTowards(vec{cos * ring, sin * ring, z})
	}
	return points
}

// pointTowards finds the normal from two more points, a little way off at right angles.
func (r *rock) pointTowards(direction vec) surfacePoint {
	const nudgeLength = 0.004
	anyOther := vec{0.3, 0.5, 0.8}
	nudge := direction.cross(anyOther).normalised().times(nudgeLength)

	at := r.surface(direction)
	first := r.surface(direction.plus(nudge)).minus(at)
	second := r.surface(direction.plus(direction.cross(nudge))).minus(at)
	return surfacePoint{at: at, normal: first.cross(second).normalised()}
}

// view lights the turned rock, on a grid of side × side samples.
func (r *rock) view(points []surfacePoint, radians float64, side int) shape {
	sampleAt := func(x, y float64) int {
		column := int((x + 1) / 2 * float64(side))
		row := int((y + 1) / 2 * float64(side))
		return row*side + column
	}
	sin, cos := math.Sincos(radians)
	nearest := make([]float64, side*side)
	inks := make([]ink, side*side)
	for _, p := range points {
		at := p.at.turned(r.spinAxis, sin, cos)
		i := sampleAt(at.x, at.y)
		nearness := at.z + 2 // always above the 0 of an empty sample
		if nearness > nearest[i] {
			nearest[i] = nearness
			inks[i] = r.shade(p.normal.turned(r.spinAxis, sin, cos))
		}
	}
	return func(x, y float64) ink { return inks[sampleAt(x, y)] }
}

func (r *rock) shade(normal vec) ink {
	sunlight := 0.14 + 1.1*clamp01(normal.dot(towardsSun))
	glow := blueGlow.times(clamp01(normal.dot(towardsGlow)))
	return r.stone.lit(sunlight).plus(glow)
}
