package render

import (
	"strings"

	"github.com/parapara/parapara/internal/art"
	"github.com/parapara/parapara/internal/pages"
)

func init() { art.Preloader = preload }

// preload implements [anim.Art.Preload], for the versions of a clip that it is likely to be drawn in.
func preload(clip *art.Clip) (finish func()) {
	sends := reserve(clip)
	return func() {
		defer ignoreEndOfGame()
		for _, send := range sends {
			send()
		}
		compileFor(clip)
	}
}

func reserve(clip *art.Clip) (sends []func()) {
	defer ignoreEndOfGame()
	for _, v := range likelyVersions(clip) {
		sends = append(sends, pages.Preload(clip, v))
	}
	return sends
}

// compileFor compiles the shaders that a clip is likely to be drawn with.
func compileFor(clip *art.Clip) {
	sampled := []features{0, filters | fullSize}
	if clip.Sampling.Filter == art.Linear {
		sampled = []features{filters, filters | fullSize}
	}
	for _, f := range sampled {
		compileAhead(f)
		compileAhead(f | tints)
		compileAhead(f | fades)
		compileAhead(f | fades | twoPages) // a cross-fade reads the scratch page
	}
	if clip.Moves {
		compileAhead(moves)
		compileAhead(moves | fullSize)
		compileAhead(moves | fullSize | twoPages)
	}
}

// lastPreloadedLevel serves down to a twelfth of life size.
const lastPreloadedLevel = 4

func likelyVersions(clip *art.Clip) (versions []pages.Version) {
	if clip.Sampling.Filter == art.Nearest {
		return []pages.Version{pages.VersionOf(0, pages.Exact)}
	}
	// Art that could be a tile is taken for one: turned, it would need a second copy.
	edges := pages.Soft
	if tiles(clip, clip.Sampling) {
		edges = pages.Tiling
	}
	first, last := 0, 0
	if clip.Doubled {
		first = pages.DoubleLevel
	}
	if clip.Sampling.Filter == art.Linear {
		last = lastPreloadedLevel
	} else {
		versions = append(versions, pages.VersionOf(0, pages.Exact))
	}
	for level := first; level <= last; level++ {
		versions = append(versions, pages.VersionOf(level, edges))
	}
	return versions
}

func compileAhead(f features) {
	pages.Lock()
	count := pages.Count()
	pages.Unlock()
	compile(f)
	if count > 1 {
		compile(f | twoPages)
	}
	if count > 2 {
		compile(f | fourPages)
	}
}

// compile takes some milliseconds, so it holds the lock only to store its result.
func compile(f features) {
	f = f.complete()
	pages.Lock()
	known := builtIn[f] != nil
	pages.Unlock()
	if known {
		return
	}
	shader := mustCompile(f.source())
	pages.Lock()
	defer pages.Unlock()
	if builtIn[f] == nil {
		warm(shader)
		builtIn[f] = shader
	}
}

// ignoreEndOfGame lets a goroutine that is still preloading outlive the window.
// Ebitengine then refuses to make an image, and has no way to ask beforehand.
func ignoreEndOfGame() {
	failure := recover()
	text, _ := failure.(string)
	if failure != nil && !strings.HasSuffix(text, "after RunGame finishes") {
		panic(failure)
	}
}
