package keys

import (
	"strconv"
	"strings"
)

// DirectionSpellings gives, for each way to write a direction in lower case,
// its index among the words of [Directions].
var DirectionSpellings = spellDirections()

func spellDirections() map[string]int {
	compass := strings.NewReplacer("n", "north", "e", "east", "s", "south", "w", "west")
	screen := strings.NewReplacer("n", "up", "e", "right", "s", "down", "w", "left")
	spellings := map[string]int{}
	for i, short := range Directions.Words {
		spellings[short] = i
		for _, separator := range []string{"", "-", "_", " "} {
			parted := strings.Join(strings.Split(short, ""), separator)
			spellings[compass.Replace(parted)] = i
			spellings[screen.Replace(parted)] = i
		}
	}
	return spellings
}

// ParseRange reads a range of frames, rows or columns such as "3-5", which
// includes both ends. Each is below [MaxFrames]; first may be the greater.
func ParseRange(text string) (first, last int, ok bool) {
	before, after, _ := strings.Cut(text, "-")
	from, errFrom := strconv.ParseUint(before, 10, 31)
	to, errTo := strconv.ParseUint(after, 10, 31)
	if errFrom != nil || errTo != nil || max(from, to) >= MaxFrames {
		return 0, 0, false
	}
	return int(from), int(to), true
}
