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
	"github.com/parapara/parapara/internal/packed"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// An xmlAtlas is a Sparrow or Starling atlas that is being read.
type xmlAtlas struct {
	file    *layouts.File
	decoder *xml.Decoder
	depth   int // of the open elements
	image   image.Image
	sheet   *layouts.Sheet
	flipped map[flipping]*image.NRGBA
}

func decodeXML(file *layouts.File) (*layouts.Sheet, error) {
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	a := xmlAtlas{file: file, decoder: xml.NewDecoder(bytes.NewReader(text)), sheet: newSheet(), flipped: map[flipping]*image.NRGBA{}}
	// The text is UTF-8 by now, and Animate labels single-byte files UTF-16.
	a.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := a.decoder.Token()
		if errors.Is(err, io.EOF) {
			finishClips(a.sheet, file.Name())
			return a.sheet, growToFitInk(file, a.sheet)
		}
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.EndElement:
			a.depth--
		case xml.StartElement:
			a.depth++
			if err := a.read(token.Name.Local, &attributes{all: token.Attr}); err != nil {
				return nil, err
			}
		}
	}
}

func (a *xmlAtlas) read(element string, attrs *attributes) (err error) {
	switch {
	case a.depth > tree.MaxDepth:
		return a.atLine(fmt.Errorf("nested %d deep; the limit is %d", a.depth, tree.MaxDepth))
	case a.depth == 1 && element != "TextureAtlas":
		return a.atLine(fmt.Errorf("the top element is <%.80s>; a Sparrow or Starling atlas has <TextureAtlas>", element))
	case a.depth == 1:
		a.image, err = packed.Image(a.file, attrs.text("imagePath"), true)
		return err
	case element == "SubTexture":
		return a.atLine(a.addFrame(attrs))
	case element == "sprite":
		return a.atLine(errors.New("<sprite> is TexturePacker's generic XML; export as Sparrow/Starling or JSON"))
	}
	return nil
}

func (a *xmlAtlas) atLine(err error) error {
	if err == nil {
		return nil
	}
	line, _ := a.decoder.InputPos()
	return fmt.Errorf("%s:%d: %w", a.file.Name(), line, err)
}

func (a *xmlAtlas) addFrame(attrs *attributes) error {
	// Unlike in JSON, width and height are those of the area on the sheet.
	corner := image.Pt(int(attrs.required("x")), int(attrs.required("y")))
	stored := roundedUp(attrs.required("width"), attrs.required("height"))
	frame := layouts.Frame{
		Name:    attrs.text("name"),
		Image:   a.image,
		Rect:    image.Rectangle{corner, corner.Add(stored)},
		Rotated: attrs.flag("rotated"),
		Size:    stored,
	}
	if frame.Rotated {
		frame.Size = image.Pt(stored.Y, stored.X)
	}
	untrimmed := roundedUp(attrs.optional("frameWidth"), attrs.optional("frameHeight"))
	if untrimmed.X > 0 && untrimmed.Y > 0 {
		frame.Size = untrimmed
		frame.Offset.X = -int(math.Round(attrs.optional("frameX")))
		frame.Offset.Y = -int(math.Round(attrs.optional("frameY")))
	}
	frame.Size = image.Pt(max(frame.Size.X, 1), max(frame.Size.Y, 1))
	if attrs.text("pivotX") != "" || attrs.text("pivotY") != "" {
		a.sheet.Pivot[len(a.sheet.Frames)] = anim.Point{X: attrs.optional("pivotX"), Y: attrs.optional("pivotY")}
	}
	clipToSheet(&frame)
	if err := cmp.Or(attrs.err, a.file.CheckFrame(frame)); err != nil {
		return err
	}
	if err := a.flip(&frame, attrs.flag("flipX"), attrs.flag("flipY")); err != nil {
		return err
	}
	a.sheet.Frames = append(a.sheet.Frames, frame)
	return source.CheckFrameCount(len(a.sheet.Frames))
}

func roundedUp(width, height float64) image.Point {
	return image.Pt(int(math.Ceil(width)), int(math.Ceil(height)))
}

// attributes are one element's. Reading them keeps the first fault in err.
type attributes struct {
	all []xml.Attr
	err error
}

func (a *attributes) text(name string) string {
	for _, attr := range a.all {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (a *attributes) flag(name string) bool {
	text := a.text(name)
	return strings.EqualFold(text, "true") || text == "1"
}

// required reads a number that is not negative.
func (a *attributes) required(name string) float64 { return a.number(name, 0) }

// optional reads any number; missing is 0.
func (a *attributes) optional(name string) float64 {
	if strings.TrimSpace(a.text(name)) == "" {
		return 0
	}
	return a.number(name, -packed.Far)
}

func (a *attributes) number(name string, least float64) float64 {
	text := strings.TrimSpace(a.text(name))
	value, err := strconv.ParseFloat(text, 64)
	if err == nil && value >= least && value <= packed.Far {
		return value
	}
	if a.err == nil {
		a.err = fmt.Errorf("%s is %.80q; it must be a number from %.0f to %d", name, text, least, packed.Far)
	}
	return 0
}
