package source

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"
)

// Opaque is the alpha of a colour that hides what is behind it.
const Opaque = 255

// ParseColour reads "#rgb", "#rrggbb" or "#rrggbbaa". The first two are given alpha.
func ParseColour(text string, alpha uint8) (c color.NRGBA, ok bool) {
	digits, hasMark := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if len(channels) == 3 {
		channels = append(channels, alpha)
	}
	if !hasMark || err != nil || len(channels) != 4 {
		return c, false
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, true
}

// ColourText writes a colour as "#rrggbb" or, unless it is opaque, as "#rrggbbaa".
func ColourText(c color.NRGBA) string {
	if c.A == Opaque {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}
