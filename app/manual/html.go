package manual

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// frame is the HTML around each page. It is filled in by plain replacement, because a template package would make the
// linker keep every method in the program.
//
//go:embed page.html
var frame string

// toHTML turns one Markdown page, with its path in the manual, into a whole HTML document.
func toHTML(name string, source []byte) ([]byte, error) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table))
	root := markdown.Parser().Parse(text.NewReader(source))
	title, anchors := "", anchorCounts{}
	walk(root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			node.Destination = rewriteLink(node.Destination)
		case *ast.Heading:
			words := plainText(node, source)
			node.SetAttributeString("id", anchors.take(words))
			title = cmp.Or(title, words)
		}
	})
	var body bytes.Buffer
	if err := markdown.Renderer().Render(&body, source, root); err != nil {
		return nil, err
	}
	contents := strings.Repeat("../", strings.Count(name, "/")) + writtenName(Contents)
	filler := strings.NewReplacer("@TITLE@", html.EscapeString(cmp.Or(title, name)), "@CONTENTS@", contents, "@BODY@", body.String())
	return []byte(filler.Replace(frame)), nil
}

// walk visits a node and all that is inside it.
func walk(node ast.Node, visit func(ast.Node)) {
	visit(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}

// plainText is a heading's words, without the marks for code, emphasis and links.
func plainText(heading ast.Node, source []byte) string {
	var words strings.Builder
	walk(heading, func(node ast.Node) {
		if piece, isText := node.(*ast.Text); isText {
			words.Write(piece.Value(source))
		}
	})
	return words.String()
}

// rewriteLink points a link to one of the manual's files at its HTML copy. Links to the web stay as they are.
func rewriteLink(destination []byte) []byte {
	link, err := url.Parse(string(destination))
	if err != nil || link.IsAbs() || link.Host != "" {
		return destination
	}
	link.Path = writtenName(link.Path)
	return []byte(link.String())
}

// anchorCounts says how many of a page's headings have asked for each anchor.
type anchorCounts map[string]int

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

// take names a heading's anchor as GitHub does, since the manual's links are written to work there. Goldmark's own
// names differ: they lose letters such as Ö.
func (c anchorCounts) take(heading string) string {
	anchor := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	earlier := c[anchor]
	c[anchor]++
	if earlier > 0 {
		return fmt.Sprintf("%s-%d", anchor, earlier)
	}
	return anchor
}
