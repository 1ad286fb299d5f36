package lua

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// newerKeys are ours and not PPLAF's. A PPLAF game may well have its own numbers by these names.
var newerKeys = []*keys.Key{
	keys.Rows, keys.Columns, keys.Range, keys.Frames, keys.Points, keys.Boxes, keys.Markers,
	keys.Pivot, keys.Clips, keys.Clip, keys.Next, keys.Filter, keys.Ease,
}

// sortKeys makes a PPLAF table, or one of its clips, a type file's object. What
// is the game's own moves under "data": {hp = 3} becomes {"data": {"hp": 3}}.
// directed says that the table inherits directions.
func sortKeys(file *layouts.File, object *tree.Node, atTop, directed bool) {
	if object.Kind != tree.Object {
		return // for package layouts to judge
	}
	directed = directed || hasDirections(object)
	data := tree.Node{File: object.File, Key: keys.Data.Name, Kind: tree.Object}
	var ours []tree.Node
	for _, member := range object.Members(keys.MaxNames) {
		key := keys.Named(member.Key)
		if member.Key == keys.Clips.Name && atTop {
			key = keys.Clips
		}
		isFunction := member.Kind == tree.Null
		isPlain := isFunction || member.Kind == tree.Bool || member.Kind == tree.Number
		switch {
		case member.Key == "$schema":
		case key == keys.Path:
			ours = append(ours, imagePath(file, member))
		case isTheGames(key, &member), isTheGamesInCharacter(key, &member, object, directed), isTheGamesSkin(key, &member, object):
			data.Items = append(data.Items, member)
		case isFunction && key != nil && key != keys.Clips:
		case key == keys.Data && member.Kind == tree.Object:
			data.Items = append(data.Items, member.Items...)
		case key == nil, key == keys.Data, isPlain && slices.Contains(newerKeys, key):
			data.Items = append(data.Items, member)
		case key == keys.Clips:
			for i := range member.Items {
				sortKeys(file, &member.Items[i], false, directed)
			}
			ours = append(ours, member)
		default:
			ours = append(ours, member)
		}
	}
	if len(data.Items) > 0 {
		ours = append(ours, data)
	}
	object.Items = ours
}

// isTheGames reports whether a value under one of our keys is taken for the game's own.
// Nothing tells our density from that of a game's physics, so it always is.
func isTheGames(key *keys.Key, value *tree.Node) bool {
	if key == keys.Style {
		return !slices.Contains(key.Words, strings.ToLower(value.Str))
	}
	if key == keys.Motion {
		return value.Kind != tree.Bool
	}
	return key == keys.Density
}

// imagePath turns the path of a program that builds meshes, as PPLAF's are,
// into that of the PNG beside it. Our frames are images.
func imagePath(file *layouts.File, path tree.Node) tree.Node {
	program := path.Str
	if naming.Ext(program) != ".lua" {
		return path
	}
	path.Str = naming.WithoutExt(program) + ".png"
	png, err := file.Resolve(path.Str)
	if err == nil && !png.Exists() {
		err = fmt.Errorf("path %q is a mesh program; frames are images, so it needs %s, which does not exist", program, png.Name())
	}
	path.Fail(err)
	return path
}
