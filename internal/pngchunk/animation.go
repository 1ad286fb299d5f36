package pngchunk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/parapara/parapara/internal/patch"
)

// The lengths of chunks' data.
const (
	headerBytes           = 13 // IHDR
	animationControlBytes = 8  // acTL
	frameControlBytes     = 26 // fcTL
	sequenceBytes         = 4  // which begin fcTL and fdAT
)

// An Animation is an animated PNG whose pixels are still compressed.
type Animation struct {
	Size   image.Point
	Plays  uint32 // 0 is for ever
	Frames []Frame

	header, palette, transparency []byte // the data of IHDR, PLTE and tRNS
}

// A Frame is a patch, and how it is shown.
type Frame struct {
	// The frame shows for DelayNumerator / DelayDenominator seconds. The second is never 0.
	DelayNumerator, DelayDenominator uint16

	area       image.Rectangle
	disposal   patch.Disposal
	blends     bool // over the canvas; otherwise it replaces the area
	compressed []byte
}

// A parser holds what the chunks so far have said.
type parser struct {
	Animation
	maxFrames  int
	declared   int    // the number of frames, by acTL
	sequence   uint32 // what the next fcTL or fdAT must be numbered
	sawDefault bool   // the image that a still PNG would show has begun
	inDefault  bool   // the latest frame is that image
}

// Parse finds the frames of a file for which [IsAnimated] is true.
func Parse(file []byte, maxFrames int) (*Animation, error) {
	rest, isPNG := bytes.CutPrefix(file, []byte(signature))
	if !isPNG {
		return nil, errors.New("it does not begin as a PNG does")
	}
	p := parser{maxFrames: maxFrames}
	for {
		offset := len(file) - len(rest)
		c, ok := nextChunk(&rest)
		if !ok {
			break
		}
		if err := p.read(c); err != nil {
			return nil, fmt.Errorf("the %s chunk at byte %d: %w", c.kind(), offset, err)
		}
	}
	if len(p.Frames) != p.declared || p.declared == 0 {
		return nil, fmt.Errorf("it declares %d frames and holds %d, so it is damaged or cut short", p.declared, len(p.Frames))
	}
	return &p.Animation, nil
}

func (p *parser) read(c chunk) error {
	var read func(data []byte) error
	switch string(c.kind()) {
	case "IHDR":
		read = p.readHeader
	case "PLTE":
		read = p.readPalette
	case "acTL":
		read = p.readAnimationControl
	case "fcTL":
		read = p.readFrameControl
	case "IDAT":
		read = p.readDefaultData
	case "fdAT":
		read = p.readFrameData
	case "tRNS":
		if c.affectsStill() {
			p.transparency = c.data
		}
		return nil
	default:
		return nil
	}
	if c.cutShort {
		return errors.New("the file is cut short")
	}
	if !c.intact() {
		return errors.New("it is damaged: its checksum is wrong")
	}
	return read(c.data)
}

func checkLength(data []byte, want int) error {
	if len(data) != want {
		return fmt.Errorf("it has %d bytes, and must have %d", len(data), want)
	}
	return nil
}

// pointAt reads two 32-bit numbers. They stop where the sum of two still fits any int.
func pointAt(data []byte) image.Point {
	const most = math.MaxInt32 / 2
	x := min(binary.BigEndian.Uint32(data), most)
	y := min(binary.BigEndian.Uint32(data[4:]), most)
	return image.Pt(int(x), int(y))
}

func (p *parser) readHeader(data []byte) error {
	if p.header != nil {
		return errors.New("there must be only one")
	}
	if err := checkLength(data, headerBytes); err != nil {
		return err
	}
	p.header = data
	p.Size = pointAt(data)
	return nil
}

func (p *parser) readPalette(data []byte) error {
	p.palette = data
	return nil
}

func (p *parser) readAnimationControl(data []byte) error {
	if p.declared != 0 {
		return nil // the first one counts
	}
	if err := checkLength(data, animationControlBytes); err != nil {
		return err
	}
	frames := binary.BigEndian.Uint32(data)
	if frames < 1 || int64(frames) > int64(p.maxFrames) {
		return fmt.Errorf("there are %d frames; there must be from 1 to %d", frames, p.maxFrames)
	}
	p.declared = int(frames)
	p.Plays = binary.BigEndian.Uint32(data[4:])
	return nil
}

func (p *parser) readSequence(data []byte) error {
	if len(data) < sequenceBytes {
		return errors.New("it has no sequence number")
	}
	number := binary.BigEndian.Uint32(data)
	if number != p.sequence {
		return fmt.Errorf("its sequence number is %d, where %d comes next", number, p.sequence)
	}
	p.sequence++
	return nil
}

func (p *parser) readFrameControl(data []byte) error {
	const sizeAt, cornerAt, numeratorAt, denominatorAt, disposalAt, blendAt = 4, 12, 20, 22, 24, 25
	if err := checkLength(data, frameControlBytes); err != nil {
		return err
	}
	if err := p.readSequence(data); err != nil {
		return err
	}
	if len(p.Frames) == p.maxFrames {
		return fmt.Errorf("there are more frames than the limit of %d", p.maxFrames)
	}
	corner := pointAt(data[cornerAt:])
	frame := Frame{
		DelayNumerator:   binary.BigEndian.Uint16(data[numeratorAt:]),
		DelayDenominator: binary.BigEndian.Uint16(data[denominatorAt:]),
		area:             image.Rectangle{Max: pointAt(data[sizeAt:])}.Add(corner),
		disposal:         patch.Disposal(data[disposalAt]),
		blends:           data[blendAt] == 1,
	}
	if frame.DelayDenominator == 0 {
		frame.DelayDenominator = 100
	}
	canvas := image.Rectangle{Max: p.Size}
	switch {
	case frame.area.Empty() || !frame.area.In(canvas):
		return fmt.Errorf("frame %d covers %v, but the image is %d × %d", len(p.Frames), frame.area, p.Size.X, p.Size.Y)
	case !p.sawDefault && frame.area != canvas:
		return fmt.Errorf("frame %d is the default image, so it must cover %v, not %v", len(p.Frames), canvas, frame.area)
	case frame.disposal > patch.Restore:
		return fmt.Errorf("frame %d has the disposal %d; it must be 0, 1 or 2", len(p.Frames), frame.disposal)
	case data[blendAt] > 1:
		return fmt.Errorf("frame %d has the blend operation %d; it must be 0 or 1", len(p.Frames), data[blendAt])
	}
	p.inDefault = !p.sawDefault
	p.Frames = append(p.Frames, frame)
	return nil
}

// readDefaultData reads the default image, which is a frame only if an fcTL came before it.
func (p *parser) readDefaultData(data []byte) error {
	p.sawDefault = true
	if p.inDefault {
		p.addToLastFrame(data)
	}
	return nil
}

func (p *parser) readFrameData(data []byte) error {
	if err := p.readSequence(data); err != nil {
		return err
	}
	if len(p.Frames) == 0 || p.inDefault {
		return errors.New("no fcTL chunk begins its frame")
	}
	p.addToLastFrame(data[sequenceBytes:])
	return nil
}

func (p *parser) addToLastFrame(data []byte) {
	frame := &p.Frames[len(p.Frames)-1]
	frame.compressed = append(frame.compressed, data...)
}
