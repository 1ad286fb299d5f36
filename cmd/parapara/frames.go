package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path"

	"github.com/parapara/parapara/anim"
)

func setUpFrames(flags *flag.FlagSet) work {
	clip := flags.String("clip", "", "only this clip")
	dir := flags.String("o", "", "the folder to write into")
	return func(files []string, _ io.Writer) error {
		if *dir == "" {
			return wrongCallf("-o is missing")
		}
		clips, err := loadClips(files[0], *clip)
		if err != nil {
			return err
		}
		return writeFrames(*dir, clips)
	}
}

// makeRoot opens a folder, which it makes if need be.
func makeRoot(dir string) (*os.Root, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.OpenRoot(dir)
}

func writeFrames(dir string, clips []*anim.Type) error {
	root, err := makeRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	total := 0
	for _, clip := range clips {
		total += clip.Frames() * clip.Variations()
	}
	w := newFrameWriter(root, newProgress("writing frame", total))
	defer w.progress.clear()

	folders := folderSet{}
	for _, clip := range clips {
		if err := w.writeClip(folders.claim(clip.Name()), clip); err != nil {
			return err
		}
	}
	return nil
}

// A frameWriter writes PNG files, none of which can land outside root.
type frameWriter struct {
	root     *os.Root
	encoder  png.Encoder
	encoded  bytes.Buffer
	progress *progress
}

func newFrameWriter(root *os.Root, progress *progress) *frameWriter {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &onePNGBuffer{}}
	return &frameWriter{root: root, encoder: encoder, progress: progress}
}

func (w *frameWriter) writeClip(folder string, clip *anim.Type) error {
	if err := w.root.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for variation := range clip.Variations() {
		for frame := range clip.Frames() {
			name := path.Join(folder, fmt.Sprintf("%d-%d.png", variation, frame))
			if err := w.writeImage(name, clip.Image(variation, frame)); err != nil {
				return err
			}
			w.progress.countOne()
		}
	}
	return nil
}

func (w *frameWriter) writeImage(name string, img image.Image) error {
	w.encoded.Reset()
	if err := w.encoder.Encode(&w.encoded, img); err != nil {
		return err
	}
	return w.root.WriteFile(name, w.encoded.Bytes(), 0o666)
}

// onePNGBuffer saves setting up the compressor, which costs more than a small frame does.
type onePNGBuffer struct{ buffer *png.EncoderBuffer }

func (p *onePNGBuffer) Get() *png.EncoderBuffer  { return p.buffer }
func (p *onePNGBuffer) Put(b *png.EncoderBuffer) { p.buffer = b }
