package anim

// A Style is a kind of art. Package layouts tells it from the pixels, unless it is given.
// The zero value, once loaded, is art of neither kind, such as opaque tiles and flat
// shapes: that is sampled as pixel art is, and tweens.
type Style string

// The styles.
const (
	// Pixel art shows whole frames, and is [Pixelated].
	Pixel Style = "pixel"
	// Painted art tweens, and is [Linear].
	Painted Style = "painted"
)

// A Filter is a way to sample frames. The zero value leaves it to the renderer,
// and failing that to the [Style].
type Filter string

// The filters.
const (
	// Nearest takes one pixel, at any scale.
	Nearest Filter = "nearest"
	// Linear is smooth, with mipmaps.
	Linear Filter = "linear"
	// Pixelated is an exact copy at a whole scale, even and sharp at any larger
	// one, and Linear when shrunk.
	Pixelated Filter = "pixelated"
)

// An Anchor is a side or a corner of a frame: "top_left", "top", "top_right", "left",
// "center", "right", "bottom_left", "bottom" or "bottom_right". The default is the centre.
type Anchor string
