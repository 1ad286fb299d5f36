package render

import (
	"github.com/parapara/parapara/internal/pages"
)

// A quad with motion also needs its place on the field, and gets the room from its tint:
//
//	ColorR, G   the tint: 1,024 × red + green + 0.5, and the same of blue and alpha
//	ColorB, A   the corner's place on the page of fields
//
// The tint counts 255ths, so it can brighten up to four times, and an alpha of
// 1,023 is shapeOnly. The code has 1,024 added, or 2,048 for frames of twice the
// pixels that the field counts. Other quads of the same command keep their encoding.
const (
	movingCode        = 1024
	movingDoubledCode = 2048
	packedShapeOnly   = 1023

	fieldSlot = slots - 1
)

// moving draws a pair of frames along its field.
func (b *batch) moving(sp *sprite, c *colour, m *pages.Motion) {
	if b.fields != m.Page && b.fields != nil {
		b.flush()
	}
	b.fields = m.Page

	fade := sp.fade
	if sp.first != m.First {
		fade = 1 - fade
	}
	ofSlots := 0
	if m.First.Page != b.pages[0] || m.Second.Page != m.First.Page {
		ofSlots = slotsCode(b.bindBoth(m.First.Page, m.Second.Page))
	}
	f, code := sp.filter, movingCode
	switch {
	case m.Level > 0:
		f = linearAt(m.Level)
	case m.Level == pages.DoubleLevel:
		f, code = min(f, linear), movingDoubledCode
	default:
		f = min(f, linear)
	}

	v := b.openQuad()
	v.setMovingColour(c, m)
	v.setFade(packedFade(fade, int(f)+ofSlots) + float32(2*code))
	v.setFirst(readingOf(m.First).of(m.Area))
	v.setSecond(readingOf(m.Second).of(m.Area))
	b.closeQuad(sp, m.Area, nil)
}

func (v *quad) setMovingColour(c *colour, m *pages.Motion) {
	const white = 1024*255 + 255 + 0.5
	redGreen, blueAlpha := float32(white), float32(white)
	if c != &plainColour {
		redGreen, blueAlpha = packedTint(c)
	}
	v.setRedGreen(everywhere(redGreen, blueAlpha))
	v.setBlueAlpha(m.Nodes)
	v.setParam(c.param)
}

func packedTint(c *colour) (redGreen, blueAlpha float32) {
	alpha := in255ths(c.a)
	if c.a == shapeOnly {
		alpha = packedShapeOnly
	}
	return float32(1024*in255ths(c.r)+in255ths(c.g)) + 0.5, float32(1024*in255ths(c.b)+alpha) + 0.5
}

func in255ths(x float32) int { return max(0, min(int(x*255+0.5), packedShapeOnly-1)) }
