// Package folder sorts the names in a folder into series of numbered frames,
// with the marks that Endless Sky puts in them. It reads no file.
package folder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/internal/suggest"
)

// A Series is the files of one clip, in playing order.
type Series struct {
	Name     string
	Files    []File
	Additive float64
	InMiddle bool  // its numbers do not end its names
	Repeat   error // names two files with one number, of which only one is in Files
}

// A File is one frame.
type File struct {
	Name          string
	Double        string // the name of its @2x copy, or ""
	Premultiplied bool
	naming.Numbered
}

// Sort returns the series among the names of files that could hold frames. One
// that is only numbers takes the fallback as its name.
func Sort(names []string, fallback string) ([]Series, error) {
	files := withoutCopies(names)
	if err := source.CheckFrameCount(len(files)); err != nil {
		return nil, err
	}
	numbered := make([]naming.Numbered, len(files))
	for i, file := range files {
		numbered[i] = file.Numbered
	}
	frames := source.Span(0, len(files))
	numbered = naming.NumberFromMiddle(frames, numbered)
	var all []Series
	for _, group := range naming.Group(frames, numbered, fallback) {
		first := group.Frames[0]
		series := Series{Name: group.Name, InMiddle: numbered[first] != files[first].Numbered}
		for _, i := range group.Frames {
			files[i].Numbered = numbered[i]
			series.Files = append(series.Files, files[i])
		}
		if numbered[first].Number < 0 {
			series.Name = naming.WithoutBlendMark(series.Name)
		}
		series.Additive = additive(series.Files[0].Prefix)
		stills := series.takeOutRepeats()
		all = append(append(all, series), stills...)
	}
	keepPlainNames(all)
	naming.SetApart(all, func(s *Series) *string { return &s.Name })
	return all, nil
}

// withoutCopies keeps, of a frame's copies, the unmarked one or else the first.
// It notes which has an @2x copy.
func withoutCopies(names []string) []File {
	files := make([]File, 0, len(names))
	indexOf := make(map[string]int, len(names))
	add := func(name, frame string) {
		numbered := naming.SplitNumber(frame)
		indexOf[frame] = len(files)
		files = append(files, File{Name: name, Premultiplied: premultiplied(numbered.Prefix), Numbered: numbered})
	}
	var copies []string
	for _, name := range names {
		bare := naming.Bare(name)
		if naming.Original(bare) == bare {
			add(name, bare)
		} else {
			copies = append(copies, name)
		}
	}
	for _, name := range copies {
		bare := naming.Bare(name)
		frame := naming.Original(bare)
		i, found := indexOf[frame]
		switch {
		case !found && strings.Contains(strings.ToLower(bare[len(frame):]), "@sw"):
			// A swizzle mask is never a frame.
		case !found:
			add(name, frame)
		case strings.EqualFold(bare[len(frame):], naming.DoubleMark):
			files[i].Double = name
		}
	}
	return files
}

// keepPlainNames gives "laser+" its mark back where there is a "laser" too.
func keepPlainNames(all []Series) {
	users := map[string]int{}
	for _, series := range all {
		users[series.Name]++
	}
	for i, series := range all {
		first := series.Files[0]
		if users[series.Name] > 1 && first.Number < 0 && first.Prefix != "" {
			all[i].Name = first.Prefix
		}
	}
}

// takeOutRepeats keeps, of the files with one number, the one that is spelt most
// like the rest. It returns the others as stills: "canyon01" beside "canyon1" and "canyon2".
func (s *Series) takeOutRepeats() (stills []Series) {
	type spelling struct {
		length int
		ext    string
	}
	spellingOf := func(file File) spelling { return spelling{len(file.Name), naming.Ext(file.Name)} }
	users := map[spelling]int{}
	for _, file := range s.Files {
		users[spellingOf(file)]++
	}
	kept := s.Files[:1]
	for _, file := range s.Files[1:] {
		last := &kept[len(kept)-1]
		if file.Number != last.Number {
			kept = append(kept, file)
			continue
		}
		if s.Repeat == nil {
			s.Repeat = fmt.Errorf("%s and %s are both frame %d", last.Name, file.Name, file.Number)
		}
		if users[spellingOf(file)] > users[spellingOf(*last)] {
			*last, file = file, *last
		}
		file.Numbered = naming.Numbered{Prefix: naming.Bare(file.Name), Number: -1}
		stills = append(stills, Series{Name: file.Prefix, Files: []File{file}, Additive: s.Additive})
	}
	s.Files = kept
	return stills
}

// ForTemplate returns the series that a template reads, which has no gaps: the
// named one or, with no name, the only one or the one that is only numbers.
func ForTemplate(all []Series, name string) (*Series, error) {
	all = slices.DeleteFunc(slices.Clone(all), func(s Series) bool { return s.Files[0].Number < 0 })
	if name == "" && slices.ContainsFunc(all, func(s Series) bool { return !s.InMiddle }) {
		all = slices.DeleteFunc(all, func(s Series) bool { return s.InMiddle })
	}
	names := make([]string, len(all))
	for i, series := range all {
		names[i] = series.Name
		if name == "" && (len(all) == 1 || series.Files[0].Prefix == "") {
			name = series.Name
		}
	}
	i := slices.Index(names, name)
	if i < 0 {
		return nil, fmt.Errorf(`the template needs one series of numbered images, which "clip" may name; %s`, suggest.Hint(name, names))
	}
	if all[i].Repeat != nil {
		return nil, fmt.Errorf("%w; remove one", all[i].Repeat)
	}
	return &all[i], all[i].checkNoGaps()
}

func (s *Series) checkNoGaps() error {
	for i, file := range s.Files[1:] {
		before := s.Files[i]
		if file.Number != before.Number+1 {
			return fmt.Errorf("image %d is missing between %s and %s", before.Number+1, before.Name, file.Name)
		}
	}
	first := s.Files[0]
	if first.Number > 1 && first.Prefix == "" {
		return fmt.Errorf("image 1 is missing before %s", first.Name)
	}
	return nil
}
