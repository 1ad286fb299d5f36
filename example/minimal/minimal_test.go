package main

import (
	"image"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/parapara/parapara/internal/testing/gputest"
)

func TestMain(m *testing.M) { os.Exit(gputest.Main(m)) }

func TestThePictureMovesOnEveryTick(t *testing.T) {
	g := gputest.Play(t, ".", 320, 240)
	asteroid := image.Rect(96, 56, 224, 184)
	g.Run(1)
	last := g.Shot("minimal")
	for tick := range 12 {
		g.Run(1)
		now := g.Shot("")
		if n := gputest.Changed(last, now, asteroid); n < 1000 {
			t.Errorf("tick %d changed %d pixels, want at least 1000", tick, n)
		}
		last = now
	}
}

func TestEachPackageLinksOnlyWhatItNeeds(t *testing.T) {
	cases := []struct{ name, pkg, unwanted string }{
		{"minimal has no optional format", ".", `lua|stroke|parapara/layouts/(aseprite|atlas|gif|tiled)|viewer|image/gif|encoding/xml`},
		{"anim stands alone", "../../anim", `(?m)^(golang\.org|github\.com/[^s])|parapara/(layouts|components|systems)`},
		{"layouts has no engine", "../../layouts", `ebiten|donburi|parapara/(components|systems)`},
		{"components has no Ebitengine", "../../components", `ebiten|parapara/(layouts|systems)`},
		{"layouts has no interpreter or rasteriser", "../../layouts", `lua|stroke|image/vector`},
		{"shooter has no importer that it does not use", "../shooter", `parapara/layouts/(aseprite|atlas|tiled)`},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			deps, err := exec.Command("go", "list", "-deps", c.pkg).Output()
			if err != nil {
				t.Fatal(err)
			}
			if found := regexp.MustCompile(c.unwanted).Find(deps); found != nil {
				t.Errorf("%s links %q, want nothing that matches %s", c.pkg, found, c.unwanted)
			}
		})
	}
}
