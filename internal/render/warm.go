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
	if len(l.colours) > 1 || len(l.layers) > 0 {
		l.warmColours(entries)
	}
}

// warmColours fetches the colours of sprites, and the layers with theirs.
func (l *List) warmColours(entries []entry) {
	colours := l.colours
	var sum uint32
	for _, e := range entries {
		sp := &l.sprites[e.index]
		if sp.layers == 0 {
			sum += math.Float32bits(colours[sp.colour].a)
			continue
		}
		layers := l.layers[sp.colour:][:sp.layers]
		for i := range layers {
			sum += math.Float32bits(colours[layers[i].colour].a)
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
