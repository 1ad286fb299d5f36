package main

import (
	"errors"
	"image/color"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
	"github.com/parapara/parapara/layouts"
)

// The tunic's two colours in hero.png.
var tunicDark, tunicLight = color.NRGBA{160, 40, 60, 255}, color.NRGBA{220, 70, 70, 255}

// A cape is behind its wearer unless their back is turned. A weapon is the other way round.
const (
	facingAway   = anim.NorthWest | anim.North | anim.NorthEast
	faceIsInView = anim.EveryDirection &^ facingAway
)

type outfit struct {
	body   *anim.Type // the hero in other colours, or nil
	worn   []components.Part
	weapon string // a clip of things.json
}

func loadOutfits(lib *layouts.Library, heroArt *anim.Type) ([]outfit, error) {
	var errs []error
	load := func(skin layouts.Skin) *anim.Type {
		t, err := lib.LoadSkin(heroArt, skin)
		errs = append(errs, err)
		return t
	}
	dye := func(dark, light color.NRGBA) *anim.Type {
		return load(layouts.Skin{Palette: map[color.NRGBA]color.NRGBA{tunicDark: dark, tunicLight: light}})
	}
	green := dye(color.NRGBA{24, 110, 96, 255}, color.NRGBA{48, 176, 132, 255})
	violet := dye(color.NRGBA{76, 56, 150, 255}, color.NRGBA{150, 110, 230, 255})

	// These sheets are laid out as hero.png is, so they need no type files.
	armour := components.Part{Skin: load(layouts.Skin{Path: "assets/armour.png"})}
	helmet := components.Part{Skin: load(layouts.Skin{Path: "assets/helmet.png"})}
	hat := components.Part{Skin: load(layouts.Skin{Path: "assets/hat.png"})}

	// These two are white, and a tint gives each wearer's a colour.
	hair := components.Part{Skin: load(layouts.Skin{Path: "assets/hair.png"})}
	cape := components.Part{Skin: load(layouts.Skin{Path: "assets/cape.png"}), Behind: faceIsInView}
	tinted := func(part components.Part, r, g, b uint8) components.Part {
		part.Tint = color.NRGBA{r, g, b, 255}
		return part
	}

	return []outfit{
		{weapon: "sword", worn: []components.Part{armour, tinted(cape, 225, 55, 65), helmet}},
		{weapon: "staff", body: violet, worn: []components.Part{tinted(hair, 240, 240, 250), hat}},
		{weapon: "axe", worn: []components.Part{tinted(hair, 245, 130, 50)}},
		{weapon: "sword", body: green, worn: []components.Part{tinted(cape, 40, 130, 150), tinted(hair, 255, 220, 110)}},
		{weapon: "axe", body: green, worn: []components.Part{armour, tinted(hair, 120, 76, 56)}},
	}, errors.Join(errs...)
}

// dress puts an outfit on a hero, who carries on in mid-stride.
func (g *game) dress(h *hero, index int) error {
	h.outfit = index % len(g.outfits)
	o := g.outfits[h.outfit]
	if err := components.Wear(h.Entry, o.worn...); err != nil {
		return err
	}
	components.Parts.Get(h.Entry).Body.Skin = o.body
	components.Animation.Get(h.weapon).Play(g.thingArt.MustClip(o.weapon))
	return nil
}

// changeOutfit goes on to the next one, with a flash that covers all its parts.
func (g *game) changeOutfit(h *hero) error {
	flash(h.Entry)
	return g.dress(h, h.outfit+1)
}
