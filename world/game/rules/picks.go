package rules

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// Limits on what a rule lays, set above real use.
const (
	// MaxPicks is the most tiles and stamps that it picks from.
	MaxPicks = 4096
	// MaxStamp is the most tiles across or down a stamp.
	MaxStamp = 32
)

// Picks is the tiles and stamps that a rule picks one of, written "12, 14-16, [4 5 / 12 .]".
// One that is listed twice is twice as likely. It is never changed in place.
type Picks []tile.Stamp

// Kind implements field.Custom.
func (*Picks) Kind() field.Kind { return field.TextKind }

// Encode implements field.Custom.
func (p *Picks) Encode(field.Context) field.Value { return field.TextOf(p.String()) }

func (p Picks) String() string {
	var parts []string
	for i := 0; i < len(p); i++ {
		if !isTile(p[i]) {
			parts = append(parts, stampText(p[i]))
			continue
		}
		run := tile.Range{First: p[i].Cells[0].Tile(), Last: p[i].Cells[0].Tile()}
		for ; i+1 < len(p) && isTile(p[i+1]) && p[i+1].Cells[0].Tile() == run.Last+1; i++ {
			run.Last++
		}
		parts = append(parts, run.String())
	}
	return strings.Join(parts, ", ")
}

func isTile(s tile.Stamp) bool { return len(s.Cells) == 1 && s.Cells[0] != tile.Empty }

func stampText(s tile.Stamp) string {
	var words []string
	for i, cell := range s.Cells {
		if i > 0 && i%s.Size.X == 0 {
			words = append(words, "/")
		}
		words = append(words, ".")
		if cell != tile.Empty {
			words[len(words)-1] = strconv.Itoa(cell.Tile())
		}
	}
	return "[" + strings.Join(words, " ") + "]"
}

// Decode implements field.Custom. A list is read as if it had commas between.
func (p *Picks) Decode(v field.Value, _ field.Context) (err error) {
	items := v.Items
	if v.Shape != field.ListShape {
		items = []field.Value{v}
	}
	parts := make([]string, len(items))
	for i, item := range items {
		if parts[i], err = item.AsText(); err != nil {
			return item.Wants(`tiles such as "12, 14-16", or a stamp such as "[4 5 / 12 13]"`)
		}
	}
	*p, err = parsePicks(strings.Join(parts, ","))
	return v.WrapError(err)
}

var errManyPicks = fmt.Errorf("a rule picks from at most %d tiles and stamps", MaxPicks)

func parsePicks(text string) (picks Picks, err error) {
	for text != "" {
		plain, rest, hasStamp := strings.Cut(text, "[")
		list, err := tile.ParseList(plain)
		if err != nil {
			return nil, err
		}
		for number := range list.All() {
			if picks = append(picks, tile.Single(tile.Plain(number))); len(picks) > MaxPicks {
				return nil, errManyPicks
			}
		}
		if !hasStamp {
			break
		}
		inside, after, closed := strings.Cut(rest, "]")
		if !closed {
			return nil, errors.New("a stamp's [ has no ]")
		}
		stamp, err := parseStamp(inside)
		if err != nil {
			return nil, err
		}
		picks, text = append(picks, stamp), after
		if len(picks) > MaxPicks {
			return nil, errManyPicks
		}
	}
	return picks, nil
}

func parseStamp(text string) (s tile.Stamp, _ error) {
	for row := range strings.SplitSeq(text, "/") {
		words := strings.Fields(strings.ReplaceAll(row, ",", " "))
		if len(words) == 0 || s.Size.Y > 0 && len(words) != s.Size.X {
			return s, fmt.Errorf("each row of the stamp [%.40s] needs as many tiles, with . for a hole", text)
		}
		if s.Size = image.Pt(len(words), s.Size.Y+1); max(s.Size.X, s.Size.Y) > MaxStamp {
			return s, fmt.Errorf("a stamp is at most %d tiles across and down", MaxStamp)
		}
		for _, word := range words {
			number, err := strconv.Atoi(word)
			if word == "." {
				number = tile.None
			} else if err != nil || number < 0 || number >= tile.Count {
				return s, fmt.Errorf("%.20q in a stamp is not a tile's number, or . for a hole", word)
			}
			s.Cells = append(s.Cells, tile.Plain(number))
		}
	}
	return s, nil
}

// Toggled returns a copy with a tile or stamp removed if it was listed, and added if it was not.
func (p Picks) Toggled(s tile.Stamp) Picks {
	rest := slices.DeleteFunc(slices.Clone(p), func(other tile.Stamp) bool { return other.Size == s.Size && slices.Equal(other.Cells, s.Cells) })
	if len(rest) == len(p) {
		return append(rest, s)
	}
	return rest
}

// Renumbered returns a copy with each tile passed through a function.
func (p Picks) Renumbered(renumber func(int) int) Picks {
	p = slices.Clone(p)
	for i := range p {
		p[i].Cells = slices.Clone(p[i].Cells)
		for j, cell := range p[i].Cells {
			p[i].Cells[j] = tile.Plain(renumber(cell.Tile()))
		}
	}
	return p
}
