package motion

// A vector is a move from the first frame to the second, in the frames' pixels.
type vector struct{ x, y float32 }

func (v vector) plus(o vector) vector   { return vector{v.x + o.x, v.y + o.y} }
func (v vector) minus(o vector) vector  { return vector{v.x - o.x, v.y - o.y} }
func (v vector) times(k float32) vector { return vector{k * v.x, k * v.y} }
func (v vector) dot(o vector) float32   { return v.x*o.x + v.y*o.y }

func (v vector) towards(o vector, share float32) vector { return v.plus(o.minus(v).times(share)) }

// A grid is a vector at each of some nodes, which are spread evenly from one edge
// of the frames to the other. Between them it is linear each way.
type grid struct {
	columns, rows int
	moves         []vector
}

func newGrid(columns, rows int) *grid { return &grid{columns, rows, make([]vector, columns*rows)} }

// A between is a place along one axis of a grid: a node, and a share of the way to the next.
type between struct {
	node  int
	share float32
}

// betweenAt returns the place that is some share of the way along an axis.
func betweenAt(along float32, nodes int) between {
	place := min(along, 1) * float32(nodes-1)
	node := min(int(place), nodes-2)
	return between{node, place - float32(node)}
}

// placesOnGrid returns where the middle of each pixel lies along an axis.
func placesOnGrid(pixels int, shareOfEach float32, nodes int) []between {
	places := make([]between, pixels)
	for i := range places {
		places[i] = betweenAt((float32(i)+0.5)*shareOfEach, nodes)
	}
	return places
}

func (b between) nearestNode() int { return b.node + int(b.share+0.5) }

// line sets moves to the grid's at some height, one for each column.
func (g *grid) line(moves []vector, y between) {
	upper, lower := g.moves[y.node*g.columns:], g.moves[(y.node+1)*g.columns:]
	for i := range moves[:g.columns] {
		moves[i] = upper[i].towards(lower[i], y.share)
	}
}

// resized returns the same motion on another number of nodes.
func (g *grid) resized(columns, rows int) *grid {
	resized, line := newGrid(columns, rows), make([]vector, g.columns)
	for row := range rows {
		g.line(line, betweenAt(float32(row)/float32(rows-1), g.rows))
		for column := range columns {
			x := betweenAt(float32(column)/float32(columns-1), g.columns)
			resized.moves[row*columns+column] = line[x.node].towards(line[x.node+1], x.share)
		}
	}
	return resized
}
