package keys

// The limits that several keys share.
const (
	MaxFrames   = 1 << 16   // in a type, over all its variations
	MaxSide     = 4096      // pixels along one side of a frame
	MaxNames    = 1024      // of markers, boxes or points
	MaxCount    = 1<<31 - 1 // of steps, passes or legs
	MaxDegrees  = 3600      // of a point's angle
	MaxDistance = 1 << 20   // pixels from a frame to its pivot, boxes and points
)

// Clips is the one key, "$schema" apart, that only the top of a file may have.
var Clips = &Key{
	Name: "clips", MaxItems: 1 << 16,
	Help: "Named animations. Each picks its frames and inherits the other keys.",
}

// Where the frames are.
var (
	Path = define(Key{
		Name: "path", Form: FileName,
		Help: "An image, a folder of numbered images, an exported file or another type file, relative to this file.",
	})
	Template = define(Key{
		Name: "template", Form: NumberedWord, Max: 3,
		Words: []string{"sf", "mf_variation", "mf_frame", "mf_variated_frame"},
		Help:  "Which file and cell hold each frame of each variation.",
	})
	FrameAmount = define(Key{
		Name: "frame_amount", Form: Whole, Min: 1, Max: MaxFrames,
		Help: "Stored frames in one variation, spare ones included.",
	})
	VariationAmount = define(Key{
		Name: "variation_amount", Form: Whole, Min: 1, Max: MaxFrames,
		Help: "The number of variations.",
	})
	Directions = define(Key{
		Name: "directions", Form: DirectionList, MaxItems: 8,
		Words:    []string{"e", "se", "s", "sw", "w", "nw", "n", "ne"}, // in the order of anim.Direction's bits
		Replaces: []string{"variation_amount"},
		Help:     "The way that each variation faces. With rows, each row is one.",
	})
	Mirror = define(Key{
		Name: "mirror", Form: Flag,
		Help: "Add each direction's mirror image, where that is not stored.",
	})
	FramesPerTick = define(Key{
		Name: "frames_per_tick", Form: Whole, Min: 1, Max: 2,
		Help: "Pictures in one step.",
	})
	FrameOffset = define(Key{
		Name: "frame_offset", Form: Whole, Max: MaxFrames,
		Help: "Spare frames stored after each step's pictures.",
	})
	FrameSize = define(Key{
		Name: "frame_size", Form: Pixels, Min: 1, Max: MaxSide,
		Replaces: []string{"frame_width"},
		Help:     "[width, height] of a cell.",
	})
	FrameWidth = define(Key{
		Name: "frame_width", Form: Whole, Min: 1, Max: MaxSide,
		Replaces: []string{"frame_size"},
		Help:     "The width of a cell that is as tall as its strip.",
	})
	Rectangles = define(Key{
		Name: "rectangles", Form: RectangleList, Max: MaxDistance, MaxItems: MaxFrames,
		Replaces: []string{"rows", "columns"},
		Help:     "The frames of an image as a list of [x, y, width, height], in place of a grid.",
	})
	Margin = define(Key{
		Name: "margin", Form: Pixels, Max: MaxSide,
		Help: "Pixels around a sheet's cells.",
	})
	Spacing = define(Key{
		Name: "spacing", Form: Pixels, Max: MaxSide,
		Help: "Pixels between a sheet's cells.",
	})
)

// Which of them a clip picks.
var (
	Clip = define(Key{
		Name: "clip", Form: Text,
		Help: "Picks one of an exported file's clips, or one of a folder's series.",
	})
	Rows = define(Key{
		Name: "rows", Form: Indexes, Max: MaxFrames - 1, MaxItems: MaxFrames,
		Replaces: []string{"range", "frames"},
		Help:     "Picks rows of a sheet, from 0.",
	})
	Columns = define(Key{
		Name: "columns", Form: Indexes, Max: MaxFrames - 1, MaxItems: MaxFrames,
		Replaces: []string{"range", "frames"},
		Help:     "Picks columns of a sheet, from 0.",
	})
	Range = define(Key{
		Name: "range", Form: Span, Max: MaxFrames,
		Replaces: []string{"rows", "columns", "frames"},
		Help:     "Picks frames [from, to), counted from 0.",
	})
	Frames = define(Key{
		Name: "frames", Form: FrameList, Max: MaxFrames - 1, MaxItems: MaxFrames,
		Replaces: []string{"rows", "columns", "range"},
		Help:     "Picks frames by number, or by their names in an atlas.",
	})
)

// Which other pixels they have.
var (
	Skin = define(Key{
		Name: "skin", Form: FileName,
		Replaces: []string{"layers", "hide_layers"},
		Help:     "Other art with the same layout as path's, whose pixels are shown in its place.",
	})
	Palette = define(Key{
		Name: "palette", Form: Colours, MaxItems: MaxNames,
		Help: "For each colour, such as #2d8a3e, the one that replaces it.",
	})
	Layers = define(Key{
		Name: "layers", Form: Names, MaxItems: MaxNames,
		Replaces: []string{"hide_layers"},
		Help:     "The only layers or groups of an Aseprite file to show.",
	})
	HideLayers = define(Key{
		Name: "hide_layers", Form: Names, MaxItems: MaxNames,
		Help: "Layers or groups of an Aseprite file to leave out.",
	})
)

