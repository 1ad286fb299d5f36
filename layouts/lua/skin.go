package lua

import (
	"slices"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/internal/naming"
	"github.com/parapara/parapara/internal/source"
	"github.com/parapara/parapara/layouts/tree"
)

// isTheGamesSkin is isTheGames for the keys of a skin. A PPLAF game may have its own
// skin = "red.png", so that is ours only beside a path that PPLAF could not have.
func isTheGamesSkin(key *keys.Key, value, table *tree.Node) bool {
	switch key {
	case keys.Palette:
		return value.Kind != tree.Object || len(value.Items) == 0 || slices.ContainsFunc(value.Items, isNotColours)
	case keys.Skin:
		return value.Kind != tree.String || !slices.ContainsFunc(table.Items, isPathToImport)
	case keys.Layers, keys.HideLayers:
		isNames := value.Kind == tree.String || value.Kind == tree.List && !slices.ContainsFunc(value.Items, isNotText)
		return !isNames || !slices.ContainsFunc(table.Items, isPathToImport)
	}
	return false
}

func isNotText(n tree.Node) bool { return n.Kind != tree.String }

func isNotColours(member tree.Node) bool {
	_, fromOK := source.ParseColour(member.Key, source.Opaque)
	_, toOK := source.ParseColour(member.Str, source.Opaque)
	return !fromOK || !toOK
}

func isPathToImport(member tree.Node) bool {
	extensions := []string{".json", ".jsonc", ".aseprite", ".ase"}
	return member.Key == keys.Path.Name && slices.Contains(extensions, naming.Ext(member.Str))
}
