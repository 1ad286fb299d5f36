package layouts

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts/tree"
)

// readPalette reads {"#2d8a3e": "#a8322d"}. A new colour with no alpha takes the old one's.
func readPalette(key *keys.Key, n *tree.Node) map[color.NRGBA]color.NRGBA {
	const form = `a colour such as "#2d8a3e", "#2a4" or "#2d8a3e80"`
	palette := map[color.NRGBA]color.NRGBA{}
	for _, member := range n.Members(key.MaxItems) {
		from, ok := source.ParseColour(member.Key, source.Opaque)
		if !ok {
			member.Fail(fmt.Errorf("%.80q in %q must be %s", member.Key, key.Name, form))
		}
		if _, given := palette[from]; given {
			member.Fail(fmt.Errorf("the colour %s is given twice", source.ColourText(from)))
		}
		palette[from], ok = source.ParseColour(member.Str, from.A)
		if !ok {
			member.Expect(form)
		}
	}
	return palette
}

func readLayerNames(key *keys.Key, n *tree.Node) []string {
	if n.Kind == tree.String {
		return []string{n.Text()}
	}
	return readEach(key, n.Elements(key.MaxItems), readText)
}

// paletteText returns a text that is equal for equal palettes.
func paletteText(palette map[color.NRGBA]color.NRGBA) string {
	pairs := make([]string, 0, len(palette))
	for from, to := range palette {
		pairs = append(pairs, source.ColourText(from)+":"+source.ColourText(to))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

// applyPalettes recolours the frames of each spec that has a palette. Clips with
// equal palettes share the recoloured images.
func (l *load) applyPalettes(specs []anim.Spec) error {
	painters := map[string]*source.Painter{}
	reports := map[*source.Painter][]*source.Report{}
	for i := range specs {
		spec := &specs[i]
		if len(spec.Palette) == 0 {
			continue
		}
		if err := l.checkPalette(spec.Palette); err != nil {
			return inClip(spec, err)
		}
		text := paletteText(spec.Palette)
		if painters[text] == nil {
			painters[text] = l.NewPainter(spec.Palette)
		}
		painter := painters[text]
		loaded, _ := spec.Art.(*loadedArt)
		if err := recolour(loaded.Frames, painter); err != nil {
			return inClip(spec, err)
		}
		reports[painter] = append(reports[painter], &loaded.report)
	}
	for painter, sharing := range reports {
		unused := painter.Unused()
		for _, report := range sharing {
			report.UnusedColours = unused
		}
	}
	return nil
}

func inClip(spec *anim.Spec, err error) error {
	if spec.File == "" {
		return inSpec(spec, err)
	}
	return fmt.Errorf("%s: clip %q: %w", spec.File, spec.Name, err)
}

func (l *load) checkPalette(palette map[color.NRGBA]color.NRGBA) error {
	if err := keys.CheckCount(keys.Palette, len(palette)); err != nil {
		return err
	}
	for from := range palette {
		if from.A == 0 {
			return fmt.Errorf("palette replaces %s, whose alpha is 0, but clear pixels stay clear; an opaque colour has an alpha of 255", source.ColourText(from))
		}
	}
	return l.SpendEntries(len(palette))
}

// recolour gives frames, and their @2x copies, cells in the painter's colours.
func recolour(frames []art.Frame, painter *source.Painter) error {
	for i := range frames {
		frame := &frames[i]
		var err error
		frame.Cell, err = painter.Cell(frame.Cell.Cut)
		if err == nil && frame.Double != nil {
			frame.Double, err = painter.Cell(frame.Double.Cut)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
