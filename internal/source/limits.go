package source

import (
	"fmt"
	"image"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/keys"
)

// The limits on one load. docs/importing.md lists them for users.
const (
	maxFileBytes   = 256 << 20
	maxTextBytes   = 32 << 20
	maxImageSide   = 16384
	maxImagePixels = 8192 * 8192
	maxPixels      = 4 * maxImagePixels
	maxEntries     = 4 << 20
)

// EndlessLoops is the count of loops from which an animated image plays for
// ever. It is the most that a GIF can hold, and some encoders write it for that.
const EndlessLoops = 65535

// A budget is what one load has spent.
type budget struct {
	pixels     int64 // allocated
	cellPixels int64 // that frames will take on pages: an atlas can cut one image many times over
	entries    int64

	countedPixels int64 // to tell styles
}

// SpendImage accounts for one image that is about to be allocated.
func (b *budget) SpendImage(size image.Point) error {
	pixels := art.Area(size)
	if max(size.X, size.Y) > maxImageSide || pixels > maxImagePixels {
		return fmt.Errorf("an image is %d × %d; the limits are %d a side and %d pixels", size.X, size.Y, maxImageSide, maxImagePixels)
	}
	return b.SpendPixels(pixels)
}

// SpendPixels accounts for pixels that are about to be allocated.
func (b *budget) SpendPixels(n int64) error { return spend(&b.pixels, n, maxPixels, "pixels") }

// SpendEntries accounts for per-frame values, which a small file can multiply.
func (b *budget) SpendEntries(n int) error {
	return spend(&b.entries, int64(n), maxEntries, "frames, markers and boxes over all its clips")
}

func spend(total *int64, n, limit int64, what string) error {
	const most = 1 << 62 // so that no sum overflows
	if n < 0 {
		return fmt.Errorf("this load needs %d %s, which is a count that has overflowed; the limit is %d", n, what, limit)
	}
	*total += min(n, most-*total)
	if *total > limit {
		return fmt.Errorf("this load needs at least %d %s; the limit is %d", *total, what, limit)
	}
	return nil
}

// CheckFrameSize tests that a frame of this size can be drawn.
func CheckFrameSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > keys.MaxSide {
		return fmt.Errorf("a frame is %d × %d; each side must be from 1 to %d", size.X, size.Y, keys.MaxSide)
	}
	return nil
}

// CheckFrameCount tests the number of frames in a file.
func CheckFrameCount(n int) error {
	if n < 1 || n > anim.MaxFrames {
		return fmt.Errorf("there are %d frames; there must be from 1 to %d", n, anim.MaxFrames)
	}
	return nil
}

// Span returns the frames from, from+1 … to-1. It stops one past the limit, for [CheckFrameCount] to refuse.
func Span(from, to int) []int { return anim.Spec{}.Range(from, to).Frames }
