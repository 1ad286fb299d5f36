package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parapara/parapara/cmd/parapara/internal/starter"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/layouts"
)

func setUpInit(flags *flag.FlagSet) work {
	output := flags.String("o", "", "the type file to write (default: NAME.json beside PATH)")
	return func(files []string, out io.Writer) error {
		if *output != "" && naming.Ext(*output) != ".json" {
			return wrongCallf("-o is %q; it must end in .json", *output)
		}
		return startTypeFile(files[0], *output, out)
	}
}

// startTypeFile writes a type file for some art, and the schema. It leaves no type file that does not load.
func startTypeFile(art, typeFile string, out io.Writer) error {
	info, err := os.Stat(art)
	if err != nil {
		return err
	}
	if typeFile == "" {
		typeFile, err = typeFileBeside(art, info.IsDir())
		if err != nil {
			return err
		}
	}
	if _, err := os.Lstat(typeFile); err == nil {
		return fmt.Errorf("%s exists, and init overwrites nothing; give -o another name", typeFile)
	}
	draft, err := draftFor(art, typeFile)
	if err != nil {
		return err
	}
	if err := writeNew(typeFile, draft); err != nil {
		return err
	}
	loaded, err := load(typeFile)
	if err != nil {
		return errors.Join(fmt.Errorf("nothing is written, because the type file would not load: %w", err), os.Remove(typeFile))
	}
	fmt.Fprintf(out, "wrote %s\n", printable(typeFile))
	for _, clip := range loaded.Clips() {
		fmt.Fprintf(out, "  %s: %d frames\n", printable(clip.Name()), clip.Frames())
	}
	return writeSchema(filepath.Join(filepath.Dir(typeFile), starter.SchemaName), out)
}

// typeFileBeside returns hero.json for hero.png or the folder hero, and hero-type.json for hero.json.
func typeFileBeside(art string, isDir bool) (string, error) {
	art = filepath.Clean(art)
	if base := filepath.Base(art); base == "." || base == ".." {
		whole, err := filepath.Abs(art)
		return whole + ".json", err
	}
	if isDir {
		return art + ".json", nil
	}
	stem := strings.TrimSuffix(art, filepath.Ext(art))
	if naming.Ext(art) == ".json" {
		stem += "-type"
	}
	return stem + ".json", nil
}

func draftFor(art, typeFile string) (string, error) {
	art, err := filepath.Abs(art)
	if err != nil {
		return "", err
	}
	dir, err := filepath.Abs(filepath.Dir(typeFile))
	if err != nil {
		return "", err
	}
	ref, err := filepath.Rel(dir, art)
	if err != nil {
		return "", err
	}
	fsys, name, err := locate(art)
	if err != nil {
		return "", err
	}
	if name == "." { // a series with no name takes its folder's, which "." hides
		fsys = os.DirFS(filepath.Dir(art))
		name = filepath.Base(art)
	}
	return starter.Draft(fsys, name, filepath.ToSlash(ref))
}

// writeSchema keeps a file that is already there.
func writeSchema(file string, out io.Writer) error {
	err := writeNew(file, layouts.Schema())
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err == nil {
		fmt.Fprintf(out, "wrote %s\n", printable(file))
	}
	return err
}

// writeNew fails if the name is taken, even by a link that leads nowhere.
func writeNew(name, content string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, writeErr := file.WriteString(content)
	if err := errors.Join(writeErr, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}
