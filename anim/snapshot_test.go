package anim_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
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

func TestStoredSnapshotsOfEveryVersionOpen(t *testing.T) {
	for name, decode := range map[string]func(*anim.Snapshot, []byte) error{
		"testdata/snapshot-v1.json": (*anim.Snapshot).UnmarshalJSON,
		"testdata/snapshot-v1.bin":  (*anim.Snapshot).UnmarshalBinary,
		"testdata/snapshot-v2.json": (*anim.Snapshot).UnmarshalJSON,
		"testdata/snapshot-v2.bin":  (*anim.Snapshot).UnmarshalBinary,
	} {
		t.Run(name, func(t *testing.T) {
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
		})
	}
}

func TestAStoredVersion2SnapshotKeepsItsPictureAtAnotherRate(t *testing.T) {
	k := once("k")
	k.VariationAmount = 2
	k.FrameRate = 5
	patched := must(t, loop("idle"), k, once("b"))
	for name, decode := range map[string]func(*anim.Snapshot, []byte) error{
		"testdata/snapshot-v2.json": (*anim.Snapshot).UnmarshalJSON,
		"testdata/snapshot-v2.bin":  (*anim.Snapshot).UnmarshalBinary,
	} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(name)
			var snap anim.Snapshot
			if err = errors.Join(err, decode(&snap, data)); err != nil {
				t.Fatal(err)
			}
			s := restored(t, snap, patched)
			expect(t, "the time of frame 2.5", s.Time(), 500*ms)
			expect(t, "Exact", snap.Exact(patched), false)
		})
	}
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	s, _ := midway(t)
	data, _ := s.Snapshot().MarshalBinary()
	var snap anim.Snapshot
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i] ^= 4
		for _, bad := range [][]byte{damaged, data[:i]} {
			if err := snap.UnmarshalBinary(bad); !errors.Is(err, anim.ErrDamaged) {
				t.Errorf("damage at byte %d gave %v, want ErrDamaged", i, err)
			}
		}
	}
	edited := strings.Replace(asJSON(t, s), `"variation":1`, `"variation":0`, 1)
	longBookmark := strings.Replace(asJSON(t, s), `"near":"`, `"near":"AAAA`, 1)
	for _, text := range []string{edited, longBookmark, edited[:40], "{}"} {
		if err := snap.UnmarshalJSON([]byte(text)); !errors.Is(err, anim.ErrDamaged) {
			t.Errorf("%s gave %v, want ErrDamaged", text, err)
		}
	}
}

func TestALaterFormatIsNotCalledDamaged(t *testing.T) {
	s, _ := midway(t)
	var snap anim.Snapshot
	err := snap.UnmarshalJSON([]byte(strings.Replace(asJSON(t, s), `"version":2`, `"version":3`, 1)))
	if err == nil || errors.Is(err, anim.ErrDamaged) || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("got %v, want an error that names version 3", err)
	}
}

func TestAMissingTypeIsToldFromDamageAndChangesNothing(t *testing.T) {
	s, _ := midway(t)
	other := must(t, loop("other"))
	target := playing(other)
	target.Advance(130*ms, nil)
	before := *target
	if err := target.Restore(s.Snapshot(), other); !errors.Is(err, anim.ErrMissingType) || errors.Is(err, anim.ErrDamaged) {
		t.Errorf("got %v, want only ErrMissingType", err)
	}
	equal(t, *target, before)
	expect(t, "Exact", s.Snapshot().Exact(other), false)
}

func releasedSaves(t *testing.T) (saves []releasedSave) {
	data, err := os.ReadFile("testdata/snapshots-v1.json") // written by commit 1d4af56
	if err == nil {
		err = json.Unmarshal(data, &saves)
	}
	if err != nil || len(saves) == 0 {
		t.Fatal("reading the saves: ", err)
	}
	return saves
}

func TestVersion1SnapshotsPlayOnAsTheirReleaseDid(t *testing.T) {
	specs := releasedSpecs()
	hero := must(t, specs[0], specs[1:]...)
	for _, save := range releasedSaves(t) {
		t.Run(save.Name, func(t *testing.T) {
			var fromJSON, fromBinary, writtenAgain anim.Snapshot
			err := errors.Join(fromJSON.UnmarshalJSON([]byte(save.JSON)), fromBinary.UnmarshalBinary(save.Binary))
			again, _ := fromBinary.MarshalJSON()
			if err = errors.Join(err, writtenAgain.UnmarshalJSON(again)); err != nil {
				t.Fatal(err)
			}
			for form, snap := range map[string]anim.Snapshot{"from JSON": fromJSON, "from binary": fromBinary, "written again": writtenAgain} {
				t.Run(form, func(t *testing.T) {
					equal(t, playOn(restored(t, snap, hero)), save.Plays)
					expect(t, "Exact", snap.Exact(hero), true)
				})
			}
		})
	}
}

