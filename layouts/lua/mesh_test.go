package lua_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
)

// bars returns a program whose meshes are lines of these lengths, to the right of the origin.
func bars(lengths ...int) string {
	var meshes []string
	for _, length := range lengths {
		meshes = append(meshes, fmt.Sprintf(`{vertexes = {{0, 0}, {%d, 0, 7}}, segments = {{0, 1}}}`, length))
	}
	return "meshes = {" + strings.Join(meshes, ", ") + "}"
}

// barLengths reads those back from a type's frames, in units.
func barLengths(typ *anim.Type) string {
	var lengths []float64
	for _, frame := range fixture.Frames(typ) {
		lengths = append(lengths, float64(frame.Cell.Cut.Size().X)/typ.Spec().Density)
	}
	return fmt.Sprint(lengths)
}

func TestEveryTemplateFindsItsMeshes(t *testing.T) {
	for _, c := range []struct {
		name, keys string
		files      []string
	}{
		{"one file, with a mesh to spare", `path = 'm.lua', frame_amount = 2`, []string{"m.lua", bars(1, 2, 3, 4, 5)}},
		{"a file for each variation", `template = 1, path = 'd/'`, []string{"d/1.lua", bars(1, 2), "d/2.lua", bars(3, 4), "d/logo.png", ""}},
		{"a file for each frame", `template = 2, path = '/dynamic/d/'`, []string{"d/1.lua", bars(1, 3), "d/2.lua", bars(2, 4), "d/shared.lua", ""}},
		{"a file for each picture", `template = 3, path = 'd'`, []string{"d/1.lua", bars(1), "d/2.lua", bars(2), "d/3.lua", bars(3), "d/4.lua", bars(4)}},
	} {
		t.Run(c.name, func(t *testing.T) {
			fsys := fixture.Files(append(c.files, "t.lua", `return {variation_amount = 2, density = 4, `+c.keys+`}`)...)
			typ := fixture.Load(t, fsys, "t.lua")
			fixture.Equal(t, barLengths(typ), "[1 2 3 4]")
			fixture.Equal(t, typ.Spec().Density, 4)
			fixture.Equal(t, typ.Variations(), 2)

			again, err := layouts.FromFS(fsys, typ.Spec())
			if err != nil {
				t.Fatal(err)
			}
			fixture.Equal(t, barLengths(again), "[1 2 3 4]")
			fixture.Equal(t, fmt.Sprint(again.Spec().Pivot), fmt.Sprint(typ.Spec().Pivot))
		})
	}
}

func TestMeshesLieAroundTheirOriginWithYUp(t *testing.T) {
	fsys := fixture.Files("t.json", `{"path": "m.lua", "density": 1, "line_width": 4, "variation_amount": 3}`, "m.lua", `meshes = {
		{vertexes = {{10, 20}, {30, 20}}, segments = {{0, 1}}, colors = {0xff000080, 0xff000080}},
		{vertexes = {{-5, -1}, {-5, -9}}, segments = {{0, 1}}, colors = {}},
		{vertexes = {}, segments = {}}}`)
	typ := fixture.Load(t, fsys, "t.json")
	pivot := typ.Spec().Pivot[anim.EveryFrame]
	frames := fixture.Frames(typ)
	for i, want := range []image.Rectangle{image.Rect(10, -22, 30, -18), image.Rect(-7, 1, -3, 9)} {
		corner := frames[i].At.Sub(image.Pt(int(pivot.X), int(pivot.Y)))
		fixture.Equal(t, image.Rectangle{corner, corner.Add(frames[i].Cell.Cut.Size())}, want)
	}
	red := frames[0].Cell.Cut
	fixture.Equal[color.Color](t, red.Source.At(red.Rect.Min.X, red.Rect.Min.Y), color.RGBA{R: 128, A: 128})
	white := frames[1].Cell.Cut
	fixture.Equal[color.Color](t, white.Source.At(white.Rect.Min.X, white.Rect.Min.Y), color.RGBA{R: 255, G: 255, B: 255, A: 255})
	fixture.Equal(t, frames[2].Cell.Cut.Size(), image.Point{})
}

func TestOneNumberColoursAWholeMesh(t *testing.T) {
	fsys := fixture.Files("m.lua", `meshes = {{vertexes = {{0, 0}, {9, 0}}, segments = {{0, 1}}, colors = 0x00ff00ff}}`)
	cut := fixture.Frames(fixture.Load(t, fsys, "m.lua"))[0].Cell.Cut
	fixture.Equal[color.Color](t, cut.Source.At(cut.Rect.Max.X-1, 0), color.RGBA{G: 255, A: 255})
}

