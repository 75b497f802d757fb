package inspector

import (
	"image"
	"strings"

	"tilewright/world/field"
	"tilewright/world/format/celltext"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// cellText edits a map's Tiles or Turns field as text, in place. Typing overwrites, because each character is one
// cell.
type cellText struct {
	tilemap *tilemap.Tilemap
	kind    tile.TextKind
	name    string
	// The selection is the box with the caret and the anchor in opposite corners.
	caret, anchor image.Point
	// typing gathers a run of characters into one undo step.
	typing *history.Gesture
	err    error
	// caretInView is false until the view has scrolled to the caret.
	caretInView bool
	focused     bool
	// digits is the length of the longest tile number that has been shown for a character that the fonts lack.
	digits int
}

var textKinds = map[string]tile.TextKind{"Tiles": tile.Tiles, "Turns": tile.Turns}

// cellTextOf returns the text editor for a field that holds a map's cells, or nil for any other field.
func (p *Panel) cellTextOf(s *boundField) *cellText {
	m, isMap := s.component.(*tilemap.Tilemap)
	kind, isCells := textKinds[s.Name]
	if !isMap || !isCells {
		return nil
	}
	if t := p.texts[s.key]; t == nil || t.tilemap != m {
		p.texts[s.key] = &cellText{tilemap: m, kind: kind, name: s.Name}
	}
	return p.texts[s.key]
}

func (t *cellText) bounds() image.Rectangle { return image.Rectangle{Max: t.tilemap.Size()} }

func (t *cellText) selection() image.Rectangle {
	box := image.Rectangle{Min: t.anchor, Max: t.caret}.Canon()
	return image.Rectangle{Min: box.Min, Max: box.Max.Add(image.Pt(1, 1))}
}

// clampCaret limits a position to where the caret may go: up to one past the last cell, where typing grows the map.
func (t *cellText) clampCaret(to image.Point) image.Point {
	size := t.tilemap.Size()
	return image.Pt(min(max(to.X, 0), size.X), min(max(to.Y, 0), size.Y))
}

// moveTo moves the caret, which ends the run of typing.
func (t *cellText) moveTo(to image.Point, selecting bool) {
	t.caret, t.typing, t.caretInView = t.clampCaret(to), nil, false
	if !selecting {
		t.anchor = t.caret
	}
}

func (t *cellText) advance(to image.Point) { t.caret, t.anchor, t.caretInView = to, to, false }

func (t *cellText) selectAll() {
	t.anchor, t.caret, t.typing = t.clampCaret(t.tilemap.Size().Sub(image.Pt(1, 1))), image.Point{}, nil
}

// line is the text of some cells in one row.
func (t *cellText) line(y, from, to int) string {
	cells := make([]tile.Cell, to-from)
	for i := range cells {
		cells[i] = t.tilemap.Cells().At(image.Pt(from+i, y))
	}
	return t.kind.Text(cells)
}

func (t *cellText) text(box image.Rectangle) string {
	var all strings.Builder
	box = box.Intersect(t.bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		all.WriteString(t.line(y, box.Min.X, box.Max.X) + "\n")
	}
	return all.String()
}

// overwrite writes text over one row, starting at a cell, and returns the number of cells written.
func (t *cellText) overwrite(at image.Point, text string) (int, error) {
	covered, err := t.kind.ParseRow(at.Y, strings.Repeat(".", at.X)+text, nil)
	if err != nil || len(covered) == at.X {
		return 0, err
	}
	rest := t.line(at.Y, len(covered), max(t.tilemap.Width(), len(covered)))
	return len(covered) - at.X, t.tilemap.SetRowText(t.kind, at.Y, t.line(at.Y, 0, at.X)+text+rest)
}

// addToTyping makes an edit as part of the current run of typing, and reports whether the edit succeeded.
func (t *cellText) addToTyping(edit func() error) bool {
	if t.typing == nil {
		t.typing = t.tilemap.Scene().History.Begin("Type " + t.name)
	}
	t.err = t.typing.Add(edit)
	return t.err == nil
}

// write types a character in the caret's cell, in place of any selection.
func (t *cellText) write(character rune) {
	at, covered := t.selection().Min, 0
	if t.addToTyping(func() (err error) {
		if t.caret != t.anchor {
			err = t.clear(t.selection())
		}
		if err == nil {
			covered, err = t.overwrite(at, string(character))
		}
		return err
	}) {
		t.advance(t.clampCaret(at.Add(image.Pt(covered, 0))))
	}
}

// enter goes to the start of the next row. Past the last, typing or another Enter adds the row.
func (t *cellText) enter() {
	if t.caret.Y >= t.tilemap.Height() {
		t.addToTyping(func() error { return t.tilemap.SetRowText(t.kind, t.caret.Y, "") })
	}
	t.advance(t.clampCaret(image.Pt(0, t.caret.Y+1)))
}

func (t *cellText) backspace() {
	switch {
	case t.caret != t.anchor:
	case t.caret.X > 0:
		t.advance(t.caret.Sub(image.Pt(1, 0)))
	case t.caret.Y > 0:
		t.advance(image.Pt(t.tilemap.Width(), t.caret.Y-1))
	default:
		return
	}
	t.erase()
}

func (t *cellText) erase() {
	t.addToTyping(func() error { return t.clear(t.selection()) })
	t.advance(t.selection().Min)
}

func (t *cellText) clear(box image.Rectangle) error {
	box = box.Intersect(t.bounds())
	if t.kind == tile.Tiles {
		return t.tilemap.FillRect(box.Min.X, box.Min.Y, box.Dx(), box.Dy(), tile.None, tile.AsDrawn)
	}
	if box == t.bounds() {
		return t.tilemap.SetTurns(nil)
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if _, err := t.overwrite(image.Pt(box.Min.X, y), strings.Repeat(".", box.Dx())); err != nil {
			return err
		}
	}
	return nil
}

// replace replaces the whole field with a text.
func (t *cellText) replace(text string) {
	if rows := celltext.Rows(text); len(rows) > 0 { // An empty clipboard must not wipe the map.
		t.err = scene.Set(t.tilemap, t.name, field.TextsOf(rows))
		t.moveTo(image.Point{}, false)
	}
}

// paste writes text over the cells from the caret on. If all cells are selected, it replaces the whole field.
func (t *cellText) paste(text string) {
	if t.caret != t.anchor && t.bounds().In(t.selection()) {
		t.replace(text)
		return
	}
	at := t.selection().Min
	rows := celltext.Rows(text)
	t.err = t.tilemap.Scene().Do("Paste "+t.name, func() error {
		for y, row := range rows {
			if _, err := t.overwrite(at.Add(image.Pt(0, y)), row); err != nil {
				return err
			}
		}
		return nil
	})
	t.moveTo(at, false)
}
