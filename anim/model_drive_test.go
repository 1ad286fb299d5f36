package anim_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/parapara/parapara/anim"
)

var modelClipNames = []string{"a", "b", "c"}

// A driver does the same things to a State and to the model.
type driver struct {
	state  anim.State
	model  modelState
	family *anim.Type
	saves  []driverSave
}

type driverSave struct {
	snapshot anim.Snapshot
	model    modelState
	library  map[string]*modelClip // as it was
}

// driverCalls holds a move for each method that changes a State.
var driverCalls = map[string]func(*driver, *rapid.T){
	"Advance":      (*driver).advance,
	"ClearQueue":   func(d *driver, _ *rapid.T) { d.state.ClearQueue(); d.model.queue = nil },
	"CrossFade":    (*driver).crossFade,
	"NextAction":   func(d *driver, _ *rapid.T) { d.state.NextAction(); d.model.nextAction() },
	"Pause":        func(d *driver, _ *rapid.T) { d.state.Pause(); d.model.paused = true },
	"Play":         choosing((*anim.State).Play, (*modelState).play),
	"Queue":        (*driver).queue,
	"Refresh":      (*driver).reload,
	"Request":      choosing((*anim.State).Request, (*modelState).request),
	"Restart":      func(d *driver, _ *rapid.T) { d.state.Restart(); d.model.restart() },
	"Restore":      (*driver).restore,
	"Resume":       func(d *driver, _ *rapid.T) { d.state.Resume(); d.model.paused = false },
	"Seed":         func(d *driver, t *rapid.T) { d.state.Seed(rapid.Uint64().Draw(t, "seed")) },
	"Seek":         (*driver).seek,
	"SeekFrame":    (*driver).seekFrame,
	"SeekProgress": (*driver).seekProgress,
	"SetSpare":     (*driver).setSpare,
	"SetSpeed":     (*driver).setSpeed,
	"SetVariation": (*driver).setVariation,
	"Skip":         func(d *driver, _ *rapid.T) { d.state.Skip(); d.model.skip() },
	"Snapshot":     (*driver).save,
	"Switch":       choosing((*anim.State).Switch, (*modelState).switchTo),
}

func TestEveryCallMatchesThePlainModel(t *testing.T) {
	// Time passes in about a third of the moves, and pauses are short.
	moves := slices.Concat(slices.Sorted(maps.Keys(driverCalls)), slices.Repeat([]string{"Advance"}, 12), []string{"Resume", "Resume"})
	rapid.Check(t, func(t *rapid.T) {
		d := newDriver(t)
		for range 250 {
			// Rapid favours small numbers, which the remainder evens out.
			move := moves[rapid.IntRange(0, 1<<20).Draw(t, "move")%len(moves)]
			t.Log(move)
			driverCalls[move](d, t)
			d.compare(t)
		}
	})
}

// The model's clips have no directions, angles, windows or art, and its state is alone. direction_test.go and package systems test these.
var notModelled = []string{"Angle", "During", "Face", "Facing", "Mirrored", "Order", "SkinArt"}

func TestTheModelCoversEveryMethodOfState(t *testing.T) {
	answers := new(driver).answers()
	state := reflect.TypeFor[*anim.State]()
	for i := range state.NumMethod() {
		name := state.Method(i).Name
		compared := slices.ContainsFunc(answers, func(a answer) bool { return a.method == name })
		if !compared && driverCalls[name] == nil && !slices.Contains(notModelled, name) {
			t.Errorf("State.%s is in neither driverCalls nor driver.answers", name)
		}
	}
}

func newDriver(t *rapid.T) *driver {
	d := &driver{model: modelState{library: map[string]*modelClip{}, speed: 1}}
	shapes := []modelShape{
		shapeLoop, shapeOnce, shapeLoopThenMore, shapeIntro, shapeRewind, shapeRewindOnce, shapeDelay, shapePasses, shapeHiddenStart,
	}
	for _, name := range modelClipNames {
		d.model.library[name] = drawClip(t, name, rapid.SampledFrom(shapes).Draw(t, "shape"))
	}
	d.family = d.build(t)
	d.state.Seed(1)
	d.state.Play(d.clip("a"))
	d.model.play("a")
	return d
}

