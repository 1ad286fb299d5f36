//go:build !js

package bench

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/display"
	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/internal/testing/gputest"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/aseprite"
	_ "github.com/parapara/parapara/layouts/atlas"
	"github.com/parapara/parapara/layouts/gif"
	_ "github.com/parapara/parapara/layouts/lua"
	_ "github.com/parapara/parapara/layouts/tiled"
)

// discs paints shaded discs on a grid. It compresses about as sprites do, so its PNG is not slow to decode.
func discs(w, h, side int) *image.NRGBA {
	return fixture.Paint(w, h, func(x, y int) color.NRGBA {
		if u, v := 2*(x%side)-side, 2*(y%side)-side; u*u+v*v > side*side {
			return color.NRGBA{}
		}
		return color.NRGBA{uint8(x), uint8(y), uint8(x / side * y / side), 255}
	})
}

func join(n int, item func(i int) string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = item(i)
	}
	return strings.Join(parts, ",")
}

// entries describes n cells, trimmed unequally, in clips of 20.
func entries(n, side, columns int, more string) string {
	return join(n, func(i int) string {
		return fmt.Sprintf(`"clip%d_%d.png": {"frame": {"x": %d, "y": %d, "w": %d, "h": %[5]d}, "rotated": %t, "trimmed": true, `+
			`"spriteSourceSize": {"x": %d, "y": %d, "w": %[5]d, "h": %[5]d}, "sourceSize": {"w": %[9]d, "h": %[9]d}%s}`,
			i/20, i%20, i%columns*side, i/columns*side, side-i%3, more == "" && i%4 == 0, i%5, i%4, side+4, more)
	})
}

// raggedType has frames whose trims all differ.
func raggedType(b *testing.B) *anim.Type {
	return fixture.Load(b, fixture.Files("a.png", fixture.PNG(discs(160, 8, 8)), "a.json", `{"frames": {`+entries(20, 8, 20, "")+`}}`), "a.json")
}

