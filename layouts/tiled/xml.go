package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/parapara/parapara/layouts"
	"github.com/parapara/parapara/layouts/tree"
)

// maxValues is the most elements and attributes in a .tsx file.
const maxValues = 600_000

// An xmlReader turns a .tsx file into the tree that its JSON would give.
type xmlReader struct {
	name    string
	decoder *xml.Decoder
	values  int
	// Each element has a tree.File named for its line, which keeps its faults.
	places []*tree.File
}

func decodeXML(file *layouts.File) (*layouts.Sheet, error) {
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	r := xmlReader{name: file.Name(), decoder: xml.NewDecoder(bytes.NewReader(text))}
	// The text is UTF-8 by now, whatever its first line says.
	r.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	root, err := r.root()
	if err != nil {
		return nil, err
	}
	sheet, err := decode(file, &root)
	for _, place := range r.places {
		node := tree.Node{File: place}
		if node.Err() != nil {
			return nil, node.Err()
		}
	}
	return sheet, err
}

func (r *xmlReader) root() (tree.Node, error) {
	for {
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			return tree.Node{}, errors.New("there is no <tileset>, so this is not a Tiled tileset")
		}
		if err != nil {
			return tree.Node{}, err
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if start.Name.Local != "tileset" {
			return tree.Node{}, fmt.Errorf("the top element is <%.80s>; a Tiled tileset has <tileset>", start.Name.Local)
		}
		return r.element(start, 1)
	}
}

// element reads up to the end of an element that has begun.
func (r *xmlReader) element(start xml.StartElement, depth int) (tree.Node, error) {
	line, _ := r.decoder.InputPos()
	node := tree.Node{File: &tree.File{Name: fmt.Sprintf("%s:%d", r.name, line)}, Key: start.Name.Local, Kind: tree.Object}
	r.places = append(r.places, node.File)
	r.values += 1 + len(start.Attr)
	if r.values > maxValues {
		return node, fmt.Errorf("%s: there are %d elements and attributes by here; the limit is %d", node.Where(), r.values, maxValues)
	}
	if depth > tree.MaxDepth {
		return node, fmt.Errorf("%s: nested %d deep; the limit is %d", node.Where(), depth, tree.MaxDepth)
	}
	for _, attr := range start.Attr {
		node.Items = append(node.Items, attribute(node.File, attr))
	}
	var children []tree.Node
	for {
		token, err := r.decoder.Token()
		if err != nil {
			return node, err
		}
		switch token := token.(type) {
		case xml.EndElement:
			return withChildren(node, children), nil
		case xml.StartElement:
			child, err := r.element(token, depth+1)
			if err != nil {
				return node, err
			}
			children = append(children, child)
		}
	}
}

// textAttributes stay text even if they look like numbers.
var textAttributes = []string{"name", "type", "class", "value", "source", "trans"}

func attribute(place *tree.File, attr xml.Attr) tree.Node {
	number, err := strconv.ParseFloat(strings.TrimSpace(attr.Value), 64)
	if err != nil || slices.Contains(textAttributes, attr.Name.Local) {
		return tree.Node{File: place, Key: attr.Name.Local, Kind: tree.String, Str: attr.Value}
	}
	return tree.Node{File: place, Key: attr.Name.Local, Kind: tree.Number, Num: number}
}

// withChildren puts an element's children where Tiled's JSON has them.
func withChildren(node tree.Node, children []tree.Node) tree.Node {
	if node.Key == "animation" || node.Key == "properties" {
		node.Kind = tree.List
		node.Items = children
		return node
	}
	tiles := tree.Node{File: node.File, Key: "tiles", Kind: tree.List}
	objects := tree.Node{File: node.File, Key: "objects", Kind: tree.List}
	for _, child := range children {
		switch child.Key {
		case "tile":
			tiles.Items = append(tiles.Items, child)
		case "object":
			objects.Items = append(objects.Items, child)
		case "image":
			if child.Find("source") == nil {
				child.Fail(errors.New(`<image> has no "source"; an embedded image must be saved as a file`))
			}
			node.Items = append(node.Items, renamed(child.Get("source"), "image"), renamed(child.Get("trans"), "transparentcolor"))
		default:
			node.Items = append(node.Items, child)
		}
	}
	if len(tiles.Items) > 0 {
		node.Items = append(node.Items, tiles)
	}
	if len(objects.Items) > 0 {
		node.Items = append(node.Items, objects)
	}
	return node
}

func renamed(node *tree.Node, key string) tree.Node {
	result := *node
	result.Key = key
	return result
}
