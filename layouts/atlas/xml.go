package atlas

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/doc"
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/internal/source"
)

func loadXML(l *source.Loader, name string) (*source.File, error) {
	text, err := l.Text(name)
	if err != nil {
		return nil, err
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, and Animate labels single-byte files UTF-16.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }

	f := newFile()
	var sheet *source.Sheet
	for depth := 0; ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			group(f, name)
			return f, nil
		}
		if err != nil {
			return nil, source.In(name, err)
		}
		if _, ok := token.(xml.EndElement); ok {
			depth--
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		e := &element{attrs: start.Attr}
		switch depth++; {
		case depth > doc.MaxDepth:
			e.err = fmt.Errorf("nested %d deep; the limit is %d", depth, doc.MaxDepth)
		case depth == 1 && start.Name.Local != "TextureAtlas":
			e.err = fmt.Errorf("the top element is <%.80s>; a Sparrow or Starling atlas has <TextureAtlas>", start.Name.Local)
		case depth == 1:
			if sheet, err = l.SheetImage(name, e.text("imagePath"), true); err != nil {
				return nil, err
			}
		case start.Name.Local == "SubTexture":
			e.addTo(f, sheet)
		case start.Name.Local == "sprite":
			e.err = errors.New("<sprite> is TexturePacker's generic XML; export as Sparrow/Starling or JSON")
		}
		if e.err != nil {
			line, _ := d.InputPos()
			return nil, fmt.Errorf("%s:%d: %w", name, line, e.err)
		}
	}
}

type element struct {
	attrs []xml.Attr
	err   error
}

func (e *element) text(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// number reads an attribute, which may be fractional. One that may be negative is optional.
func (e *element) number(name string, least float64) float64 {
	text := strings.TrimSpace(e.text(name))
	if text == "" && least < 0 {
		return 0
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !(v >= least && v <= packed.Far) {
		e.err = cmp.Or(e.err, fmt.Errorf("%s is %.80q; it must be a number from %.0f to %d", name, text, least, packed.Far))
		return 0
	}
	return v
}

func (e *element) addTo(f *source.File, sheet *source.Sheet) {
	optional := func(name string) float64 { return e.number(name, -packed.Far) }
	x, y, w, h := e.number("x", 0), e.number("y", 0), e.number("width", 0), e.number("height", 0)
	// Unlike in JSON, width and height are those of the area on the sheet.
	frame := source.Frame{
		Name: e.text("name"), Sheet: sheet, Rotated: strings.EqualFold(e.text("rotated"), "true") || e.text("rotated") == "1",
		Rect: image.Rect(0, 0, int(math.Ceil(w)), int(math.Ceil(h))).Add(image.Pt(int(x), int(y))),
	}
	size := frame.Cut().Size()
	if w, h := optional("frameWidth"), optional("frameHeight"); w > 0 && h > 0 {
		size = image.Pt(int(math.Ceil(w)), int(math.Ceil(h)))
		frame.Offset = image.Pt(-int(math.Round(optional("frameX"))), -int(math.Round(optional("frameY"))))
	}
	frame.Size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if e.text("pivotX") != "" || e.text("pivotY") != "" {
		f.Spec.Pivot[len(f.Frames)] = anim.Point{X: optional("pivotX"), Y: optional("pivotY")}
	}
	f.Frames = append(f.Frames, frame)
	e.err = cmp.Or(e.err, frame.Check(), source.CheckFrameCount(len(f.Frames)))
}
