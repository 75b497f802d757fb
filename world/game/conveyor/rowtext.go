package conveyor

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// maxSpeed is one cell in each step.
const maxSpeed = 60 * fixed.One

var (
	wayWords  = []string{"right", "down", "left", "up"}
	kindWords = []string{"belt", "crossing", "split", "under"}
)

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// cutWord gives a row's first word and what follows its separators.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, isSeparator)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], isSeparator)
}

// cutPlace reads the column and row that every kind of row starts with.
func cutPlace(text, example string) (place fixed.Vec, rest string, err error) {
	rest = text
	for _, part := range []*fixed.Num{&place.X, &place.Y} {
		var word string
		word, rest = cutWord(rest)
		if *part, err = field.TextOf(word).AsNum(); err != nil {
			return place, "", fmt.Errorf("%.40q does not start with a column and a row, as in %s", text, example)
		}
	}
	return place, rest, nil
}

func checkCell(cell image.Point) error {
	if !cell.In(image.Rect(0, 0, tile.MaxSide, tile.MaxSide)) {
		return fmt.Errorf("cell (%d, %d) is off the map: columns and rows are from 0 to %d", cell.X, cell.Y, tile.MaxSide-1)
	}
	return nil
}

func cutCell(text, example string) (cell image.Point, rest string, err error) {
	place, rest, err := cutPlace(text, example)
	cell = place.Floor()
	switch {
	case err != nil:
	case place.X%fixed.One != 0 || place.Y%fixed.One != 0:
		err = errors.New("a cell's column and row are whole numbers")
	default:
		err = checkCell(cell)
	}
	return cell, rest, err
}

func checkSpeed(speed fixed.Num) error {
	if speed < 0 || speed > maxSpeed {
		return fmt.Errorf("a speed is from 0 to %v cells a second, not %v", maxSpeed, speed)
	}
	return nil
}

var parseBelt sparse.Parser[sim.Belt] = func(text string) (cell image.Point, belt sim.Belt, err error) {
	cell, rest, err := cutCell(text, "4 2 right")
	if err != nil {
		return cell, belt, err
	}
	word, rest := cutWord(strings.ToLower(rest))
	way := slices.Index(wayWords, word)
	if way < 0 {
		return cell, belt, fmt.Errorf("the way is right, down, left or up, not %.20q", word)
	}
	belt.Way = sim.Way(way)
	for hasKind, hasSpeed := false, false; rest != ""; {
		if word, rest = cutWord(rest); word == "splitter" {
			word = "split"
		}
		kind := slices.Index(kindWords, word)
		speed, notNumber := field.TextOf(word).AsNum()
		switch {
		case kind >= 0 && hasKind:
			return cell, belt, fmt.Errorf("a cell cannot be both %s and %s", kindWords[belt.Kind], word)
		case kind >= 0:
			belt.Kind, hasKind = Kind(kind), true
		case notNumber != nil:
			return cell, belt, fmt.Errorf("%.20q is not crossing, split, under or a speed", word)
		case hasSpeed:
			return cell, belt, errors.New("a cell has one speed; write a part as 0.5, with a point")
		case checkSpeed(speed) != nil:
			return cell, belt, checkSpeed(speed)
		default:
			belt.Speed, hasSpeed = lengthPerStep(speed), true
		}
	}
	return cell, belt, nil
}

func cellText(cell image.Point) string {
	return strconv.Itoa(cell.X) + " " + strconv.Itoa(cell.Y) + " "
}

func beltRow(cell image.Point, belt sim.Belt) sparse.Row[sim.Belt] {
	text := cellText(cell) + wayWords[belt.Way]
	if belt.Kind != Plain {
		text += " " + kindWords[belt.Kind]
	}
	if belt.Speed != 0 {
		text += " " + (fixed.Num(belt.Speed) * speedUnit).String()
	}
	return sparse.Row[sim.Belt]{Text: text, Cell: cell, Value: belt, Present: true, Valid: true}
}

var parseFilter sparse.Parser[field.Names] = func(text string) (cell image.Point, names field.Names, err error) {
	cell, rest, err := cutCell(text, "10 4 Deck, Box")
	if err == nil {
		err = names.Decode(field.TextOf(rest), field.Context{})
	}
	if err == nil && len(names) == 0 {
		err = errors.New("it names no item")
	}
	return cell, names, err
}

// itemRow is a parsed row of Items. place is in the simulation's lengths, from the middle of cell (0, 0).
type itemRow struct {
	name  string
	place image.Point
}

func rowOf(item sim.Item) itemRow {
	return itemRow{item.Name, item.Cell.Mul(sim.Cell).Add(item.Way.Step().Mul(item.Along))}
}

func (r itemRow) cell() image.Point {
	return image.Pt(fixed.FloorDiv(r.place.X+sim.Half, sim.Cell), fixed.FloorDiv(r.place.Y+sim.Half, sim.Cell))
}

func (r itemRow) String() string {
	return (fixed.Num(r.place.X) * lengthUnit).String() + " " + (fixed.Num(r.place.Y) * lengthUnit).String() + " " + r.name
}

var parseItem sparse.Parser[itemRow] = func(text string) (image.Point, itemRow, error) {
	place, name, err := cutPlace(text, "4 2 Deck")
	if err == nil && name == "" {
		err = errors.New("the item has no name")
	}
	length := func(cells fixed.Num) int { return fixed.FloorDiv(cells+lengthUnit/2, lengthUnit) }
	row := itemRow{name, image.Pt(length(place.X), length(place.Y))}
	return row.cell(), row, err
}

// itemName checks a name that a script gave, and trims it as a row would be.
func itemName(item string) (string, error) {
	if item = strings.TrimSpace(strings.TrimLeftFunc(item, isSeparator)); item == "" || strings.ContainsAny(item, "\r\n") {
		return "", errors.New("an item needs a name, on one line")
	}
	return item, nil
}

// shifted moves the place that each row starts with, and keeps the rest of the row as it was typed.
func shifted(rows field.Rows, by image.Point) field.Rows {
	for i, row := range rows {
		if place, rest, err := cutPlace(strings.TrimSpace(row), ""); err == nil {
			rows[i] = fmt.Sprint(place.X+fixed.FromInt(by.X), " ", place.Y+fixed.FromInt(by.Y), " ", rest)
		}
	}
	return rows
}
