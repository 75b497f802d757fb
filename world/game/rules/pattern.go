package rules

import (
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// MaxPattern is the most cells across a pattern.
const MaxPattern = 9

// Term is what a pattern asks of one cell. The zero Term asks nothing.
type Term struct {
	// Any stands for every tile, and Tiles for those listed.
	Any   bool
	Tiles tile.List
	// Not forbids those tiles instead of requiring one.
	Not bool
}

// Asks reports whether the term asks for anything, and so can fail.
func (t Term) Asks() bool { return t.Any || len(t.Tiles) > 0 }

// Equal says whether two terms are written alike.
func (t Term) Equal(other Term) bool {
	return t.Any == other.Any && t.Not == other.Not && slices.Equal(t.Tiles, other.Tiles)
}

// Allows says whether a cell with a tile, or with tile.None, will do.
func (t Term) Allows(number int) bool {
	return !t.Asks() || (t.Any && number != tile.None || t.Tiles.Has(number)) != t.Not
}

func (t Term) String() string {
	switch {
	case t.Any && t.Not:
		return "."
	case t.Any:
		return "*"
	case !t.Asks():
		return "?"
	case t.Not:
		return "!" + Term{Tiles: t.Tiles}.String()
	}
	return strings.ReplaceAll(t.Tiles.String(), " ", "")
}

func parseTerm(text string) (t Term, err error) {
	rest, not := strings.CutPrefix(text, "!")
	switch {
	case text == "?":
	case rest == "*", rest == ".":
		t = Term{Any: true, Not: not == (rest == "*")}
	default:
		if t.Tiles, err = tile.ParseList(rest); err != nil || len(t.Tiles) == 0 {
			return t, fmt.Errorf("%.20q is not allowed in a pattern; use ? for anything, * for any tile, . for an empty cell, or tiles such as 3 or 3,5-7, with ! in front to forbid them", text)
		}
		t.Not = not
	}
	return t, nil
}

// Pattern is a square of terms, a row at a time, centered on the cell that is dressed. Its axes are those of grid.Step,
// so it means the same neighbors from every cell of a staggered or hex map. It is never changed in place.
type Pattern []Term

// Radius is how many cells it reaches from its middle.
func (p Pattern) Radius() (radius int) {
	for (2*radius+1)*(2*radius+1) < len(p) {
		radius++
	}
	return radius
}

// All yields each term's step from the middle, and the term.
func (p Pattern) All() iter.Seq2[image.Point, Term] {
	return func(yield func(image.Point, Term) bool) {
		radius := p.Radius()
		for i, t := range p {
			if !yield(image.Pt(i%(2*radius+1)-radius, i/(2*radius+1)-radius), t) {
				return
			}
		}
	}
}

func (p Pattern) index(step image.Point) (i int, inside bool) {
	radius := p.Radius()
	return (step.Y+radius)*(2*radius+1) + step.X + radius, len(p) > 0 && max(step.X, -step.X, step.Y, -step.Y) <= radius
}

// At is the term at a step from the middle.
func (p Pattern) At(step image.Point) Term {
	if i, inside := p.index(step); inside {
		return p[i]
	}
	return Term{}
}

// With is a copy with another term at a step, grown to hold it.
func (p Pattern) With(step image.Point, t Term) Pattern {
	p = p.Resized(max(p.Radius(), step.X, -step.X, step.Y, -step.Y))
	i, _ := p.index(step)
	p[i] = t
	return p
}

// Resized is a copy that is grown or cut about its middle.
func (p Pattern) Resized(radius int) Pattern {
	next := make(Pattern, (2*radius+1)*(2*radius+1))
	for step, t := range p.All() {
		if i, inside := next.index(step); inside {
			next[i] = t
		}
	}
	return next
}

// Kind implements field.Custom.
func (*Pattern) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom. The columns line up.
func (p *Pattern) Encode(field.Context) field.Value {
	side := 2*p.Radius() + 1
	widths := make([]int, side)
	for i, t := range *p {
		widths[i%side] = max(widths[i%side], len(t.String()))
	}
	var rows []string
	for terms := range slices.Chunk(*p, side) {
		words := make([]string, side)
		for x, t := range terms {
			words[x] = fmt.Sprintf("%*v", widths[x], t)
		}
		rows = append(rows, strings.Join(words, " "))
	}
	return field.TextsOf(rows)
}

// Decode implements field.Custom. A slash separates rows, as a new line does.
func (p *Pattern) Decode(v field.Value, _ field.Context) error {
	if v.Shape == field.NumberShape {
		v = field.Value{Shape: field.TextShape, Text: v.Describe(), At: v.At}
	}
	rows, err := v.AsRows()
	if err != nil {
		return err
	}
	rows = slices.DeleteFunc(strings.Split(strings.Join(rows, "/"), "/"), func(row string) bool { return strings.TrimSpace(row) == "" })
	if len(rows)%2 == 0 || len(rows) > MaxPattern {
		return v.Errorf("a pattern has 1, 3, 5, 7 or %d rows, not %d", MaxPattern, len(rows))
	}
	*p = nil
	for y, row := range rows {
		words := strings.Fields(row)
		if len(words) != len(rows) {
			return v.Row(y).Errorf("row %d has %d cells, but a pattern is square: %d, with spaces between", y+1, len(words), len(rows))
		}
		for _, word := range words {
			t, err := parseTerm(word)
			if err != nil {
				return v.Row(y).Errorf("row %d: %w", y+1, err)
			}
			*p = append(*p, t)
		}
	}
	return nil
}

// Outside is what a rule takes to lie past the map's edge. The zero value is an empty cell.
type Outside struct {
	// Skip makes a rule fail wherever it asks about a cell there.
	Skip bool
	Cell tile.Cell
}

// Kind implements field.Custom.
func (*Outside) Kind() field.Kind { return field.TextKind }

// Encode implements field.Custom.
func (o *Outside) Encode(field.Context) field.Value {
	switch {
	case o.Skip:
		return field.TextOf("Skip")
	case o.Cell == tile.Empty:
		return field.TextOf("Empty")
	}
	return field.NumberOf(o.Cell.Tile())
}

// Decode implements field.Custom.
func (o *Outside) Decode(v field.Value, _ field.Context) error {
	if choice, err := v.AsChoice([]string{"Empty", "Skip"}); err == nil {
		*o = Outside{Skip: choice == 1}
		return nil
	}
	number, err := v.AsInt()
	if err != nil || number < tile.None || number >= tile.Count {
		return v.Wants("Empty, Skip or a tile's number")
	}
	*o = Outside{Cell: tile.Plain(number)}
	return nil
}

func (p Pattern) renumbered(renumber func(int) int) Pattern {
	p = slices.Clone(p)
	for i := range p {
		p[i].Tiles = p[i].Tiles.Renumbered(renumber)
	}
	return p
}
