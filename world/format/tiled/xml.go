package tiled

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// maxDepth is how deep elements may nest. It allows for the deepest scene, with a layer's properties below that.
const maxDepth = 125

// commentTag marks a node that is a comment.
const commentTag = "!--"

// parseXML parses a document. Comments outside the root element become the root's first children. The text of cells is
// sliced out without being tokenized, since it is most of a large map.
func parseXML(text []byte) (*node, error) {
	source := bytes.NewReader(text) // The decoder does not read ahead, so seeking in source skips over cells.
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // The text is UTF-8 by now.
	offset := func() int64 { return int64(len(text) - source.Len()) }
	open := []*node{{}}
	for {
		at := offset()
		token, err := decoder.RawToken()
		if err == io.EOF {
			return rootOf(open, at)
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(strings.Replace(syntax.Msg, "unexpected EOF", "the file ends too soon", 1))
		}
		if err != nil {
			return nil, errorAt(offset(), "%w", err)
		}
		switch top := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, errorAt(at, "nested more than %d deep", maxDepth)
			}
			n := &node{tag: fullName(token.Name), at: int64(bytes.LastIndexByte(text[:offset()], '<')), bodyAt: offset()}
			for _, a := range token.Attr {
				n.attrs = append(n.attrs, attr{name: fullName(a.Name), value: a.Value})
			}
			top.add(n)
			open = append(open, n)
		case xml.EndElement:
			if top.tag != fullName(token.Name) {
				return nil, errorAt(offset(), "</%s> does not close <%s>", fullName(token.Name), top.tag)
			}
			if top.tag != "text" && top.tag != "property" || len(top.children) > 0 {
				top.text = strings.TrimSpace(top.text)
			}
			top.end = offset()
			open = open[:len(open)-1]
		case xml.CharData:
			if holdsCells(open) {
				top.body = append(top.body, token...)
			} else if len(top.children) == 0 || len(bytes.TrimSpace(token)) > 0 {
				top.text += string(token)
			}
			continue
		case xml.Comment:
			top.add(&node{tag: commentTag, text: string(token), at: offset() - int64(len("<!---->")+len(token)), end: offset()})
		}
		if top := open[len(open)-1]; holdsCells(open) && (top.bodyAt != offset() || text[offset()-2] != '/') {
			cells := cellsAt(text[offset():])
			_, _ = source.Seek(int64(len(cells)), io.SeekCurrent) // The offset is within the text, so seeking cannot fail.
			if top.body == nil {
				top.body = cells
			} else {
				top.body = append(top.body, cells...)
			}
		}
	}
}

// rootOf finds the document's one root element, given the elements that are still open at the end of the text.
func rootOf(open []*node, end int64) (*node, error) {
	roots := open[0].filter(isElement)
	switch {
	case len(open) > 1:
		return nil, errorAt(end, "the file ends too soon, inside <%s>", open[len(open)-1].tag)
	case len(roots) == 0:
		return nil, errorAt(0, "the file is empty, or is neither XML nor JSON")
	case len(roots) > 1:
		return nil, roots[1].errorf("more follows the end of <%s>", roots[0].tag)
	}
	roots[0].children = append(open[0].findAll(commentTag), roots[0].children...)
	return roots[0], nil
}

func fullName(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

// holdsCells says whether the innermost open element is one whose text is a layer's cells.
func holdsCells(open []*node) bool {
	last := len(open) - 1
	return open[last].tag == "chunk" || open[last].tag == "data" && open[last-1].tag == tileLayer
}

// cellsAt returns the start of some text, up to the first tag other than <tile> or the first XML escape.
func cellsAt(text []byte) []byte {
	end := 0
	for {
		next := bytes.IndexByte(text[end:], '<')
		if next < 0 {
			return slices.Clip(text)
		}
		end += next
		if !bytes.HasPrefix(text[end:], []byte("<tile")) && !bytes.HasPrefix(text[end:], []byte("</tile")) {
			break
		}
		end++
	}
	if escape := bytes.IndexByte(text[:end], '&'); escape >= 0 {
		end = escape
	}
	return slices.Clip(text[:end])
}

var (
	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;")
	lineEscaper = strings.NewReplacer("\n", "&#10;", "\t", "&#9;")
)

// escape escapes text for XML, and drops the characters that XML cannot hold at all.
func escape(text string) string {
	return textEscaper.Replace(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\r' && r != '\t' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, text))
}

func quoteXML(value string) string { return `"` + lineEscaper.Replace(escape(value)) + `"` }

// stringWriter returns a function that writes strings to out. It ignores errors, since Flush reports the first one.
func stringWriter(out *bufio.Writer) func(...string) {
	return func(parts ...string) {
		for _, part := range parts {
			_, _ = out.WriteString(part)
		}
	}
}

// writeXML lays a new document out as Tiled does.
func writeXML(w io.Writer, root *node) error {
	out := bufio.NewWriter(w)
	write := stringWriter(out)
	write(`<?xml version="1.0" encoding="UTF-8"?>`, "\n")
	root.printXML(write, "\n", " ")
	write("\n")
	return out.Flush()
}

func (n *node) xml() string {
	var text strings.Builder
	n.printXML(func(parts ...string) { text.WriteString(strings.Join(parts, "")) }, "\n", " ")
	return text.String()
}

// printXML prints an element. The parameter line is the line break and indent that came before the element, and step
// is the indent that each level adds.
func (n *node) printXML(write func(...string), line, step string) {
	if n.tag == commentTag {
		write("<!--", n.text, "-->")
		return
	}
	write("<", n.tag)
	for _, a := range n.attrs {
		write(" ", a.name, "=", quoteXML(a.value))
	}
	n.printContent(write, line, step)
}

// printContent prints all that follows an element's attributes.
func (n *node) printContent(write func(...string), line, step string) {
	if len(n.children) == 0 && n.text == "" && len(n.body) == 0 {
		write("/>")
		return
	}
	write(">", escape(n.text), asString(n.body))
	for _, child := range n.children {
		write(line, step)
		child.printXML(write, line+step, step)
	}
	if len(n.children) > 0 {
		write(line)
	}
	write("</", n.tag, ">")
}
