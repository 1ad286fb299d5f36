package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/png" // the one image format that every game links
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parapara/parapara/internal/doc"
)

// The limits on one load. docs/importing.md lists them for users.
const (
	MaxClips = 1 << 16

	maxFileBytes   = 256 << 20
	maxTextBytes   = 32 << 20
	maxImageSide   = 16384
	maxImagePixels = 8192 * 8192
	maxPixels      = 4 * maxImagePixels
	maxEntries     = 4 << 20
)

// A Cache keeps decoded images between loads.
type Cache map[string]cached

type cached struct {
	sheet *Sheet
	stamp Stamp
}

// A Loader reads the files of one load.
type Loader struct {
	*Finder
	// Seen lists every path that the result depends on, found or not.
	Seen map[string]Stamp

	cache                  Cache
	pixels, cells, entries int64
}

// NewLoader returns a loader that takes images from cache, and adds to it.
func NewLoader(fsys fs.FS, cache Cache) *Loader {
	return &Loader{Finder: NewFinder(fsys), Seen: map[string]Stamp{}, cache: cache}
}

// stamp is taken before the file is read, so that a save in between is noticed.
func (l *Loader) stamp(name string) Stamp {
	s, ok := l.Seen[name]
	if !ok {
		s = l.Stamp(name)
		l.Seen[name] = s
	}
	return s
}

// List returns a folder's entries.
func (l *Loader) List(dir string) ([]fs.DirEntry, error) {
	l.stamp(dir)
	entries, err := fs.ReadDir(l.FS, dir)
	if err != nil {
		return nil, fileError(dir, err)
	}
	return entries, nil
}

func fileError(name string, err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Bytes reads a binary file.
func (l *Loader) Bytes(name string) ([]byte, error) { return l.read(name, maxFileBytes) }

func (l *Loader) read(name string, limit int64) ([]byte, error) {
	l.stamp(name)
	info, err := fs.Stat(l.FS, name)
	switch {
	case err != nil:
		return nil, fileError(name, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a plain file", name)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s: the file is %d bytes; the limit is %d", name, info.Size(), limit)
	}
	f, err := l.FS.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer f.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, limit)); err != nil {
		return nil, fileError(name, err)
	}
	return data.Bytes(), nil
}

// Text reads a file as UTF-8, or as what its byte-order mark says.
func (l *Loader) Text(name string) ([]byte, error) {
	data, err := l.read(name, maxTextBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fileError(name, err)
	}
	return text, nil
}

// JSON reads a JSON file whose top is an object.
func (l *Loader) JSON(name string) (*doc.Node, error) {
	text, err := l.Text(name)
	if err != nil {
		return nil, err
	}
	root, err := doc.ParseJSON(name, text)
	if err != nil {
		return nil, err
	}
	if root.Kind != doc.Object {
		root.Expect("an object")
	}
	return root, root.Err()
}

// Image decodes an image, once its header has passed the limits.
func (l *Loader) Image(name string) (*Sheet, error) {
	stamp := l.stamp(name)
	if c, ok := l.cache[name]; ok && c.stamp == stamp {
		return c.sheet, nil
	}
	data, err := l.Bytes(name)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, fmt.Errorf(`%s: not a PNG, nor an image whose decoder is linked (for a JPEG, import _ "image/jpeg")`, name)
	}
	if err == nil {
		err = l.SpendImage(image.Pt(config.Width, config.Height))
	}
	if err != nil {
		return nil, fileError(name, err)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: the image is damaged or cut short: %w", name, err)
	}
	sheet := &Sheet{Name: name, Image: img}
	l.cache[name] = cached{sheet, stamp}
	return sheet, nil
}

// Area counts pixels, without overflow on a 32-bit platform.
func Area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// SpendImage accounts for one image that is about to be allocated.
func (l *Loader) SpendImage(size image.Point) error {
	pixels := Area(size)
	if max(size.X, size.Y) > maxImageSide || pixels > maxImagePixels {
		return fmt.Errorf("an image is %d × %d; the limits are %d a side and %d pixels", size.X, size.Y, maxImageSide, maxImagePixels)
	}
	return l.SpendPixels(pixels)
}

// SpendPixels accounts for pixels that are about to be allocated.
func (l *Loader) SpendPixels(n int64) error { return spend(&l.pixels, n, maxPixels, "pixels") }

// SpendCell accounts for a frame's room on a page: an atlas can cut one image many times over.
func (l *Loader) SpendCell(n int64) error {
	return spend(&l.cells, n, maxPixels, "pixels of frames")
}

// SpendEntries accounts for per-frame values, which a small file can multiply.
func (l *Loader) SpendEntries(n int) error {
	return spend(&l.entries, int64(n), maxEntries, "frames, markers and boxes over all its clips")
}

func spend(total *int64, n, limit int64, what string) error {
	if *total += n; *total > limit {
		return fmt.Errorf("this load needs at least %d %s; the limit is %d", *total, what, limit)
	}
	return nil
}

// In puts a file's name before the first of errs that is not nil.
func In(name string, errs ...error) error {
	if err := cmp.Or(errs...); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