func drawClip(t *rapid.T, name string, shape modelShape) *modelClip {
	lengths := rapid.SampledFrom([]int64{20, 10, 40})
	s := modelSpec{
		name:       name,
		shape:      shape,
		steps:      rapid.IntRange(3, 5).Draw(t, "steps"),
		stepMS:     lengths.Draw(t, "ms a step"),
		spares:     rapid.IntRange(0, 1).Draw(t, "spares"),
		variations: rapid.IntRange(1, 3).Draw(t, "variations"),
		random:     rapid.Bool().Draw(t, "random variation"),
		noTween:    rapid.SampledFrom([]bool{false, false, true}).Draw(t, "no tween"),
		startStep:  rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "start"),
		markerStep: map[string]int{},
	}
	if rapid.Bool().Draw(t, "uneven") {
		s.unevenMS = rapid.SliceOfN(lengths, s.steps, s.steps).Draw(t, "durations")
	}
	for _, marker := range modelMarkers {
		s.markerStep[marker] = rapid.IntRange(0, s.steps-1).Draw(t, marker)
	}
	s.next = rapid.SampledFrom([]string{"", "", "a", "b", "c"}).Draw(t, "next")
	return newModelClip(s)
}

// build makes a real family from the model's library.
func (d *driver) build(t *rapid.T) *anim.Type {
	var specs []anim.Spec
	for _, name := range modelClipNames {
		specs = append(specs, specOf(d.model.library[name]))
	}
	return must(t, specs[0], specs[1:]...)
}

// specOf describes a model's clip to package anim. Frame f has its pivot at
// (f, 0), and its box and its point at (0, f).
func specOf(c *modelClip) anim.Spec {
	stride := 1 + c.spares
	s := anim.Spec{
		Name: c.name, Next: c.next, NoTween: c.noTween,
		FrameAmount: c.steps * stride, FrameOffset: c.spares,
		FrameRate: 1000 / float64(c.stepMS), StartFrame: float64(c.startStep),
		VariationAmount: c.variations, RandomVariation: c.random,
		Markers: map[string][]int{},
		Pivot:   map[int]anim.Point{},
		Boxes:   map[string]map[int]anim.Rect{"body": {}},
		Points:  map[string]map[int]anim.Point{"hand": {}},
	}
	for frame := range s.FrameAmount {
		s.Pivot[frame] = anim.Point{X: float64(frame)}
		s.Boxes["body"][frame] = anim.Rect{Y: float64(frame), W: 1, H: 1}
		s.Points["hand"][frame] = anim.Point{Y: float64(frame)}
		if c.unevenMS != nil {
			s.Durations = append(s.Durations, anim.Time(c.unevenMS[frame/stride])*ms)
		}
	}
	for name, step := range c.markerStep {
		s.Markers[name] = []int{step * stride}
	}
	switch c.shape {
	case shapeLoop:
	case shapeOnce:
		s.NoRepeat = true
	case shapeRewind:
		s.Rewind = true
	case shapeRewindOnce:
		s.Rewind, s.NoRepeat = true, true
	case shapeDelay:
		s.Delay = 2
	case shapePasses:
		s.Passes = 2
	case shapeHiddenStart:
		s.Actions = []anim.Action{anim.Wait(2), anim.Animate(s.FrameAmount)}
	case shapeIntro:
		s.Actions = []anim.Action{anim.Animate(stride), anim.Loop(stride, s.FrameAmount)}
	case shapeLoopThenMore:
		s.Actions = []anim.Action{anim.Loop(0, 2*stride), anim.Animate(s.FrameAmount)}
	}
	return s
}

// clip returns the type of that name, or nil for "".
func (d *driver) clip(name string) *anim.Type {
	if name == "" {
		return nil
	}
	return d.family.MustClip(name)
}

