package main

import (
	"image"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/parapara/parapara/internal/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

func TestThePictureMovesOnEveryTick(t *testing.T) {
	g := gputest.Play(t, ".", 320, 240)
	g.Run(1)
	last := g.Shot("minimal")
	for tick := range 12 {
		g.Run(1)
		now := g.Shot("")
		if n := gputest.Changed(last, now, image.Rect(96, 56, 224, 184)); n < 1000 {
			t.Errorf("tick %d changed %d pixels", tick, n)
		}
		last = now
	}
}

func TestEachPackageLinksOnlyWhatItNeeds(t *testing.T) {
	for pkg, unwanted := range map[string]string{
		".":                `lua|parapara/layouts/(aseprite|atlas|gif)|viewer|image/gif|encoding/xml`,
		"../../anim":       `(?m)^(golang\.org|github\.com/[^s])|parapara/(layouts|components|systems)`,
		"../../layouts":    `ebiten|donburi|parapara/(components|systems)`,
		"../../components": `ebiten|parapara/(layouts|systems)`,
		"../shooter":       `lua|parapara/layouts/a`,
	} {
		deps, err := exec.Command("go", "list", "-deps", pkg).Output()
		if found := regexp.MustCompile(unwanted).Find(deps); err != nil || found != nil {
			t.Errorf("%s links %q (%v)", pkg, found, err)
		}
	}
}
