package layouts

import (
	"encoding/json"
	"image"
	"image/color"
	"maps"
	"reflect"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/layouts/tree"
)

// A draft is a spec that keys are being applied to.
type draft struct {
	anim.Spec
	// frameList is the key "frames", which may hold names that only the art can
	// turn into numbers. While it is set, Spec.Frames is empty but not nil.
	frameList []tree.Node
}

// A field ties a key to its place in a draft.
type field struct {
	key *keys.Key
	// fromFile reads the key's value once, and returns what sets it in any draft.
	fromFile func(*tree.Node) func(*draft)
	// fromGo does so for a spec's value, and reports whether that is zero. It is
	// nil for a key that Go spells as another.
	fromGo func(*draft) (set func(*draft), zero bool)
	clear  func(*draft)
}

// fields holds every key of [keys.All], by name.
var fields = byName(
	bind(keys.Path, readFileName, func(d *draft) *string { return &d.Path }),
	bind(keys.Template, readNumberedWord[anim.Template], func(d *draft) *anim.Template { return &d.Template }),
	bind(keys.FrameAmount, readWhole, func(d *draft) *int { return &d.FrameAmount }),
	bind(keys.VariationAmount, readWhole, func(d *draft) *int { return &d.VariationAmount }),
	bind(keys.Directions, readDirections, func(d *draft) *[]anim.Direction { return &d.Directions }),
	bind(keys.Mirror, readFlag, func(d *draft) *bool { return &d.Mirror }),
	bind(keys.FramesPerTick, readWhole, func(d *draft) *int { return &d.FramesPerTick }),
	bind(keys.FrameOffset, readWhole, func(d *draft) *int { return &d.FrameOffset }),
	bind(keys.FrameSize, readPixels, func(d *draft) *image.Point { return &d.FrameSize }),
	bind(keys.Rectangles, readRectangles, func(d *draft) *[]image.Rectangle { return &d.Rectangles }),
	bind(keys.FrameWidth, readWhole, func(d *draft) *int { return &d.FrameWidth }),
	bind(keys.Margin, readPixels, func(d *draft) *image.Point { return &d.Margin }),
	bind(keys.Spacing, readPixels, func(d *draft) *image.Point { return &d.Spacing }),

	bind(keys.Clip, readText, func(d *draft) *string { return &d.Clip }),
	bind(keys.Rows, readIndexes, func(d *draft) *[]int { return &d.Rows }),
	bind(keys.Columns, readIndexes, func(d *draft) *[]int { return &d.Columns }),
	bind(keys.Range, readSpan, func(d *draft) *[]int { return &d.Frames }),
	bindFrameList(keys.Frames),

	bind(keys.Skin, readFileName, func(d *draft) *string { return &d.Skin }),
	bind(keys.Palette, readPalette, func(d *draft) *map[color.NRGBA]color.NRGBA { return &d.Palette }),
	bind(keys.Layers, readLayerNames, func(d *draft) *[]string { return &d.Layers }),
	bind(keys.HideLayers, readLayerNames, func(d *draft) *[]string { return &d.HideLayers }),

	bind(keys.FrameRate, readRatio, func(d *draft) *float64 { return &d.FrameRate }),
	bind(keys.Durations, readMilliseconds, func(d *draft) *[]anim.Time { return &d.Durations }),
	bind(keys.Ease, readWord[anim.Ease], func(d *draft) *anim.Ease { return &d.Ease }),
	bind(keys.Actions, readProgram, func(d *draft) *[]anim.Action { return &d.Actions }),
	bind(keys.Rewind, readFlag, func(d *draft) *bool { return &d.Rewind }),
	bind(keys.NoRepeat, readFlag, func(d *draft) *bool { return &d.NoRepeat }),
	onlyInFiles(bind(keys.Repeat, readOppositeFlag, func(d *draft) *bool { return &d.NoRepeat })),
	bind(keys.Reverse, readFlag, func(d *draft) *bool { return &d.Reverse }),
	bind(keys.Delay, readWhole, func(d *draft) *int { return &d.Delay }),
	bind(keys.Passes, readWhole, func(d *draft) *int { return &d.Passes }),
	bind(keys.Next, readText, func(d *draft) *string { return &d.Next }),
	bind(keys.StartFrame, readNumber, func(d *draft) *float64 { return &d.StartFrame }),
	bind(keys.RandomStartFrame, readFlag, func(d *draft) *bool { return &d.RandomStartFrame }),
	bind(keys.RandomVariation, readFlag, func(d *draft) *bool { return &d.RandomVariation }),

	bind(keys.Style, readWord[anim.Style], func(d *draft) *anim.Style { return &d.Style }),
	bind(keys.Density, readNumber, func(d *draft) *float64 { return &d.Density }),
	bind(keys.LineWidth, readNumber, func(d *draft) *float64 { return &d.LineWidth }),
	bindNoTween(keys.NoTween),
	bind(keys.Motion, readFlag, func(d *draft) *bool { return &d.Motion }),
	bind(keys.Filter, readWord[anim.Filter], func(d *draft) *anim.Filter { return &d.Filter }),
	bind(keys.Additive, readNumberOrFlag, func(d *draft) *float64 { return &d.Additive }),
	bind(keys.Premultiplied, readFlag, func(d *draft) *bool { return &d.Premultiplied }),
	bindNamed(keys.Markers, readMarkerFrames, func(d *draft) *map[string][]int { return &d.Markers }),
	bindNamed(keys.Windows, readMarkerFrames, func(d *draft) *map[string][]int { return &d.Windows }),
	bindPivot(keys.Pivot),
	bindNamed(keys.Boxes, byFrame(readRect), func(d *draft) *map[string]map[int]anim.Rect { return &d.Boxes }),
	bindNamed(keys.Points, byFrame(readPoint), func(d *draft) *map[string]map[int]anim.Point { return &d.Points }),
	bindNamed(keys.Angles, byFrame(readNumber), func(d *draft) *map[string]map[int]float64 { return &d.Angles }),
	newField(keys.ByDirection, readByDirection, func(d *draft) *map[anim.Direction]anim.Shapes { return &d.ByDirection }, combineByDirection),
	bind(keys.Data, readAnything, func(d *draft) *json.RawMessage { return &d.Data }),
)

