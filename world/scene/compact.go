package scene

import (
	"reflect"
	"slices"
	"unsafe"
)

// whole is a change that holds a whole value, so that only the oldest for each thing matters.
type whole interface {
	mark() *epoch
	// words is the value that it holds, if that has no pointers and its target lies just after the mark.
	words() []uint64
}

// wordsAfter is the value that follows a mark in an Entity or a component.
func wordsAfter(mark *epoch, count int) []uint64 {
	return unsafe.Slice((*uint64)(mark), 1+count)[1:]
}

// plainWords is the size of a component after its Base, or 0 if that part cannot be copied as numbers.
func plainWords(t reflect.Type) int {
	if t.Field(0).Type != reflect.TypeFor[Base]() || t.Size()%8 != 0 || unsafe.Sizeof(Base{})%8 != 0 {
		return 0
	}
	for i := 1; i < t.NumField(); i++ {
		if !pointerFree(t.Field(i).Type) {
			return 0
		}
	}
	return int(t.Size()-unsafe.Sizeof(Base{})) / 8
}

func pointerFree(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return pointerFree(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !pointerFree(f.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// pack is many whole values of one size, in a third of the memory that their own changes take.
type pack struct {
	width  int
	marks  []*epoch
	values []uint64
	// borrowed means that marks is an earlier pack's too, as it is while the same things keep changing.
	borrowed bool
}

func (p *pack) Swap() {
	for i, mark := range p.marks {
		held := p.values[i*p.width:][:p.width]
		for j, word := range wordsAfter(mark, p.width) {
			wordsAfter(mark, p.width)[j], held[j] = held[j], word
		}
	}
}

func (p *pack) Bytes() int {
	if p.borrowed {
		return 8 * len(p.values)
	}
	return 8 * (len(p.values) + len(p.marks))
}

// packer gathers the values of one size.
type packer struct {
	pack
	lastMarks []*epoch
}

func (s *Scene) packOnce(mark *epoch, value []uint64) {
	if !s.firstTouch(mark) {
		return
	}
	for len(s.packers) <= len(value) {
		s.packers = append(s.packers, packer{})
	}
	p := &s.packers[len(value)]
	p.marks, p.values = append(p.marks, mark), append(p.values, value...)
}

// Compact joins runs of changes, all made and none undone, into one that undoes as much in less memory.
func (s *Scene) Compact(runs ...[]Change) []Change {
	s.newEpoch()
	var kept []Change
	for _, run := range runs {
		for _, change := range run {
			switch c := change.(type) {
			case *pack:
				for i, mark := range c.marks {
					s.packOnce(mark, c.values[i*c.width:][:c.width])
				}
			case whole:
				if value := c.words(); len(value) > 0 {
					s.packOnce(c.mark(), value)
				} else if s.firstTouch(c.mark()) {
					kept = append(kept, change)
				}
			default:
				kept = append(kept, change)
			}
		}
	}
	s.newEpoch()
	for width := range s.packers {
		if p := &s.packers[width]; len(p.marks) > 0 {
			same := slices.Equal(p.marks, p.lastMarks)
			if !same {
				p.lastMarks = slices.Clone(p.marks)
			}
			kept = append(kept, &pack{width, p.lastMarks, slices.Clone(p.values), same})
			p.marks, p.values = p.marks[:0], p.values[:0]
		}
	}
	return kept
}

// Bytes is roughly the memory that changes keep alive.
func Bytes(changes []Change) int {
	const usual, place = 64, 16
	bytes := place * cap(changes)
	for _, change := range changes {
		if sized, ok := change.(interface{ Bytes() int }); ok {
			bytes += sized.Bytes()
		}
		bytes += usual
	}
	return bytes
}
