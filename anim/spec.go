package anim

import (
	"encoding/json"
	"image"
	"image/color"
	"maps"
	"slices"
)

// A Spec describes an animation. Its fields are the keys of a type file, and
// the zero value of each is that key's default.
type Spec struct {
	// Name and File identify the type in errors and snapshots. The loaders set both.
	Name, File string

	// Path is an image, a folder of numbered images, or an exported file.
	// Package layouts reads it, and the seven fields after it; [New] does not.
	Path string
	// Template says which file and cell hold each frame of each variation.
	Template Template
	// Margin surrounds a sheet's cells and Spacing separates them, in pixels.
	Margin, Spacing image.Point
	// Clip picks one of an exported file's clips, Rows and Columns the cells of
	// a sheet where they cross, and Frames single frames. All count from 0.
	// In a spec from [Type.Spec] they say what was picked, and to change them is
	// an error for [New]: package layouts has to read the art again.
	Clip                  string
	Rows, Columns, Frames []int

	// Skin is other art with the same layout as Path's, whose pixels are shown in
	// its place. As with the picks above, only package layouts can change it, or
	// the three fields after it.
	Skin string
	// Palette replaces each colour by its value. An opaque one also stands for that
	// colour at any other alpha, which then multiplies the new colour's.
	Palette map[color.NRGBA]color.NRGBA
	// Layers are the only layers or groups of an Aseprite file to show, and
	// HideLayers are left out. Default: those that show in the editor.
	Layers, HideLayers []string

	// FrameSize is the size of a cell in pixels. Default: from the images.
	FrameSize image.Point
	// FrameWidth stands in for FrameSize where each cell is as tall as its strip.
	// Only package layouts reads it.
	FrameWidth int
	// Rectangles are the frames of one image, in place of cells. Package layouts reads them.
	Rectangles []image.Rectangle
	// FrameAmount counts one variation's stored frames, spare ones included.
	// Default: from the images.
	FrameAmount int
	// VariationAmount counts the variations. Default: 1.
	VariationAmount int
	// Directions says which way each variation faces; see [State.Face]. With
	// Rows, package layouts makes each row a variation.
	Directions []Direction
	// Mirror adds each direction's mirror image, where that is not stored: west from east.
	Mirror bool
	// FramesPerTick is the number of pictures in a step, 1 or 2. Default: 1.
	FramesPerTick int
	// FrameOffset counts the spare frames stored after each step's pictures.
	FrameOffset int

	// FrameRate is in pictures a second. Default: 30 × FramesPerTick.
	FrameRate float64
	// Durations gives each stored frame its own time, or one for all. Waits keep to FrameRate.
	Durations []Time
	// Ease bends time within each pass over the frames, and keeps its length.
	Ease Ease

	// Actions is the program. It excludes the five fields after it, which
	// stand for common programs.
	Actions []Action
	// Rewind turns round at the last frame, NoRepeat plays once, and Reverse
	// takes the frames in the opposite order.
	Rewind, NoRepeat, Reverse bool
	// Delay is the number of steps to rest on the first frame between cycles,
	// or between Passes.
	Delay int
	// Passes ends the animation after that many passes over the frames. With
	// Rewind, each direction is a pass.
	Passes int
	// Next names the clip that follows when this one ends.
	Next string

	// StartFrame begins playback as if that many pictures had been shown.
	StartFrame float64
	// RandomStartFrame begins at a random time in the first cycle, and
	// RandomVariation on a random variation. See [State.Seed].
	RandomStartFrame, RandomVariation bool

	// Style sets the defaults of NoTween and Filter. Default: package layouts
	// tells it from the pixels.
	Style Style
	// NoTween shows whole frames only. Package layouts sets it for pixel art,
	// unless Tween is set: that is a file's "no_tween": false. [New] reads only NoTween.
	NoTween, Tween bool
	// Motion moves each frame towards the next as it fades, and its boxes and
	// points with it. [New] finds how they move, which takes a few times as long
	// as loading them. It turns tweening on for pixel art too.
	Motion bool
	// Filter is how the frames are sampled when scaled or turned.
	Filter Filter
	// Density is the number of the art's pixels to one unit of the world. Sizes,
	// pivots, boxes and points are still given in pixels. Default: 1, or for meshes
	// 2, halved until they fit.
	Density float64
	// LineWidth is the width of a mesh's lines in units, which package layouts
	// draws as it loads them. Default: 1.5.
	LineWidth float64
	// Additive is how far the frames add light in place of covering, from 0 to 1.
	Additive float64
	// Premultiplied says that the images' colours are already multiplied by alpha,
	// as some packers save them. Package layouts applies it as it loads them.
	Premultiplied bool

	// Markers lists, for each name, the frames that fire it as they come up.
	Markers map[string][]int
	// Windows lists, for each name, the frames during which [State.During] holds.
	Windows map[string][]int
	// Pivot is the point that sits on the entity's position, by frame or for
	// [EveryFrame]. Like Boxes and Points, it is in pixels from the frame's top
	// left corner; in a spec from [Type.Spec], from that of FrameSize, within
	// which smaller frames are placed. Default: the centre.
	Pivot map[int]Point
	// Anchor is the pivot of the frames that have none. Package layouts also lines up
	// frames of unequal size by it. In a type file it is a word for "pivot".
	Anchor Anchor
	// Boxes holds named hit boxes, by frame or for [EveryFrame].
	Boxes map[string]map[int]Rect
	// Points holds named attachment points, by frame or for [EveryFrame].
	Points map[string]map[int]Point
	// Angles gives points of those names an angle, in degrees clockwise.
	Angles map[string]map[int]float64
	// ByDirection replaces the pivot, and the boxes, points and angles of the same
	// names, in one direction. A type without Directions does not use it.
	ByDirection map[Direction]Shapes

	// Data is the game's own JSON, kept for [Type.Data].
	Data json.RawMessage

	// Art holds the pixels. Package layouts sets it; a type without any plays,
	// but draws nothing.
	Art Art

	nextType  *Type // what Next meant in the type that this spec came from
	rateGiven bool  // to Looping or its like, where 0 is a mistake and not the default
}

