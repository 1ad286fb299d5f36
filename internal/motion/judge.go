package motion

// A field is judged by two shares, for the whole pair and for each region.
//
// What is left is the share of the frames' squared difference that warping did not remove.
//
// The mismatch is the share of their fine detail that still disagrees: 0 for the
// same picture, and a half for unrelated ones. Two different rocks can be bent to
// one outline, which leaves little difference, but their cracks will not line up.
const (
	// Beyond either of these the whole pair dissolves.
	mostLeft     = 0.34
	mostMismatch = 0.36

	// distortionCost is added to the pair's mismatch for each pixel per pixel of
	// distortion. A field that bends enough fits any two frames, and looks like jelly.
	distortionCost = 0.1

	// A region moves in full up to the trusted share, and dissolves from the hopeless one.
	trustedLeft      = 1.0
	hopelessLeft     = 2.0
	trustedMismatch  = 0.28
	hopelessMismatch = 0.4

	// quiet is added to what a region is measured against, as a multiple of the mean. A growing
	// ring passes where both frames are clear, and must not be judged against nothing.
	quiet = 1.5

	// faintDetail is the squared step between pixels at which they count as half a pixel of detail.
	faintDetail = 60

	regionBlurs = 3 // each widens a region by a node on every side
)

// A share is a part and a whole, each summed round every node.
type share struct{ part, whole []float32 }

func newShare(nodes int) share { return share{make([]float32, nodes), make([]float32, nodes)} }

// overall is NaN where there is no whole.
func (s share) overall() float32 { return total(s.part) / total(s.whole) }

// keepWhatIsExplained stills the regions that the last warp did not explain, so
// that they dissolve. It reports whether the rest is worth a field.
func (s *solver) keepWhatIsExplained() bool {
	left, mismatch := s.measure()
	doubt := mismatch.overall() + distortionCost*s.distortion(left.whole)
	explained := left.overall() < mostLeft && doubt < mostMismatch
	if !explained || s.spoilsStillEdges(left.whole) {
		return false
	}
	kept := s.trust(left, trustedLeft, hopelessLeft)
	for i, byDetail := range s.trust(mismatch, trustedMismatch, hopelessMismatch) {
		kept[i] = min(kept[i], byDetail)
	}
	s.blur(kept)
	for i := range kept {
		s.moves[i] = s.moves[i].times(kept[i])
	}
	return true
}

// measure compares the frames before and after the last warp, on one colour of a chessboard.
func (s *solver) measure() (left, mismatch share) {
	left, mismatch = newShare(len(s.moves)), newShare(len(s.moves))
	for y, onGrid := range s.rowOf {
		first := s.first.row(y)
		second := s.second.row(y)
		change := s.change.row(y)
		rowStart := onGrid.nearestNode() * s.columns
		for x := y % 2; x < len(change); x += 2 {
			i := rowStart + s.columnOf[x].nearestNode()
			difference := second[x].minus(first[x]).weighed()
			left.part[i] += change[x].dot(change[x])
			left.whole[i] += difference.dot(difference)

			// The frames' sum, which is twice their mean, has the detail that they agree on.
			agreeing, disagreeing := 4*s.mean.detailAt(x, y), s.change.detailAt(x, y)
			weight := 1 / (agreeing + disagreeing + faintDetail)
			mismatch.part[i] += weight * disagreeing
			mismatch.whole[i] += weight * (agreeing + disagreeing)
		}
	}
	return left, mismatch
}

// detailAt returns the squared steps from a pixel to the next ones across and down.
func (r *raster) detailAt(x, y int) float32 {
	p := r.pixels[(y+1)*r.stride+x+1:]
	across, down := p[1].minus(p[0]), p[r.stride].minus(p[0])
	return across.dot(across) + down.dot(down)
}

// trust returns how much of its move each node keeps, by the share in the region round it.
func (g *grid) trust(s share, trusted, hopeless float32) []float32 {
	floor := quiet * total(s.whole) / float32(len(s.whole))
	for range regionBlurs {
		g.blur(s.part)
		g.blur(s.whole)
	}
	kept := make([]float32, len(s.part))
	for i := range kept {
		here := s.part[i] / (s.whole[i] + floor)
		kept[i] = max(0, min((hopeless-here)/(hopeless-trusted), 1))
	}
	return kept
}

// distortion returns the weighted mean of how far the field changes shapes at each node,
// in pixels per pixel. Sliding, turning and growing evenly all count as 0.
func (s *solver) distortion(weights []float32) float32 {
	return s.meanOverNodes(weights, func(across, down vector) float32 {
		shear := vector{across.x - down.y, across.y + down.x}
		return squareRoot(shear.dot(shear))
	})
}

// meanOverNodes returns the weighted mean of a measure of the field's slopes, which are in pixels per pixel.
func (s *solver) meanOverNodes(weights []float32, measure func(across, down vector) float32) float32 {
	var sum float32
	nodesPerColumn := float32(s.columns-1) / float32(s.first.width)
	nodesPerRow := float32(s.rows-1) / float32(s.first.height)
	for row := range s.rows {
		for column := range s.columns {
			corner := min(row, s.rows-2)*s.columns + min(column, s.columns-2)
			across := s.moves[corner+1].minus(s.moves[corner]).times(nodesPerColumn)
			down := s.moves[corner+s.columns].minus(s.moves[corner]).times(nodesPerRow)
			sum += weights[row*s.columns+column] * measure(across, down)
		}
	}
	return sum / total(weights)
}

func total(values []float32) (sum float32) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// blur sets each node's value to the mean of the nine round it.
func (g *grid) blur(values []float32) {
	for row := range g.rows {
		blurLine(values[row*g.columns:], g.columns, 1)
	}
	for column := range g.columns {
		blurLine(values[column:], g.rows, g.columns)
	}
}

func blurLine(values []float32, count, step int) {
	previous, last := values[0], (count-1)*step
	for i := 0; i <= last; i += step {
		here := values[i]
		values[i] = (previous + here + values[min(i+step, last)]) * (1.0 / 3)
		previous = here
	}
}