func drawClipName(t *rapid.T) string {
	return rapid.SampledFrom([]string{"a", "b", "c", "a", "b", "c", ""}).Draw(t, "clip")
}

// choosing makes the move for a method that takes a clip or nil.
func choosing(onState func(*anim.State, *anim.Type), onModel func(*modelState, string)) func(*driver, *rapid.T) {
	return func(d *driver, t *rapid.T) {
		name := drawClipName(t)
		onState(&d.state, d.clip(name))
		onModel(&d.model, name)
	}
}

// advance gives the model its time at once, and the state in up to four parts.
// The last part stands alone, since the Just answers are about it.
func (d *driver) advance(t *rapid.T) {
	part := rapid.SampledFrom([]anim.Time{10, 20, 1, 5, 7, 40, 60, 0, -10, -20, -3}).Draw(t, "ms") * ms
	parts := rapid.IntRange(1, 4).Draw(t, "parts")
	var events []anim.Event
	for range parts {
		d.state.Advance(part, &events)
	}
	var got []string
	for _, e := range events {
		got = append(got, describe(e))
	}
	want := d.model.advance(int64(part) * int64(parts-1))
	want = append(want, d.model.advance(int64(part))...)
	if !slices.Equal(got, want) {
		t.Fatalf("the events are %v, want %v", got, want)
	}
}

func (d *driver) crossFade(t *rapid.T) {
	name := drawClipName(t)
	length := rapid.SampledFrom([]anim.Time{100, 40, 400, 0}).Draw(t, "ms") * ms
	d.state.CrossFade(d.clip(name), length)
	d.model.crossFade(name, int64(length))
}

func (d *driver) queue(t *rapid.T) {
	names := rapid.SliceOfN(rapid.SampledFrom(modelClipNames), 1, 2).Draw(t, "clips")
	var types []*anim.Type
	for _, name := range names {
		types = append(types, d.clip(name))
	}
	d.state.Queue(types...)
	d.model.enqueue(names)
}

func (d *driver) seek(t *rapid.T) {
	time := anim.Time(rapid.IntRange(-1, 60).Draw(t, "time, in 5 ms")) * 5 * ms
	if rapid.IntRange(0, 3).Draw(t, "to now, if 3") == 3 {
		time = d.state.Time()
	}
	d.state.Seek(time)
	d.model.seek(int64(time))
}

func (d *driver) seekProgress(t *rapid.T) {
	quarters := rapid.Int64Range(0, 4).Draw(t, "quarters")
	d.state.SeekProgress(float64(quarters) / 4)
	if d.model.clip != nil {
		d.model.seek(d.model.clip.duration() * quarters / 4)
	}
}

func (d *driver) seekFrame(t *rapid.T) {
	step := rapid.IntRange(0, 2).Draw(t, "step")
	share := rapid.SampledFrom([]float64{0, 0.5}).Draw(t, "fade")
	if d.model.clip == nil {
		d.state.SeekFrame(float64(step))
		return
	}
	d.state.SeekFrame(float64(step*(1+d.model.clip.spares)) + share)
	d.model.seekStep(step, share)
}

func (d *driver) setSpare(t *rapid.T) {
	d.model.spare = rapid.IntRange(0, 2).Draw(t, "spare")
	d.state.SetSpare(d.model.spare)
}

func (d *driver) setSpeed(t *rapid.T) {
	speed := rapid.SampledFrom([]float64{1, -1, 1, 2, 0.5, -0.5, 0}).Draw(t, "speed")
	d.state.SetSpeed(speed)
	d.model.setSpeed(speed)
}

func (d *driver) setVariation(t *rapid.T) {
	d.model.variation = rapid.IntRange(0, 3).Draw(t, "variation")
	d.model.hasVariation, d.model.drawnFrom = true, 0
	d.state.SetVariation(d.model.variation)
}

