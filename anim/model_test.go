package anim_test

// This file is a second, plain account of what docs/control.md promises: a clip
// is a flat list of pictures, walked one at a time. It does not import package
// anim, so the two can disagree. model_drive_test.go compares them.

import (
	"maps"
	"slices"
)

// modelMS is a millisecond. The model's times are in 1/705,600,000 s.
const modelMS = 705_600

// modelMarkers are the markers' names, in the order in which one frame fires them.
var modelMarkers = []string{"dust", "step"}

// A modelShape is one of the programs that the model knows.
type modelShape string

const (
	shapeLoop         modelShape = "loop"
	shapeOnce         modelShape = "once"
	shapeRewind       modelShape = "rewind"
	shapeRewindOnce   modelShape = "rewind once"
	shapeDelay        modelShape = "delay 2"
	shapePasses       modelShape = "passes 2"
	shapeHiddenStart  modelShape = "wait 2, animate"
	shapeIntro        modelShape = "animate 1, loop"
	shapeLoopThenMore modelShape = "loop 0 2, animate"
)

// A modelSpec describes a clip.
type modelSpec struct {
	name, next string
	shape      modelShape
	steps      int   // at least 3
	stepMS     int64 // the time of a step at the frame rate
	unevenMS   []int64
	spares     int
	variations int
	random     bool // the variation is drawn
	noTween    bool
	startStep  int
	markerStep map[string]int
}

type modelPicture struct {
	step    int // -1 while nothing is drawn
	length  int64
	action  int
	count   int  // the steps or passes that the action has left, or 0
	held    bool // it fires no marker
	newPass bool // a counted loop comes round as it begins
	backTo  int  // where an endless loop comes round to after it, or -1
	end     bool // it stays when the clip is done
}

type modelClip struct {
	modelSpec
	pictures []modelPicture
}

func newModelClip(spec modelSpec) *modelClip {
	c := &modelClip{modelSpec: spec}
	last := spec.steps - 1
	switch spec.shape {
	case shapeLoop:
		c.addMove(0, 0, last, 0)
		c.comeRoundTo(0)
	case shapeOnce:
		c.addMove(0, 0, last, 0)
	case shapeRewind:
		c.addMove(0, 0, last-1, 0)
		c.addMove(0, last, 1, 0)
		c.comeRoundTo(0)
	case shapeRewindOnce:
		c.addMove(0, 0, last-1, 0)
		c.addMove(1, last, 0, 0)
	case shapeDelay: // animate, set_frame 0, wait 2, restart
		c.addMove(0, 0, last, 0)
		c.addWait(2, 0)
		c.comeRoundTo(0)
		return c // a restart leaves no end to reach
	case shapePasses:
		c.addMove(0, 0, last, 2)
		c.addMove(0, 0, last, 1)
		c.pictures[spec.steps].newPass = true
	case shapeHiddenStart:
		c.addWait(0, -1)
		c.addMove(1, 0, last, 0)
	case shapeIntro:
		c.addMove(0, 0, 0, 0)
		c.addMove(1, 1, last, 0)
		c.comeRoundTo(1)
	case shapeLoopThenMore:
		c.addMove(0, 0, 1, 0)
		c.comeRoundTo(0)
		c.addMove(1, 2, last, 0)
	}
	final := c.pictures[len(c.pictures)-1]
	c.pictures = append(c.pictures, modelPicture{step: final.step, action: final.action, held: true, backTo: -1, end: true})
	return c
}

// addMove adds the steps from first to last, both included, in either direction.
func (c *modelClip) addMove(action, first, last, count int) {
	direction := 1
	if last < first {
		direction = -1
	}
	for step := first; step != last+direction; step += direction {
		length := c.stepMS
		if c.unevenMS != nil {
			length = c.unevenMS[step]
		}
		c.pictures = append(c.pictures, modelPicture{step: step, length: length * modelMS, action: action, count: count, backTo: -1})
	}
}

// addWait adds a wait of two steps. Its frame's markers fire as a move goes on from it.
func (c *modelClip) addWait(action, step int) {
	p := modelPicture{step: step, length: c.stepMS * modelMS, action: action, count: 2, held: true, backTo: -1}
	c.pictures = append(c.pictures, p)
	p.count = 1
	c.pictures = append(c.pictures, p)
}

func (c *modelClip) comeRoundTo(i int) { c.pictures[len(c.pictures)-1].backTo = i }

// cycle returns the first and last pictures that repeat. If the clip ends, they
// are -1 and its last picture.
func (c *modelClip) cycle() (first, last int) {
	for i, p := range c.pictures {
		if p.backTo >= 0 {
			return p.backTo, i
		}
	}
	return -1, len(c.pictures) - 2
}