func TestABareMeshProgramIsAdditiveAndTweens(t *testing.T) {
	typ := fixture.Load(t, fixture.Files("glow.lua", bars(3, 5)), "glow.lua")
	spec := typ.Spec()
	fixture.Equal(t, fmt.Sprint(typ.Name(), " ", spec.Style, " ", spec.Additive, spec.NoTween, spec.Density), "glow painted 1 false 2")
	fixture.Equal(t, barLengths(typ), "[3 5]")
	fixture.Equal(t, source.ReportOn(typ).DensityLowered, false)
}

func TestWideMeshesGetALowerDensity(t *testing.T) {
	typ := fixture.Load(t, fixture.Files("m.lua", bars(10000)), "m.lua")
	fixture.Equal(t, typ.Spec().Density, 0.25)
	fixture.Equal(t, barLengths(typ), "[10000]")
	fixture.Equal(t, source.ReportOn(typ).DensityLowered, true)
}

func TestImagesWinOverMeshPrograms(t *testing.T) {
	const broken = "error('it ran')"
	fsys := fixture.Files("m.lua", broken, "m.png", fixture.Sheet(1, 1, 7), "d/1.lua", broken, "d/1.png", fixture.Sheet(1, 1, 7),
		"file.lua", `return {path = 'm.lua', line_width = 3}`, "folder.lua", `return {path = 'd/', template = 3, line_width = 3}`)
	for _, name := range []string{"file", "folder"} {
		typ := fixture.Load(t, fsys, name+".lua")
		fixture.Equal(t, fixture.Cells(typ), name+": 7")
		fixture.Equal(t, string(typ.Data()), `{"line_width":3}`)
	}
}

func TestBadMeshesAreRefused(t *testing.T) {
	second := func(mesh string) string { return `meshes = {{vertexes = {}, segments = {}}, ` + mesh + `}` }
	for _, c := range []struct{ name, keys, program, want string }{
		{"NaN", "", second(`{vertexes = {{0, 0}, {0/0, 1}}, segments = {}}`), "m.lua: mesh 1: vertex 1: x is"},
		{"infinity", "", second(`{vertexes = {{0, 1/0}}, segments = {}}`), "mesh 1: vertex 0: y is"},
		{"index past the end", "", second(`{vertexes = {{0, 0}}, segments = {{0, 1}}}`), "mesh 1: segment 0 has the index 1, but there are 1 vertexes"},
		{"half an index", "", second(`{vertexes = {{0, 0}}, segments = {{0.5}}}`), "the index 0.5"},
		{"too few colours", "", second(`{vertexes = {{0, 0}, {1, 1}}, segments = {}, colors = {255}}`), "1 colors for 2 vertexes"},
		{"no segments", "", second(`{vertexes = {}}`), "mesh 1: segments is nil"},
		{"no meshes", "", `meshes = {}`, "there are 0 frames"},
		{"too few meshes", `, "frame_amount": 3`, bars(1, 2), "m.lua has 2 meshes, too few"},
		{"too dense", `, "density": 2`, bars(10000), "the limits are 4096 a side"},
		{"too wide for any density", "", bars(1e9), "the limits are 4096 a side"},
		{"a skin", `, "skin": "m.lua"`, bars(1), "no skin"},
		{"too many pixels", `, "density": 1`, `meshes = {}
			for i = 1, 99 do meshes[i] = {vertexes = {{0, 0}, {4000, 4000}}, segments = {{0, 1}}} end`, "pixels; the limit is"},
		{"too many indexes", "", `local chain, all = {}, {}
			for i = 1, 2100 do chain[i] = 0 all[i] = chain end
			meshes = {{vertexes = {{0, 0}}, segments = all}}`, "indexes in segments; the limit is 4000000"},
	} {
		t.Run(c.name, func(t *testing.T) {
			fixture.Refused(t, fixture.Files("t.json", `{"path": "m.lua"`+c.keys+`}`, "m.lua", c.program), "t.json", c.want)
		})
	}
}

func TestAFaultInAFolderNamesItsProgram(t *testing.T) {
	fsys := fixture.Files("t.lua", `return {path = 'd', template = 3}`, "d/1.lua", bars(1), "d/2.lua", `meshes = {4}`)
	fixture.Refused(t, fsys, "t.lua", "d/2.lua: mesh 0: it is 4")
}
