package lua

import (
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
// directed says that the table inherits directions, and meshes that it inherits a path to meshes.
func sortKeys(file *layouts.File, object *tree.Node, atTop, directed, meshes bool) {
	if object.Kind != tree.Object {
		return // for package layouts to judge
	}
	directed = directed || hasDirections(object)
	path := object.Get(keys.Path.Name)
	if path.Kind == tree.String {
		meshes = leadsToMeshes(file, path.Str)
	}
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
			ours = append(ours, artPath(file, member))
		case isTheGames(key, &member, meshes), isTheGamesInCharacter(key, &member, object, directed), isTheGamesSkin(key, &member, object):
			data.Items = append(data.Items, member)
		case isFunction && key != nil && key != keys.Clips:
		case key == keys.Data && member.Kind == tree.Object:
			data.Items = append(data.Items, member.Items...)
		case key == nil, key == keys.Data, isPlain && slices.Contains(newerKeys, key):
			data.Items = append(data.Items, member)
		case key == keys.Clips:
			for i := range member.Items {
				sortKeys(file, &member.Items[i], false, directed, meshes)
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
// Nothing tells our density from that of a game's physics, so it is, except beside meshes.
func isTheGames(key *keys.Key, value *tree.Node, meshes bool) bool {
	if key == keys.Style {
		return !slices.Contains(key.Words, strings.ToLower(value.Str))
	}
	if key == keys.Rectangles {
		return len(value.Items) == 0 || value.Items[0].Kind != tree.List || len(value.Items[0].Items) != 4
	}
	if key == keys.Motion || key == keys.Premultiplied {
		return value.Kind != tree.Bool
	}
	if key == keys.Density || key == keys.LineWidth {
		return !meshes || value.Kind != tree.Number
	}
	return false
}

// artPath turns the path of a mesh program into that of the PNG beside it, if there is one.
func artPath(file *layouts.File, path tree.Node) tree.Node {
	if naming.Ext(path.Str) != ".lua" {
		return path
	}
	png := naming.WithoutExt(path.Str) + ".png"
	if exists(file, png) {
		path.Str = png
	}
	return path
}

// leadsToMeshes reports whether a path is that of a mesh program, or of a
// folder of them, that no PNG stands in for.
func leadsToMeshes(file *layouts.File, path string) bool {
	stem := strings.TrimSuffix(path, "/") + "/1"
	if naming.Ext(path) == ".lua" {
		stem = naming.WithoutExt(path)
	}
	return exists(file, stem+".lua") && !exists(file, stem+".png")
}

func exists(from *layouts.File, path string) bool {
	file, err := from.Resolve(path)
	return err == nil && file.Exists()
}
