package main

import (
	"bytes"
	"fmt"
	"math"
)

// The plot's measures, in pixels. It has a panel for each of plotted, side by side.
const (
	plotWidth, plotHeight = 860, 340

	firstPanelLeft = 60
	panelPitch     = 430
	panelWidth     = 330
	panelHeight    = 230
	panelBottom    = 270
)

var plotted = []string{"Update/load=fresh", "Submit/load=fade"}

var curves = []struct{ impl, label, colour string }{
	{peer, "ganim8", "#c2410c"},
	{peerNoECS, "ganim8, no ECS", "#b08968"},
	{ours, "parapara", "#1d4ed8"},
	{floor, "floor", "#6b7280"},
}

type svg struct{ bytes.Buffer }

func (s *svg) line(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// plot draws cost against entity count, on logarithmic axes, as SVG.
func (r *results) plot() []byte {
	var s svg
	s.line(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`, plotWidth, plotHeight)
	s.line(`<rect width="%d" height="%d" fill="white"/>`, plotWidth, plotHeight)
	drawLegend(&s)
	for i, name := range plotted {
		p := r.newPanel(name, float64(firstPanelLeft+panelPitch*i))
		if len(p.jobs) < 2 {
			continue
		}
		p.drawAxes(&s)
		r.drawCurves(&s, p)
	}
	s.line("</svg>")
	return s.Bytes()
}

func drawLegend(s *svg) {
	const left, pitch, labelIndent = 190, 140, 24
	for i, c := range curves {
		x := left + pitch*i
		s.line(`<rect x="%d" y="321" width="18" height="4" fill="%s"/><text x="%d" y="327">%s</text>`, x, c.colour, x+labelIndent, c.label)
	}
}

// A panel plots one benchmark at all its sizes.
type panel struct {
	name string
	jobs []job
	left float64
	// The costs shown, as powers of ten: 0 and 3 is from 1 ns to 1,000.
	leastPower, mostPower float64
}

func (r *results) newPanel(name string, left float64) panel {
	p := panel{name: name, left: left, leastPower: math.Inf(1), mostPower: math.Inf(-1)}
	for _, j := range r.jobs {
		if j.name != name {
			continue
		}
		p.jobs = append(p.jobs, j)
		p.leastPower = min(p.leastPower, math.Floor(math.Log10(r.cost(j, floor))))
		p.mostPower = max(p.mostPower, math.Ceil(math.Log10(r.cost(j, peer))))
	}
	return p
}

func (p panel) x(j job) float64 {
	first := float64(p.jobs[0].n)
	last := float64(p.jobs[len(p.jobs)-1].n)
	return p.left + panelWidth*math.Log(float64(j.n)/first)/math.Log(last/first)
}

func (p panel) y(ns float64) float64 {
	return panelBottom - panelHeight*(math.Log10(ns)-p.leastPower)/(p.mostPower-p.leastPower)
}

func (p panel) drawAxes(s *svg) {
	s.line(`<text x="%.0f" y="22" font-weight="bold">%s: ns per entity</text><text x="%.0f" y="304" text-anchor="middle">entities</text>`,
		p.left, p.name, p.left+panelWidth/2)
	for power := p.leastPower; power <= p.mostPower; power++ {
		ns := math.Pow(10, power)
		y := p.y(ns)
		s.line(`<path d="M%.0f %.1fh%d" stroke="#ddd"/><text x="%.0f" y="%.1f" text-anchor="end">%g</text>`,
			p.left, y, panelWidth, p.left-6, y+4, ns)
	}
	for _, j := range p.jobs {
		s.line(`<text x="%.1f" y="288" text-anchor="middle">%d</text>`, p.x(j), j.n)
	}
}

func (r *results) drawCurves(s *svg, p panel) {
	for _, c := range curves {
		points := ""
		for _, j := range p.jobs {
			ns := r.cost(j, c.impl)
			if !math.IsNaN(ns) {
				points += fmt.Sprintf("%.1f,%.1f ", p.x(j), p.y(ns))
			}
		}
		s.line(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>`, points, c.colour)
	}
}
