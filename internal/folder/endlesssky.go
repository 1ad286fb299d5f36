package folder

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

// Blending returns what the mark that ends a lone image's name says, as in "laser+".
func Blending(bare string) (additiveShare float64, isPremultiplied bool) {
	return additive(bare), premultiplied(bare)
}
