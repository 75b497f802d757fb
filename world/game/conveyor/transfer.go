package conveyor

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/field/wire"
)

// WriteState implements transfer.StateSerializer.
func (c *Conveyor) WriteState(w *wire.Writer) {
	wire.Put(w, c.spacing)
	wire.Put(w, c.Belts())
	wire.Put(w, c.Filters())
	c.Network().WriteState(w)
}

// ReadState implements transfer.StateSerializer.
func (c *Conveyor) ReadState(r *wire.Reader) {
	const bytesPerRow = 1024
	c.spacing = wire.Get[fixed.Num](r)
	belts, filters := wire.Get[field.Rows](r), wire.Get[field.Rows](r)
	if !r.Check(c.spacing >= 0 && c.spacing <= fixed.One) || !r.Spend(bytesPerRow*(len(belts)+len(filters))) {
		return
	}
	c.belts, c.filters = parseBelt.Rows(belts), parseFilter.Rows(filters)
	c.rowsVersion++
	c.network.Reset(spacingLength(c.spacing))
	c.network.Edit(c.editsFor(c.belts.Cells())...)
	c.network.ReadState(r)
}

// WriteState implements transfer.StateSerializer.
func (p *ConveyorPort) WriteState(w *wire.Writer) { wire.Put(w, p.counters.Now) }

// ReadState implements transfer.StateSerializer.
func (p *ConveyorPort) ReadState(r *wire.Reader) {
	p.counters.Now = wire.Get[counts](r)
	r.Check(p.Count() >= 0)
}
