package aseprite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts"
)

// A tag plays the tags inside it with their own repeats and directions, as the
// editor does. "cast" on frames 0 to 3, around "hold" on 1 and 2 with a repeat of
// 3, is 0 1 2 1 2 1 2 3. An inner tag with no repeat plays once, or there and back.

func (t tag) first() int       { return t.frames[0] }
func (t tag) last() int        { return t.frames[len(t.frames)-1] }
func (t tag) isReversed() bool { return t.direction == reverse || t.direction == pingPongReverse }
func (t tag) turnsRound() bool { return t.direction == pingPong || t.direction == pingPongReverse }

// changingTags returns those that do more than play their frames once, by their first frames, outer ones first.
func (s *sprite) changingTags() []tag {
	tags := slices.DeleteFunc(slices.Clone(s.tags), func(t tag) bool {
		return len(t.frames) == 0 || t.direction == forward && t.passes <= 1
	})
	slices.SortStableFunc(tags, func(a, b tag) int { return cmp.Or(a.first()-b.first(), b.last()-a.last()) })
	return tags
}

// startingWithin returns those of some sorted tags that start on one of outer's frames.
func startingWithin(outer tag, tags []tag) []tag {
	startsAt := func(t tag, frame int) int { return t.first() - frame }
	from, _ := slices.BinarySearchFunc(tags, outer.first(), startsAt)
	to, _ := slices.BinarySearchFunc(tags, outer.last()+1, startsAt)
	return tags[from:to]
}

// onePass returns the frames of one pass over outer. Those of a backward pass are
// listed from its end to its start, so that both kinds run from left to right.
func onePass(file *layouts.File, outer tag, backward bool, tags []tag) ([]int, error) {
	tags = startingWithin(outer, tags)
	if err := file.SpendEntries(len(tags)); err != nil {
		return nil, err
	}
	var frames []int
	next := outer.first()
	for i, inner := range tags {
		isInside := inner.last() <= outer.last() && inner.length() < outer.length()
		if !isInside || inner.first() < next {
			continue
		}
		played, err := allPasses(file, inner, backward, tags[i+1:])
		if err != nil {
			return nil, err
		}
		if backward {
			slices.Reverse(played)
		}
		frames = append(frames, source.Span(next, inner.first())...)
		frames = append(frames, played...)
		next = inner.last() + 1
	}
	return append(frames, source.Span(next, outer.last()+1)...), nil
}

// allPasses returns the frames that an inner tag shows, in playing order.
func allPasses(file *layouts.File, inner tag, outerIsBackward bool, tags []tag) ([]int, error) {
	backward := outerIsBackward != inner.isReversed()
	pass, err := onePass(file, inner, backward, tags)
	if err != nil {
		return nil, err
	}
	if backward {
		slices.Reverse(pass)
	}
	passes := cmp.Or(inner.passes, 1)
	if inner.turnsRound() {
		passes = cmp.Or(inner.passes, 2)
	}
	if int64(passes)*int64(len(pass)) > anim.MaxFrames {
		return nil, fmt.Errorf("tag %.80q plays %d frames %d times inside another tag; the limit is %d frames in a clip", inner.name, len(pass), passes, anim.MaxFrames)
	}
	if err := file.SpendEntries(passes * len(pass)); err != nil {
		return nil, err
	}
	if !inner.turnsRound() || len(pass) == 1 {
		return slices.Repeat(pass, passes), nil
	}
	played := slices.Clone(pass)
	for range passes - 1 {
		slices.Reverse(pass)
		played = append(played, pass[1:]...) // the frame that it turns on shows once
	}
	return played, nil
}