func TestVersion1SnapshotsOutliveAPatch(t *testing.T) {
	specs := releasedSpecs()
	for i := range specs {
		specs[i].Markers = map[string][]int{"new": {0}}
	}
	specs[1].FrameAmount = 9
	hero := must(t, specs[0], specs[1:]...)
	type place struct {
		clip      string
		frame     float64 // to a hundredth
		variation int
		done      bool
	}
	places := map[string]place{
		"a marker just passed": {clip: "idle", frame: 1.5, variation: 2},
		"finished":             {clip: "die", frame: 8, done: true},
		"out of its loop":      {clip: "portal", frame: 5.5},
	}
	for _, save := range releasedSaves(t) {
		t.Run(save.Name, func(t *testing.T) {
			var snap anim.Snapshot
			if err := snap.UnmarshalBinary(save.Binary); err != nil {
				t.Fatal(err)
			}
			s := restored(t, snap, hero)
			playsNothing := s.Type() == nil
			expect(t, "Exact", snap.Exact(hero), playsNothing)
			want, known := places[save.Name]
			if !known {
				return
			}
			got := place{s.Type().Name(), math.Round(100*s.Frame()) / 100, s.VariationIndex(), s.Done()}
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func restored(t *testing.T, snap anim.Snapshot, types ...*anim.Type) (s anim.State) {
	t.Helper()
	if err := s.Restore(snap, types...); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAClipIsFoundThroughAnyOfItsFamily(t *testing.T) {
	idle, run := loop("idle"), loop("run")
	idle.File, run.File = "idle.png", "run.png"
	hero := must(t, idle, run)
	s := restored(t, playing(hero.MustClip("run")).Snapshot(), hero)
	equal(t, s.Type(), hero.MustClip("run"))
}

func TestNamesakesAreToldApartByWhatTheyAre(t *testing.T) {
	glowing := loop("")
	glowing.Additive = 1
	types := []*anim.Type{must(t, loop("")), must(t, once("")), must(t, glowing)}
	for _, typ := range types {
		s := restored(t, playing(typ).Snapshot(), types...)
		equal(t, s.Type(), typ)
	}
	var s anim.State
	if err := s.Restore(playing(types[0]).Snapshot(), types[0], must(t, loop(""))); err == nil || !strings.Contains(err.Error(), "two of the given types") {
		t.Errorf("got %v, want an error about twins", err)
	}
}

func TestALongListOfTypesIsSearchedAsItNowIs(t *testing.T) {
	var types []*anim.Type
	for i := range 100 {
		types = append(types, must(t, loop(fmt.Sprint(i))))
	}
	findEach := func() {
		for _, typ := range types {
			s := restored(t, playing(typ).Snapshot(), types...)
			equal(t, s.Type(), typ)
		}
	}
	findEach()
	gone := playing(types[50]).Snapshot()
	types[10], types[20] = types[20], types[10]
	types[50] = must(t, loop("newcomer"))
	findEach()
	if err := new(anim.State).Restore(gone, types...); !errors.Is(err, anim.ErrMissingType) {
		t.Errorf("a type that left the list gave %v, want ErrMissingType", err)
	}
}

func TestChecksumsCompareThePlaybackOnly(t *testing.T) {
	a, _ := midway(t)
	b, _ := midway(t)
	equal(t, a.Snapshot().Checksum(), b.Snapshot().Checksum())
	b.Advance(1, nil)
	if a.Snapshot().Checksum() == b.Snapshot().Checksum() {
		t.Error("states one Time apart have the same checksum, want different ones")
	}
}

func FuzzSnapshot(f *testing.F) {
	s, typ := midway(f)
	data, _ := s.Snapshot().MarshalBinary()
	f.Add(data[:len(data)-4])
	if old, err := os.ReadFile("testdata/snapshot-v1.bin"); err == nil {
		f.Add(old[:len(old)-4])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var snap anim.Snapshot
		var s anim.State
		if snap.UnmarshalBinary(binary.LittleEndian.AppendUint32(body[:len(body):len(body)], crc32.ChecksumIEEE(body))) != nil || s.Restore(snap, typ) != nil {
			return
		}
		for _, dt := range []anim.Time{0, 1, -70 * ms, 70 * ms, 99 * anim.Second} {
			s.Advance(dt, new([]anim.Event))
			if f := s.Frame(); s.Type() != nil && (f < 0 || f >= 4 || s.VariationIndex() >= s.Type().Variations()) {
				t.Fatalf("frame %v, variation %d; want them below 4 and %d", f, s.VariationIndex(), s.Type().Variations())
			}
		}
	})
}

// The sum is of every state on the way, through all the places where floats meet time.
func TestStatesAreTheSameOnEveryPlatform(t *testing.T) {
	var specs []anim.Spec
	rates := []float64{29.97, 11, 3.14159, 60}
	for i, ease := range []anim.Ease{"", anim.EaseIn, anim.EaseOut, anim.EaseInOut} {
		specs = append(specs, anim.Spec{
			Name: string(ease), Ease: ease, FrameAmount: 7 + i, FrameRate: rates[i],
			Rewind: i%2 == 0, StartFrame: 1.37, RandomStartFrame: i == 3, VariationAmount: 1 + i, RandomVariation: true,
		})
	}
	clips := must(t, specs[0], specs[1:]...).Clips()
	sum := crc32.NewIEEE()
	input := rand.NewPCG(1, 2)
	var s anim.State
	s.Seed(3)
	for range 20000 {
		clip, x := clips[input.Uint64()%4], float64(input.Uint64()%100000)/9973
		switch input.Uint64() % 6 {
		case 0:
			s.Play(clip)
		case 1:
			s.Switch(clip)
		case 2:
			s.SeekFrame(x)
		case 3:
			s.SeekProgress(x / 10)
		case 4:
			s.SetSpeed(x - 3)
		case 5:
			s.Advance(anim.Seconds(x), nil)
		}
		fmt.Fprint(sum, s.Snapshot().Checksum())
	}
	expect(t, "the sum of the states", sum.Sum32(), 4070112191)
}
