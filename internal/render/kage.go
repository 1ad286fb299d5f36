package render

// noEffect stands in for a game's own [Effect].
const noEffect = `package main
func Effect(color vec4, src vec2, pair vec4) vec4 { return color }
`

// spriteKage is the last part of every shader. Before it come the function Effect,
// and a constant for each feature, by which the compiler leaves out the others'
// code. vertex.go says what a vertex holds. The names start with pp so that they
// cannot clash with an effect's.
const spriteKage = `
//kage:unit pixels

func ppTexel(slot float, pos vec2) vec4 {
	if ppFourPages {
		if slot > 2.5 {
			return imageSrc3AtFromSrc0Pos(pos)
		}
		if slot > 1.5 {
			return imageSrc2AtFromSrc0Pos(pos)
		}
	}
	if ppFourPages || ppEffect {
		if ppTwoPages {
			if slot > 0.5 {
				return imageSrc1AtFromSrc0Pos(pos)
			}
		}
		return imageSrc0At(pos)
	}
	if ppTwoPages {
		if slot > 0.5 {
			return imageSrc1UnsafeAtFromSrc0Pos(pos)
		}
	}
	return imageSrc0UnsafeAt(pos)
}

// ppSample averages a square whose side is width texels, from 0 to 1. That is
// nearest at 0, and linear at 1. Kage has no filtering of its own.
func ppSample(slot float, pos vec2, width float) vec4 {
	if ppFilters {
		corner := floor(pos-0.5) + 0.5
		share := step(0.5, pos-corner)
		if width > 0 {
			share = clamp((pos-corner-0.5)/width+0.5, 0, 1)
		}
		top := mix(ppTexel(slot, corner), ppTexel(slot, corner+vec2(1, 0)), share.x)
		bottom := mix(ppTexel(slot, corner+vec2(0, 1)), ppTexel(slot, corner+vec2(1, 1)), share.x)
		return mix(top, bottom, share.y)
	}
	return ppTexel(slot, pos)
}

// ppUnpack takes pair.z apart, into the fade, the filter and the two slots.
func ppUnpack(packed float) (float, float, vec2) {
	if ppFilters || ppTwoPages {
		code := floor(packed / 2)
		slots := floor(code / 64)
		second := floor(slots / 4)
		return packed - 2*code - 0.5, code - 64*slots, vec2(slots-4*second, second)
	}
	return packed - 0.5, 0, vec2(0)
}

// Neighbor returns the mixed colour up to one frame pixel away, unfiltered.
func Neighbor(src vec2, pair vec4, offset vec2) vec4 {
	fade, _, slots := ppUnpack(pair.z)
	return mix(ppTexel(slots.x, src+offset), ppTexel(slots.y, pair.xy+imageSrc0Origin()+offset), fade)
}

// Param returns the sprite's Param.
func Param(pair vec4) float {
	return pair.w
}

func ppMixed(src vec2, pair vec4) vec4 {
	fade, filter, slots := ppUnpack(pair.z)
	width := min(filter/32, 1)
	color := ppSample(slots.x, src, width)
	if ppFades {
		color = mix(color, ppSample(slots.y, pair.xy+imageSrc0Origin(), width), fade)
	}
	return color
}

func Fragment(dst vec4, src vec2, tint vec4, pair vec4) vec4 {
	color := Effect(ppMixed(src, pair), src, pair)
	if tint.a < -0.5 {
		return vec4(tint.rgb*color.a, 0)
	}
	return color * tint
}
`