// sample makes n frames of 32 × 32 in one format, and returns the name to load.
func sample(b *testing.B, format string, n int) (fstest.MapFS, string) {
	const side, columns = 32, 20
	sheet, one := fixture.PNG(discs(columns*side, n/columns*side, side)), discs(side, side, side)
	name, text := "a.json", ""
	fsys := fixture.Files("a.png", sheet)
	switch format {
	case "type-file":
		text = `{"path": "a.png", "frame_size": 32, "clips": {` + join(n/columns, func(i int) string { return fmt.Sprintf(`"c%d": {"rows": [%[1]d]}`, i) }) + `}}`
	case "lua":
		name, text = "a.lua", `return {path = 'a.lua', frame_size = {32, 32}, actions = {{'wait', 1}, {'loop', 0, 20}}}`
	case "mesh": // 48 small triangles, which is 144 segments, in each frame
		name = "a.lua"
		text = fmt.Sprintf(`meshes = {}
for frame = 1, %d do
  local mesh = {vertexes = {}, segments = {}, colors = {}}
  for spark = 0, 47 do
    local x, y = frame %% 90 * (1 + spark / 48), frame %% 90 * math.sin(spark) / 2
    for corner = 1, 3 do
      local angle = frame / 12 + corner * 2 * math.pi / 3
      table.insert(mesh.vertexes, {x + 4 * math.cos(angle), y + 4 * math.sin(angle)})
      table.insert(mesh.colors, 0xff8000ff - corner * 0x100000)
    end
    table.insert(mesh.segments, {3 * spark, 3 * spark + 1, 3 * spark + 2, 3 * spark})
  end
  meshes[frame] = mesh
end`, n)
	case "atlas-json":
		text = `{"frames": {` + entries(n, side, columns, "") + `}}`
	case "aseprite-json":
		tags := join(n/20, func(i int) string { return fmt.Sprintf(`{"name": "clip%d", "from": %d, "to": %d}`, i, 20*i, 20*i+19) })
		text = `{"frames": {` + entries(n, side, columns, `, "duration": 100`) + `}, "meta": {"frameTags": [` + tags + `]}}`
	case "atlas-xml":
		name, text = "a.xml", "<TextureAtlas>"+join(n, func(i int) string {
			return fmt.Sprintf(`<SubTexture name="clip%d_%d" x="%d" y="%d" width="32" height="32"/>`, i/20, i%20, i%columns*side, i/columns*side)
		})+"</TextureAtlas>"
	case "tiled-xml":
		name, text = "a.tsx", `<tileset tilewidth="32" tileheight="32"><image source="a.png"/>`+join(n/20, func(clip int) string {
			steps := join(20, func(i int) string { return fmt.Sprintf(`<frame tileid="%d" duration="100"/>`, 20*clip+i) })
			return fmt.Sprintf(`<tile id="%d"><objectgroup><object width="8" height="8"/></objectgroup><animation>%s</animation></tile>`, 20*clip, steps)
		})+"</tileset>"
	case "tiled-json":
		name, text = "a.tsj", `{"tilewidth": 32, "tileheight": 32, "image": "a.png", "tiles": [`+join(n/20, func(clip int) string {
			steps := join(20, func(i int) string { return fmt.Sprintf(`{"tileid": %d, "duration": 100}`, 20*clip+i) })
			return fmt.Sprintf(`{"id": %d, "objectgroup": {"objects": [{"width": 8, "height": 8}]}, "animation": [%s]}`, 20*clip, steps)
		})+"]}"
	case "aseprite":
		cel := func(layer int) []byte {
			return fixture.Cel(layer, 0, 0, 2, fixture.Words(side, side), fixture.Deflate(one.Pix))
		}
		frames, later := [][]byte{fixture.Frame(100, fixture.Layer("a", 1, 0, 0, 0, 255), fixture.Layer("b", 1, 0, 0, 0, 200), cel(0), cel(1))}, fixture.Frame(100, cel(0), cel(1))
		for range n - 1 {
			frames = append(frames, later)
		}
		name, text = "a.ase", fixture.Aseprite(side, side, 32, 1, frames...)
	case "apng":
		patch := fixture.Patch{Image: one, Numerator: 1, Denominator: 10, Disposal: 1, Blend: 1}
		name, text = "a.apng", fixture.APNG(0, nil, slices.Repeat([]fixture.Patch{patch}, n)...)
	case "gif":
		var r gif.Recorder
		var data bytes.Buffer
		for i := range n {
			frame := &image.RGBA{Pix: bytes.Clone(one.Pix), Stride: one.Stride, Rect: one.Rect}
			frame.SetRGBA(16, 16, color.RGBA{uint8(i), 0, 0, 255})
			r.Add(frame, time.Second)
		}
		if err := r.Encode(&data); err != nil {
			b.Fatal(err)
		}
		name, text = "a.gif", data.String()
	case "strip-folder":
		strip := &fstest.MapFile{Data: []byte(fixture.PNG(discs(columns*side, side, side)))}
		for i := range n / columns {
			fsys[fmt.Sprintf("d/s%d.png", i)] = strip
		}
		text = `{"path": "d", "frame_width": 32}`
	case "folder":
		frame := &fstest.MapFile{Data: []byte(fixture.PNG(one))}
		for i := range n {
			fsys[fmt.Sprintf("d/f%d.png", i)] = frame
		}
		return fsys, "d"
	}
	fsys[name] = &fstest.MapFile{Data: []byte(text)}
	return fsys, name
}

func onDisk(b *testing.B, fsys fstest.MapFS) string {
	dir := b.TempDir()
	if err := os.CopyFS(dir, fsys); err != nil {
		b.Fatal(err)
	}
	return dir
}