func (c *modelClip) ends() bool {
	first, _ := c.cycle()
	return first < 0
}

func (c *modelClip) startOf(i int) (time int64) {
	for _, p := range c.pictures[:i] {
		time += p.length
	}
	return time
}

func (c *modelClip) duration() int64 {
	_, last := c.cycle()
	return c.startOf(last + 1)
}

// following returns the picture that comes after the i-th, or the same one at the end.
func (c *modelClip) following(i int) int {
	if c.pictures[i].backTo >= 0 {
		return c.pictures[i].backTo
	}
	return min(i+1, len(c.pictures)-1)
}

// A modelPlace is a picture, and a time from its start.
type modelPlace struct {
	index int
	into  int64
}

// placeAfter returns where some time from the start leads, and whether that is past a wrap.
func (c *modelClip) placeAfter(time int64) (p modelPlace, cameRound bool) {
	for !c.pictures[p.index].end {
		if time < c.pictures[p.index].length {
			p.into = time
			break
		}
		time -= c.pictures[p.index].length
		cameRound = cameRound || c.pictures[p.index].backTo >= 0
		p.index = c.following(p.index)
	}
	return p, cameRound
}

// placeBefore is placeAfter for backward play, in which a loop's Duration is its end.
func (c *modelClip) placeBefore(time int64) modelPlace {
	first, last := c.cycle()
	if first >= 0 && time == c.duration() {
		return modelPlace{last, c.pictures[last].length}
	}
	p, _ := c.placeAfter(time)
	return p
}

// A modelState is one entity's playback. A copy is a snapshot.
type modelState struct {
	library map[string]*modelClip
	clip    *modelClip
	modelPlace
	fresh     bool // just started, so turning round puts it at the other end
	unmarked  bool // it was put here, and the markers have yet to fire
	endFired  bool
	cameRound bool

	requested string
	queue     []string
	speed     float64
	backwards bool // the speed is negative, or last was
	paused    bool
	spare     int

	variation    int
	hasVariation bool
	drawnFrom    int // if not 0, the variation is one of so many, and not seen yet

	older             *modelState // the side of a cross-fade that is going, as that began
	faded, fadeLength int64

	just []string // the events of the last advance, without their clips
}

func (m *modelState) name() string {
	if m.clip == nil {
		return ""
	}
	return m.clip.name
}

// shown returns the place of the picture that is up. Backwards, the moment
// between two pictures belongs to the earlier.
func (m *modelState) shown() modelPlace {
	if m.backwards && m.into == 0 && m.index > 0 {
		return modelPlace{m.index - 1, m.clip.pictures[m.index-1].length}
	}
	return m.modelPlace
}

func (m *modelState) picture() modelPicture { return m.clip.pictures[m.shown().index] }

func (m *modelState) time() int64 {
	if m.clip == nil {
		return 0
	}
	return min(m.clip.startOf(m.index)+m.into, m.clip.duration())
}

func (m *modelState) done() bool {
	if m.clip == nil {
		return false
	}
	if m.backwards {
		return m.clip.ends() && m.modelPlace == modelPlace{}
	}
	return m.picture().end
}

// begin puts a clip up at its start; "" is none.
func (m *modelState) begin(name string) {
	m.clip = m.library[name]
	if m.clip == nil {
		m.hasVariation, m.fresh = false, false
		return
	}
	m.goToStart()
	m.fresh, m.unmarked = true, true
	m.endFired, m.cameRound = false, false
	if m.clip.random && m.clip.variations > 1 && !m.hasVariation {
		m.drawnFrom, m.hasVariation = m.clip.variations, true
	}
}

func (m *modelState) goToStart() {
	m.modelPlace = modelPlace{index: m.clip.startStep}
	if m.backwards {
		m.modelPlace = m.clip.placeBefore(m.clip.duration() - m.clip.startOf(m.clip.startStep))
	}
}

func (m *modelState) setSpeed(speed float64) {
	m.speed = speed
	if speed == 0 || m.backwards == (speed < 0) {
		return
	}
	m.backwards = speed < 0
	if m.fresh {
		m.goToStart()
	}
}

func (m *modelState) endFade() {
	m.older = nil
	m.faded, m.fadeLength = 0, 0
}

func (m *modelState) play(name string) {
	m.requested = name
	if name != "" && name == m.name() {
		return
	}
	m.queue, m.just = nil, nil
	m.endFade()
	m.begin(name)
}

func (m *modelState) request(name string) {
	if name != m.requested {
		m.play(name)
	}
}