// reload changes all but the program of one clip, as an artist's save would.
func (d *driver) reload(t *rapid.T) {
	name := rapid.SampledFrom(modelClipNames).Draw(t, "clip")
	d.model.library[name] = drawClip(t, name, d.model.library[name].shape)
	d.family.Replace(d.build(t))
	d.state.Refresh()
	d.model.refresh()
}

// save takes a snapshot, and passes it through one of the two encodings.
func (d *driver) save(t *rapid.T) {
	var decoded anim.Snapshot
	snapshot := d.state.Snapshot()
	encode, decode := snapshot.MarshalJSON, decoded.UnmarshalJSON
	if rapid.Bool().Draw(t, "binary") {
		encode, decode = snapshot.MarshalBinary, decoded.UnmarshalBinary
	}
	data, err := encode()
	if err != nil {
		t.Fatal(err)
	}
	if err := decode(data); err != nil {
		t.Fatal(err)
	}
	model := d.model
	if model.older != nil {
		older := *model.older
		older.refresh()
		model.older = &older
	}
	d.saves = append(d.saves, driverSave{decoded, model, maps.Clone(model.library)})
}

// restore goes back to any earlier save, whatever has been reloaded since.
func (d *driver) restore(t *rapid.T) {
	if len(d.saves) == 0 {
		d.save(t)
	}
	save := d.saves[rapid.IntRange(0, len(d.saves)-1).Draw(t, "save")]
	if err := d.state.Restore(save.snapshot, d.family); err != nil {
		t.Fatal(err)
	}
	d.model = save.model
	d.model.refresh()

	named := append([]string{d.model.name(), d.model.requested}, d.model.queue...)
	if d.model.older != nil {
		older := *d.model.older
		older.refresh()
		d.model.older = &older
		named = append(named, older.name())
	}
	changed := slices.ContainsFunc(named, func(name string) bool {
		return name != "" && !save.library[name].sameTimeline(d.model.library[name])
	})
	if exact := save.snapshot.Exact(d.family); exact == changed {
		t.Fatalf("Exact is %t, want %t", exact, !changed)
	}
}

// An answer is what a method that reads a State says, and what the model does.
type answer struct {
	method    string
	got, want string
}

func answerOf[T comparable](method string, got, want T) answer {
	if got == want {
		return answer{method: method} // formatting every answer would double the test's time
	}
	return answer{method, fmt.Sprint(got), fmt.Sprint(want)}
}

// nearAnswerOf allows for rounding, and for the one unit by which a fade stops short of 1.
func nearAnswerOf(method string, got, want float64) answer {
	if math.Abs(got-want) < 1e-6 {
		got = want
	}
	return answerOf(method, got, want)
}

func (d *driver) compare(t *rapid.T) {
	d.learnDrawnVariation(t)
	for _, a := range d.answers() {
		if a.got != a.want {
			t.Fatalf("%s is %s, want %s", a.method, a.got, a.want)
		}
	}
	d.compareCrossFade(t)
}

// learnDrawnVariation tells the model the one thing that it cannot work out.
// A clip may lack the variation, so it is read from a snapshot.
func (d *driver) learnDrawnVariation(t *rapid.T) {
	if d.model.drawnFrom == 0 {
		return
	}
	d.model.variation = d.savedForm(t).Variation
	if d.model.variation >= d.model.drawnFrom {
		t.Fatalf("it drew variation %d of %d", d.model.variation, d.model.drawnFrom)
	}
	d.model.drawnFrom = 0
}

