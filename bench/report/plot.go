package main

import (
	"fmt"
	"math"
	"strings"
)

// plot draws cost against entity count, on logarithmic axes, as SVG.
func (r *results) plot() []byte {
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="860" height="340" font-family="sans-serif" font-size="12">` + "\n" +
		`<rect width="860" height="340" fill="white"/>` + "\n")
	add := func(format string, args ...any) { svg = fmt.Appendf(svg, format+"\n", args...) }
	colours := [][2]string{{"ganim8", "#c2410c"}, {"ganim8-slice", "#b08968"}, {"parapara", "#1d4ed8"}, {"floor", "#6b7280"}}
	for i, c := range colours {
		add(`<rect x="%d" y="321" width="18" height="4" fill="%s"/><text x="%d" y="327">%s</text>`, 190+140*i, c[1], 214+140*i, strings.Replace(c[0], "-slice", ", no ECS", 1))
	}
	for panel, name := range []string{"Update/load=fresh", "Submit/load=fade"} {
		var jobs []job
		least, most := math.Inf(1), math.Inf(-1)
		for _, j := range r.jobs {
			if j.name == name {
				jobs = append(jobs, j)
				least, most = min(least, math.Floor(math.Log10(r.cost(j, "floor")))), max(most, math.Ceil(math.Log10(r.cost(j, "ganim8"))))
			}
		}
		if len(jobs) < 2 {
			continue
		}
		left, first, last := float64(60+430*panel), float64(jobs[0].n), float64(jobs[len(jobs)-1].n)
		x := func(j job) float64 { return left + 330*math.Log(float64(j.n)/first)/math.Log(last/first) }
		y := func(ns float64) float64 { return 270 - 230*(math.Log10(ns)-least)/(most-least) }
		add(`<text x="%.0f" y="22" font-weight="bold">%s: ns per entity</text><text x="%.0f" y="304" text-anchor="middle">entities</text>`, left, name, left+165)
		for power := least; power <= most; power++ {
			ns := math.Pow(10, power)
			add(`<path d="M%.0f %.1fh330" stroke="#ddd"/><text x="%.0f" y="%.1f" text-anchor="end">%g</text>`, left, y(ns), left-6, y(ns)+4, ns)
		}
		for _, j := range jobs {
			add(`<text x="%.1f" y="288" text-anchor="middle">%d</text>`, x(j), j.n)
		}
		for _, c := range colours {
			points := ""
			for _, j := range jobs {
				if ns := r.cost(j, c[0]); !math.IsNaN(ns) {
					points += fmt.Sprintf("%.1f,%.1f ", x(j), y(ns))
				}
			}
			add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>`, points, c[1])
		}
	}
	return append(svg, "</svg>\n"...)
}
