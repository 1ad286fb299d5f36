package main

import (
	"fmt"
	"image"
	"math"
)

const (
	rockFramesATurn = 27  // with fewer, it turns too far between frames for motion to follow
	rockSize        = 160 // pixels a side
	explosionFrames = 12
	flameFrames     = 24
	flameVariations = 10
)

var white = rgb(1, 1, 1)

func drawShooter(dir string) {
	var rocks []*image.NRGBA
	for variation := range stones {
		rocks = append(rocks, rockFrames(uint64(variation), rockFramesATurn, rockSize)...)
	}
	save(dir+"asteroid.png", sheet(9, rocks))
	save(dir+"ship.png", sheet(2, paintFrames(2, 112, 144, ship)))
	save(dir+"cannon.png", sheet(2, paintFrames(2, 32, 64, cannon)))
	save(dir+"laser.png", sheet(2, paintFrames(2, 20, 56, laser)))
	save(dir+"spark.png", sheet(6, paintFrames(6, 28, 28, spark)))
	save(dir+"enemy.png", sheet(10, enemyFrames()))
	save(dir+"sky.png", paint(200, 150, sky))
	for i, frame := range paintFrames(explosionFrames, 112, 112, explosion) {
		save(fmt.Sprintf("%sexplosion/explosion~%d.png", dir, i), frame)
	}
	for variation := range flameVariations {
		frames := paintFrames(flameFrames, 48, 48, flame(float64(variation)))
		save(fmt.Sprintf("%sflame/%d.png", dir, variation+1), sheet(flameFrames, frames))
	}
}

// The right half of the ship. The left is its mirror image.
var (
	wing     = polygon{{0, -0.35}, {0.88, 0.3}, {0.92, 0.58}, {0.4, 0.38}, {0, 0.4}}
	wingTip  = polygon{{0.86, -0.1}, {0.95, 0.6}, {0.8, 0.5}}
	engine   = polygon{{0.1, 0.1}, {0.33, 0.1}, {0.3, 0.48}, {0.1, 0.48}}
	fuselage = polygon{{0, -0.95}, {0.14, -0.55}, {0.24, 0.1}, {0.12, 0.42}, {0, 0.46}}
)

func ship(t, x, y float64) (c ink) {
	const jetTop = 0.42
	side := math.Abs(x)
	if y > jetTop {
		length := 0.32 + 0.5*t
		jet := bell(side-0.2, 0.1) * clamp01(1-(y-jetTop)/length)
		c = c.under(rgb(0.3+0.7*jet, 0.7+0.3*jet, 1), 1.6*jet)
	}
	light := 1 - 0.22*math.Copysign(1, x) // from the left
	if wing.contains(side, y) {
		c = rgb(0.2, 0.42, 0.8).lit(light * (1.1 - 0.4*side))
		onStripe := side > 0.66 && side < 0.78
		if onStripe {
			c = rgb(1, 0.6, 0.15).lit(light * 0.85)
		}
	}
	if wingTip.contains(side, y) || engine.contains(side, y) {
		c = rgb(0.55, 0.6, 0.7).lit(light)
	}
	if fuselage.contains(side, y) {
		c = rgb(0.8, 0.84, 0.9).lit(light * (1 - side))
	}
	fromCockpit := math.Hypot(x/0.1, (y+0.25)/0.22)
	if fromCockpit < 1 {
		c = rgb(0.1, 1, 0.8).lit(1 - 0.5*fromCockpit*fromCockpit)
	}
	return c
}

// cannon points upwards. Its muzzle is brighter on the second frame.
func cannon(t, x, y float64) (c ink) {
	side := math.Abs(x)
	light := 1 - 0.3*x // from the left
	if side < 0.26 && y > -0.75 && y < 0.6 {
		c = rgb(0.42, 0.46, 0.56).lit(light * (1.2 - 2*side))
	}
	if math.Hypot(x/0.62, (y-0.55)/0.36) < 1 {
		c = rgb(1, 0.6, 0.15).lit(0.8 * light)
	}
	glow := bell(math.Hypot(x/2, y+0.72), 0.11+0.08*t)
	return c.under(rgb(0.6, 1, 0.5), 1.5*glow)
}

func laser(t, x, y float64) (c ink) {
	taper := clamp01(4 * (1 - math.Abs(y)))
	power := 1 - 1.1*t
	halo := power * taper * bell(x, 0.3+0.25*power)
	core := 1.2 * power * taper * bell(x, 0.18)
	c = c.under(rgb(0.1, 1, 0.3), halo)
	return c.under(rgb(0.9, 1, 0.9), core)
}

func spark(t, x, y float64) (c ink) {
	radius := math.Hypot(x, y)
	angle := math.Atan2(y, x)
	power := 0.75 + 0.25*math.Cos(2*math.Pi*t)
	rays := math.Pow(math.Abs(math.Cos(2*angle+math.Pi*t)), 8) * clamp01(1-radius/power)
	c = c.under(rgb(1, 0.35, 0.8), 1.6*rays+bell(radius, 0.42))
	return c.under(white, 1.3*bell(radius, 0.22*power))
}