// BenchmarkLoad's entity is a frame.
func BenchmarkLoad(b *testing.B) {
	var fsys fstest.MapFS
	large := func() fstest.MapFS {
		if fsys == nil {
			fsys = fixture.Files("a.png", fixture.PNG(discs(4096, 4096, 91)), "a.json", `{"frames": {`+entries(2000, 91, 45, "")+`}}`)
		}
		return fsys
	}
	b.Run("load=atlas-4096/n=2000/impl=parapara", func(b *testing.B) { large(); perEntity(b, 2000, func() { fixture.Load(b, fsys, "a.json") }) })
	b.Run("load=atlas-4096/n=2000/impl=floor", func(b *testing.B) {
		data := large()["a.png"].Data
		perEntity(b, 2000, func() {
			if _, err := png.Decode(bytes.NewReader(data)); err != nil {
				b.Fatal(err)
			}
		})
	})
	for _, row := range []struct {
		name   string
		filter anim.Filter
	}{{"preloaded", anim.Nearest}, {"mipmapped", anim.Linear}} {
		b.Run("load=atlas-4096-"+row.name+"/n=2000/impl=parapara", func(b *testing.B) {
			large()["t.json"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"path": "a.json", "filter": %q}`, row.filter)}
			perEntity(b, 2000, func() {
				anim.Preload(fixture.Load(b, fsys, "t.json"))
				display.NextFrame()
			})
		})
	}
	for _, format := range []string{"type-file", "lua", "mesh", "folder", "strip-folder", "atlas-json", "atlas-xml", "tiled-xml", "tiled-json", "aseprite-json", "aseprite", "apng", "gif"} {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprintf("load=%s/n=%d/impl=parapara", format, n), func(b *testing.B) {
				files, name := sample(b, format, n)
				disk := os.DirFS(onDisk(b, files))
				perEntity(b, n, func() { fixture.Load(b, disk, name) })
			})
		}
	}
	loadMotion(b)
}

// BenchmarkReload times the calls of Reload that look at the disk, and not the waits between them.
func BenchmarkReload(b *testing.B) {
	for _, job := range []struct{ name, format, saved string }{{"look-at-a-folder", "folder", ""}, {"saved-sheet", "type-file", "a.png"}} {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprintf("load=%s/n=%d/impl=parapara", job.name, n), func(b *testing.B) {
				files, name := sample(b, job.format, n)
				dir := onDisk(b, files)
				lib := layouts.NewLibrary(os.DirFS(dir))
				_, err := lib.Load(name)
				var busy time.Duration
				for b.Loop() {
					if job.saved != "" && err == nil {
						err = os.Chtimes(filepath.Join(dir, job.saved), time.Now(), time.Now())
					}
					for done := false; !done && err == nil; done = done || job.saved == "" {
						time.Sleep(210 * time.Millisecond)
						start := time.Now()
						done, err = lib.Reload()
						busy += time.Since(start)
					}
				}
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(busy)/float64(b.N), "ns/op")
				b.ReportMetric(float64(busy)/float64(b.N*n), "ns/entity")
			})
		}
	}
}

// BenchmarkCommand times whole runs of the command. Its entity is a frame or, for trace, 100 ticks.
func BenchmarkCommand(b *testing.B) {
	program, err := gputest.Build(b.TempDir(), "../cmd/parapara")
	if err != nil {
		b.Fatal(err)
	}
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprintf("load=init/n=%d/impl=parapara", n), func(b *testing.B) { commandInit(b, program, n) })
	}
	for _, call := range [][2]string{{"info", "info"}, {"trace", "trace -events -ticks N00"}, {"frames", "frames -o out"}, {"render-png", "render -o out.png"}, {"render-gif", "render -o out.gif"}} {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprintf("load=%s/n=%d/impl=parapara", call[0], n), func(b *testing.B) {
				files, name := sample(b, "aseprite", n)
				dir, args := onDisk(b, files), append(strings.Fields(strings.Replace(call[1], "N", fmt.Sprint(n), 1)), name)
				for b.Loop() {
					cmd := exec.Command(program, args...)
					cmd.Dir, cmd.Stderr = dir, os.Stderr
					if err := cmd.Run(); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
			})
		}
	}
}

// commandInit times init on a sheet of n frames, with the removal of its type file.
func commandInit(b *testing.B, program string, n int) {
	files, _ := sample(b, "type-file", n)
	dir := onDisk(b, files)
	for b.Loop() {
		cmd := exec.Command(program, "init", "-o", "new.json", "a.png")
		cmd.Dir, cmd.Stderr = dir, os.Stderr
		if err := cmd.Run(); err != nil {
			b.Fatal(err)
		}
		if err := os.Remove(filepath.Join(dir, "new.json")); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
}
