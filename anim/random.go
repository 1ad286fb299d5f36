package anim

import "math/rand/v2"

// Seed fixes the random start and variation of whatever is played from now on.
// The same seed and calls give the same states on every platform. A state
// without a seed draws its own when it first needs one.
func (s *State) Seed(seed uint64) { s.seed = uint32(splitMix(seed)>>32) | 1 }

func (s *State) ensureSeed() {
	if s.seed == 0 {
		s.Seed(rand.Uint64())
	}
}

// splitMix is the finaliser of SplitMix64.
func splitMix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// The purposes of random numbers. One seed gives a number for each.
const (
	rollVariation = iota
	rollStart
)

// roll returns the seed's number below limit for a purpose.
func (s *State) roll(purpose uint64, limit int64) int64 {
	random := splitMix(uint64(s.seed)<<8|purpose) >> 2
	return share(limit, int64(random), 1<<62)
}
