package tiled

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"tilewright/world/format/reprint"
)

// xmlPatcher prints new elements, and copies the old file's text for the parts that have not changed.
type xmlPatcher struct {
	text  []byte
	write func(...string)
	// step is the old file's indent for one level.
	step string
}

var (
	xmlAttribute     = regexp.MustCompile(`(\s*[^\s=<>]+\s*=\s*)("[^"]*"|'[^']*')`)
	declaredEncoding = regexp.MustCompile(`^(<\?xml[^>]*encoding\s*=\s*["'])([^"']*)`)
)

// patchXML prints a map, copying the old file's text wherever the map is unchanged.
func patchXML(w io.Writer, old *oldFile, root *node) error {
	out := bufio.NewWriter(w)
	p, was, actual := xmlPatcher{text: old.Text, write: stringWriter(out)}, *old.root, *root
	// Parsing moves the comments that are outside the root into it. Here they stay where they were.
	was.children, actual.children = nil, slices.Clone(actual.children)
	for _, child := range old.root.children {
		if child.at > was.at && child.at < was.end {
			was.add(child)
		} else if i := slices.IndexFunc(actual.children, func(n *node) bool { return n.tag == commentTag && n.text == child.text }); i >= 0 {
			actual.children = slices.Delete(actual.children, i, i+1)
		}
	}
	line := "\n"
	if len(was.children) > 0 {
		first := reprint.LastLine(reprint.SpaceBefore(p.text, was.children[0].at))
		p.step, line = strings.TrimPrefix(first, "\n"), first[:min(len(first), 1)]
	}
	prolog := p.text[:was.at]
	inUTF8 := old.Encoding == nil || old.Encoding == unicode.UTF8BOM
	if declared := declaredEncoding.FindSubmatch(prolog); declared != nil && inUTF8 && !bytes.EqualFold(declared[2], []byte("UTF-8")) {
		prolog = declaredEncoding.ReplaceAll(prolog, []byte("${1}UTF-8"))
	}
	p.write(asString(prolog))
	p.element(&was, &actual, line)
	p.copy(was.end, int64(len(p.text)))
	return out.Flush()
}

func (p *xmlPatcher) copy(from, to int64) { p.write(asString(p.text[from:to])) }

func (n *node) hasCells() bool { return len(bytes.TrimLeft(n.body, reprint.WhiteSpace)) > 0 }

func isElement(n *node) bool { return n.tag != commentTag }

// element prints an element over an old one with the same tag. The parameter line is the line break and indent that
// came before it.
func (p *xmlPatcher) element(old, n *node, line string) {
	if n.tag == commentTag {
		n.printXML(p.write, line, p.step)
		return
	}
	tagEnd := p.attributes(old, n)
	switch {
	case len(n.children) > 0 && len(old.children) > 0 && n.text == old.text && !old.hasCells():
		p.copy(tagEnd, old.bodyAt)
		p.children(old, n, line)
		p.copy(old.children[len(old.children)-1].end, old.end)
	case len(n.children) == 0 && !slices.ContainsFunc(old.children, isElement) && n.text == old.text && (bytes.Equal(n.body, old.body) || !n.hasCells() && !old.hasCells()):
		p.copy(tagEnd, old.end)
	default:
		n.printContent(p.write, line, p.step)
	}
}

// attributes prints a start tag up to its last attribute, and gives the offset in the old text of what follows that.
func (p *xmlPatcher) attributes(old, n *node) (tagEnd int64) {
	tagEnd = int64(len(bytes.TrimRight(p.text[:old.bodyAt-1], "/"+reprint.WhiteSpace)))
	if slices.Equal(old.attrs, n.attrs) {
		p.copy(old.at, tagEnd)
		return tagEnd
	}
	p.write("<", n.tag)
	passed := 0
	addUpTo := func(index int) {
		for ; passed < index; passed++ {
			if a := n.attrs[passed]; !old.has(a.name) {
				p.write(" ", a.name, "=", quoteXML(a.value))
			}
		}
	}
	for i, parts := range xmlAttribute.FindAllSubmatch(p.text[old.at+int64(len("<"+old.tag)):tagEnd], len(old.attrs)) {
		a := old.attrs[i]
		addUpTo(n.index(a.name))
		switch {
		case !n.has(a.name):
		case n.get(a.name) == a.value:
			p.write(asString(parts[0]))
		default:
			p.write(asString(parts[1]), quoteXML(n.get(a.name)))
		}
	}
	addUpTo(len(n.attrs))
	return tagEnd
}

func elementKey(n *node) reprint.Key {
	switch n.tag {
	case "chunk":
		return reprint.Key{Kind: n.tag, Name: n.get("x") + "," + n.get("y")}
	case commentTag:
		return reprint.Key{Kind: n.tag + n.text}
	}
	return reprint.Key{Kind: n.tag, Name: cmp.Or(n.get("id"), n.get("name"), n.get("source"))}
}

func (p *xmlPatcher) children(old, n *node, line string) {
	pairs := reprint.PairUp(old.children, n.children, elementKey)
	siblingSpace := reprint.SpaceBefore(p.text, old.children[len(old.children)-1].at)
	siblingSpace = cmp.Or(reprint.LastLine(siblingSpace), siblingSpace)
	for _, i := range inOldOrder(n.children, pairs) {
		if pairs[i] < 0 {
			p.write(siblingSpace)
			n.children[i].printXML(p.write, reprint.LastLine(siblingSpace), p.step)
			continue
		}
		was, after := old.children[pairs[i]], old.bodyAt
		if pairs[i] > 0 {
			after = old.children[pairs[i]-1].end
		}
		p.copy(after, was.at)
		p.element(was, n.children[i], cmp.Or(reprint.LastLine(reprint.SpaceBefore(p.text, was.at)), line))
	}
}

// inOldOrder returns the indices of some children in the order in which to print them. Layers keep their new order
// among themselves, and so do elements with the same tag. How different kinds are interleaved has no meaning, so that
// follows the old file.
func inOldOrder(children []*node, pairs []int) []int {
	order := make([]int, len(children))
	for i := range order {
		order[i] = i
	}
	if slices.IsSorted(pairs) {
		return order
	}
	kindOf := func(n *node) string {
		if n.isLayer() {
			return tileLayer
		}
		return n.tag
	}
	free := map[string][]int{}
	for i, child := range children {
		if pairs[i] >= 0 {
			free[kindOf(child)] = append(free[kindOf(child)], pairs[i])
		}
	}
	for _, places := range free {
		slices.Sort(places)
	}
	// Going backwards, each old child takes the last free position of its kind. A new child shares the position of the
	// next child of its kind, or else of the last one. The first child of a new kind goes before all that follow it.
	places, next, lowest := make([]int, len(children)), map[string]int{}, math.MaxInt
	for i, child := range slices.Backward(children) {
		kind := kindOf(child)
		left := free[kind]
		place, follows := next[kind]
		switch {
		case pairs[i] >= 0:
			place, free[kind] = left[len(left)-1], left[:len(left)-1]
		case follows:
		case len(left) > 0:
			place = left[len(left)-1]
		default:
			place = lowest
		}
		places[i], next[kind], lowest = place, place, min(lowest, place)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	return order
}
