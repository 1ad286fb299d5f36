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
		share := pos - corner
		if ppNarrows {
			share = step(0.5, share)
			if width > 0 {
				share = clamp((pos-corner-0.5)/width+0.5, 0, 1)
			}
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

// ppTexelSide is art.TexelSide.
func ppTexelSide(level float) float {
	if level < 1.5 {
		return 1 + 0.7*level
	}
	return exp2((level + 1) / 2)
}

// Neighbor returns the mixed colour up to one frame pixel away. It is unfiltered,
// except at a mip level, where that is only part of a texel.
func Neighbor(src vec2, pair vec4, offset vec2) vec4 {
	fade, filter, slots := ppUnpack(pair.z)
	level := max(filter-32, 0)
	width := min(level, 1)
	texels := offset / ppTexelSide(level)
	return mix(ppSample(slots.x, src+texels, width), ppSample(slots.y, pair.xy+imageSrc0Origin()+texels, width), fade)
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

// ppCover returns the alpha of a cross-fade's four frames; see cover.go.
func ppCover(src vec2, others vec4, pair vec4) float {
	packed := floor(0.5 - pair.z)
	code := floor(packed / 16384)
	toFade := floor((packed - 16384*code) / 128)
	fades := (vec2(toFade, packed-16384*code-128*toFade) - 1) / 125
	toWeight := floor(pair.w / 1024)
	weights := (vec2(toWeight, pair.w-1024*toWeight) - 1) / 1020

	slot := floor(code / 64)
	width := min((code-64*slot)/32, 1)
	origin := imageSrc0Origin()
	to := mix(ppSample(slot, src, width).a, ppSample(slot, pair.xy+origin, width).a, fades.x)
	from := mix(ppSample(slot, others.xy+origin, width).a, ppSample(slot, others.zw+origin, width).a, fades.y)
	return dot(vec2(to, from), weights)
}

func Fragment(dst vec4, src vec2, tint vec4, pair vec4) vec4 {
	if ppCovers {
		if pair.z < 0 {
			return vec4(0, 0, 0, ppCover(src, tint, pair))
		}
	}
	color := Effect(ppMixed(src, pair), src, pair)
	if ppTints {
		if tint.a < -0.5 {
			return vec4(tint.rgb*color.a, 0)
		}
		return color * tint
	}
	return color
}
`
