package gif

import (
	"bytes"
	"image"
	"image/gif"
	"io"
	"time"
)

// A GIF counts its delays in centiseconds.
const (
	centisecond = 10 * time.Millisecond
	minDelayCS  = 2 // browsers slow down a shorter one
	maxDelayCS  = 1<<16 - 1
)

// A Recorder makes a looping GIF of a game or an animation. The zero value is
// ready. Each frame gets its own palette, which is exact for up to 255 colours.
type Recorder struct {
	gif     gif.GIF
	last    *image.RGBA // the latest frame that was stored
	total   time.Duration
	totalCS int // total, rounded: what the delays so far account for
}

// Add appends a frame that shows for time d. All frames must be of one size,
// and must not be changed afterwards. Pixels under half opaque become clear.
func (r *Recorder) Add(frame *image.RGBA, d time.Duration) {
	if r.shouldStore(frame) {
		r.store(frame)
	}
	// Rounding the total keeps errors from adding up: three frames of 1/30 s get 3, 4 and 3 centiseconds.
	r.total += d
	totalCS := int(r.total.Round(centisecond) / centisecond)
	delayCS := r.lastDelayCS()
	*delayCS = min(*delayCS+totalCS-r.totalCS, maxDelayCS)
	r.totalCS = totalCS
}

// shouldStore reports whether a frame gets an image of its own. If not, its time goes to the last one.
func (r *Recorder) shouldStore(frame *image.RGBA) bool {
	if r.last == nil {
		return true
	}
	return *r.lastDelayCS() >= minDelayCS && !bytes.Equal(frame.Pix, r.last.Pix)
}

// store appends an image with no delay yet. Between opaque frames, it holds only what changed.
func (r *Recorder) store(frame *image.RGBA) {
	var under *image.RGBA
	if r.last != nil && r.last.Opaque() && frame.Opaque() {
		under = r.last
		r.gif.Disposal[len(r.gif.Disposal)-1] = gif.DisposalNone
	}
	r.gif.Image = append(r.gif.Image, quantise(frame, under))
	r.gif.Disposal = append(r.gif.Disposal, gif.DisposalBackground)
	r.gif.Delay = append(r.gif.Delay, 0)
	r.last = frame
}

func (r *Recorder) lastDelayCS() *int { return &r.gif.Delay[len(r.gif.Delay)-1] }

// Encode writes the GIF.
func (r *Recorder) Encode(w io.Writer) error {
	if r.last != nil {
		delayCS := r.lastDelayCS()
		*delayCS = max(*delayCS, minDelayCS)
	}
	return gif.EncodeAll(w, &r.gif)
}
