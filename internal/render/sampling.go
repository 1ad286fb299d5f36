package render

import (
	"math"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/geom"
	"github.com/parapara/parapara/internal/pages"
)

// A sampling is how one sprite's texels become pixels. It follows from the
// filter that is asked for, and from the pixels that a texel covers:
//
//	            a whole number, upright     more than 1        less than 1
//	nearest     snapped, copied             nearest            nearest
//	pixelated   snapped, copied             a narrow filter    linear, at a mip level
//	linear      linear                      linear             linear, at a mip level
type sampling struct {
	version pages.Version
	filter  filter
	snapped bool
	nudge   float32 // unless it is snapped
}

// samplingOf returns how a clip is sampled in a row's sprite, once that has its axes.
func (l *List) samplingOf(clip *art.Clip, sp *sprite, r *Row) sampling {
	if l.moves(clip) {
		l.needs |= moves | fades
	}
	asked := l.askedFor(clip)
	snapped := asked.Filter != art.Linear && !sp.isTurned() && sp.isWhole(clip.PerTexel)
	if asked.Filter == art.Nearest || snapped && !l.needsFilterWhenSnapped(clip, sp) {
		return l.unfiltered(snapped)
	}
	s := l.filtered(clip, sp, r, asked)
	s.snapped = snapped
	return s
}

// askedFor returns the filter that a clip names, or else the draw, or else the clip's style.
func (l *List) askedFor(clip *art.Clip) art.Sampling {
	if !clip.Sampling.Chosen && l.sampling.Chosen {
		return l.sampling
	}
	return clip.Sampling
}

func (l *List) unfiltered(snapped bool) sampling {
	l.needs |= fullSize
	return sampling{l.exact, nearest, snapped, nudge}
}

// needsFilterWhenSnapped reports whether reads may fall between texels all the same,
// as moved ones do, and an @2x copy's at an odd scale. Where they do not, the filter is exact too.
func (l *List) needsFilterWhenSnapped(clip *art.Clip, sp *sprite) bool {
	return l.moves(clip) || clip.Doubled && sp.texelArea(clip) > doubleAbove*doubleAbove
}

func (l *List) moves(clip *art.Clip) bool { return clip.Moves && !l.NoMotion && !l.NoTween }

func (l *List) filtered(clip *art.Clip, sp *sprite, r *Row, asked art.Sampling) sampling {
	l.needs |= filters

	edges := pages.Soft
	if tiles(clip, asked) && r.isUpright() {
		edges = pages.Tiling
	}
	pixelsPerTexel := sp.texelArea(clip)
	level := levelFor(pixelsPerTexel)
	if level > 0 && clip.Smooth {
		level = levelFor(pixelsPerTexel * smoothShare)
	}
	if level < 0 && (!clip.Doubled || l.Effect != nil) { // an effect reads only one texel around
		level = 0
	}
	s := sampling{version: pages.VersionOf(level, l.edges(edges)), filter: linearAt(level)}
	if level < 0 {
		pixelsPerTexel /= 4
	}
	if level <= 0 {
		l.needs |= fullSize
	}
	if asked.Filter == art.Pixelated && level <= 0 && pixelsPerTexel > 1 {
		s.filter = filter(max(1, math.Round(float64(linear)/math.Sqrt(float64(pixelsPerTexel)))))
	}
	return s
}

// texelArea returns the pixels that one of a clip's own texels covers.
func (sp *sprite) texelArea(clip *art.Clip) float32 {
	return abs(sp.ux*sp.vy-sp.uy*sp.vx) * clip.PerTexel * clip.PerTexel
}

// tiles reports whether a clip's frames keep hard sides where they may meet. A linear filter that is chosen fades every side.
func tiles(clip *art.Clip, asked art.Sampling) bool {
	return (asked.Filter == art.Pixelated || !asked.Chosen) && clip.Tiles()
}

func (l *List) edges(usual pages.Edges) pages.Edges {
	if l.Effect != nil {
		return pages.Outlined
	}
	return usual
}

