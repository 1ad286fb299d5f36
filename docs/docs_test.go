// Package docs_test holds the manual to the code.
package docs_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parapara/parapara/internal/testing/fixture"
	"github.com/parapara/parapara/layouts"
	_ "github.com/parapara/parapara/layouts/aseprite"
	"github.com/parapara/parapara/systems"
)

func read(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// matches returns, by page, the first group of each match of a pattern.
func matches(t *testing.T, pattern string) map[string][]string {
	pages, _ := filepath.Glob("*.md")
	found := map[string][]string{}
	for _, page := range append(pages, "../README.md") {
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(read(t, page), -1) {
			found[page] = append(found[page], m[1])
		}
	}
	if len(found) == 0 {
		t.Fatal("nothing matches ", pattern)
	}
	return found
}

func snippets(t *testing.T, language string) map[string][]string {
	return matches(t, "(?s)```"+language+"\n(.*?)```")
}

// eachSnippet checks each snippet of a language in a test of its own, named for its page.
func eachSnippet(t *testing.T, language string, check func(t *testing.T, text string)) {
	for page, all := range snippets(t, language) {
		for i, text := range all {
			t.Run(fmt.Sprintf("%s snippet %d", filepath.Base(page), i+1), func(t *testing.T) { check(t, text) })
		}
	}
}

// prelude declares what the snippets take for granted.
const prelude = `package snippets
import ("embed"; "encoding/json"; "image"; "image/color"; "log"; "os"; "strconv"
	"github.com/hajimehoshi/ebiten/v2"; "github.com/yohamta/donburi"; "github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"; "github.com/yohamta/donburi/features/transform"
	"github.com/parapara/parapara/anim"; "github.com/parapara/parapara/components"
	"github.com/parapara/parapara/layouts"; "github.com/parapara/parapara/systems")
%s
var (assets embed.FS; sheet image.Image; world donburi.World; entry, enemy *donburi.Entry; screen, wall *ebiten.Image; err error
	idle, run, attack, shoot *anim.Type; render *systems.RenderSystem; kage []byte; playSound func(string))
%s`

func TestGoSnippetsCompile(t *testing.T) {
	imports, functions := "", ""
	for page, all := range snippets(t, "go") {
		for _, code := range all {
			if strings.Contains(code, "package main") {
				fixture.Equal(t, code, read(t, "../example/minimal/main.go"))
				continue
			}
			line, rest, _ := strings.Cut(code, "\n")
			if strings.HasPrefix(line, "import ") {
				imports += line + "\n"
				code = rest
			}
			functions += fmt.Sprintf("//line %s:1\nfunc _() {\n%s%s}\n", page, code, uses(t, code))
		}
	}
	file := filepath.Join(t.TempDir(), "snippets.go")
	if err := os.WriteFile(file, fmt.Appendf(nil, prelude, imports, functions), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "build", file).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// uses returns statements that use the variables which a snippet leaves to the reader.
func uses(t *testing.T, code string) (statements string) {
	f, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {\n"+code+"}", 0)
	if err != nil {
		t.Fatalf("%v in\n%s", err, code)
	}
	fn, _ := f.Decls[0].(*ast.FuncDecl)
	for _, s := range fn.Body.List {
		if a, ok := s.(*ast.AssignStmt); ok && a.Tok == token.DEFINE {
			for _, name := range a.Lhs {
				statements += fmt.Sprintf("_ = %s\n", name)
			}
		}
	}
	return statements
}

// withArtAtHand points a snippet at an exported sheet that has its clips, unless it needs layers.
func withArtAtHand(snippet string) string {
	if strings.Contains(snippet, "layers") {
		return snippet
	}
	return strings.Replace(snippet, "hero.aseprite", "hero.json", 1)
}

func layeredSprite() string {
	const visible, group = 1, 1
	return fixture.Aseprite(4, 4, 32, 1, fixture.Frame(100,
		fixture.Layer("body", visible, 0, 0, 0, 255),
		fixture.Layer("gear", visible, group, 0, 0, 255),
		fixture.Layer("hat", visible, 0, 1, 0, 255)))
}

func TestTypeFilesLoad(t *testing.T) {
	eachSnippet(t, "json", func(t *testing.T, text string) {
		fsys := fixture.Files("t.json", withArtAtHand(text), "hero.aseprite", layeredSprite(),
			"coin.png", fixture.Sheet(8, 1, 0), "portal.png", fixture.Sheet(12, 1, 0), "hero.png", fixture.Sheet(64, 24, 0),
			"knight/idle.png", fixture.Sheet(4*8, 8, 0), "knight/attack.png", fixture.Sheet(5*8, 8, 0),
			"body.png", fixture.Sheet(13*16, 21*16, 0),
			"asteroid.png", read(t, "../example/minimal/asteroid.png"),
			"hero.json", read(t, "../example/adopt/assets/knight-sheet.json"), "knight-sheet.png", read(t, "../example/adopt/assets/knight-sheet.png"))
		if _, err := layouts.Load(fsys, "t.json"); err != nil {
			t.Errorf("%v in\n%s", err, text)
		}
	})
}

func TestKageSnippetsCompile(t *testing.T) {
	eachSnippet(t, "kage", func(t *testing.T, code string) {
		if _, err := systems.NewEffect([]byte(code)); err != nil {
			t.Error(err)
		}
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	for page, links := range matches(t, `\]\(([^):#]+)[)#]`) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			for _, link := range links {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link)); err != nil {
					t.Errorf("the link to %s must lead to a file: %v", link, err)
				}
			}
		})
	}
}
