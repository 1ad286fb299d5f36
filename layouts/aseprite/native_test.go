package aseprite_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	fx "github.com/parapara/parapara/internal/testing/fixture"
)

var (
	plain = fx.Layer("L", 1, 0, 0, 0, 255)

	// Two opaque layers in a half-opaque group, above a hidden group.
	grouped = fx.Frame(0,
		fx.Layer("hidden", 0, 1, 0, 0, 255), fx.Layer("inside", 1, 0, 1, 0, 255),
		fx.Layer("group", 1, 1, 0, 0, 128), fx.Layer("a", 1, 0, 1, 0, 255), fx.Layer("b", 1, 0, 1, 0, 255), fx.Layer("reference", 65, 0, 0, 0, 255),
		fx.SolidCel(1, 0, 0, 2, 1, 9, 9, 9, 255), fx.SolidCel(3, -1, 0, 2, 1, 200, 0, 0, 255), fx.SolidCel(4, 0, 0, 1, 1, 0, 200, 0, 255), fx.SolidCel(5, 0, 0, 2, 1, 9, 9, 9, 255))

	sixBit = fx.Chunk(0x0011, fx.Words(1), []byte{0, 2, 63, 0, 0, 0, 32, 0})
	twoInk = fx.Cel(0, 0, 0, 0, fx.Words(2, 1), []byte{0, 1})

	tiled = fx.Frame(1,
		fx.Chunk(0x2023, fx.Dwords(0, 6, 2), fx.Words(2, 1, 1), make([]byte, 14), fx.Text("t"), fx.Dwords(int64(len(tiles))), tiles),
		fx.Layer("map", 1, 2, 0, 0, 255, 0, 0, 0, 0),
		fx.Cel(0, 0, 0, 3, fx.Words(1, 1, 32), fx.Dwords(0x1fffffff, 1<<31, 1<<30, 1<<29), make([]byte, 10), fx.Deflate(fx.Dwords(1<<31|1))))
	tiles = fx.Deflate([]byte{0, 0, 0, 0, 10, 255, 20, 255})

	// Each file is two pixels, and each result is those of its first frame.
	pictures = map[string]string{
		fx.Aseprite(2, 1, 32, 1, grouped):                                                   "[0 200 0 255 0 0 0 0]",
		fx.Aseprite(2, 1, 32, 3, grouped):                                                   "[0 200 0 128 0 0 0 0]",
		fx.Aseprite(2, 1, 8, 1, fx.Frame(1, sixBit, plain, twoInk)):                         "[255 0 0 255 0 0 0 0]",
		fx.Aseprite(2, 1, 8, 1, fx.Frame(1, sixBit, fx.Layer("bg", 9, 0, 0, 0, 0), twoInk)): "[255 0 0 255 0 130 0 255]",
		fx.Aseprite(2, 1, 16, 0, fx.Frame(1, fx.Layer("L", 1, 0, 0, 0, 0), fx.Chunk(0x7777, []byte("?")), fx.SolidCel(0, 1, 0, 9, 9, 50, 60))):                          "[0 0 0 0 50 50 50 60]",
		fx.Aseprite(2, 1, 16, 1, fx.Frame(1, plain, fx.Layer("multiply", 1, 0, 0, 1, 255), fx.SolidCel(0, 0, 0, 1, 1, 128, 255), fx.SolidCel(1, 0, 0, 2, 1, 100, 255))): "[50 50 50 255 100 100 100 255]",
		fx.Aseprite(2, 1, 16, 1, tiled): "[20 20 20 255 10 10 10 255]",
	}

	tag = func(name string, from, to int, direction byte, repeat int) []byte {
		return slices.Concat(fx.Words(from, to), []byte{direction}, fx.Words(repeat), make([]byte, 10), fx.Text(name))
	}
	animated = fx.Aseprite(4, 4, 32, 1,
		fx.Frame(0, fx.Chunk(0x2019, fx.Dwords(1, 0, 0, 0, 0), fx.Words(0, 0, 0)), fx.UserData("hero"), plain,
			fx.Chunk(0x2018, fx.Words(2, 0, 0, 0, 0), tag("a", 0, 0, 0, 0), tag("b", 1, 2, 2, 2)), fx.UserData("first"), fx.UserData("second"),
			fx.Chunk(0x2022, fx.Dwords(1, 3, 0), fx.Text("Slice 1"), fx.Dwords(1, -1, 0, 3, 3, 0, 0, 1, 1, 2, 3)),
			fx.SolidCel(0, 0, 0, 4, 4, 7, 0, 0, 255)),
		fx.Frame(30, fx.SolidCel(0, 0, 0, 4, 4, 8, 0, 0, 255), fx.Chunk(0x2006, make([]byte, 36)), fx.UserData("step")),
		fx.Frame(40, fx.Cel(0, 0, 0, 1, fx.Words(0))),
		fx.Frame(50))
)