func byName(all ...*field) map[string]*field {
	named := make(map[string]*field, len(all))
	for _, f := range all {
		named[f.key.Name] = f
	}
	return named
}

// bind makes the field of a key whose value replaces the one before.
func bind[T any](key *keys.Key, read reader[T], place func(*draft) *T) *field {
	return newField(key, read, place, func(_, value T) T { return value })
}

// bindNamed makes the field of a key whose names are added to those before.
func bindNamed[T any](key *keys.Key, read reader[T], place func(*draft) *map[string]T) *field {
	return newField(key, named(read), place, combineNamed)
}

func combineNamed[T any](before, added map[string]T) map[string]T {
	all := make(map[string]T, len(before)+len(added))
	maps.Copy(all, before)
	maps.Copy(all, added)
	return all
}

func newField[T any](key *keys.Key, read reader[T], place func(*draft) *T, combine func(before, value T) T) *field {
	setTo := func(value T) func(*draft) {
		return func(d *draft) { *place(d) = combine(*place(d), value) }
	}
	return &field{
		key:      key,
		fromFile: func(n *tree.Node) func(*draft) { return setTo(read(key, n)) },
		fromGo: func(given *draft) (func(*draft), bool) {
			return setTo(*place(given)), reflect.ValueOf(place(given)).Elem().IsZero()
		},
		clear: func(d *draft) {
			var zero T
			*place(d) = zero
		},
	}
}

func onlyInFiles(f *field) *field {
	f.fromGo = nil
	return f
}

// bindNoTween makes the field of a flag for which false differs from no value, so that Go needs two.
func bindNoTween(key *keys.Key) *field {
	setTo := func(noTween, tween bool) func(*draft) {
		return func(d *draft) {
			d.NoTween = noTween
			d.Tween = tween
		}
	}
	return &field{
		key:      key,
		fromFile: func(n *tree.Node) func(*draft) { return setTo(n.Flag(), !n.Flag()) },
		fromGo: func(given *draft) (func(*draft), bool) {
			return setTo(given.NoTween, given.Tween), !given.NoTween && !given.Tween
		},
		clear: setTo(false, false),
	}
}

// bindPivot makes the field of a key that is points or a word, for which Go has two.
func bindPivot(key *keys.Key) *field {
	setTo := func(pivot map[int]anim.Point, anchor anim.Anchor) func(*draft) {
		return func(d *draft) {
			d.Pivot = pivot
			d.Anchor = anchor
		}
	}
	return &field{
		key: key,
		fromFile: func(n *tree.Node) func(*draft) {
			if n.Kind == tree.String {
				return setTo(nil, readAnchor(key, n))
			}
			return setTo(byFrame(readPoint)(key, n), "")
		},
		fromGo: func(given *draft) (func(*draft), bool) {
			return setTo(given.Pivot, given.Anchor), given.Pivot == nil && given.Anchor == ""
		},
		clear: setTo(nil, ""),
	}
}

func bindFrameList(key *keys.Key) *field {
	return &field{
		key: key,
		fromFile: func(n *tree.Node) func(*draft) {
			list := readFrameList(key, n)
			return func(d *draft) {
				d.frameList = list
				d.Frames = []int{}
			}
		},
		clear: func(d *draft) {
			d.frameList = nil
			d.Frames = nil
		},
	}
}
