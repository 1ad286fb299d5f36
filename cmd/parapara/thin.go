package main

import (
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/cmd/parapara/internal/thin"
)

func setUpThin(flags *flag.FlagSet) work {
	clip := flags.String("clip", "", "only this clip")
	keep := flags.Int("keep", 2, "write every N-th frame, and report on that too")
	dir := flags.String("o", "", "the folder to write the thinner animation into")
	return func(files []string, out io.Writer) error {
		if *keep < 2 || *keep > anim.MaxFrames {
			return wrongCallf("-keep is %d; it must be from 2 to %d", *keep, anim.MaxFrames)
		}
		clips, err := loadClips(files[0], *clip)
		if err != nil {
			return err
		}
		if *dir == "" {
			_, err = reportThinning(out, clips, *keep)
			return err
		}
		target, err := newThinTarget(*dir, files[0])
		if err != nil {
			return err
		}
		thinned, err := reportThinning(out, clips, *keep)
		if err != nil {
			return err
		}
		if len(thinned) == 0 {
			return fmt.Errorf("%s: no clip can be thinned with -keep %d, so nothing was written", files[0], *keep)
		}
		return target.write(out, withFollowers(clips), thinned)
	}
}

// reportThinning prints each clip's scores. It returns the clips that can keep every keep-th frame.
func reportThinning(out io.Writer, clips []*anim.Type, keep int) (map[*anim.Type]*thin.Clip, error) {
	steps := []int{2, 3, 4}
	if !slices.Contains(steps, keep) {
		steps = append(steps, keep)
	}
	thinned := map[*anim.Type]*thin.Clip{}
	for _, clip := range clips {
		const columnGap = 2
		table := tabwriter.NewWriter(out, 0, 0, columnGap, ' ', 0)
		fmt.Fprintf(table, "%s\n  keep\tframes\tdissolve\tmotion\tmemory\tsaved\n", printable(clip.Name()))
		progress := newProgress("scoring", len(steps))
		for _, n := range steps {
			c := reportOneStep(table, clip, n)
			if c != nil && n == keep {
				thinned[clip] = c
			}
			progress.countOne()
		}
		progress.clear()
		if err := table.Flush(); err != nil {
			return nil, err
		}
	}
	return thinned, nil
}

// reportOneStep prints the row for every n-th frame. It returns nil if the clip cannot be thinned so.
func reportOneStep(table io.Writer, clip *anim.Type, n int) *thin.Clip {
	var score thin.Score
	c, err := thin.Keep(clip, n)
	if err == nil {
		score, err = c.Score()
	}
	if err != nil {
		fmt.Fprintf(table, "  1 in %d\tnot thinned: %s\n", n, printable(err.Error()))
		return nil
	}
	before := c.OriginalBytes()
	saved := 100 * float64(before-score.Bytes) / float64(max(before, 1))
	fmt.Fprintf(table, "  1 in %d\t%d of %d\t%s\t%s\t%.1f of %.1f KiB\t%.0f%%\n", n, len(c.Kept), clip.Frames(),
		decibels(score.Dissolve), decibels(score.Motion), kibibytes(score.Bytes), kibibytes(before), saved)
	return c
}

func decibels(psnr float64) string {
	if math.IsInf(psnr, 1) {
		return "exact"
	}
	return fmt.Sprintf("%.1f dB", psnr)
}

func kibibytes(bytes int64) float64 { return float64(bytes) / 1024 }

// withFollowers adds the clips that "next" leads to, which a type file must hold.
func withFollowers(clips []*anim.Type) []*anim.Type {
	listed := map[string]bool{"": true}
	for _, clip := range clips {
		listed[clip.Name()] = true
	}
	for i := 0; i < len(clips); i++ {
		next := clips[i].Spec().Next
		if !listed[next] {
			listed[next] = true
			clips = append(clips, clips[i].MustClip(next))
		}
	}
	return clips
}
