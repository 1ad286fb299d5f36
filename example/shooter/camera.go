package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"
)

// widestView is how many playfields across the camera sees when it is right back.
const widestView = 2.5

// outerSpace is all that the camera can see. The playfield is in its middle.
var outerSpace = area{
	left:   width * (1 - widestView) / 2,
	top:    height * (1 - widestView) / 2,
	right:  width * (1 + widestView) / 2,
	bottom: height * (1 + widestView) / 2,
}

// A camera pulls back, stays a while, and returns. The rocks get down to a few
// pixels across, and do not sparkle, as parapara draws small art from mipmaps.
type camera struct {
	ticksToReturn int
	back          float64 // 0 on the playfield, 1 right back
}

func (c *camera) pullBack() {
	const ticksAway = 360
	c.ticksToReturn = ticksAway
}

func (c *camera) update(*ecs.ECS) {
	const travelTicks = 150
	if c.ticksToReturn > 0 {
		c.ticksToReturn--
		c.back = min(c.back+1.0/travelTicks, 1)
	} else {
		c.back = max(c.back-1.0/travelTicks, 0)
	}
}

func (c *camera) zoom() float64 {
	eased := c.back * c.back * (3 - 2*c.back) // starts and stops gently
	return 1 / (1 + eased*(widestView-1))
}

// view takes the world to the picture of width × height. It zooms about the middle.
func (c *camera) view() ebiten.GeoM {
	var m ebiten.GeoM
	m.Translate(-width/2, -height/2)
	m.Scale(c.zoom(), c.zoom())
	m.Translate(width/2, height/2)
	return m
}
