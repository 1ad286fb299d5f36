package main

import (
	"fmt"
	"strings"
)

const asepriteFrame = `  "knight %d.aseprite": { "frame": { "x": %d, "y": %d, "w": 48, "h": 32 }, "rotated": false, "trimmed": false, ` +
	`"spriteSourceSize": { "x": 0, "y": 0, "w": 48, "h": 32 }, "sourceSize": { "w": 48, "h": 32 }, "duration": %d }`

// asepriteExport describes the knight's sheet as Aseprite would.
func asepriteExport(poses []knightPose) []byte {
	var entries []string
	for i, pose := range poses {
		x := i % knightColumns * knightWidth
		y := i / knightColumns * knightHeight
		entries = append(entries, fmt.Sprintf(asepriteFrame, i, x, y, pose.milliseconds))
	}
	return []byte(`{ "frames": {
` + strings.Join(entries, ",\n") + `
 },
 "meta": {
  "app": "artgen, in the form of an Aseprite export",
  "image": "knight-sheet.png",
  "format": "RGBA8888",
  "size": { "w": 240, "h": 96 },
  "scale": "1",
  "frameTags": [
   { "name": "idle", "from": 0, "to": 3, "direction": "forward" },
   { "name": "run", "from": 4, "to": 9, "direction": "forward" },
   { "name": "attack", "from": 10, "to": 14, "direction": "forward", "repeat": "1" }
  ],
  "layers": [
   { "name": "Knight", "opacity": 255, "blendMode": "normal", "cels": [{ "frame": 5, "data": "footstep" }, { "frame": 8, "data": "footstep" }] }
  ],
  "slices": [
   { "name": "pivot", "keys": [{ "frame": 0, "bounds": { "x": 12, "y": 26, "w": 8, "h": 4 }, "pivot": { "x": 4, "y": 4 } }] },
   { "name": "sword", "keys": [{ "frame": 12, "bounds": { "x": 22, "y": 12, "w": 18, "h": 18 } }, { "frame": 14, "bounds": { "x": 0, "y": 0, "w": 0, "h": 0 } }] }
  ]
 }
}
`)
}
