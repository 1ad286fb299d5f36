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
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyS):
		g.message = "Saved"
		err = g.save()
	case inpututil.IsKeyJustPressed(ebiten.KeyL):
		g.message = "Loaded"
		err = g.load()
	}
	if err != nil {
		g.message = err.Error()
	}
}

func (g *game) save() error {
	var all []savedThing
	for e := range thingOf.Iter(g.world) {
		if e.HasComponent(components.RemoveWhenDone) {
			continue // dust is not worth keeping
		}
		all = append(all, savedThing{
			Thing:     *thingOf.Get(e),
			Animation: components.Animation.Get(e).Snapshot(),
			Flash:     *components.Flash.Get(e),
			Knight:    e == g.knight,
			Flipped:   components.Sprite.Get(e).FlipX,
		})
	}
	data, err := json.Marshal(all)
	if err != nil {
		return err
	}
	// The last save is replaced only by a whole new one.
	draft := g.saveFile + ".new"
	if err := os.WriteFile(draft, data, 0o666); err != nil {
		return err
	}
	return os.Rename(draft, g.saveFile)
}

// load builds a new world, and takes it up only if all of it loads.
func (g *game) load() error {
	data, err := os.ReadFile(g.saveFile)
	if err != nil {
		return err
	}
	var all []savedThing
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}

	world := g.newWorld()
	var knight *donburi.Entry
	for _, saved := range all {
		e := spawn(world, saved.Thing)
		// A snapshot names its clip, which Restore finds among these types.
		if err := components.Animation.Get(e).Restore(saved.Animation, g.knightArt, g.thingArt); err != nil {
			return err
		}
		components.Flash.SetValue(e, saved.Flash)
		components.Sprite.Get(e).FlipX = saved.Flipped
		if saved.Knight {
			knight = e
		}
	}
	if knight == nil {
		return errors.New("the save has no knight")
	}
	g.world = world
	g.knight = knight
	return nil
}
