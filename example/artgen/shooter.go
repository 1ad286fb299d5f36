package main

import (
	"fmt"
	"image"
	"math"
	"slices"
)

func drawShooter(dir string) {
	var rocks, enemies []*image.NRGBA
	for seed := range uint64(4) {
		rocks = append(rocks, rock(seed, 30, 80)...)
	}
	save(dir+"asteroid.png", sheet(15, rocks))
	save(dir+"ship.png", sheet(2, frames(2, 56, 72, ship)))
	save(dir+"laser.png", sheet(2, frames(2, 20, 56, laser)))
	save(dir+"spark.png", sheet(6, frames(6, 28, 28, spark)))
	for i, f := range frames(12, 112, 112, explosion) {
		save(fmt.Sprintf("%sexplosion/explosion~%d.png", dir, i), f)
	}
	for v := range 10 {
		puff := func(t, x, y float64) ink { return flame(float64(v), t, x, y) }
		save(fmt.Sprintf("%sflame/%d.png", dir, v+1), sheet(24, frames(24, 48, 48, puff)))
	}
	// Six steps of arriving and eight of spinning, each followed by its damaged look.
	for step := range 14 {
		for _, damaged := range []bool{false, true} {
			grown, turn := min(float64(step+1)/7, 1), float64(step-6)/8
			enemies = append(enemies, paint(64, 64, func(x, y float64) ink { return enemy(grown, turn, damaged, x, y) }))
		}
	}
	save(dir+"enemy.png", sheet(14, enemies))
	save(dir+"sky.png", paint(200, 150, sky))
}

// inside reports whether a point is in the polygon of corners x0, y0, x1, y1 …
func inside(x, y float64, corners ...float64) (in bool) {
	last := corners[len(corners)-2:]
	for c := range slices.Chunk(corners, 2) {
		if (c[1] > y) != (last[1] > y) && x < c[0]+(y-c[1])*(last[0]-c[0])/(last[1]-c[1]) {
			in = !in
		}
		last = c
	}
	return in
}

// heat is fire's colour, from dull red at 0 to white at 1.
func heat(h float64) ink { return rgb(unit(0.45+1.6*h), unit(1.5*h-0.15), unit(2.2*h-1.25)) }

func ship(t, x, y float64) (c ink) {
	side := math.Abs(x)
	if y > 0.42 {
		jet := bell(side-0.2, 0.1) * unit(1-(y-0.42)/(0.32+0.5*t))
		c = c.under(rgb(0.3+0.7*jet, 0.7+0.3*jet, 1), 1.6*jet)
	}
	light := 1 - 0.22*math.Copysign(1, x)
	if inside(side, y, 0, -0.35, 0.88, 0.3, 0.92, 0.58, 0.4, 0.38, 0, 0.4) {
		c = rgb(0.2, 0.42, 0.8).lit(light * (1.1 - 0.4*side))
		if side > 0.66 && side < 0.78 {
			c = rgb(1, 0.6, 0.15).lit(light * 0.85)
		}
	}
	if inside(side, y, 0.86, -0.1, 0.95, 0.6, 0.8, 0.5) || inside(side, y, 0.1, 0.1, 0.33, 0.1, 0.3, 0.48, 0.1, 0.48) {
		c = rgb(0.55, 0.6, 0.7).lit(light)
	}
	if inside(side, y, 0, -0.95, 0.14, -0.55, 0.24, 0.1, 0.12, 0.42, 0, 0.46) {
		c = rgb(0.8, 0.84, 0.9).lit(light * (1 - side))
	}
	if d := math.Hypot(x/0.1, (y+0.25)/0.22); d < 1 {
		c = rgb(0.1, 1, 0.8).lit(1 - 0.5*d*d)
	}
	return c
}

