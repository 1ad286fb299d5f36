package thin

import (
	"image"
	"math"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/motion"
)

const bytesPerPixel = 4

// A Score says how well a thinned clip reproduces the frames that it dropped.
type Score struct {
	// Dissolve and Motion are PSNRs in dB: over the whole canvas, in premultiplied
	// RGBA, with all the dropped frames together. They are infinite for a perfect match.
	Dissolve, Motion float64
	// Bytes is the memory of the frames and their fields.
	Bytes int64
}

// Score finds the clip's motion, and draws it at the moment that each dropped frame first came up.
func (c *Clip) Score() (Score, error) {
	spec := c.Spec
	spec.Art = art.New(framesOf(c.Original, c.Sources))
	thinned, err := alone(spec)
	if err != nil {
		return Score{}, err
	}
	var state anim.State
	state.Play(thinned)
	s := scorer{original: artOf(c.Original), thinned: shownArt(&state), motions: map[[2]int]*art.Motion{}}
	for i := range s.thinned.Motions {
		m := &s.thinned.Motions[i]
		s.motions[[2]int{m.First, m.Second}] = m
	}
	for _, p := range c.droppedPictures() {
		state.Seek(p.Start)
		frame, next, fade := state.Pair()
		for variation := range thinned.Variations() {
			offset := variation * thinned.Frames()
			s.add(variation*c.Original.Frames()+p.Frame, offset+frame, offset+next, float32(fade))
		}
	}
	return Score{Dissolve: s.decibels(s.dissolveError), Motion: s.decibels(s.motionError), Bytes: bytesOf(s.thinned)}, nil
}

// droppedPictures returns the first showing of each dropped frame.
func (c *Clip) droppedPictures() (pictures []anim.Picture) {
	dropped := c.Original.Frames() - len(c.Kept)
	seen := map[int]bool{}
	for p := range c.Original.Pictures() {
		if len(pictures) == dropped {
			break
		}
		if !c.keeps(p.Frame) && !seen[p.Frame] {
			seen[p.Frame] = true
			pictures = append(pictures, p)
		}
	}
	return pictures
}

// A scorer sums squared errors. Its frame numbers count over all variations.
type scorer struct {
	original, thinned *art.Clip
	motions           map[[2]int]*art.Motion

	dissolveError, motionError float64
	samples                    float64
}

// add compares one of the original's frames with the thinned clip's fade from first to second.
func (s *scorer) add(dropped, first, second int, fade float32) {
	if s.motions[[2]int{second, first}] != nil {
		first, second = second, first
		fade = 1 - fade
	}
	// The dropped frame is laid on the first's canvas, pivot on pivot.
	own, theirs := s.thinned.Shapes[first].Pivot, s.original.Shapes[dropped].Pivot
	shift := image.Pt(int(math.Round(own.X-theirs.X)), int(math.Round(own.Y-theirs.Y)))
	want := s.original.Frames[dropped].Premultiplied(image.Rectangle{Max: s.original.Size})
	want.Rect = want.Rect.Add(shift)

	a, b := s.thinned.FramesOver(want.Rect, first, second)
	dissolved := squaredError(motion.Between(a, b, nil, fade), want)
	moved := dissolved
	if m := s.motions[[2]int{first, second}]; m != nil {
		a, b = s.thinned.FramesOver(m.Area, first, second)
		field, _ := m.Field.Cut.Source.(*motion.Field)
		moved = squaredError(motion.Between(a, b, field, fade), want)
	}
	s.dissolveError += dissolved
	s.motionError += moved
	s.samples += float64(len(want.Pix))
}

func (s *scorer) decibels(squares float64) float64 {
	return 10 * math.Log10(255*255*s.samples/squares)
}

// squaredError sums over want's bounds. got is clear outside its own.
func squaredError(got, want *image.RGBA) float64 {
	square := func(a, b uint8) int64 {
		difference := int64(a) - int64(b)
		return difference * difference
	}
	var sum int64
	for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
		for x := want.Rect.Min.X; x < want.Rect.Max.X; x++ {
			g, w := got.RGBAAt(x, y), want.RGBAAt(x, y)
			sum += square(g.R, w.R) + square(g.G, w.G) + square(g.B, w.B) + square(g.A, w.A)
		}
	}
	return float64(sum)
}

// OriginalBytes is [Score.Bytes] for the clip as it was.
func (c *Clip) OriginalBytes() int64 {
	var state anim.State
	state.Play(c.Original)
	return bytesOf(shownArt(&state))
}

// shownArt returns the art of a state that shows something, as one without actions always does.
func shownArt(state *anim.State) *art.Clip {
	var pose anim.Pose
	state.Pose(&pose)
	clip, _ := pose.Art.(*art.Clip)
	return clip
}

// bytesOf counts a clip's frames as they are trimmed and padded for the GPU, and
// its fields. What is shared counts once; mipmaps and @2x copies do not count.
func bytesOf(clip *art.Clip) (bytes int64) {
	pixels := map[*art.Cell]int64{}
	for i, frame := range clip.Frames {
		pixels[frame.Cell] = max(pixels[frame.Cell], art.Area(clip.Shapes[i].Box.Size()))
	}
	for _, m := range clip.Motions {
		pixels[m.Field] = art.Area(m.Field.Ink.Size())
	}
	for _, count := range pixels {
		bytes += bytesPerPixel * count
	}
	return bytes
}
