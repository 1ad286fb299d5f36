package folder

import (
	"regexp"
	"strings"
)

// Endless Sky writes how a frame blends as the character before its number, as
// in "flare+3.png".
const (
	additiveMark      = '+'
	halfAdditiveMark  = '~'
	halfAdditiveMark2 = '^' // another spelling
	premultipliedMark = '='
)

func blendMark(prefix string) byte {
	if prefix == "" {
		return 0
	}
	return prefix[len(prefix)-1]
}

// additive returns how far the frames whose names have this prefix add light.
func additive(prefix string) float64 {
	switch blendMark(prefix) {
	case additiveMark:
		return 1
	case halfAdditiveMark, halfAdditiveMark2:
		return 0.75
	}
	return 0
}

func premultiplied(prefix string) bool { return blendMark(prefix) == premultipliedMark }

// copyMark matches the end of a copy for another screen, "@2x", and of a swizzle mask, "@sw".
var copyMark = regexp.MustCompile(`(?i)@([0-9.]+x|sw)$`)

// original returns the name, with no extension, of the frame that a file may be a copy of.
func original(bare string) string {
	if !strings.Contains(bare, "@") {
		return bare // as most are, and the pattern is slow
	}
	return copyMark.ReplaceAllString(bare, "")
}
