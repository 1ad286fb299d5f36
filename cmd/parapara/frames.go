package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/parapara/parapara/anim"
)

func setUpFrames(flags *flag.FlagSet) func([]string, io.Writer) error {
	clip := flags.String("clip", "", "only this clip")
	dir := flags.String("o", "", "the folder to write into")
	return func(files []string, _ io.Writer) error {
		if *dir == "" {
			return wrong("-o is missing")
		}
		t, err := load(files[0])
		if err != nil {
			return err
		}
		clips := t.Clips()
		if *clip != "" {
			if t, err = t.Clip(*clip); err != nil {
				return err
			}
			clips = []*anim.Type{t}
		}
		return writeFrames(*dir, clips)
	}
}

func writeFrames(dir string, clips []*anim.Type) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	total := 0
	for _, c := range clips {
		total += c.Frames() * c.Variations()
	}
	count, taken := newProgress("writing frame", total), map[string]bool{}
	defer count.clear()
	encoder, data := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &onePNGBuffer{}}, new(bytes.Buffer)
	for _, c := range clips {
		folder := folderFor(c.Name(), taken)
		if err := root.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		for i := range c.Frames() * c.Variations() {
			variation, frame := i/c.Frames(), i%c.Frames()
			data.Reset()
			if err := encoder.Encode(data, c.Image(variation, frame)); err != nil {
				return err
			}
			if err := root.WriteFile(path.Join(folder, fmt.Sprintf("%d-%d.png", variation, frame)), data.Bytes(), 0o666); err != nil {
				return err
			}
			count.step()
		}
	}
	return nil
}

// onePNGBuffer saves setting up the compressor, which costs more than a small frame does.
type onePNGBuffer struct{ buffer *png.EncoderBuffer }

func (p *onePNGBuffer) Get() *png.EncoderBuffer  { return p.buffer }
func (p *onePNGBuffer) Put(b *png.EncoderBuffer) { p.buffer = b }

// unsafeInName matches what some file system refuses, or takes for more than a name.
var unsafeInName = regexp.MustCompile(`(?i)[\x00-\x1f\\:*?"<>|]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|^\d+-\d+\.png$`)

// folderFor returns a clip's folder, which no other clip has on any file system.
func folderFor(name string, taken map[string]bool) string {
	parts := strings.SplitN(name, "/", 16)
	for i, part := range parts {
		parts[i] = unsafeInName.ReplaceAllStringFunc(fmt.Sprintf("%.60s", strings.ReplaceAll(part, "/", "_")), func(bad string) string {
			if len(bad) > 1 {
				return "_" + strings.TrimSuffix(bad, ".")
			}
			return "_"
		})
	}
	folder := strings.Join(parts, "/")
	for n, base := 2, folder; taken[strings.ToLower(folder)]; n++ {
		folder = fmt.Sprintf("%s#%d", base, n)
	}
	taken[strings.ToLower(folder)] = true
	return folder
}
