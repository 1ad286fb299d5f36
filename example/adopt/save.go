package main

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"

	"github.com/parapara/parapara/anim"
	"github.com/parapara/parapara/components"
)

type savedThing struct {
	Thing           thing
	Animation       anim.Snapshot
	Flash           components.FlashData
	Knight, Flipped bool
}

func (g *game) quickSave(donburi.World) {
	var err error
	if inpututil.IsKeyJustPressed(ebiten.KeyS) {
		g.message, err = "Saved", g.save()
	} else if inpututil.IsKeyJustPressed(ebiten.KeyL) {
		g.message, err = "Loaded", g.load()
	}
	if err != nil {
		g.message = err.Error()
	}
}

func (g *game) save() error {
	var all []savedThing
	for e := range thingOf.Iter(g.world) {
		if !e.HasComponent(components.RemoveWhenDone) { // dust is not worth keeping
			all = append(all, savedThing{*thingOf.Get(e), components.Animation.Get(e).Snapshot(), *components.Flash.Get(e), e == g.knight, components.Sprite.Get(e).FlipX})
		}
	}
	data, err := json.Marshal(all)
	if err != nil {
		return err
	}
	// The last save is replaced only by a whole new one.
	if err := os.WriteFile(g.saveFile+".new", data, 0o666); err != nil {
		return err
	}
	return os.Rename(g.saveFile+".new", g.saveFile)
}

// load builds a new world, and takes it up only if all of it loads.
func (g *game) load() error {
	var all []savedThing
	data, err := os.ReadFile(g.saveFile)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}
	w := g.newWorld()
	var knight *donburi.Entry
	for _, s := range all {
		e := spawn(w, s.Thing)
		if err := components.Animation.Get(e).Restore(s.Animation, g.knightArt, g.thingArt); err != nil {
			return err
		}
		components.Flash.SetValue(e, s.Flash)
		if components.Sprite.Get(e).FlipX = s.Flipped; s.Knight {
			knight = e
		}
	}
	if knight == nil {
		return errors.New("the save has no knight")
	}
	g.world, g.knight = w, knight
	return nil
}
