package layouts

import (
	"bytes"
	"fmt"

	"github.com/parapara/parapara/internal/keys"
	"github.com/parapara/parapara/layouts/tree"
)

// parseExportedJSON is tree.ParseJSON, except that an exported sheet may have
// line breaks and tabs inside quotes, as Aseprite writes its user data.
func parseExportedJSON(name string, text []byte) (*tree.Node, error) {
	root, err := tree.ParseJSON(name, text)
	if err == nil || !bytes.Contains(text, []byte(`"meta"`)) {
		return root, err
	}
	root, escapedErr := tree.ParseJSON(name, escapeControls(text))
	if escapedErr != nil || root.Find("meta") == nil || root.Find(keys.Path.Name) != nil {
		return nil, err
	}
	return root, nil
}

// escapeControls escapes the control characters inside quotes. Line breaks are
// also put back after the closing quote, so that errors give the file's own lines.
func escapeControls(text []byte) []byte {
	out := make([]byte, 0, len(text))
	inQuotes, afterBackslash := false, false
	lineBreaks := 0
	for _, c := range text {
		if inQuotes && c < ' ' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out = append(out, c)
		}
		switch {
		case afterBackslash:
			afterBackslash = false
		case c == '"':
			inQuotes = !inQuotes
			out = append(out, bytes.Repeat([]byte("\n"), lineBreaks)...)
			lineBreaks = 0
		case inQuotes && c == '\\':
			afterBackslash = true
		case inQuotes && c == '\n':
			lineBreaks++
		}
	}
	return out
}
