package tree

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// maxValues is enough for a sheet of 25,000 frames, and keeps parsing under 400 MB.
const maxValues = 600_000

// ParseJSON reads JSON in which comments and trailing commas are allowed.
// The name is for errors.
func ParseJSON(name string, text []byte) (*Node, error) {
	// A last newline ends any comment on the last line.
	f := &File{Name: name, text: append(slices.Clip(bytes.TrimSuffix(text, []byte("\n"))), '\n')}
	if err := f.checkSize(); err != nil {
		return nil, err
	}
	value, err := hujson.Parse(f.text)
	if err != nil {
		cause := fmt.Sprintf("%.300s", strings.TrimPrefix(err.Error(), "hujson: "))
		if strings.Contains(cause, `invalid literal: "`) {
			cause += ` (inside quotes, write a backslash as \\ and a line break as \n)`
		}
		return nil, fmt.Errorf("%s: not valid JSON: %s", name, cause)
	}
	root := &Node{File: f, Key: "the file"}
	root.fill(&value)
	return root, nil
}

// checkSize applies the limits before the parser recurses or allocates.
func (f *File) checkSize() error {
	depth, values := 0, 0
	for i := 0; i < len(f.text); i++ {
		switch f.text[i] {
		case '"':
			i = f.endOfString(i)
		case '/':
			i = f.endOfComment(i)
		case '[', '{':
			depth++
			values++
			if depth > MaxDepth {
				return fmt.Errorf("%s: nested %d deep; the limit is %d", f.where(i), depth, MaxDepth)
			}
		case ']', '}':
			depth--
		case ',':
			values++
			if values > maxValues {
				return fmt.Errorf("%s: more than the limit of %d values", f.where(i), maxValues)
			}
		}
	}
	return nil
}

// endOfString returns the offset of the quote that closes the one at start.
func (f *File) endOfString(start int) int {
	i := start + 1
	for i < len(f.text) && f.text[i] != '"' {
		if f.text[i] == '\\' {
			i++
		}
		i++
	}
	return i
}

// endOfComment returns the offset of the last byte of the comment that a slash
// begins, or of the slash if it begins none.
func (f *File) endOfComment(slash int) int {
	var end string
	switch f.text[slash+1] { // the last byte is a newline, so there is a next one
	case '/':
		end = "\n"
	case '*':
		end = "*/"
	default:
		return slash
	}
	body := slash + 2
	length := bytes.Index(f.text[body:], []byte(end))
	if length < 0 {
		return len(f.text)
	}
	return body + length + len(end) - 1
}

func (n *Node) fill(v *hujson.Value) {
	n.at = int32(v.StartOffset)
	switch v := v.Value.(type) {
	case *hujson.Object:
		n.Kind = Object
		n.Items = make([]Node, len(v.Members))
		for i := range v.Members {
			m := &v.Members[i]
			key, _ := m.Name.Value.(hujson.Literal)
			n.Items[i] = Node{File: n.File, Key: unquote(key)}
			n.Items[i].fill(&m.Value)
		}
	case *hujson.Array:
		n.Kind = List
		n.Items = make([]Node, len(v.Elements))
		for i := range v.Elements {
			n.Items[i] = Node{File: n.File, Key: n.Key}
			n.Items[i].fill(&v.Elements[i])
		}
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			n.Kind = String
			n.Str = unquote(v)
		case '0':
			n.Kind = Number
			n.Num, _ = strconv.ParseFloat(string(v), 64) // too large is infinite, and so out of any range
		case 't':
			n.Kind = Bool
			n.Num = 1
		case 'f':
			n.Kind = Bool
		}
	}
}

func unquote(s hujson.Literal) string {
	if bytes.IndexByte(s, '\\') < 0 && utf8.Valid(s) {
		return string(s[1 : len(s)-1])
	}
	return s.String()
}
