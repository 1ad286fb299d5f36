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
	if ppFourPages && !ppMoves {
		if slot > 2.5 {
			return imageSrc3AtFromSrc0Pos(pos)
		}
	}
	if ppFourPages {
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

// ppSample filters by hand, as Kage has no filtering of its own. Up to 32, the
// filter averages a square of so many 32nds of a texel: nearest at 0, and linear at
// 32. Beyond, at a mip level, it is linear over the nearest three texels. That
// is as true to the picture there, and saves a quarter of the reads.
func ppSample(slot float, pos vec2, filter float) vec4 {
	if !ppFilters {
		return ppTexel(slot, pos)
	}
	corner := floor(pos-0.5) + 0.5
	share := pos - corner
	both := min(share.x, share.y) // the far corner's share
	if !ppFullSize {
		across := step(share.y, share.x)
		most := max(share.x, share.y)
		side := ppTexel(slot, corner+vec2(across, 1-across))
		return (1-most)*ppTexel(slot, corner) + (most-both)*side + both*ppTexel(slot, corner+1)
	}
	if filter < 32.5 {
		if filter > 0 {
			share = clamp((share-0.5)*32/filter+0.5, 0, 1)
		} else {
			share = step(0.5, share)
		}
		both = share.x * share.y
	}
	top := (1-share.x-share.y+both)*ppTexel(slot, corner) + (share.x-both)*ppTexel(slot, corner+vec2(1, 0))
	return top + (share.y-both)*ppTexel(slot, corner+vec2(0, 1)) + both*ppTexel(slot, corner+1)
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
	filter *= min(level, 1)
	texels := offset / ppTexelSide(level)
	return mix(ppSample(slots.x, src+texels, filter), ppSample(slots.y, pair.xy+imageSrc0Origin()+texels, filter), fade)
}

// Param returns the sprite's Param.
func Param(pair vec4) float {
	return pair.w
}

// ppNode returns how far back one node of a field reads the first frame, and how
// far on the second. motion.Field has the encoding.
func ppNode(pos vec2, fade float) vec4 {
	node := imageSrc3UnsafeAtFromSrc0Pos(pos)
	v := node.xy*(255.0/127) - 128.0/127
	squared := v * v
	move := v * (16 + 112*squared*squared)
	return vec4(move*min(fade, node.z), move*min(1-fade, node.w))
}

// ppOffsets is ppNode between the nearest three nodes.
func ppOffsets(pos vec2, fade float) vec4 {
	corner := floor(pos-0.5) + 0.5
	share := pos - corner
	across := step(share.y, share.x)
	most, least := max(share.x, share.y), min(share.x, share.y)
	side := ppNode(corner+vec2(across, 1-across), fade)
	return (1-most)*ppNode(corner, fade) + (most-least)*side + least*ppNode(corner+1, fade)
}

// ppMoved returns where a vertex with motion reads its two frames, and its tint; see motion.go.
func ppMoved(src vec2, packed vec4, pair vec4, pixelsPerMove float) (vec2, vec2, vec4) {
	fade, filter, _ := ppUnpack(pair.z)
	texelsPerMove := pixelsPerMove / ppTexelSide(max(filter-32, 0))
	offsets := ppOffsets(packed.zw+imageSrc0Origin(), fade) * texelsPerMove

	high := floor(packed.xy / 1024)
	low := floor(packed.xy - 1024*high)
	tint := vec4(high.x, low.x, high.y, low.y) * (1.0 / 255)
	if low.y > 1022.5 {
		tint.a = -1
	}
	return src - offsets.xy, pair.xy + offsets.zw, tint
}

func ppMixed(src vec2, pair vec4) vec4 {
	fade, filter, slots := ppUnpack(pair.z)
	color := ppSample(slots.x, src, filter)
	if ppFades {
		color = mix(color, ppSample(slots.y, pair.xy+imageSrc0Origin(), filter), fade)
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
	filter := code - 64*slot
	origin := imageSrc0Origin()
	to := mix(ppSample(slot, src, filter).a, ppSample(slot, pair.xy+origin, filter).a, fades.x)
	from := mix(ppSample(slot, others.xy+origin, filter).a, ppSample(slot, others.zw+origin, filter).a, fades.y)
	return dot(vec2(to, from), weights)
}

func Fragment(dst vec4, givenSrc vec2, givenTint vec4, givenPair vec4) vec4 {
	// Kage does not let Fragment assign to its arguments.
	src := givenSrc
	tint := givenTint
	pair := givenPair
	if ppCovers {
		if pair.z < 0 {
			return vec4(0, 0, 0, ppCover(src, tint, pair))
		}
	}
	if ppMoves {
		// The code is taken off before the branch, so that the compiler unpacks the rest only once.
		pixelsPerMove := floor(pair.z / 2048)
		code := pair.z - 2048*pixelsPerMove
		second := pair.xy
		if pixelsPerMove > 0 {
			src, second, tint = ppMoved(src, tint, vec4(pair.xy, code, pair.w), pixelsPerMove)
		}
		pair = vec4(second, code, pair.w)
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
