package geom

import "math"

// A Heading is the sine and the cosine of an angle.
type Heading struct{ Sin, Cos float64 }

// HeadingOf takes the nearest angle in a table, and turns it by what is left with
// a short series. That is right to nine places, exact for quarter turns, and
// several times faster than math.Sincos. It is kept small enough to inline.
func HeadingOf(radians float64) Heading {
	const rounder = 3 << 51 // adding it leaves the nearest whole number in the lowest bits
	entry := radians*(tableSize/(2*math.Pi)) + rounder
	near := headings[uint8(math.Float64bits(entry))]
	radians -= (entry - rounder) * (2 * math.Pi / tableSize)
	sin, cos := radians-radians*radians*radians*(1.0/6), 1-radians*radians*0.5
	return Heading{near.Sin*cos + near.Cos*sin, near.Cos*cos - near.Sin*sin}
}

const tableSize = 256 // so that a byte indexes it

var headings = func() (table [tableSize]Heading) {
	const quarter = tableSize / 4
	for i := range quarter {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / tableSize)
		table[i] = Heading{sin, cos}
		table[i+quarter] = Heading{cos, -sin}
		table[i+2*quarter] = Heading{-sin, -cos}
		table[i+3*quarter] = Heading{-cos, sin}
	}
	return table
}()
