package source

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/png" // the one image format that every game links
	"io"
	"reflect"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pngchunk"
)

// A Cache keeps decoded images between loads, by their paths.
type Cache map[string]*decoded

// A decoded is an image file, and the cells that have been cut from it.
type decoded struct {
	name    string
	stamp   Stamp
	image   image.Image
	cells   cells
	counted counted

	animated bool // it is an animated PNG, and image is its default one
}

type cells map[art.Cut]*art.Cell

// Image decodes an image, once its header has passed the limits.
func (l *Loader) Image(name string) (image.Image, error) {
	return l.image(name, func(image.Point) error { return nil })
}

// image is Image for one whose size must also pass a check.
func (l *Loader) image(name string, checkSize func(image.Point) error) (image.Image, error) {
	stamp := l.stamp(name)
	file := l.cache[name]
	if file == nil || file.stamp != stamp {
		data, err := l.Bytes(name)
		if err != nil {
			return nil, err
		}
		img, err := l.decode(name, data, checkSize)
		if err != nil {
			return nil, err
		}
		file = &decoded{name: name, stamp: stamp, image: img, cells: cells{}, animated: pngchunk.IsAnimated(bytes.NewReader(data))}
		l.cache[name] = file
	}
	if err := checkSize(file.image.Bounds().Size()); err != nil {
		return nil, In(name, err)
	}
	l.decoded[file.image] = file
	return file.image, nil
}

func (l *Loader) decode(name string, data []byte, checkSize func(image.Point) error) (image.Image, error) {
	config, _, err := image.DecodeConfig(pngchunk.Still(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, fmt.Errorf(`%s: not a PNG, nor an image whose decoder is linked (for a JPEG, import _ "image/jpeg")`, name)
	}
	if err != nil {
		return nil, fileError(name, err)
	}
	size := image.Pt(config.Width, config.Height)
	if err := checkSize(size); err != nil {
		return nil, In(name, err)
	}
	if err := l.SpendImage(size); err != nil {
		return nil, In(name, err)
	}
	img, _, err := image.Decode(pngchunk.Still(data))
	if err != nil {
		return nil, fmt.Errorf("%s: the image is damaged or cut short: %w", name, err)
	}
	if !canBeKey(img) {
		return l.Copy(img)
	}
	return img, nil
}

// IsAnimatedPNG looks at the start of a file. It is false for one that cannot be read.
func (l *Loader) IsAnimatedPNG(name string) bool {
	stamp := l.stamp(name)
	if file := l.cache[name]; file != nil && file.stamp == stamp {
		return file.animated
	}
	f, err := l.openFile(name, maxFileBytes)
	if err != nil {
		return false
	}
	defer f.Close()
	return pngchunk.IsAnimated(io.LimitReader(f, maxFileBytes))
}

// canBeKey reports whether a map can hold img as a key, as it can any pointer.
func canBeKey(img image.Image) bool { return reflect.ValueOf(img).Comparable() }

// NameOf returns what an error should call an image.
func (l *Loader) NameOf(img image.Image) string {
	if canBeKey(img) && l.decoded[img] != nil {
		return l.decoded[img].name
	}
	return "its image"
}

// Adopt returns an image that a format gave, in a form that can be read at any
// later time. That is img itself if it came from [Loader.Image] or is plain
// bytes, and otherwise a copy.
func (l *Loader) Adopt(img image.Image) (image.Image, error) {
	switch img := img.(type) {
	case *image.NRGBA:
		return img, checkBytes(img.Rect, img.Stride, img.Pix)
	case *image.RGBA:
		return img, checkBytes(img.Rect, img.Stride, img.Pix)
	}
	if !canBeKey(img) {
		return l.Copy(img)
	}
	if l.decoded[img] != nil {
		return img, nil
	}
	if l.copies[img] == nil {
		own, err := l.Copy(img)
		if err != nil {
			return nil, err
		}
		l.copies[img] = own
	}
	return l.copies[img], nil
}

func checkBytes(area image.Rectangle, stride int, pix []byte) error {
	if area.Empty() {
		return nil
	}
	rowBytes := 4 * int64(area.Dx())
	needed := int64(area.Dy()-1)*int64(stride) + rowBytes
	if int64(stride) < rowBytes || int64(len(pix)) < needed {
		return fmt.Errorf("an image of %d × %d has only %d bytes, %d to a row", area.Dx(), area.Dy(), len(pix), stride)
	}
	return nil
}

// CheckReadable tests that an image of the game's gives its pixels. Ebitengine's
// panic until the game runs, and have no method that says whether it does.
func CheckReadable(img image.Image) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this %T cannot be read (%v); pass an ordinary image, such as image.Decode returns: an *ebiten.Image can be read only while the game runs", img, cause)
		}
	}()
	if area := img.Bounds(); !area.Empty() {
		img.At(area.Min.X, area.Min.Y)
	}
	return nil
}

// Copy returns a copy of img with the same bounds, within the limits.
func (l *Loader) Copy(img image.Image) (image.Image, error) {
	area := img.Bounds()
	if err := l.SpendImage(area.Size()); err != nil {
		return nil, err
	}
	var own draw.Image
	if _, ok := img.(*image.RGBA); ok {
		own = image.NewRGBA(area) // converting would lose colour where alpha is low
	} else {
		own = image.NewNRGBA(area)
	}
	draw.Draw(own, area, img, area.Min, draw.Src)
	return own, nil
}

// Cell returns the one cell of a cut. Loads that share a cache share their cells.
func (l *Loader) Cell(cut art.Cut) (*art.Cell, error) {
	known := l.madeCells
	if file := l.decoded[cut.Source]; file != nil {
		known = file.cells
	}
	if cell := known[cut]; cell != nil {
		return cell, nil
	}
	if err := spend(&l.cellPixels, art.Area(cut.Size()), maxPixels, "pixels of frames"); err != nil {
		return nil, err
	}
	cell := art.NewCell(cut)
	known[cut] = cell
	return cell, nil
}
