package keyframe_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"tilewright/world/scene/history"
	"tilewright/world/scene/keyframe"
)

type point struct {
	mark history.Epoch
	x, y int64
}

type pointSnapshot struct {
	target *point
	saved  point
	words  int
}

func (s *pointSnapshot) Swap()                        { *s.target, s.saved = s.saved, *s.target }
func (s *pointSnapshot) Mark() *history.Epoch         { return &s.target.mark }
func (s *pointSnapshot) Saved() (*history.Epoch, int) { return &s.saved.mark, s.words }
func (s *pointSnapshot) Recycle()                     {}

func TestMergedKeyframesUndoAndRedoAsTheirChangesDid(t *testing.T) {
	r, _, _ := history.New()
	r.SetRecording(true)
	compactor, random := keyframe.NewCompactor(r), rand.New(rand.NewPCG(1, 1))
	var points [20]point
	values := func() (all [20][2]int64) {
		for i, p := range points {
			all[i] = [2]int64{p.x, p.y}
		}
		return all
	}
	first := values()
	var keyframes [][]history.Change
	for range 10 {
		for range 30 {
			i := random.IntN(len(points))
			r.Record("", &pointSnapshot{&points[i], points[i], i % 2 * 2}) // Only the odd points are packed.
			points[i].x, points[i].y = random.Int64(), random.Int64()
		}
		keyframes = append(keyframes, compactor.Take())
	}
	last, merged := values(), compactor.Merge(keyframes...)
	if len(merged) != 11 {
		t.Errorf("%d changes are left, not one pack and ten snapshots", len(merged))
	}
	r.Undo(merged)
	undone := values()
	r.Redo(merged)
	if undone != first || values() != last {
		t.Errorf("undo gave %v and redo %v", undone, values())
	}
}

func TestOnlyPointerFreeFieldsAfterAMarkArePacked(t *testing.T) {
	type header struct {
		owner *int
		mark  history.Epoch
	}
	type backwards struct {
		mark  history.Epoch
		owner *int
	}
	type pair[A, B any] struct {
		A A
		B B
	}
	for value, want := range map[any]int{
		point{}: 2, pair[header, [3]int32]{header{nil, 0}, [3]int32{}}: 2, pair[header, string]{}: 0,
		pair[backwards, int]{backwards{0, nil}, 0}: 0, pair[uint64, int]{}: 0, pair[header, pair[int, *int]]{}: 0,
	} {
		if got := keyframe.PlainWords(reflect.TypeOf(value)); got != want {
			t.Errorf("%T has %d plain words, want %d", value, got, want)
		}
	}
}
