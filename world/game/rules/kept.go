package rules

import (
	"fmt"
	"image"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// word is how many cells of a row are handled at once. A set of such cells is also called a word: it has a bit for each,
// with the leftmost lowest.
const word = tile.ChunkSide

// Kept is the cells of a dressed layer that were painted by hand. Each line of its text is a run of cells in a row: "3,7
// 5" is five cells from column 3 of row 7. It is never changed in place.
type Kept struct {
	// words are keyed by their column divided by 32, and their row.
	words sparse.Table[uint32]
	count int
}

// Count is the number of cells.
func (k Kept) Count() int { return k.count }

// Has says whether a cell is kept.
func (k Kept) Has(cell image.Point) bool { return k.bits(cell)&1 != 0 }

// lowBits returns a word with its lowest count bits set. count is clamped to between 0 and 32.
func lowBits(count int) uint32 { return uint32(uint64(1)<<min(max(count, 0), word) - 1) }

// columnsOf returns which cells of the word that starts at a column lie within a box's columns.
func columnsOf(box image.Rectangle, start int) uint32 {
	return lowBits(box.Max.X-start) &^ lowBits(box.Min.X-start)
}

// bits returns which of the 32 cells from start rightward are kept.
func (k Kept) bits(start image.Point) uint32 {
	if k.count == 0 {
		return 0
	}
	low, _ := k.words.At(image.Pt(start.X>>5, start.Y))
	high, _ := k.words.At(image.Pt(start.X>>5+1, start.Y))
	return uint32((uint64(high)<<word | uint64(low)) >> (start.X & (word - 1)))
}

// within yields each word that has kept cells in a box: its first cell, and those cells.
func (k Kept) within(box image.Rectangle) iter.Seq2[image.Point, uint32] {
	return func(yield func(image.Point, uint32) bool) {
		for key, set := range k.words.Within(image.Rect(box.Min.X>>5, box.Min.Y, box.Max.X>>5+1, box.Max.Y)) {
			if set &= columnsOf(box, key.X*word); set != 0 && !yield(image.Pt(key.X*word, key.Y), set) {
				return
			}
		}
	}
}

// keptArea is the cells of an area that are kept.
type keptArea struct {
	tile.Area
	kept Kept
}

// Bits implements tile.Area.
func (a keptArea) Bits(start image.Point) uint32 { return a.Area.Bits(start) & a.kept.bits(start) }

// everywhere is the cells of the largest possible map.
var everywhere = image.Rect(0, 0, tile.MaxSide, tile.MaxSide)

// keptEdits is a list of changes to a Kept.
type keptEdits []keepEdit

// keepEdit is the cells of one word to start keeping, and those to give back to the rules.
type keepEdit struct {
	key        image.Point
	keep, free uint32
}

// mark adds cells to keep and cells to free, in a word that may start at any column. Cells outside the largest possible
// map are left out.
func (k *keptEdits) mark(start image.Point, keep, free uint32) {
	by := start.X & (word - 1)
	for half := range 2 {
		edit := keepEdit{image.Pt(start.X>>5+half, start.Y), uint32(uint64(keep) << by >> (word * half)), uint32(uint64(free) << by >> (word * half))}
		if edit.keep|edit.free != 0 && image.Pt(edit.key.X*word, edit.key.Y).In(everywhere) {
			*k = append(*k, edit)
		}
	}
}

func (k Kept) edited(changes keptEdits) Kept {
	slices.SortFunc(changes, func(a, b keepEdit) int { return (a.key.Y-b.key.Y)*tile.MaxSide + a.key.X - b.key.X })
	var edits []sparse.Edit[uint32]
	for i := 0; i < len(changes); {
		key := changes[i].key
		old, _ := k.words.At(key)
		set := old
		for ; i < len(changes) && changes[i].key == key; i++ {
			set = set&^changes[i].free | changes[i].keep
		}
		if set != old {
			k.count += bits.OnesCount32(set) - bits.OnesCount32(old)
			edits = append(edits, sparse.Edit[uint32]{Cell: key, Value: set, Remove: set == 0})
		}
	}
	k.words = k.words.Edited(edits)
	return k
}

// Shift implements tilemap.Shifter.
func (k *Kept) Shift(by image.Point) {
	var moved keptEdits
	for start, set := range k.within(everywhere) {
		moved.mark(start.Add(by), set, 0)
	}
	*k = Kept{}.edited(moved)
}

// Kind implements field.Custom.
func (*Kept) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (k *Kept) Encode(field.Context) field.Value {
	var runs []sparse.Edit[int]
	for start, set := range k.within(everywhere) {
		for set != 0 {
			from := bits.TrailingZeros32(set)
			count, at := bits.TrailingZeros32(^(set >> from)), start.Add(image.Pt(from, 0))
			if last := len(runs) - 1; last >= 0 && runs[last].Cell.Add(image.Pt(runs[last].Value, 0)) == at {
				runs[last].Value += count
			} else {
				runs = append(runs, sparse.Edit[int]{Cell: at, Value: count})
			}
			set &^= lowBits(from + count)
		}
	}
	return sparse.Table[int]{}.Edited(runs).EncodeRows(strconv.Itoa)
}

// Decode implements field.Custom.
func (k *Kept) Decode(v field.Value, _ field.Context) error {
	var runs sparse.Table[int]
	err := runs.DecodeRows(v, func(text string) (int, error) {
		count, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || count < 1 || count > tile.MaxSide {
			return 0, fmt.Errorf("%.20q is not a count of cells from 1 to %d", text, tile.MaxSide)
		}
		return count, nil
	})
	var cells keptEdits
	var reached image.Point
	for start, count := range runs.All() {
		end := start.X + count
		if start.Y == reached.Y { // Runs that overlap cost no more than their row.
			start.X = max(start.X, reached.X)
		}
		reached = image.Pt(max(start.X, end), start.Y)
		for ; start.X < end; start.X += word {
			cells.mark(start, lowBits(end-start.X), 0)
		}
	}
	*k = Kept{}.edited(cells)
	return err
}