// A Template says where a type's frames are stored. The values are PPLAF's.
type Template int

// The four templates.
const (
	SingleFile       Template = iota // "sf": one sheet, each variation's frames after the last one's
	FilePerVariation                 // "mf_variation": a sheet of frames for each variation
	FilePerFrame                     // "mf_frame": a sheet of variations for each frame
	FilePerPicture                   // "mf_variated_frame": a file for each frame of each variation
)

// Looping describes frames shown in order for ever, at rate a second: 0 1 2 0 1 2 …
func Looping(rate float64) Spec { return Spec{FrameRate: rate, rateGiven: true} }

// Once describes frames shown in order once, the last of which stays: 0 1 2.
func Once(rate float64) Spec { return Spec{FrameRate: rate, NoRepeat: true, rateGiven: true} }

// Rewinding describes frames shown there and back for ever: 0 1 2 1 0 1 …
func Rewinding(rate float64) Spec { return Spec{FrameRate: rate, Rewind: true, rateGiven: true} }

// Reversed describes frames shown backwards for ever: 2 1 0 2 1 0 …
func Reversed(rate float64) Spec { return Spec{FrameRate: rate, Reverse: true, rateGiven: true} }

// Grid returns s with its sheet cut into cells of w × h pixels.
func (s Spec) Grid(w, h int) Spec {
	s.FrameSize = image.Pt(w, h)
	return s
}

// Range returns s with only the frames from from up to, but not including, to.
// An empty range is an error when the type is made.
func (s Spec) Range(from, to int) Spec {
	s.Frames = []int{}
	for f := from; f < to && len(s.Frames) <= MaxFrames; f++ {
		s.Frames = append(s.Frames, f)
	}
	return s
}

// clone returns a copy that shares nothing which a caller could change.
func (s Spec) clone() Spec {
	s.Rows = slices.Clone(s.Rows)
	s.Columns = slices.Clone(s.Columns)
	s.Frames = slices.Clone(s.Frames)
	s.Palette = maps.Clone(s.Palette)
	s.Layers = slices.Clone(s.Layers)
	s.HideLayers = slices.Clone(s.HideLayers)
	s.Rectangles = slices.Clone(s.Rectangles)
	s.Durations = slices.Clone(s.Durations)
	s.Actions = slices.Clone(s.Actions)
	s.Data = slices.Clone(s.Data)
	s.Directions = slices.Clone(s.Directions)
	s.Markers = cloneEach(s.Markers, slices.Clone)
	s.Windows = cloneEach(s.Windows, slices.Clone)
	s.Pivot = maps.Clone(s.Pivot)
	s.Boxes = cloneEach(s.Boxes, maps.Clone)
	s.Points = cloneEach(s.Points, maps.Clone)
	s.Angles = cloneEach(s.Angles, maps.Clone)
	s.ByDirection = cloneEach(s.ByDirection, Shapes.clone)
	return s
}

func cloneEach[K comparable, V any](m map[K]V, clone func(V) V) map[K]V {
	m = maps.Clone(m)
	for name, v := range m {
		m[name] = clone(v)
	}
	return m
}

// framesPerStep is the number of stored frames in a step.
func (s *Spec) framesPerStep() int { return s.FramesPerTick + s.FrameOffset }

// delaysPasses reports whether a counted loop rests between its passes.
func (s *Spec) delaysPasses() bool { return s.Delay > 0 && s.Passes > 0 }

// program returns Actions, or the actions that the playback fields stand for.
func (s *Spec) program() []Action {
	if len(s.Actions) > 0 {
		return s.Actions
	}
	all := s.FrameAmount
	last := all - s.framesPerStep()
	rewind := s.Rewind && last > 0
	switch {
	case s.Passes > 0 && rewind && s.Passes%2 == 0:
		return []Action{LoopBackForthW(0, last, s.Passes), AnimateBack(-1)}
	case s.Passes > 0 && rewind:
		return []Action{LoopBackForthW(0, last, s.Passes), Animate(all)}
	case s.Passes > 0:
		return []Action{LoopW(0, all, s.Passes)}
	case s.NoRepeat && rewind:
		return []Action{Animate(last), AnimateBack(-1)}
	case s.NoRepeat:
		return []Action{Animate(all)}
	case s.Delay > 0 && rewind:
		return []Action{Animate(last), AnimateBack(0), SetFrame(0), Wait(s.Delay), Restart()}
	case s.Delay > 0:
		return []Action{Animate(all), SetFrame(0), Wait(s.Delay), Restart()}
	case rewind:
		return []Action{LoopBackForth(0, last)}
	}
	return []Action{Loop(0, all)}
}
