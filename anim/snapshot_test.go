package anim_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parapara/parapara/anim"
)

// savedTypes must not change: the files in testdata were saved against them.
func savedTypes(t testing.TB) *anim.Type {
	k, b := once("k"), once("b")
	k.VariationAmount, k.Markers, b.FrameRate = 2, map[string][]int{"m": {2, 3}}, 11
	return must(t, loop("idle"), k, b)
}

func midway(t testing.TB) (*anim.State, *anim.Type) {
	typ := savedTypes(t)
	s := playing(typ)
	s.CrossFade(typ.MustClip("k"), 300*ms)
	s.SetVariation(1)
	s.Queue(typ.MustClip("b"))
	s.Advance(250*ms, nil)
	return s, typ
}

func TestVersion1SnapshotsStillOpen(t *testing.T) {
	for name, decode := range map[string]func(*anim.Snapshot, []byte) error{
		"testdata/snapshot-v1.json": (*anim.Snapshot).UnmarshalJSON,
		"testdata/snapshot-v1.bin":  (*anim.Snapshot).UnmarshalBinary,
	} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var snap anim.Snapshot
		var s anim.State
		if err := decode(&snap, data); err != nil {
			t.Fatal(err)
		}
		if err := s.Restore(snap, savedTypes(t)); err != nil {
			t.Fatal(err)
		}
		original, _ := midway(t)
		equal(t, saved(t, &s), saved(t, original))
		equal(t, timeline(&s, 10*ms, 100), "k.m@50 k.end@150 b.end@520")
	}
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	s, _ := midway(t)
	data, _ := s.Snapshot().MarshalBinary()
	var snap anim.Snapshot
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i] ^= 4
		if snap.UnmarshalBinary(damaged) == nil || snap.UnmarshalBinary(data[:i]) == nil {
			t.Errorf("damage at byte %d went unnoticed", i)
		}
	}
	for want, text := range map[string]string{
		"checksum":  strings.Replace(saved(t, s), `"look":4`, `"look":0`, 1),
		"version 2": strings.Replace(saved(t, s), `"version":1`, `"version":2`, 1),
	} {
		if err := snap.UnmarshalJSON([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFailedRestoreChangesNothing(t *testing.T) {
	s, _ := midway(t)
	for want, typ := range map[string]*anim.Type{"has changed": must(t, loop("k")), "not among": must(t, loop("other"))} {
		target := playing(typ)
		target.Advance(130*ms, nil)
		before := *target
		if err := target.Restore(s.Snapshot(), typ); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		equal(t, *target, before)
	}
}

func FuzzSnapshot(f *testing.F) {
	s, typ := midway(f)
	data, _ := s.Snapshot().MarshalBinary()
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		var snap anim.Snapshot
		var s anim.State
		if snap.UnmarshalBinary(binary.LittleEndian.AppendUint32(body[:len(body):len(body)], crc32.ChecksumIEEE(body))) != nil || s.Restore(snap, typ) != nil {
			return
		}
		for _, dt := range []anim.Time{0, 1, -70 * ms, 70 * ms, 99 * anim.Second} {
			s.Advance(dt, new([]anim.Event))
			if f := s.Frame(); s.Type() != nil && (f < 0 || f >= 4 || s.VariationIndex() >= s.Type().Variations()) {
				t.Fatalf("frame %v, variation %d", f, s.VariationIndex())
			}
		}
	})
}

// The sum is of every state on the way, through all the places where floats meet time.
func TestStatesAreTheSameOnEveryPlatform(t *testing.T) {
	var specs []anim.Spec
	for i, ease := range []anim.Ease{"", anim.EaseIn, anim.EaseOut, anim.EaseInOut} {
		specs = append(specs, anim.Spec{
			Name: string(ease), Ease: ease, FrameAmount: 7 + i, FrameRate: []float64{29.97, 11, 3.14159, 60}[i],
			Rewind: i%2 == 0, StartFrame: 1.37, RandomStartFrame: i == 3, VariationAmount: 1 + i, RandomVariation: true,
		})
	}
	clips, sum, input := must(t, specs[0], specs[1:]...).Clips(), crc32.NewIEEE(), rand.NewPCG(1, 2)
	var s anim.State
	s.Seed(3)
	for range 20000 {
		clip, x := clips[input.Uint64()%4], float64(input.Uint64()%100000)/9973
		[]func(){
			func() { s.Play(clip) }, func() { s.Switch(clip) }, func() { s.SeekFrame(x) }, func() { s.SeekProgress(x / 10) },
			func() { s.SetSpeed(x - 3) }, func() { s.Advance(anim.Seconds(x), nil) },
		}[input.Uint64()%6]()
		data, _ := s.Snapshot().MarshalBinary()
		sum.Write(data)
	}
	equal(t, sum.Sum32(), 850996824)
}
