package layouts

import (
	"maps"
	"slices"
)

// Keys lists the keys of a clip.
var Keys = slices.Sorted(maps.Keys(keys))
