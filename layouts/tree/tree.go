// Package tree is what a format reads JSON with, and writes a type file's keys
// in; only those who add a format to package layouts need it. A tree keeps the
// order of keys, repeated keys, and where each value stood.
//
// Reading a value never fails at once: the first fault is kept for [Node.Err],
// and the reader gets a harmless value, so a format's code reads straight through:
//
//	width := root.Get("size").Get("w").Int(1, 4096)
//	if err := root.Err(); err != nil {
//		return err // a.json:3:14: "w" is 0; it must be a whole number from 1 to 4096
//	}
package tree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"
)

// MaxDepth is the deepest nesting in a document.
const MaxDepth = 64

// A Kind is a value's type.
type Kind uint8

// The kinds. A key that is missing reads as Null.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// A File is where nodes come from.
type File struct {
	Name string
	text []byte // nil if there are no positions
	err  error
}

// A Node is a value.
type Node struct {
	File  *File
	Key   string  // its own key or, in a list, the list's
	Str   string  // of a String
	Num   float64 // of a Number; a Bool has 1 for true
	Items []Node  // of a List or an Object
	at    int32   // bytes into the file
	Kind  Kind
}

// Err returns the first fault found in the node's file.
func (n *Node) Err() error { return n.File.err }

// Where returns the file's name, with the node's line and column if they are known.
func (n *Node) Where() string {
	if n.File.text == nil {
		return n.File.Name
	}
	return n.File.where(int(n.at))
}

func (f *File) where(offset int) string {
	before := f.text[:offset]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("%s:%d:%d", f.Name, 1+bytes.Count(before, []byte("\n")), 1+utf8.RuneCount(line))
}

// Fail records a fault at the node, unless err is nil.
func (n *Node) Fail(err error) {
	if n.File.err == nil && err != nil {
		n.File.err = fmt.Errorf("%s: %w", n.Where(), err)
	}
}

// Expect records that the node is not what it must be.
func (n *Node) Expect(what string) {
	if n.File.err != nil {
		return
	}
	var got string
	switch n.Kind {
	case Null:
		got = "missing"
	case List:
		got = fmt.Sprintf("a list of %d", len(n.Items))
	case Object:
		got = "an object"
	default:
		got = fmt.Sprintf("%.80s", n.JSON())
	}
	n.Fail(fmt.Errorf("%.80q is %s; it must be %s", n.Key, got, what))
}

// Find returns an object's last value with that key, or nil.
func (n *Node) Find(key string) *Node {
	if n.Kind != Object {
		return nil
	}
	for i := len(n.Items) - 1; i >= 0; i-- {
		member := &n.Items[i]
		if member.Key == key && member.Kind != Null {
			return member
		}
	}
	return nil
}

// Get is Find, with a Null node for a missing key.
func (n *Node) Get(key string) *Node {
	if v := n.Find(key); v != nil {
		return v
	}
	return &Node{File: n.File, Key: key, at: n.at}
}

// Float reads a number within bounds.
func (n *Node) Float(least, most float64) float64 {
	if n.Kind != Number || !(n.Num >= least && n.Num <= most) {
		n.Expect(fmt.Sprintf("a number from %s to %s", format(least), format(most)))
		return max(least, min(0, most))
	}
	return n.Num
}

// Int reads a whole number within bounds; 4.0 is one.
func (n *Node) Int(least, most int) int {
	if n.Kind != Number || n.Num != math.Trunc(n.Num) || n.Num < float64(least) || n.Num > float64(most) {
		n.Expect(fmt.Sprintf("a whole number from %d to %d", least, most))
		return max(least, min(0, most))
	}
	return int(n.Num)
}

// Flag reads true or false; missing is false.
func (n *Node) Flag() bool {
	if n.Kind != Bool && n.Kind != Null {
		n.Expect("true or false")
	}
	return n.Kind == Bool && n.Num != 0
}

// Text reads a string.
func (n *Node) Text() string {
	if n.Kind != String {
		n.Expect("text in quotes")
	}
	return n.Str
}

// Elements reads a list of at most that many values; missing is empty.
func (n *Node) Elements(most int) []Node { return n.items(List, "a list", most) }

// Members reads an object with at most that many keys; missing is empty.
func (n *Node) Members(most int) []Node { return n.items(Object, "an object", most) }

func (n *Node) items(kind Kind, what string, most int) []Node {
	// Some languages cannot tell an empty list from an empty object.
	empty := n.Kind == Null || (n.Kind == List || n.Kind == Object) && len(n.Items) == 0
	switch {
	case n.Kind != kind && !empty:
		n.Expect(what)
	case len(n.Items) > most:
		n.Fail(fmt.Errorf("%.80q has %d entries; the limit is %d", n.Key, len(n.Items), most))
	default:
		return n.Items
	}
	return nil
}

func format(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

// JSON returns the node as standard JSON.
func (n *Node) JSON() []byte { return n.appendJSON(nil) }

func (n *Node) appendJSON(b []byte) []byte {
	switch n.Kind {
	case Null:
		return append(b, "null"...)
	case Bool:
		return strconv.AppendBool(b, n.Num != 0)
	case Number:
		number, err := json.Marshal(n.Num)
		if err != nil { // infinite or NaN, which JSON cannot write
			return append(b, "null"...)
		}
		return append(b, number...)
	case String:
		return appendQuoted(b, n.Str)
	}
	brackets := "[]"
	if n.Kind == Object {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i := range n.Items {
		if i > 0 {
			b = append(b, ',')
		}
		if n.Kind == Object {
			b = appendQuoted(b, n.Items[i].Key)
			b = append(b, ':')
		}
		b = n.Items[i].appendJSON(b)
	}
	return append(b, brackets[1])
}

func appendQuoted(b []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always encodes
	return append(b, quoted...)
}
