package anim

import (
	"fmt"
	"math"
	"math/bits"
	"time"
)

// Time is a length of animation time, in 1/705,600,000 s. That unit divides a
// millisecond and the usual frame and tick rates, so Second/60 is exact where
// time.Second/60 is not.
type Time int64

// Common lengths of time.
const (
	Millisecond Time = 705_600
	Second           = 1000 * Millisecond
)

// Seconds converts s seconds to the nearest Time.
func Seconds(s float64) Time {
	const most = 1 << 62
	if math.IsNaN(s) {
		return 0
	}
	return Time(math.Round(max(-most, min(s*float64(Second), most))))
}

// FromDuration converts d to the nearest Time. The two count different units, so
// Time(d) is wrong.
func FromDuration(d time.Duration) Time {
	whole, rest := d/time.Second, d%time.Second
	return Time(whole)*Second + Time(divideRounded(int64(rest)*int64(Second), int64(time.Second)))
}

// Duration converts t to the nearest time.Duration that there is.
func (t Time) Duration() time.Duration {
	const mostSeconds = math.MaxInt64/Time(time.Second) - 1
	whole, rest := t/Second, t%Second
	switch {
	case whole > mostSeconds:
		return math.MaxInt64
	case whole < -mostSeconds:
		return math.MinInt64
	}
	return time.Duration(whole)*time.Second + time.Duration(divideRounded(int64(rest)*int64(time.Second), int64(Second)))
}

// divideRounded rounds halves away from zero.
func divideRounded(n, by int64) int64 {
	if n < 0 {
		return (n - by/2) / by
	}
	return (n + by/2) / by
}

// Tick returns the length of tick n, counted from 0, at tps ticks a second.
// Where tps does not divide a Second, the lengths differ by one unit so that
// every tps ticks add up to exactly one Second. It panics if tps is not above 0,
// as ebiten.TPS() is under ebiten.SyncWithFPS.
func Tick(n, tps int) Time {
	if tps <= 0 {
		panic(fmt.Sprintf("anim: Tick needs at least 1 tick a second; got %d", tps))
	}
	rate := Time(tps)
	i := (Time(n)%rate + rate) % rate
	return ((i+1)*Second+rate-1)/rate - (i*Second+rate-1)/rate
}

// Seconds returns t in seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// String formats t as a time.Duration would be.
func (t Time) String() string { return t.Duration().String() }

// parts is the number of parts in a unit of time, and so the denominator of
// every speed. Decimals to four places and fractions such as 1/3 are exact.
const parts = 720_000

// longest bounds a timeline and a single Advance, in a type's own units, which
// leaves sums of two room in an int64.
const longest = 1 << 61

// An amount is a length of time with its remainder. Carrying the remainder is
// what makes many short times equal one long one at any speed.
type amount struct{ whole, part int64 }

// scaled returns dt × speed/parts.
func scaled(dt, speed uint64) amount {
	hi, lo := bits.Mul64(dt, speed)
	if hi == 0 {
		return amount{int64(lo / parts), int64(lo % parts)}
	}
	if hi >= parts/8 {
		return amount{whole: longest}
	}
	whole, part := bits.Div64(hi, lo, parts)
	return amount{int64(whole), int64(part)}
}

// times converts to a unit k times smaller.
func (a amount) times(k int64) amount {
	if k == 1 {
		return a
	}
	return amount{min(a.whole, longest/k)*k + a.part*k/parts, a.part * k % parts}
}

// over undoes times, rounding down.
func (a amount) over(k int64) amount {
	return amount{a.whole / k, (a.whole%k*parts + a.part) / k}
}

func (a amount) plus(b amount) amount {
	if a.part+b.part >= parts {
		return amount{a.whole + b.whole + 1, a.part + b.part - parts}
	}
	return amount{a.whole + b.whole, a.part + b.part}
}

func (a amount) minus(b amount) amount {
	if a.part < b.part {
		return amount{a.whole - b.whole - 1, a.part + parts - b.part}
	}
	return amount{a.whole - b.whole, a.part - b.part}
}

// laps returns how often lap goes into a, and the rest. It answers 0 for a lap
// of many hours, which is cheap to walk.
func (a amount) laps(lap amount) (int64, amount) {
	if lap.whole >= math.MaxInt64/parts {
		return 0, a
	}
	size := uint64(lap.whole*parts + lap.part)
	hi, lo := bits.Mul64(uint64(a.whole), parts)
	lo, carry := bits.Add64(lo, uint64(a.part), 0)
	n, rest := bits.Div64((hi+carry)%size, lo, size)
	if hi+carry >= size {
		n = longest
	}
	return int64(min(n, longest)), amount{int64(rest / parts), int64(rest % parts)}
}

// share returns whole × n/of, for 0 ≤ n ≤ of.
func share(whole, n, of int64) int64 {
	if of == 0 {
		return 0
	}
	hi, lo := bits.Mul64(uint64(whole), uint64(n))
	q, _ := bits.Div64(hi, lo, uint64(of))
	return int64(q)
}

// portion returns whole × f to the nearest unit, with f held to 0…1.
func portion(whole int64, f float64) int64 {
	if !(f > 0) {
		return 0
	}
	return min(whole, int64(math.Round(float64(whole)*min(f, 1))))
}
