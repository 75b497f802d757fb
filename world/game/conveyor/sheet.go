package conveyor

import (
	"image"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// sheet is a field's rows as they were typed, and what each says. One row can change without
// the rest being copied or read again.
type sheet[T any] struct {
	// lines never move, so that undo can find them.
	lines []line[T]
	// byCell lists the good lines for each cell, in order.
	byCell map[image.Point][]int32
	// count is how many lines are present.
	count int
}

type line[T any] struct {
	text  string
	cell  image.Point
	value T
	fault error
	// present is false once the row is deleted, and good is true if it names a cell.
	present, good bool
}

type parser[T any] func(text string) (image.Point, T, error)

func (parse parser[T]) line(text string) line[T] {
	l := line[T]{text: text, present: true}
	if text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF")); text != "" {
		l.cell, l.value, l.fault = parse(text)
		l.good = l.fault == nil
	}
	return l
}

func (parse parser[T]) sheet(rows field.Rows) sheet[T] {
	s := sheet[T]{lines: make([]line[T], len(rows)), byCell: make(map[image.Point][]int32, len(rows))}
	for i, row := range rows {
		s.exchange(i, parse.line(row))
	}
	return s
}

func (s *sheet[T]) exchange(i int, l line[T]) line[T] {
	old := s.lines[i]
	if old.present {
		s.count--
	}
	if l.present {
		s.count++
	}
	if old.good {
		if s.byCell[old.cell] = slices.DeleteFunc(s.byCell[old.cell], func(j int32) bool { return int(j) == i }); len(s.byCell[old.cell]) == 0 {
			delete(s.byCell, old.cell)
		}
	}
	s.lines[i] = l
	if l.good {
		if s.byCell == nil {
			s.byCell = map[image.Point][]int32{}
		}
		place, _ := slices.BinarySearch(s.byCell[l.cell], int32(i))
		s.byCell[l.cell] = slices.Insert(s.byCell[l.cell], place, int32(i))
	}
	return old
}

func (s *sheet[T]) rows() (rows field.Rows) {
	for i := range s.lines {
		if s.lines[i].present {
			rows = append(rows, s.lines[i].text)
		}
	}
	return rows
}

// at is what the first row for a cell says.
func (s *sheet[T]) at(cell image.Point) (value T, found bool) {
	if lines := s.byCell[cell]; len(lines) > 0 {
		return s.lines[lines[0]].value, true
	}
	return value, false
}

// cells lists each cell that has a row, in the order typed.
func (s *sheet[T]) cells() (cells []image.Point) {
	for i := range s.lines {
		if l := &s.lines[i]; l.good && int(s.byCell[l.cell][0]) == i {
			cells = append(cells, l.cell)
		}
	}
	return cells
}

type lineChange[T any] struct {
	sheet *sheet[T]
	index int
	line  line[T]
}

func (c *lineChange[T]) Swap() { c.line = c.sheet.exchange(c.index, c.line) }

// adding is the change that adds a row at the end.
func (s *sheet[T]) adding(l line[T]) scene.Change {
	s.lines = append(s.lines, line[T]{})
	return &lineChange[T]{s, len(s.lines) - 1, l}
}

// write makes a line a cell's only row, or with the zero line deletes its rows.
func (s *sheet[T]) write(c *Conveyor, cell image.Point, l line[T]) {
	old := slices.Clone(s.byCell[cell])
	if len(old) == 0 && l.present {
		c.record(s.adding(l))
	}
	for _, i := range old {
		c.record(&lineChange[T]{s, int(i), l})
		l = line[T]{}
	}
}

type exchange[T any] struct {
	target *T
	value  T
}

func (e *exchange[T]) Swap() { *e.target, e.value = e.value, *e.target }

// rowsChange is a change to the rows. Undoing one that was made outside play puts the network out of date.
type rowsChange struct {
	scene.Change
	of     *workings
	inPlay bool
}

func (c rowsChange) Swap() {
	c.Change.Swap()
	c.of.stale, c.of.rowsVersion = c.of.stale || !c.inPlay, c.of.rowsVersion+1
}

// record makes a change to the rows. The caller brings the network into step, or marks it stale.
func (c *Conveyor) record(change scene.Change) {
	change.Swap()
	c.rowsVersion++
	c.Scene().Record("", rowsChange{change, c.workings, c.playing()})
}
