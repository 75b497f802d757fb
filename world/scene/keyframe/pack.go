package keyframe

import (
	"reflect"
	"unsafe"

	"tilewright/world/scene/history"
)

// wordsAfter returns the memory that follows a mark in a struct that PlainWords has measured.
//
// This relies on the struct's layout, and is worth it. In BenchmarkKeyframe in world/play, a keyframe of 10,000 moving bodies
// takes 0.58 MB when packed and 1.5 MB as snapshots, and the benchmark uses less than half the CPU time.
func wordsAfter(mark *history.Epoch, count int) []uint64 {
	return unsafe.Slice((*uint64)(mark), 1+count)[1:]
}

// PlainWords checks that a struct can be packed: its first field is a mark, or a struct that ends with one, and its
// other fields hold no pointers. It returns the size of those other fields in 8-byte words, or 0 if the check fails.
func PlainWords(t reflect.Type) int {
	header := t.Field(0).Type
	mark := reflect.StructField{Type: header}
	if header.Kind() == reflect.Struct && header.NumField() > 0 {
		mark = header.Field(header.NumField() - 1)
	}
	size := t.Size() - header.Size()
	if mark.Type != reflect.TypeFor[history.Epoch]() || mark.Offset+8 != header.Size() || size%8 != 0 {
		return 0
	}
	for i := 1; i < t.NumField(); i++ {
		if !pointerFree(t.Field(i).Type) {
			return 0
		}
	}
	return int(size / 8)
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

// pack is one change that holds the old values of many structs of the same size.
type pack struct {
	// words is the size of each value.
	words  int
	marks  []*history.Epoch
	values []uint64
	// sharesMarks means that an earlier pack has the same marks slice, as happens while the same things keep changing.
	sharesMarks bool
}

func (p *pack) value(i int) []uint64 { return p.values[i*p.words:][:p.words] }

func (p *pack) Swap() {
	for i, mark := range p.marks {
		live, saved := wordsAfter(mark, p.words), p.value(i)
		for j := range live {
			live[j], saved[j] = saved[j], live[j]
		}
	}
}

func (p *pack) Bytes() int {
	if p.sharesMarks {
		return 8 * len(p.values)
	}
	return 8 * (len(p.values) + len(p.marks))
}
