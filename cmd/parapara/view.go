package main

import (
	"flag"
	"io"

	"github.com/parapara/parapara/cmd/parapara/internal/viewer"
	"github.com/parapara/parapara/internal/display"
)

func setUpView(flags *flag.FlagSet) work {
	clip := flags.String("clip", "", "the clip to start on")
	return func(files []string, _ io.Writer) error {
		if err := display.Check(); err != nil {
			return err
		}
		return viewer.Run(locate, files[0], *clip)
	}
}