// fire is dull red at a heat of 0, and white at 1.
func fire(heat float64) ink {
	return rgb(clamp01(0.45+1.6*heat), clamp01(1.5*heat-0.15), clamp01(2.2*heat-1.25))
}

// endingOnLast stretches t to reach 1 on the last frame. A fire is out by then, so it fades into nothing.
func endingOnLast(t, frames float64) float64 { return t * frames / (frames - 1) }

func explosion(t, x, y float64) (c ink) {
	t = endingOnLast(t, explosionFrames)
	radius := math.Hypot(x, y)
	reach := 0.22 + 0.6*math.Sqrt(t)
	billow := noise(4*x/reach, 4*y/reach, 3*t)
	heat := 1.25 - 1.05*t - 0.5*radius/reach + 0.25*billow

	ball := clamp01(3 * (1 - radius/reach + 0.25*billow))
	thinning := clamp01(1.15 - t + 0.5*t*billow)
	dying := clamp01(4 * (1 - t))
	border := clamp01(8 * (1 - radius))
	c = c.under(fire(heat), ball*thinning*dying*border)

	shockWave := bell(radius-0.2-0.75*math.Sqrt(t), 0.035) * (1 - t) * (1 - t)
	return c.under(rgb(1, 0.85, 0.7), 0.7*shockWave)
}

func flame(variation float64) movingShape {
	return func(t, x, y float64) (c ink) {
		t = endingOnLast(t, flameFrames)
		radius := math.Hypot(x, y)
		reach := 0.25 + 0.65*math.Sqrt(t)
		lick := noise(2.5*x/reach+7*variation, 2.5*y/reach+3*t, 5*variation+3*t)
		heat := 0.85 - 0.8*t - 0.3*radius/reach + 0.2*lick

		ball := clamp01(1.6 * (1 - radius/reach + 0.35*lick))
		dying := clamp01(1.6 * (1 - t))
		border := clamp01(6 * (1 - radius))
		return c.under(fire(heat), ball*dying*border*0.75)
	}
}

// An enemyPose is one frame of the enemy.
type enemyPose struct {
	scale   float64 // grows to 1 as it arrives
	phase   float64 // the blades look the same again after 1
	damaged bool
}

// enemyFrames returns an intro and then a loop. Each frame is followed by a spare, its damaged look.
func enemyFrames() (frames []*image.NRGBA) {
	const introSteps, loopSteps, size = 4, 6, 128
	for step := range introSteps + loopSteps {
		pose := enemyPose{
			scale: min(float64(step+1)/(introSteps+1), 1),
			phase: float64(step-introSteps) / loopSteps,
		}
		frames = append(frames, paint(size, size, pose.whole))
		pose.damaged = true
		frames = append(frames, paint(size, size, pose.whole))
	}
	return frames
}

// whole is the body, which arrives glowing white inside a ring.
func (p enemyPose) whole(x, y float64) (c ink) {
	arriving := 1 - p.scale
	ring := bell(math.Hypot(x, y)-0.9+0.5*p.scale, 0.06)
	body := p.body(x/p.scale, y/p.scale)
	c = c.under(rgb(0.8, 0.5, 1), 1.5*arriving*ring)
	c = c.under(body, 1)
	return c.under(white, body.a*arriving)
}

func (p enemyPose) body(x, y float64) (c ink) {
	const domeRadius, eyeRadius = 0.5, 0.25
	hull := rgb(0.62, 0.3, 0.85)
	eye := rgb(1, 0.85, 0.2)
	if p.damaged {
		hull = rgb(0.4, 0.3, 0.36)
		eye = rgb(1, 0.2, 0.1)
	}
	radius := math.Hypot(x, y)
	blade := math.Cos(3*math.Atan2(y, x) - 2*math.Pi*p.phase + 3*radius)
	scar := noise(5*x, 5*y, 1)

	brokenOff := p.damaged && radius >= 0.7+0.3*scar
	if radius < 0.68+0.26*blade && !brokenOff {
		c = hull.lit(0.6 + 0.3*blade - 0.25*(x+y))
	}
	if radius < domeRadius {
		highlight := bell(math.Hypot(x+0.18, y+0.18), 0.42)
		c = hull.lit(0.35 + 1.2*highlight)
	}
	if p.damaged && c.a > 0 {
		c = c.under(fire(0.5), 1.2*bell(scar, 0.07))
	}
	if radius < eyeRadius {
		pulse := 1.25 + 0.35*math.Sin(2*math.Pi*p.phase)
		c = rgb(0.08, 0.03, 0.12).under(eye, pulse*bell(radius, 0.17))
	}
	return c
}

func sky(x, y float64) ink {
	night := rgb(0.015, 0.02, 0.06)
	violet := ink{0.11, 0.03, 0.17, 0}
	teal := ink{0, 0.08, 0.12, 0}
	violetCloud := clamp01(0.4 + 0.6*noise(2*x, 1.6*y, 1))
	tealCloud := clamp01(0.1 + 0.7*noise(1.5*x+4, 1.2*y, 6))
	return night.plus(violet.times(violetCloud * violetCloud)).plus(teal.times(tealCloud))
}