// The pixels across that a texel covers decide the level. Of the values tried on
// painted ships, turned, these came nearest to the true average of each pixel.
const (
	doubleAbove = 1.2  // the @2x copy is drawn
	fullAbove   = 0.5  // the frame itself is
	widestTexel = 0.69 // from level 2 on, the finer level takes over here

	// Smooth art stays true with texels a fifth wider, of which there are fewer to fetch.
	smoothShare = 1 / (1.2 * 1.2)
)

// levelFor returns the mip level for a texel that covers some pixels, by area.
func levelFor(pixelsPerTexel float32) int {
	switch {
	case pixelsPerTexel > doubleAbove*doubleAbove:
		return pages.DoubleLevel
	case pixelsPerTexel > fullAbove*fullAbove:
		return 0
	}
	// From level 2 on, each doubles the area, so the level follows from a float's exponent.
	const mantissaBits, exponentBias = 23, 127
	exponent := int(math.Float32bits(pixelsPerTexel*(1/(widestTexel*widestTexel)))>>mantissaBits) - exponentBias
	return max(1, min(-2-exponent, pages.LastLevel))
}

// tolerance forgives the rounding of an angle or a scale. Across the largest frame it comes to a tenth of a pixel.
const tolerance = 2e-5

// isTurned is a quick way to know that a sprite is not whole.
func (sp *sprite) isTurned() bool {
	slant := sp.ux * sp.uy
	return slant*slant > tolerance*tolerance
}

// isWhole reports whether a texel, some units wide, is upright and covers whole pixels.
func (sp *sprite) isWhole(unitsPerTexel float32) bool {
	across, down := sp.ux, sp.vy
	askew := abs(sp.uy) + abs(sp.vx)
	if askew > tolerance {
		across, down = sp.uy, sp.vx
		askew = abs(sp.ux) + abs(sp.vy)
	}
	return askew <= tolerance && isWhole(across*unitsPerTexel) && isWhole(down*unitsPerTexel)
}

func isWhole(x float32) bool {
	whole := float32(int32(abs(x) + 0.5))
	return whole > 0 && abs(abs(x)-whole) <= tolerance
}

// isUpright reports whether the entity is turned by whole quarters, whatever the camera does.
func (r *Row) isUpright() bool {
	heading := geom.HeadingOf(r.Place.Radians)
	return math.Abs(heading.Sin*heading.Cos) <= tolerance
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// nudge is a move, in pixels, that keeps the nearest filter from sampling exactly
// between two texels, at a scale such as 1.5.
const nudge = -1.0 / 64

// snapOffset returns the move that puts a frame's texels on whole pixels: those
// that DrawImage would pick. The camera's fraction is rounded apart from the
// sprite's, so that all sprites take their step together as it pans.
//
//	a 7 px frame at x = 10 has its edge at 6.5, and an 8 px one at x = 30 at 26
//	the camera is at      0      0.3      0.6
//	their edges go to   7 26    7 26     8 27
func (s *screen) snapOffset(sp *sprite, frame *pages.Frame) (dx, dy float32) {
	u, v := frame.TexelCorner()
	x := float64(sp.x + u*sp.ux + v*sp.vx)
	y := float64(sp.y + u*sp.uy + v*sp.vy)
	return float32(roundHalfUp(x-s.camera.X) + s.wholePanX - x), float32(roundHalfUp(y-s.camera.Y) + s.wholePanY - y)
}

// alignment returns the move that a sprite needs, for a frame and a sampling. It is kept small enough to inline.
func (s *screen) alignment(sp *sprite, frame *pages.Frame, how sampling) (dx, dy float32) {
	if how.snapped {
		return s.snapOffset(sp, frame)
	}
	return how.nudge, how.nudge
}

func (sp *sprite) move(dx, dy float32) {
	sp.x += dx
	sp.y += dy
}

// roundHalfUp takes what is a hair short of a half, through rounding, as a half.
func roundHalfUp(x float64) float64 { return math.Floor(x + 0.5 + 1.0/2048) }
