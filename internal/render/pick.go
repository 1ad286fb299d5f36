package render

import (
	"image"

	"github.com/yohamta/donburi"
)

// A pick is a list that draws nothing, and keeps only the rows that show at one pixel.
type pick struct {
	on   bool
	x, y float64
	hits []donburi.Entity
}

// BeginPick is [List.Begin] for [List.Topmost].
func (l *List) BeginPick(pixel image.Point) {
	const middle = 0.5 - 1.0/1024 // an edge that is on the middle is drawn from the next pixel
	l.pick = pick{on: true, x: float64(pixel.X) + middle, y: float64(pixel.Y) + middle, hits: l.pick.hits[:0]}
	l.begin(image.Rectangle{pixel, pixel.Add(image.Pt(1, 1))})
}

// addHits tries some rows, whose sprites it takes off the list.
func (l *List) addHits(rows []Row) {
	for i := range rows {
		if l.hits(&rows[i], &l.sprites[i]) {
			l.pick.hits = append(l.pick.hits, rows[i].Entity)
			l.keys.add(rows[i : i+1])
		}
	}
	l.sprites = l.sprites[:0]
}

func (l *List) hits(r *Row, sp *sprite) bool {
	if r.Look.Alpha() == 0 {
		return false
	}
	x, y := l.pick.x-float64(sp.x), l.pick.y-float64(sp.y)
	area := float64(sp.ux*sp.vy - sp.uy*sp.vx)
	u := (x*float64(sp.vy) - y*float64(sp.vx)) / area
	v := (y*float64(sp.ux) - x*float64(sp.uy)) / area
	for clip, frame := range Shown(r.State, r.Parts) {
		if clip.Touches(frame, u, v) {
			return true
		}
	}
	return false
}

// Topmost returns the entity that would be drawn last at the pixel.
func (l *List) Topmost() (entity donburi.Entity, ok bool) {
	if len(l.pick.hits) == 0 {
		return donburi.Null, false
	}
	order := l.sorter.sort(&l.keys, len(l.pick.hits))
	return l.pick.hits[order[len(order)-1].index], true
}