func (m *modelState) restart() {
	if m.clip != nil {
		m.just = nil
		m.begin(m.name())
	}
}

func (m *modelState) switchTo(name string) {
	old := *m
	m.play(name)
	if m.clip == nil || old.clip == nil || m.clip == old.clip {
		return
	}
	m.queue, m.fresh = old.queue, false
	m.unmarked, m.endFired, m.cameRound = old.unmarked, old.endFired, old.cameRound
	time := old.time() * m.clip.duration() / old.clip.duration()
	if m.backwards {
		m.modelPlace = m.clip.placeBefore(time)
		return
	}
	place, cameRound := m.clip.placeAfter(time)
	m.modelPlace = place
	if cameRound {
		m.unmarked, m.cameRound = true, true
	}
}

func (m *modelState) crossFade(name string, length int64) {
	if name == m.name() {
		m.requested = name
		return
	}
	showsNothing := m.clip == nil && m.older == nil
	older := *m
	if 2*m.faded < m.fadeLength {
		older = *m.older
		older.refresh()
		older.advance(m.faded)
	}
	m.play(name)
	if length <= 0 || showsNothing {
		return
	}
	older.endFade()
	older.queue, older.paused = nil, false
	m.older, m.fadeLength = &older, length
}

func (m *modelState) enqueue(names []string) {
	m.queue = slices.Concat(m.queue, names)
	if m.clip == nil {
		m.requested = names[0]
	}
	if m.clip == nil || m.done() {
		m.skip()
	}
}

// skip starts what follows, and reports whether anything does.
func (m *modelState) skip() bool {
	switch {
	case len(m.queue) > 0:
		m.begin(m.queue[0])
		m.queue = m.queue[1:]
	case m.clip != nil && m.clip.next != "":
		m.begin(m.clip.next)
	default:
		return false
	}
	return true
}

func (m *modelState) jump(to modelPlace, cameRound bool) {
	if to != m.modelPlace {
		m.unmarked, m.endFired = true, false
	}
	m.modelPlace = to
	m.fresh, m.cameRound = false, cameRound
}

func (m *modelState) seek(time int64) {
	if m.clip != nil && time != m.time() {
		m.jump(m.clip.placeAfter(max(time, 0)))
	}
}

// seekStep goes to a share of the first picture that shows a step.
func (m *modelState) seekStep(step int, share float64) {
	i := slices.IndexFunc(m.clip.pictures, func(p modelPicture) bool { return p.step == step })
	p := m.clip.pictures[i]
	to := modelPlace{i, int64(share * float64(p.length))}
	if m.backwards {
		to.into++ // so that the picture is up; see shown
	}
	if m.backwards && m.clip.noTween && share == 0 {
		to = m.clip.endOf(i)
	}
	m.jump(to, false)
}

// endOf returns the place at which the i-th picture's time is up, short of any wrap.
func (c *modelClip) endOf(i int) modelPlace {
	if c.pictures[i].backTo >= 0 {
		return modelPlace{i, c.pictures[i].length}
	}
	return modelPlace{index: i + 1}
}

func (m *modelState) nextAction() {
	if m.clip == nil {
		return
	}
	action := m.picture().action
	i := slices.IndexFunc(m.clip.pictures, func(p modelPicture) bool { return p.action > action || p.end })
	m.jump(modelPlace{index: max(i, 0)}, m.cameRound || i < 0) // with no end, it restarts
}

// advance returns what happened, as "walk.loop", "walk.end" or "walk.MARKER".
func (m *modelState) advance(dt int64) (events []string) {
	m.just = nil
	if m.paused {
		return nil
	}
	m.faded += max(dt, -dt)
	if m.faded >= m.fadeLength {
		m.endFade()
	}
	time := int64(float64(dt) * m.speed)
	if m.clip == nil || time == 0 {
		return nil
	}
	backwards := m.backwards
	m.backwards = time < 0
	m.walk(max(time, -time), func(event string) {
		events = append(events, m.name()+"."+event)
		m.just = append(m.just, event)
	})
	m.backwards = backwards
	m.fresh, m.unmarked = false, false
	return events
}

// walk spends time a picture at a time, in this clip and those that follow.
func (m *modelState) walk(time int64, fire func(event string)) {
	if m.unmarked {
		m.fireMarkers(fire)
	}
	for {
		if m.done() {
			if !m.endFired {
				fire("end")
			}
			m.endFired = true
			if !m.skip() {
				return
			}
			m.fireMarkers(fire)
			continue
		}
		m.endFired = false
		if time == 0 {
			return
		}
		step := m.stepForwards
		if m.backwards {
			step = m.stepBackwards
		}
		var crossed crossing
		time, crossed = step(time)
		if crossed == newPass || crossed == wrap {
			fire("loop")
		}
		m.cameRound = m.cameRound || crossed == wrap
		if crossed == wrap && len(m.queue) > 0 {
			m.skip()
		}
		if crossed != noEdge {
			m.fireMarkers(fire)
		}
	}
}

