package motion

import "math"

const (
	// smoothness is the cost of a pixel's difference between neighbouring moves, in squared levels of colour.
	smoothness = 30

	// smoothnessPerMisfit is added for each level of colour by which the frames still differ.
	smoothnessPerMisfit = 22

	// coarserSmoothness is what each coarser level keeps of it.
	coarserSmoothness = 0.22

	// From looseDepth on, a level keeps only looseShare of that, so that a faint ring can grow far.
	looseDepth = 3
	looseShare = 0.04

	// tear is the stretch, in pixels per pixel, beyond which neighbours hold each other less, as at the edge of a limb.
	tear = 0.8

	// Each round makes this many passes over the nodes, and each pass overshoots to settle sooner.
	sweeps         = 5
	overRelaxation = 1.4
)

// stiffnessFor returns how strongly neighbours hold each other. Frames that fit badly
// get a stiff field, which cannot twist one into the other.
func stiffnessFor(misfit float32, depth int) float32 {
	stiffness := (smoothness + smoothnessPerMisfit*misfit) * float32(math.Pow(coarserSmoothness, float64(depth)))
	if depth >= looseDepth {
		stiffness *= looseShare
	}
	return stiffness
}

// A node holds a move, and the equation that gives it from its neighbours':
// the matrix (xx, xy, yy) times the sum of their moves, each by its link, plus the offset.
type node struct {
	move                vector
	linkRight, linkDown float32
	xx, xy, yy          float32
	offset              vector
}

// relax finds the moves that best fit the sums and each other.
// It returns how far they changed where there is detail, in pixels.
func (s *solver) relax(stiffness float32) (step float32) {
	s.setEquations(stiffness)
	for range sweeps {
		s.sweep(0)
		s.sweep(1)
	}
	var steps, weights float32
	for row := range s.rows {
		nodes := s.nodeRow(row)[1:]
		for column := range s.columns {
			i := row*s.columns + column
			change, weight := nodes[column].move.minus(s.moves[i]), s.sums[i].slopes.xx+s.sums[i].slopes.yy
			steps += weight * change.dot(change)
			weights += weight
			s.moves[i] = nodes[column].move
		}
	}
	return squareRoot(steps / max(weights, 1))
}

// nodeRow returns a row of nodes with its border, which has no links. Rows -1 and s.rows are all border.
func (s *solver) nodeRow(row int) []node { return s.nodes[(row+1)*(s.columns+2):][:s.columns+2] }

func (s *solver) setEquations(stiffness float32) {
	s.nodes = zeroed(s.nodes, (s.columns+2)*(s.rows+2))
	tearMove := tear * s.pixelSide * float32(s.first.width) / float32(s.columns-1)
	link := func(a, b vector) float32 {
		d := a.minus(b)
		return stiffness * tearMove / squareRoot(d.dot(d)+tearMove*tearMove)
	}
	for row := range s.rows {
		above, here := s.nodeRow(row-1), s.nodeRow(row)
		for column := range s.columns {
			i, n := row*s.columns+column, &here[column+1]
			n.move = s.moves[i]
			if column+1 < s.columns {
				n.linkRight = link(n.move, s.moves[i+1])
			}
			if row+1 < s.rows {
				n.linkDown = link(n.move, s.moves[i+s.columns])
			}
			links := n.linkRight + n.linkDown + here[column].linkRight + above[column+1].linkDown
			n.setEquation(s.sums[i].withoutRelighting(), links)
		}
	}
}

func (n *node) setEquation(p products, links float32) {
	xx, yy := p.xx+links, p.yy+links
	// The determinant is never below links², however the sums were rounded.
	inverse := 1 / max(xx*yy-p.xy*p.xy, links*links)
	n.xx = yy * inverse
	n.xy = -p.xy * inverse
	n.yy = xx * inverse
	pull := vector{p.xx*n.move.x + p.xy*n.move.y, p.xy*n.move.x + p.yy*n.move.y}
	n.offset = n.solve(pull.minus(p.change.times(stepShare)))
}

func (n *node) solve(v vector) vector { return vector{n.xx*v.x + n.xy*v.y, n.xy*v.x + n.yy*v.y} }

// sweep corrects the nodes on one colour of a chessboard, so that none waits for the one before.
func (s *solver) sweep(parity int) {
	for row := range s.rows {
		above := s.nodeRow(row - 1)
		here := s.nodeRow(row)
		below := s.nodeRow(row + 1)
		for i := 1 + (row+parity)%2; i < len(here)-1; i += 2 {
			n := &here[i]
			left := &here[i-1]
			up := &above[i]
			across := left.move.times(left.linkRight).plus(here[i+1].move.times(n.linkRight))
			down := up.move.times(up.linkDown).plus(below[i].move.times(n.linkDown))
			n.move = n.move.towards(n.solve(across.plus(down)).plus(n.offset), overRelaxation)
		}
	}
}
