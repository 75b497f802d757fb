package rooms

import (
	"image"
	"slices"
	"unsafe"

	"tilewright/world/field/wire"
	"tilewright/world/tile"
)

// WriteState implements transfer.StateSerializer. Room ids depend on the order in which walls were built, so the
// receiver cannot work them out.
func (w *WallRooms) WriteState(to *wire.Writer) {
	wire.Put(to, w.plan != nil)
	if w.plan == nil {
		return
	}
	wire.Put(to, w.changePending)
	wire.Put(to, w.plan.chunkGrid)
	wire.Put(to, w.plan.lastID)
	for i := range w.plan.chunkCount() {
		wire.Put(to, *w.plan.at(i))
	}
}

// ReadState implements transfer.StateSerializer.
func (w *WallRooms) ReadState(r *wire.Reader) {
	if !wire.Get[bool](r) {
		return
	}
	w.changePending = wire.Get[bool](r)
	f, lastID := wire.Get[chunkGrid](r), wire.Get[int32](r)
	for i := range 4 {
		r.Check(!slices.ContainsFunc(f.sides[i&1][i>>1][:], func(step image.Point) bool { return !step.In(image.Rect(-2, -2, 3, 3)) }))
	}
	if !r.Check(f.size.In(image.Rect(0, 0, tile.MaxSide+1, tile.MaxSide+1))) {
		return
	}
	blank, known := blankPlan(f, lastID), layouts{}
	read := blank.clone()
	for i := range f.chunkCount() {
		p := wire.Get[planChunk](r)
		if !r.Check(p.chunkFloor != nil) || !r.Spend(int(unsafe.Sizeof(layout{}))) || !r.Check(len(p.ids) == len(known.of(p.chunkFloor, &f).parts)) {
			return
		}
		read.set(i, &p, blank)
	}
	w.plan = read
}
