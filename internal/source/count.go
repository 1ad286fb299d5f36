package source

import (
	"slices"

	"github.com/parapara/parapara/internal/art"
)

// counted is the last answer of [Loader.Count] that began on an image.
type counted struct {
	cuts   []art.Cut
	counts art.Counts
}

// Count counts the pixels of one or more cuts together, and keeps the slice.
// Loads that share a cache do not count the same cuts again.
//
// An atlas can cut one image many times over, and still load if few of its
// frames are picked. So a load that has counted as many pixels as its frames
// may have goes by those.
func (l *Loader) Count(cuts []art.Cut) art.Counts {
	file := l.decoded[cuts[0].Source]
	if file != nil && slices.Equal(file.counted.cuts, cuts) {
		return file.counted.counts
	}
	var counter art.Counter
	seen := map[art.Cut]bool{}
	for _, cut := range cuts {
		if counter.Painted() {
			break
		}
		if l.countedPixels >= maxPixels {
			return counter.Counts
		}
		if !seen[cut] {
			seen[cut] = true
			l.countedPixels += art.Area(cut.Size())
			counter.Add(cut)
		}
	}
	if file != nil {
		file.counted = counted{cuts, counter.Counts}
	}
	return counter.Counts
}
