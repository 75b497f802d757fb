package tilemap

import "tilewright/world/field/wire"

// WriteState implements transfer.StateSerializer.
func (m *Tilemap) WriteState(w *wire.Writer) {
	for delta := range m.cells.Snapshot(nil).Deltas(nil) {
		wire.Put(w, delta)
	}
	wire.Put(w, []byte(nil))
}

// ReadState implements transfer.StateSerializer.
func (m *Tilemap) ReadState(r *wire.Reader) {
	for {
		delta := wire.Get[[]byte](r)
		if len(delta) == 0 || !r.Spend(m.cells.DeltaBytes(delta)) {
			break
		}
		r.Fail(m.cells.ApplyDelta(delta))
	}
	r.Check(m.cells.Valid())
}
