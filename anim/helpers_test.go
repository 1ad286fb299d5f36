package anim_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
)

const ms = anim.Millisecond

func TestMain(m *testing.M) {
	// Seeded, so that a failure repeats; the command line can override both.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, spec anim.Spec, clips ...anim.Spec) *anim.Type {
	t.Helper()
	typ, err := anim.New(spec, clips...)
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

// loop and once are four frames of 100 ms.
func loop(name string) anim.Spec { return anim.Spec{Name: name, FrameAmount: 4, FrameRate: 10} }

func once(name string) anim.Spec {
	s := loop(name)
	s.NoRepeat = true
	return s
}

func playing(typ *anim.Type) *anim.State {
	s := new(anim.State)
	s.Play(typ)
	return s
}

// frames returns the frames that are up at n moments, dt apart.
func frames(s *anim.State, dt anim.Time, n int) string {
	var shown []string
	for range n {
		frame, _, _ := s.Pair()
		shown = append(shown, fmt.Sprint(frame))
		s.Advance(dt, nil)
	}
	return strings.Join(shown, " ")
}

// describe writes an event as "walk.end", "walk.loop" or "walk.step", with "×3" if it is folded.
func describe(e anim.Event) string {
	var what string
	switch e.Kind {
	case anim.Finished:
		what = "end"
	case anim.Looped:
		what = "loop"
	case anim.Marked:
		what = e.Marker
	}
	if e.Count != 1 {
		what += fmt.Sprint("×", e.Count)
	}
	return e.Type.Name() + "." + what
}

// timeline advances n times by dt, and lists the events with their milliseconds: "walk.step@100 walk.end@400".
func timeline(s *anim.State, dt anim.Time, n int) string {
	var lines []string
	for i := 1; i <= n; i++ {
		var events []anim.Event
		s.Advance(dt, &events)
		for _, e := range events {
			lines = append(lines, fmt.Sprint(describe(e), "@", int64(anim.Time(i)*dt/ms)))
		}
	}
	return strings.Join(lines, " ")
}

// saved returns a state's snapshot as JSON, less what depends on the states that played before it.
func saved(t failer, s *anim.State) string {
	t.Helper()
	return drawOrder.ReplaceAllString(asJSON(t, s), "")
}

var drawOrder = regexp.MustCompile(`,"(order|check)":\d+`)

func asJSON(t failer, s *anim.State) string {
	t.Helper()
	data, err := s.Snapshot().MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// panicOf returns the text that do panics with.
func panicOf(do func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	do()
	return ""
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// expect is for a value that needs its name to make sense of a failure.
func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
