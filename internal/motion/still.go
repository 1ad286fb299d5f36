package motion

// An edge that both frames have in one place is already right in the dissolve, and
// motion along it can only spoil it. The rim of a turning wheel is such an edge:
// straight paths cut inside it, and reads between pixels soften it.
const (
	// mostOnStillEdges is the share of its departure from the dissolve that a pair may have
	// on still edges. At a half, it would spoil as much there as it could mend elsewhere.
	mostOnStillEdges = 0.4

	// cutReach is how many pixels inside an edge a cut is looked for.
	// A rim of radius 48 that turns by 0.6 radians is cut by 2.
	cutReach = 3

	// A pair that turns by more radians than this is cut deeper than can be seen
	// from an edge, so a little on still edges already stands for much.
	sharpTurn          = 0.4
	mostOnEdgesTurning = 0.15
)

// spoilsStillEdges judges the last warp. weights says how much each node counts.
func (s *solver) spoilsStillEdges(weights []float32) bool {
	share := s.shareOnStillEdges()
	if turn := s.turn(weights); max(turn, -turn) > sharpTurn {
		return share > mostOnEdgesTurning
	}
	return share > mostOnStillEdges
}

// turn returns the weighted mean of the field's rotation, in radians.
func (s *solver) turn(weights []float32) float32 {
	return s.meanOverNodes(weights, func(across, down vector) float32 { return (across.y - down.x) / 2 })
}

// shareOnStillEdges returns how much of the last warp's squared departure from the dissolve
// lies where the frames differ by less than an edge that they share. It reads one colour of a chessboard.
func (s *solver) shareOnStillEdges() float32 {
	var onStillEdges, everywhere float32
	for y := range s.first.height {
		first, second := s.first.row(y), s.second.row(y)
		mean := s.mean.row(y)
		for x := y % 2; x < len(mean); x += 2 {
			dissolved := first[x].plus(second[x]).times(0.5)
			departure := mean[x].minus(dissolved.weighed()).squared()
			if departure == 0 {
				continue
			}
			everywhere += departure
			difference := second[x].minus(first[x]).squared()
			reach := 1
			if departure > difference {
				reach = cutReach
			}
			if difference < s.sharedEdgeAt(x, y, reach) {
				onStillEdges += departure
			}
		}
	}
	return onStillEdges / everywhere
}

// sharedEdgeAt returns the squared step of colour that both frames make from one side of a pixel to the other.
func (l *level) sharedEdgeAt(x, y, reach int) float32 {
	first, second := l.first.pixels, l.second.pixels
	shared := func(from, to int) float32 { return first[to].minus(first[from]).dot(second[to].minus(second[from])) }
	x, y = x+1, y+1 // past the border
	stride, lastRow := l.first.stride, l.first.height+1
	across := shared(y*stride+max(x-reach, 0), y*stride+min(x+reach, stride-1))
	down := shared(max(y-reach, 0)*stride+x, min(y+reach, lastRow)*stride+x)
	return across + down
}

func (c colour) squared() float32 { return c.dot(c) }
