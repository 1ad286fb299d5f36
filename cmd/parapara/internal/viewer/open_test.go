package viewer

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parapara/parapara/anim"
)

const party = "../../../../example/party/assets"

// A drop is what Ebitengine gives on a desktop: entries that know their paths, without the files beside them.
type drop struct {
	fstest.MapFS
	paths []string
}

type droppedEntry struct {
	fs.DirEntry
	path string
}

func (e droppedEntry) AbsPath() string { return e.path }

func (d drop) ReadDir(string) (entries []fs.DirEntry, _ error) {
	for _, path := range d.paths {
		entries = append(entries, droppedEntry{path: path})
	}
	return entries, nil
}

func viewerOf(t *testing.T, file string) *viewer {
	t.Helper()
	v := &viewer{locate: func(file string) (fs.FS, string, error) {
		return os.DirFS(filepath.Dir(file)), filepath.Base(file), nil
	}}
	if err := v.open(file, ""); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { v.watcher.stop() })
	v.take(<-v.watcher.loadings)
	return v
}

func TestADropReplacesTheFileThatIsUp(t *testing.T) {
	frames := filepath.Join(t.TempDir(), "wobble")
	slime, err := os.ReadFile(party + "/slime.png")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(frames, fstest.MapFS{"0.png": {Data: slime}, "1.png": {Data: slime}}); err != nil {
		t.Fatal(err)
	}
	cases := []struct{ name, path, wantClip string }{
		{"a type file without its image", party + "/hero.json", "idle"},
		{"a folder", frames, "wobble"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			v := viewerOf(t, party+"/oak.png")
			v.takeDrop(drop{paths: []string{c.path}})
			v.take(<-v.watcher.loadings)
			if v.problem != nil || v.state.Type().Name() != c.wantClip {
				t.Errorf("%v is up with the problem %v, want %s and none", v.state.Type(), v.problem, c.wantClip)
			}
		})
	}
}

func TestADropOfSeveralFilesIsRefusedAndTheClipPlaysOn(t *testing.T) {
	v := viewerOf(t, party+"/hero.json")
	v.takeDrop(drop{paths: []string{party + "/oak.png", party + "/pine.png"}})
	if v.refusalLeft == 0 || !strings.Contains(v.refusal.Error(), "2 things") || v.state.Type().Name() != "idle" {
		t.Errorf("%v is up with the refusal %v, want idle, and the count in the refusal", v.state.Type(), v.refusal)
	}
}

func TestTurningGoesRoundTheCompassAndLastsBetweenClips(t *testing.T) {
	v := viewerOf(t, party+"/hero.json")
	v.state.Face(anim.North.Vector())
	for want := range strings.FieldsSeq("ne e se s sw w nw n") {
		v.turnClockwise()
		if got := v.details()[1].note; got != want {
			t.Fatalf("the direction reads %q, want %q", got, want)
		}
	}
	v.turnAnticlockwise()
	v.show(1)
	if got := v.details()[1].note; got != "nw" {
		t.Errorf("after a turn back and another clip the direction reads %q, want nw", got)
	}
}
