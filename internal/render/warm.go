package render

import (
	"math"
	"runtime"
)

// Sorted entries lie scattered in memory, and so does all that they point to.
// Drawing would wait for each piece in turn. In loops as short as these, which only
// read a word of each, the processor fetches many at once.

// warmEntries is how many entries are fetched together.
const warmEntries = 64

// warmSprites fetches what drawing some entries reads.
func (l *List) warmSprites(entries []entry) {
	sprites := l.sprites
	var sum uint32
	for _, e := range entries {
		if frame := sprites[e.index].first; frame != nil {
			sum += math.Float32bits(frame.X) + math.Float32bits(frame.Ink.Y1)
		}
	}
	runtime.KeepAlive(sum)
	if len(l.colours) > 1 {
		l.warmColours(entries)
	}
	if len(l.layers) > 0 {
		l.warmLayers(entries)
	}
}

func (l *List) warmColours(entries []entry) {
	sprites, colours := l.sprites, l.colours
	var sum uint32
	for _, e := range entries {
		sum += math.Float32bits(colours[sprites[e.index].colour].a)
	}
	runtime.KeepAlive(sum)
}

// warmLayers reads a few of each sprite's layers, which fetches five or six.
func (l *List) warmLayers(entries []entry) {
	sprites, layers := l.sprites, l.layers
	var sum filter
	for _, e := range entries {
		sp := &sprites[e.index]
		switch {
		case sp.layers == 0:
		case sp.slim:
			own := l.slims[sp.firstLayer:][:sp.layers]
			sum += filter(own[0].tint.A + own[len(own)-1].tint.A)
		default:
			own := layers[sp.firstLayer:][:sp.layers]
			sum += own[0].filter + own[len(own)/2].filter + own[len(own)-1].filter
		}
	}
	runtime.KeepAlive(sum)
}

// warmMotions brings some sprites' motions into the cache, many at once.
func warmMotions(sprites []sprite) {
	var sum float32
	for i := range sprites {
		sp := &sprites[i]
		if sp.first == nil {
			continue
		}
		if m := sp.first.MotionWith(sp.second); m != nil {
			sum += m.Nodes.Y1
		}
	}
	runtime.KeepAlive(sum)
}
