package motion

import (
	"image"
	"math"
)

// A Field is a pair's motion as the shader reads it: a pixel for each node. The
// nodes are spread evenly from one edge of the pair's area to the other.
//
//	R, G   the move across and down, on a scale that is finest near 0
//	B      the greatest share of the move by which the first frame may be read back
//	A      the same for the second frame, forwards
//
// The shares keep every read within the area, beyond which a page holds other
// frames. A node 3 pixels from the left edge that moves 12 to the right has a B of
// a quarter: from a fade of 0.25 on, it reads the first frame's clear edge.
type Field = image.RGBA

// A byte b is a move of v·(nearScale + farScale·v⁴) pixels, where v = (b-128)/127.
// That is steps of an eighth of a pixel near 0, of a quarter at 8, and 128 at most.
const nearScale, farScale = 16, 112

var moveOfByte = func() (moves [256]float32) {
	for b := range moves {
		v := float64(b-128) / 127
		moves[b] = float32(v * (nearScale + farScale*v*v*v*v))
	}
	return moves
}()

func byteOfMove(move float32) uint8 {
	b := 0
	for step := 128; step > 0; step /= 2 {
		if move > (moveOfByte[b+step-1]+moveOfByte[b+step])/2 {
			b += step
		}
	}
	return uint8(b)
}

func encode(g *grid, size image.Point) *Field {
	field := image.NewRGBA(image.Rect(0, 0, g.columns, g.rows))
	width, height := float32(size.X), float32(size.Y)
	for i, move := range g.moves {
		x := width * float32(i%g.columns) / float32(g.columns-1)
		y := height * float32(i/g.columns) / float32(g.rows-1)
		node := field.Pix[4*i:][:4]
		node[0], node[1] = byteOfMove(move.x), byteOfMove(move.y)
		dx, dy := moveOfByte[node[0]], moveOfByte[node[1]]
		node[2] = uint8(255 * min(shareWithin(x, -dx, width), shareWithin(y, -dy, height)))
		node[3] = uint8(255 * min(shareWithin(x, dx, width), shareWithin(y, dy, height)))
	}
	return field
}

// shareWithin returns how much of a move, up to all, keeps a place from 0 to length.
func shareWithin(place, move, length float32) float32 {
	switch {
	case move < 0:
		return min(1, place/-move)
	case move > 0:
		return min(1, max(0, length-place)/move)
	}
	return 1
}

// Between returns what the shader draws at a fade, at life size, except that it mixes
// four nodes where that mixes three. With no field it is the dissolve.
func Between(first, second *image.RGBA, field *Field, fade float32) *image.RGBA {
	var a, b raster
	a.setTo(first)
	b.setTo(second)
	back, on := offsets(field, fade)
	columns := placesOnGrid(a.width, 1/float32(a.width), back.columns)
	backLine, onLine := make([]vector, back.columns), make([]vector, on.columns)
	mixed := image.NewRGBA(first.Rect)
	for y, row := range placesOnGrid(a.height, 1/float32(a.height), back.rows) {
		back.line(backLine, row)
		on.line(onLine, row)
		for x, at := range columns {
			here := vector{float32(x), float32(y)}
			inFirst := here.minus(backLine[at.node].towards(backLine[at.node+1], at.share))
			inSecond := here.plus(onLine[at.node].towards(onLine[at.node+1], at.share))
			c := a.at(inFirst.x, inFirst.y).times(1 - fade).plus(b.at(inSecond.x, inSecond.y).times(fade))
			*(*[4]byte)(mixed.Pix[y*mixed.Stride+4*x:]) = [4]byte{toByte(c.r), toByte(c.g), toByte(c.b), toByte(c.a)}
		}
	}
	return mixed
}

// offsets returns how far back each node reads the first frame, and how far on the second.
func offsets(field *Field, fade float32) (back, on *grid) {
	if field == nil {
		return newGrid(2, 2), newGrid(2, 2)
	}
	back, on = newGrid(field.Rect.Dx(), field.Rect.Dy()), newGrid(field.Rect.Dx(), field.Rect.Dy())
	for i := range back.moves {
		node := field.Pix[4*i:][:4]
		move := vector{moveOfByte[node[0]], moveOfByte[node[1]]}
		back.moves[i] = move.times(min(fade, float32(node[2])/255))
		on.moves[i] = move.times(min(1-fade, float32(node[3])/255))
	}
	return back, on
}

func toByte(v float32) uint8 { return uint8(math.Min(float64(v)+0.5, 255)) }