func (d *driver) answers() []answer {
	s, m := &d.state, &d.model
	var queued []string
	for _, t := range s.Queued() {
		queued = append(queued, t.Name())
	}
	frame, next, fade := s.Pair()
	wantFrame, wantNext, wantFade := m.pair()
	var pose anim.Pose
	s.Pose(&pose)
	_, outgoingShare := s.Outgoing()
	answers := []answer{
		answerOf("Type", s.Type(), d.clip(m.name())),
		answerOf("Requested", s.Requested(), d.clip(m.requested)),
		{"Queued", fmt.Sprint(queued), fmt.Sprint(m.queue)},
		answerOf("Time", int64(s.Time()), m.time()),
		answerOf("Done", s.Done(), m.done()),
		answerOf("Pair", [2]int{frame, next}, [2]int{wantFrame, wantNext}),
		nearAnswerOf("Pair", fade, wantFade),
		nearAnswerOf("Frame", s.Frame(), float64(wantFrame)+wantFade),
		answerOf("Speed", s.Speed(), m.speed),
		answerOf("Paused", s.Paused(), m.paused),
		answerOf("Spare", s.Spare(), m.spare),
		answerOf("VariationIndex", s.VariationIndex(), m.shownVariation()),
		answerOf("JustFinished", s.JustFinished(), slices.Contains(m.just, "end")),
		answerOf("JustLooped", s.JustLooped(), slices.Contains(m.just, "loop")),
		answerOf("Pose", pose.CrossFading, outgoingShare > 0),
		answerOf("Outgoing", outgoingShare > 0, m.older != nil),
		answerOf("Reach", s.Reach(), 0), // these types have no pictures
	}
	for _, marker := range modelMarkers {
		answers = append(answers, answerOf("JustPassed", s.JustPassed(marker), slices.Contains(m.just, marker)))
	}
	return slices.Concat(answers, d.programAnswers(), d.shapeAnswers(wantFrame))
}

func (d *driver) programAnswers() []answer {
	s, m := &d.state, &d.model
	var picture modelPicture
	var progress float64
	var frames int
	if m.clip != nil {
		picture = m.picture()
		progress = float64(m.time()) / float64(m.clip.duration())
		frames = m.clip.steps * (1 + m.clip.spares)
	}
	var count int
	switch action := s.ActionParam(); action.Name() {
	case "wait":
		count = action.Args()[0]
	case "loopW":
		count = action.Args()[2]
	}
	return []answer{
		answerOf("Action", s.Action(), picture.action),
		answerOf("ActionParam", count, picture.count),
		nearAnswerOf("Progress", s.Progress(), progress),
		answerOf("VariationOffset", s.VariationOffset(), m.shownVariation()*frames),
	}
}

// shapeAnswers checks the pivot, box and point that specOf gave to a frame.
func (d *driver) shapeAnswers(frame int) []answer {
	box, hasBox := d.state.Box("body")
	point, hasPoint := d.state.Point("hand")
	pivot := d.state.Pivot()
	wantBox, wantPoint, wantPivot := anim.Rect{}, anim.Point{}, pivot
	if frame >= 0 {
		f := float64(frame)
		wantBox = anim.Rect{X: -f, Y: f, W: 1, H: 1}
		wantPoint = anim.Point{X: -f, Y: f}
		wantPivot = anim.Point{X: f}
	}
	return []answer{
		answerOf("Box", hasBox, frame >= 0),
		answerOf("Box", box, wantBox),
		answerOf("Point", hasPoint, frame >= 0),
		answerOf("Point", point, wantPoint),
		answerOf("Pivot", pivot, wantPivot),
	}
}

// savedForm is what the driver reads of a snapshot's JSON.
type savedForm struct {
	Variation int
	Fade      struct {
		From         struct{ Type struct{ Name string } }
		Length, Gone int64
	}
}

func (d *driver) savedForm(t *rapid.T) (form savedForm) {
	if err := json.Unmarshal([]byte(asJSON(t, &d.state)), &form); err != nil {
		t.Fatal(err)
	}
	return form
}

// compareCrossFade reads a snapshot, since only drawing shows a cross-fade otherwise.
func (d *driver) compareCrossFade(t *rapid.T) {
	var want savedForm
	if d.model.older != nil {
		want.Fade.From.Type.Name = d.model.older.name()
		want.Fade.Length, want.Fade.Gone = d.model.fadeLength, d.model.faded
	}
	got := d.savedForm(t)
	if got.Fade != want.Fade {
		t.Fatalf("the cross-fade is %+v, want %+v", got.Fade, want.Fade)
	}
}
