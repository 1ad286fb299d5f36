package viewer

import (
	"context"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/layouts"
)

const (
	// retryEvery paces the attempts on a file that has never loaded.
	retryEvery = 500 * time.Millisecond
	// pollEvery paces the calls to a library, which itself looks less often.
	pollEvery = 50 * time.Millisecond
)

// A loading is the outcome of one attempt on the file.
type loading struct {
	clips []anim.Spec // nil if it did not load
	err   error
}

// A watcher loads a file, and again whenever it is saved or other layers are
// chosen. It has a goroutine to itself, because a file with motion can take seconds.
type watcher struct {
	loadings     chan loading
	chosenLayers atomic.Pointer[layerChoice] // nil unless there is a new choice
	stop         context.CancelFunc
}

func startWatcher(fsys fs.FS, file, startClip string) *watcher {
	ctx, stop := context.WithCancel(context.Background())
	w := &watcher{loadings: make(chan loading), stop: stop}
	go w.watch(ctx, fsys, file, startClip)
	return w
}

func (w *watcher) watch(ctx context.Context, fsys fs.FS, file, startClip string) {
	send := func(l loading) {
		select {
		case w.loadings <- l:
		case <-ctx.Done():
		}
	}
	library := layouts.NewLibrary(fsys)
	source, err := library.Load(file)
	for err != nil && ctx.Err() == nil {
		send(loading{err: err})
		time.Sleep(retryEvery)
		source, err = library.Load(file)
	}
	if err != nil {
		return
	}
	if startClip != "" {
		_, err = source.Clip(startClip)
	}
	send(loading{clips: specsOf(source), err: err})

	var layers layerChoice
	for ctx.Err() == nil {
		time.Sleep(pollEvery)
		changed, err := library.Reload()
		choice := w.chosenLayers.Swap(nil)
		if choice != nil {
			layers = *choice
			changed = true
		}
		switch {
		case err != nil:
			send(loading{err: err})
		case changed:
			send(layers.load(fsys, source))
		}
	}
}

// specsOf copies what the window needs, since a reload changes the types themselves.
func specsOf(source *anim.Type) (specs []anim.Spec) {
	for _, clip := range source.Clips() {
		specs = append(specs, clip.Spec())
	}
	return specs
}