// A crossing is what a step has gone over.
type crossing int

const (
	noEdge crossing = iota
	pictureEdge
	newPass // of a counted loop
	wrap    // of an endless one
)

// stepForwards spends time up to the end of the picture, and returns what is left.
func (m *modelState) stepForwards(time int64) (left int64, crossed crossing) {
	p := m.picture()
	left = m.into + time - p.length
	if left < 0 {
		m.into += time
		return 0, noEdge
	}
	m.modelPlace = modelPlace{index: m.clip.following(m.index)}
	switch {
	case p.backTo >= 0:
		return left, wrap
	case m.picture().newPass:
		return left, newPass
	}
	return left, pictureEdge
}

// stepBackwards spends time down to the start of the picture, and returns what is left.
func (m *modelState) stepBackwards(time int64) (left int64, crossed crossing) {
	first, last := m.clip.cycle()
	justCameRound := m.cameRound && m.modelPlace == modelPlace{index: first}
	if !justCameRound { // from there, the way back is round the loop and not into its intro
		m.modelPlace = m.shown()
	}
	left = time - m.into
	if left < 0 {
		m.into -= time
		return 0, noEdge
	}
	m.into = 0
	switch {
	case m.index == first, m.index == 0 && first >= 0:
		m.modelPlace = m.clip.endOf(last)
		return left, wrap
	case m.clip.pictures[m.index].newPass:
		return left, newPass
	}
	return left, pictureEdge
}

// fireMarkers fires those of the picture that is up, if all its time lies ahead.
func (m *modelState) fireMarkers(fire func(event string)) {
	p := m.picture()
	spent := m.shown().into
	if m.backwards {
		spent = p.length - spent
	}
	if spent != 0 || p.held {
		return
	}
	for _, name := range modelMarkers {
		if step, ok := m.clip.markerStep[name]; ok && step == p.step {
			fire(name)
		}
	}
}

// refresh moves on to the library's present clip, at the same action, picture
// and fade. Past the end of a shorter action it goes on as playback would.
func (m *modelState) refresh() {
	old, now := m.clip, m.library[m.name()]
	if old == now {
		return
	}
	from, p := m.shown(), m.picture()
	finished := old.pictures[m.index].end
	m.clip = now
	if old.sameTimeline(now) {
		return
	}
	if finished {
		m.modelPlace = modelPlace{index: len(now.pictures) - 1}
		return
	}
	inAction := func(q modelPicture) bool { return q.action == p.action }
	i := slices.IndexFunc(now.pictures, inAction)
	for range from.index - slices.IndexFunc(old.pictures, inAction) {
		i = now.following(i)
	}
	length := now.pictures[i].length
	m.modelPlace = modelPlace{i, from.into * length / p.length}
	switch {
	case length == 0:
	case m.into == length && m.backwards:
		m.modelPlace = now.endOf(i)
	case m.into == length:
		m.into-- // the same picture stays up
	case m.into == 0 && from.into > 0 && m.backwards:
		m.into++ // likewise
	}
}

// sameTimeline reports whether two clips have the same frames, timing and markers.
func (c *modelClip) sameTimeline(o *modelClip) bool {
	sameFrames := c.steps == o.steps && c.spares == o.spares && c.variations == o.variations
	sameTiming := c.stepMS == o.stepMS && slices.Equal(c.unevenMS, o.unevenMS) && c.next == o.next
	return sameFrames && sameTiming && maps.Equal(c.markerStep, o.markerStep)
}

// pair returns the stored frame that is up, the one to come, and that one's share.
func (m *modelState) pair() (frame, next int, fade float64) {
	if m.clip == nil || m.picture().step < 0 {
		return -1, -1, 0
	}
	frame = m.storedFrame(m.picture().step)
	next = m.storedFrame(m.clip.pictures[m.clip.following(m.shown().index)].step)
	if m.clip.noTween || next == frame {
		return frame, frame, 0
	}
	return frame, next, float64(m.shown().into) / float64(m.picture().length)
}

func (m *modelState) storedFrame(step int) int {
	first := step * (1 + m.clip.spares)
	if m.spare > m.clip.spares {
		return first
	}
	return first + m.spare
}

func (m *modelState) shownVariation() int {
	if m.clip == nil || m.variation >= m.clip.variations {
		return 0
	}
	return m.variation
}