func TestFlattening(t *testing.T) {
	for file, want := range pictures {
		fx.Equal(t, fmt.Sprintf("%d", fx.Load(t, fx.Files("s.ase", file), "s.ase").Image(0, 0).Pix), want)
	}
}

func TestNativeTagsSlicesAndUserData(t *testing.T) {
	typ := fx.Load(t, fx.Files("s.aseprite", animated), "s.aseprite")
	fx.Equal(t, fx.Cells(typ), "a: 7; b: 8 7; s: 7 8 7 0")
	b := typ.MustClip("b").Spec()
	fx.Equal(t, fmt.Sprint(typ.Cycle(), typ.MustClip("b").Cycle(), b.Markers, b.Pivot[0], string(b.Data)), `70ms 100ms map[step:[0]] {1 3}{"sprite":"hero","tag":"second"}`)
}

func TestNativeRefusals(t *testing.T) {
	withCel := func(w, h int, data []byte) string {
		return fx.Aseprite(4, 4, 32, 1, fx.Frame(1, plain, fx.Cel(0, 0, 0, 2, fx.Words(w, h), data)))
	}
	bomb := fx.Deflate(make([]byte, 64<<20))
	link := fx.Frame(1, fx.Cel(0, 0, 0, 1, fx.Words(0)))
	many := slices.Concat([][]byte{fx.Frame(1, plain, fx.Cel(0, 0, 0, 2, fx.Words(4096, 4096), bomb))}, slices.Repeat([][]byte{link}, 999))
	for file, reason := range map[string]string{
		withCel(4, 4, bomb):         "inflates to more than its 64 bytes",
		withCel(65535, 65535, bomb): "65535 × 65535; the limit is",
		fx.Aseprite(4, 4, 32, 1, slices.Repeat([][]byte{fx.Frame(1, plain, fx.Cel(0, 0, 0, 2, fx.Words(4096, 4096), bomb))}, 9)...): "off the canvas",
		withCel(4000, 4000, fx.Deflate(nil)):      "compressed bytes",
		withCel(4, 4, []byte("not zlib")):         "damaged",
		fx.Aseprite(4096, 4096, 32, 1, many...):   "the limit is 268435456",
		fx.Aseprite(65535, 4, 32, 1, fx.Frame(1)): "65535 × 4",
		fx.Aseprite(4, 4, 24, 1, fx.Frame(1)):     "24 bits",
		fx.Aseprite(4, 4, 32, 1, link):            "there are 0 layers",
		strings.Repeat("x", 200):                  "not an Aseprite file",
	} {
		fx.Refused(t, fx.Files("s.ase", file), "s.ase", reason)
	}
	for n := range len(animated) {
		fx.Refused(t, fx.Files("s.ase", animated[:n]), "s.ase", "cut short")
	}
}

func FuzzNative(f *testing.F) {
	seeds := []string{animated}
	for file := range pictures {
		seeds = append(seeds, file)
	}
	fx.Fuzz(f, "s.ase", fx.Files(), seeds...)
}
