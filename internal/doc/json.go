package doc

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
	skipTo := func(from int, end string) int {
		if n := bytes.Index(f.text[from:], []byte(end)); n >= 0 {
			return from + n + len(end) - 1
		}
		return len(f.text)
	}
	for i := 0; i < len(f.text); i++ {
		switch f.text[i] {
		case '"':
			for i++; i < len(f.text) && f.text[i] != '"'; i++ {
				if f.text[i] == '\\' {
					i++
				}
			}
		case '/': // the last byte is a newline, so there is a next one
			switch f.text[i+1] {
			case '/':
				i = skipTo(i, "\n")
			case '*':
				i = skipTo(i+2, "*/")
			}
		case '[', '{':
			if depth, values = depth+1, values+1; depth > MaxDepth {
				return fmt.Errorf("%s: nested %d deep; the limit is %d", f.where(i), depth, MaxDepth)
			}
		case ']', '}':
			depth--
		case ',':
			if values++; values > maxValues {
				return fmt.Errorf("%s: more than the limit of %d values", f.where(i), maxValues)
			}
		}
	}
	return nil
}

func (n *Node) fill(v *hujson.Value) {
	n.at = int32(v.StartOffset)
	switch v := v.Value.(type) {
	case *hujson.Object:
		n.Kind, n.Items = Object, make([]Node, len(v.Members))
		for i := range v.Members {
			m := &v.Members[i]
			key, _ := m.Name.Value.(hujson.Literal)
			n.Items[i] = Node{File: n.File, Key: unquote(key)}
			n.Items[i].fill(&m.Value)
		}
	case *hujson.Array:
		n.Kind, n.Items = List, make([]Node, len(v.Elements))
		for i := range v.Elements {
			n.Items[i] = Node{File: n.File, Key: n.Key}
			n.Items[i].fill(&v.Elements[i])
		}
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			n.Kind, n.Str = String, unquote(v)
		case '0':
			n.Kind = Number
			n.Num, _ = strconv.ParseFloat(string(v), 64) // too large is infinite, and so out of any range
		case 't':
			n.Kind, n.Num = Bool, 1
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