func laser(t, x, y float64) ink {
	ends, power := unit(4*(1-math.Abs(y))), 1-1.1*t
	return ink{}.under(rgb(0.1, 1, 0.3), power*ends*bell(x, 0.3+0.25*power)).under(rgb(0.9, 1, 0.9), 1.2*power*ends*bell(x, 0.18))
}

func spark(t, x, y float64) ink {
	r, angle, power := math.Hypot(x, y), math.Atan2(y, x), 0.75+0.25*math.Cos(2*math.Pi*t)
	rays := math.Pow(math.Abs(math.Cos(2*angle+math.Pi*t)), 8) * unit(1-r/power)
	return ink{}.under(rgb(1, 0.35, 0.8), 1.6*rays+bell(r, 0.42)).under(rgb(1, 1, 1), 1.3*bell(r, 0.22*power))
}

func explosion(t, x, y float64) ink {
	t = t * 12 / 11 // the last frame is empty, so the fire fades out
	r, grown := math.Hypot(x, y), 0.22+0.6*math.Sqrt(t)
	billow := noise(4*x/grown, 4*y/grown, 3*t)
	body := unit(3*(1-r/grown+0.25*billow)) * unit(1.15-t+0.5*t*billow) * unit(4*(1-t))
	ring := bell(r-0.2-0.75*math.Sqrt(t), 0.035) * (1 - t) * (1 - t)
	return ink{}.under(heat(1.25-1.05*t-0.5*r/grown+0.25*billow), body*unit(8*(1-r))).under(rgb(1, 0.85, 0.7), 0.7*ring)
}

func flame(variation, t, x, y float64) ink {
	t = t * 24 / 23
	r, grown := math.Hypot(x, y), 0.25+0.65*math.Sqrt(t)
	lick := noise(2.5*x/grown+7*variation, 2.5*y/grown+3*t, 5*variation+3*t)
	return ink{}.under(heat(0.85-0.8*t-0.3*r/grown+0.2*lick), unit(1.6*(1-r/grown+0.35*lick))*unit(1.6*(1-t))*unit(6*(1-r))*0.75)
}

func enemy(grown, turn float64, damaged bool, x, y float64) (c ink) {
	c = c.under(rgb(0.8, 0.5, 1), 1.5*(1-grown)*bell(math.Hypot(x, y)-0.9+0.5*grown, 0.06))
	x, y = x/grown, y/grown
	r, blade := math.Hypot(x, y), math.Cos(3*math.Atan2(y, x)-2*math.Pi*turn+3*math.Hypot(x, y))
	hull, eye := rgb(0.62, 0.3, 0.85), rgb(1, 0.85, 0.2)
	scar := noise(5*x, 5*y, 1)
	if damaged {
		hull, eye = rgb(0.4, 0.3, 0.36), rgb(1, 0.2, 0.1)
	}
	var body ink
	if r < 0.68+0.26*blade && (!damaged || r < 0.7+0.3*scar) {
		body = hull.lit(0.6 + 0.3*blade - 0.25*(x+y))
	}
	if r < 0.5 {
		body = hull.lit(0.35 + 1.2*bell(math.Hypot(x+0.18, y+0.18), 0.42))
	}
	if damaged && body.a > 0 {
		body = body.under(heat(0.5), 1.2*bell(scar, 0.07))
	}
	if r < 0.25 {
		body = rgb(0.08, 0.03, 0.12).under(eye, (1.25+0.35*math.Sin(2*math.Pi*turn))*bell(r, 0.17))
	}
	return c.under(body, 1).under(rgb(1, 1, 1), body.a*(1-grown))
}

func sky(x, y float64) ink {
	violet, teal := unit(0.4+0.6*noise(2*x, 1.6*y, 1)), unit(0.1+0.7*noise(1.5*x+4, 1.2*y, 6))
	return rgb(0.015, 0.02, 0.06).plus(ink{0.11, 0.03, 0.17, 0}.times(violet * violet)).plus(ink{0, 0.08, 0.12, 0}.times(teal))
}
