package viewer

import (
	"io/fs"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

// A layerChoice is what the user has changed of the file's own choice of layers.
// The watcher shares hidden, so it is replaced and never changed.
type layerChoice struct {
	hidden []string
	alone  string // if set, the only layer to show, even one that the file hides
}

// toggled hides a layer, or stops hiding it. While one shows alone, it only ends that.
func (c layerChoice) toggled(layer string) layerChoice {
	switch {
	case c.alone != "":
		c.alone = ""
	case slices.Contains(c.hidden, layer):
		c.hidden = slices.DeleteFunc(slices.Clone(c.hidden), func(name string) bool { return name == layer })
	default:
		c.hidden = append(slices.Clone(c.hidden), layer)
	}
	return c
}

func (c layerChoice) noteOn(layer string) string {
	switch {
	case c.alone != "" && c.alone == layer:
		return "alone"
	case c.alone == "" && slices.Contains(c.hidden, layer):
		return "hidden"
	}
	return ""
}

// applyTo changes a clip whose art has these layers, and reports whether there
// was anything to change. Clips may differ in their art, and in what they hide.
func (c layerChoice) applyTo(spec *anim.Spec, layers []string) bool {
	if slices.Contains(layers, c.alone) {
		spec.Layers = []string{c.alone}
		spec.HideLayers = nil
		return true
	}
	changed := false
	for _, layer := range c.hidden {
		if slices.Contains(layers, layer) {
			spec.HideLayers = append(slices.Clip(spec.HideLayers), layer)
			changed = true
		}
	}
	return changed
}

// load returns a file's clips with the chosen layers.
func (c layerChoice) load(fsys fs.FS, file *anim.Type) loading {
	specs := specsOf(file)
	changed := false
	for i, clip := range file.Clips() {
		if c.applyTo(&specs[i], source.ReportOn(clip).Layers) {
			changed = true
		}
	}
	if !changed {
		return loading{clips: specs}
	}
	layered, err := layouts.FromFS(fsys, specs[0], specs[1:]...)
	if err != nil {
		return loading{err: err}
	}
	return loading{clips: specsOf(layered)}
}

func (v *viewer) clickLayer(layer string) {
	if ebiten.IsKeyPressed(ebiten.KeyShift) && v.layers.alone != layer {
		v.layers.alone = layer
	} else {
		v.layers = v.layers.toggled(layer)
	}
	choice := v.layers
	v.watcher.chosenLayers.Store(&choice)
}