// When they show.
var (
	FrameRate = define(Key{
		Name: "frame_rate", Form: Ratio, Min: 1e-5, Max: 1e6,
		Replaces: []string{"durations"},
		Help:     `Pictures a second, or a ratio such as "60/7".`,
	})
	Durations = define(Key{
		Name: "durations", Form: Numbers, Min: 0.001, Max: 24 * 3600 * 1000, MaxItems: MaxFrames,
		Help: "Milliseconds for each stored frame, or one number for all.",
	})
	Ease = define(Key{
		Name: "ease", Form: Word, Words: []string{"in", "out", "in_out"},
		Help: "Bends time within each pass over the frames.",
	})
	Actions = define(Key{
		Name: "actions", Form: Program, Min: -MaxCount, Max: MaxCount, MaxItems: 4096,
		Replaces: []string{"rewind", "no_repeat", "reverse", "delay", "passes"},
		Help:     "The program: a list of [name or code, numbers…].",
	})
	Rewind = define(Key{
		Name: "rewind", Form: Flag,
		Replaces: []string{"actions"},
		Help:     "Turn round at the last frame.",
	})
	NoRepeat = define(Key{
		Name: "no_repeat", Form: Flag,
		Replaces: []string{"actions", "passes"},
		Help:     "Play once.",
	})
	Repeat = define(Key{
		Name: "repeat", Form: Flag,
		Replaces: []string{"actions", "passes"},
		Help:     "false means no_repeat.",
	})
	Reverse = define(Key{
		Name: "reverse", Form: Flag,
		Replaces: []string{"actions"},
		Help:     "Take the frames in the opposite order.",
	})
	Delay = define(Key{
		Name: "delay", Form: Whole, Max: MaxCount,
		Replaces: []string{"actions", "passes"},
		Help:     "Steps to rest on the first frame between cycles.",
	})
	Passes = define(Key{
		Name: "passes", Form: Whole, Max: MaxCount,
		Replaces: []string{"actions"},
		Help:     "End after this many passes over the frames.",
	})
	Next = define(Key{
		Name: "next", Form: Text,
		Help: "The clip that follows when this one ends.",
	})
	StartFrame = define(Key{
		Name: "start_frame", Form: Number, Max: MaxCount,
		Help: "Begin as if this many pictures had been shown.",
	})
	RandomStartFrame = define(Key{
		Name: "random_start_frame", Form: Flag,
		Help: "Begin at a random time in the first cycle.",
	})
	RandomVariation = define(Key{
		Name: "random_variation", Form: Flag,
		Help: "Begin on a random variation.",
	})
)

// How they look, and what they mean.
var (
	Style = define(Key{
		Name: "style", Form: Word, Words: []string{"pixel", "painted"},
		Help: "Sets the defaults of no_tween and filter. Without it, the pixels decide.",
	})
	Density = define(Key{
		Name: "density", Form: Number, Min: 1.0 / 64, Max: 64,
		Help: "The art's pixels to one unit of the world. Meshes are drawn at this density.",
	})
	LineWidth = define(Key{
		Name: "line_width", Form: Number, Min: 1.0 / 64, Max: 256,
		Help: "The width of a mesh's lines, in units of the world.",
	})
	NoTween = define(Key{
		Name: "no_tween", Form: Flag,
		Help: "Show whole frames only. false turns tweening on for pixel art.",
	})
	Motion = define(Key{
		Name: "motion", Form: Flag,
		Help: "Move each frame towards the next as it fades, in place of only dissolving.",
	})
	Filter = define(Key{
		Name: "filter", Form: Word, Words: []string{"nearest", "linear", "pixelated"},
		Help: "How frames are sampled when scaled or turned.",
	})
	Additive = define(Key{
		Name: "additive", Form: NumberOrFlag, Max: 1,
		Help: "How far the frames add light in place of covering.",
	})
	Premultiplied = define(Key{
		Name: "premultiplied", Form: Flag,
		Help: "The images' colours are already multiplied by alpha.",
	})
	Markers = define(Key{
		Name: "markers", Form: NamedIndexes, Max: MaxFrames - 1, MaxItems: MaxNames,
		Help: "For each name, the frames that fire it.",
	})
	Windows = define(Key{
		Name: "windows", Form: NamedIndexes, Max: MaxFrames - 1, MaxItems: MaxNames,
		Help: "For each name, the frames during which it holds.",
	})
	Pivot = define(Key{
		Name: "pivot", Form: PointByFrame, Min: -MaxDistance, Max: MaxDistance,
		Words: []string{"top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"},
		Help:  "[x, y] of the pivot in frame pixels, an object of them by frame, or a side or corner.",
	})
	Boxes = define(Key{
		Name: "boxes", Form: NamedBoxes, Min: -MaxDistance, Max: MaxDistance, MaxItems: MaxNames,
		Help: "Hit boxes by name: [x, y, width, height], or an object of them by frame.",
	})
	Points = define(Key{
		Name: "points", Form: NamedPoints, Min: -MaxDistance, Max: MaxDistance, MaxItems: MaxNames,
		Help: "Attachment points by name: [x, y], or an object of them by frame.",
	})
	Angles = define(Key{
		Name: "angles", Form: NamedNumbers, Min: -MaxDegrees, Max: MaxDegrees, MaxItems: MaxNames,
		Help: "The angles of points by name: degrees clockwise, or an object of them by frame.",
	})
	ByDirection = define(Key{
		Name: "by_direction", Form: ShapesByDirection, MaxItems: 8,
		Words: []string{Pivot.Name, Boxes.Name, Points.Name, Angles.Name},
		Help:  "For each direction, its own pivot, boxes, points and angles.",
	})
	Data = define(Key{
		Name: "data", Form: Anything,
		Help: "The game's own values.",
	})
)
