package cli

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"tilewright/world/editor/worldtest"
)

const checkout = "../.."

// page is one Markdown file of the manual.
type page struct {
	source         []byte
	links, anchors []string
	samples        []sample
}

// readManual gives the pages by their paths in the checkout.
func readManual() map[string]page {
	pages := map[string]page{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		for _, file := range worldtest.Must(filepath.Glob(filepath.Join(checkout, pattern))) {
			pages[filepath.ToSlash(worldtest.Must(filepath.Rel(checkout, file)))] = readPage(file)
		}
	}
	return pages
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

func readPage(file string) page {
	p := page{source: []byte(strings.ReplaceAll(string(worldtest.Must(os.ReadFile(file))), "\r\n", "\n"))}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.note(node)
		}
		return ast.WalkContinue, nil
	})
	return p
}

func (p *page) note(node ast.Node) {
	switch node := node.(type) {
	case *ast.Link:
		p.links = append(p.links, string(node.Destination))
	case *ast.Image:
		p.links = append(p.links, string(node.Destination))
	case *ast.Heading:
		words := notInAnchors.ReplaceAllString(strings.ToLower(string(node.Lines().Value(p.source))), "")
		p.anchors = append(p.anchors, strings.ReplaceAll(words, " ", "-"))
	}
	if source, ok := p.code(node, "python"); ok {
		prints, shown := p.code(node.NextSibling(), "text")
		p.samples = append(p.samples, sample{source, prints, shown})
	}
}

// code gives the text of a node that is a fenced block in a language.
func (p *page) code(node ast.Node, language string) (string, bool) {
	block, ok := node.(*ast.FencedCodeBlock)
	if !ok || string(block.Language(p.source)) != language {
		return "", false
	}
	return string(block.Lines().Value(p.source)), true
}

func TestTheReferenceIsCurrent(t *testing.T) {
	want, _ := printedBy("reference")
	if diff := cmp.Diff(string(readPage(checkout+"/docs/reference.md").source), want); diff != "" {
		t.Errorf("run: CGO_ENABLED=0 go run ./app/cmd/tilewright reference > docs/reference.md\n%s", diff)
	}
	for _, section := range strings.Split(want, "\n### ")[1:] {
		if name, _, _ := strings.Cut(section, "\n"); !strings.Contains(section, "\nSee [") {
			t.Errorf("give %s a page among the topics in app/reference/reference.go", name)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, linkedFrom := readManual(), map[string][]string{}
	for name, p := range pages {
		for _, link := range p.links {
			to := worldtest.Must(url.Parse(link))
			if to.IsAbs() {
				continue
			}
			file := name
			if to.Path != "" {
				file = path.Join(path.Dir(name), to.Path)
			}
			linkedFrom[file] = append(linkedFrom[file], name)
			if _, err := os.Stat(filepath.Join(checkout, file)); err != nil {
				t.Errorf("%s links to %s, which is missing", name, link)
			} else if to.Fragment != "" && !slices.Contains(pages[file].anchors, to.Fragment) {
				t.Errorf("%s links to %s, which has no such heading", name, link)
			}
		}
	}
	for name := range pages {
		if name != "README.md" && !slices.Contains(linkedFrom[name], "README.md") {
			t.Errorf("the README does not link to %s", name)
		}
	}
	for _, picture := range worldtest.Must(filepath.Glob(checkout + "/docs/*.png")) {
		if name := "docs/" + filepath.Base(picture); linkedFrom[name] == nil {
			t.Errorf("no page shows %s", name)
		}
	}
}
