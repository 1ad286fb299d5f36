// Package byframe reads the maps that hold a pivot, a box, a point or an angle for each frame.
package byframe

// Every is anim.EveryFrame: the key of the value for frames that have none of their own.
const Every = -1

// On returns a frame's value.
func On[T comparable](byFrame map[int]T, frame int) (value T, ok bool) {
	if len(byFrame) == 0 {
		return value, false
	}
	value, ok = byFrame[frame]
	if !ok {
		value, ok = byFrame[Every]
	}
	return value, ok
}

// Renumber returns the values of some picked frames, by their places among those.
func Renumber[T comparable](byFrame map[int]T, picked []int) map[int]T {
	if len(byFrame) == 0 {
		return nil
	}
	kept := map[int]T{}
	if value, ok := byFrame[Every]; ok {
		kept[Every] = value
	}
	for i, frame := range picked {
		if value, ok := byFrame[frame]; ok {
			kept[i] = value
		}
	}
	return kept
}
