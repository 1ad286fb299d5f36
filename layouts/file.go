package layouts

import (
	"fmt"
	"image"
	"path"
	"reflect"
	"strings"

	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts/tree"
)

// A File is what a [Format] reads, and its way to other files. Whatever is read
// through it stays inside the fs.FS, counts towards the limits on one load, and
// is watched by [Library.Reload]. It must not be used once the load has returned.
type File struct {
	load   *load
	name   string
	layers layerChoice // for the decoding that is under way

	sniffed       bool
	sniffedFormat *Format

	kept map[reflect.Type]any // by [ParseOnce]

	root      *tree.Node
	rootErr   error
	faultless tree.File // root's, as it was parsed
}

// file returns the load's one File for a path.
func (l *load) file(name string) *File {
	if l.files[name] == nil {
		l.files[name] = &File{load: l, name: name}
	}
	return l.files[name]
}

// Name returns the file's path in the fs.FS.
func (f *File) Name() string { return f.name }

// Dir returns the file's folder, ending in a slash, as a path that means the same in any file.
func (f *File) Dir() string { return f.load.Folder(path.Dir(f.name)) }

// Resolve returns the file that this one names as ref, by the rules of a type
// file's path. That file need not exist.
func (f *File) Resolve(ref string) (*File, error) {
	name, err := f.load.Resolve(path.Dir(f.name), ref)
	if err != nil {
		return nil, err
	}
	return f.load.file(name), nil
}

// Exists reports whether there is such a file. A folder is not one.
func (f *File) Exists() bool { return f.load.Exists(f.name) && !f.load.IsDir(f.name) }

// Layers returns a type's "layers", the only ones to show unless it is empty, and
// its "hide_layers". A format that obeys them refuses a name that it does not know,
// and sets [Sheet.Layers]. The file is decoded once for each choice.
func (f *File) Layers() (only, hidden []string) { return f.layers.only, f.layers.hidden }

// Bytes reads the file.
func (f *File) Bytes() ([]byte, error) { return f.load.Bytes(f.name) }

// Text reads the file as UTF-8, or as what its byte-order mark says.
func (f *File) Text() ([]byte, error) { return f.load.Text(f.name) }

// Image decodes the file, or returns the image that it gave before. Do not change the image.
func (f *File) Image() (image.Image, error) { return f.load.Image(f.name) }

// JSON returns the object in a JSON file, which may have comments and trailing
// commas. The file is parsed once, however many formats look at it.
func (f *File) JSON() (*tree.Node, error) {
	if f.root == nil && f.rootErr == nil {
		f.root, f.rootErr = f.parseJSON()
	}
	return f.root, f.rootErr
}

func (f *File) parseJSON() (*tree.Node, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	root, err := parseExportedJSON(f.name, text)
	if err != nil {
		return nil, err
	}
	if root.Kind != tree.Object {
		root.Expect("an object")
		return nil, root.Err()
	}
	f.faultless = *root.File
	return root, nil
}

// ParseOnce returns what read makes of a file. Once that has succeeded, the rest of the
// load gets the same T without a call, so a format's functions can share costly work.
func ParseOnce[T any](f *File, read func(*File) (*T, error)) (*T, error) {
	key := reflect.TypeFor[T]()
	if value, ok := f.kept[key].(*T); ok {
		return value, nil
	}
	value, err := read(f)
	if err != nil {
		return nil, err
	}
	if f.kept == nil {
		f.kept = map[reflect.Type]any{}
	}
	f.kept[key] = value
	return value, nil
}

// forgetFaults keeps what one format's Match found wrong with the JSON from the next reader.
func (f *File) forgetFaults() {
	if f.root != nil {
		*f.root.File = f.faultless
	}
}

// SpendPixels counts n pixels towards the load's limit. Call it before making
// an image whose size comes from the file; [File.Image] does so itself.
func (f *File) SpendPixels(n int64) error { return f.load.SpendPixels(n) }

// SpendEntries is [File.SpendPixels] for small values, such as markers, boxes
// and a clip's frame numbers, where a short file could ask for very many.
func (f *File) SpendEntries(n int) error { return f.load.SpendEntries(n) }

// CheckFrame tests that a frame lies on its image and can be drawn. Every frame
// of a [Sheet] is tested anyway; a format calls this to add a line number to the error.
func (f *File) CheckFrame(frame Frame) error {
	_, err := f.load.settleFrame(frame)
	return err
}

// named puts the file's name before err, unless it begins with that.
func (f *File) named(err error) error {
	if err == nil || strings.HasPrefix(err.Error(), f.name) {
		return err
	}
	return source.In(f.name, err)
}

// decodeKeys returns a type file's keys, or nil if the file is art.
func (f *File) decodeKeys() (*tree.Node, error) {
	format := f.format()
	if format == nil {
		if h := f.hint(); h != nil && h.typeFile {
			return nil, h.errorFor(f)
		}
		return nil, nil
	}
	if format.DecodeKeys == nil {
		return nil, nil
	}
	root, err := format.DecodeKeys(f)
	if root == nil || err != nil {
		return nil, f.named(err)
	}
	return root, f.named(placeNodes(root, &tree.File{Name: f.name}, 0))
}

// placeNodes gives a file to the nodes that a format made without one.
func placeNodes(node *tree.Node, file *tree.File, depth int) error {
	if depth > tree.MaxDepth {
		return fmt.Errorf("nested %d deep; the limit is %d", depth, tree.MaxDepth)
	}
	if node.File == nil {
		node.File = file
	}
	if depth > 0 && node.File != file { // faults are kept by file, so this one's would be lost
		return fmt.Errorf("its format returned %.80q with another File than its parent's", node.Key)
	}
	for i := range node.Items {
		if err := placeNodes(&node.Items[i], node.File, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// decodeSheet returns the checked frames and clips of a file that describes its own.
func (f *File) decodeSheet(layers layerChoice) (*Sheet, error) {
	format := f.format()
	if format == nil || format.Decode == nil {
		return nil, f.notArt()
	}
	f.layers = layers
	sheet, err := format.Decode(f)
	if err != nil {
		return nil, f.named(err)
	}
	if f.root != nil && f.root.Err() != nil {
		return nil, f.root.Err()
	}
	sheet, err = f.load.settleSheet(sheet, f.name)
	return sheet, source.In(f.name, err)
}

// notArt says why a file gives no frames.
func (f *File) notArt() error {
	if f.format() == nil {
		if h := f.hint(); h != nil {
			return h.errorFor(f)
		}
		return fmt.Errorf("%s: no format takes this file; art must be a folder, an image, or one of %s", f.name, strings.Join(f.load.knownExtensions(), " "))
	}
	if _, err := f.decodeKeys(); err != nil {
		return err
	}
	return f.hintOr(fmt.Errorf("%s: this is a type file, which only another type file's top-level path may name", f.name))
}
