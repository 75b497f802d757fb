package sim

import (
	"image"
	"slices"

	"tilewright/world/field/wire"
)

type junctionState struct {
	cell  image.Point
	turns turns
}

// WriteState writes the items, and whose turn it is at each junction. The caller writes the belts.
func (n *Network) WriteState(w *wire.Writer) {
	var junctions []junctionState
	for at, c := range n.in(Everywhere) {
		if c.junction != nil {
			junctions = append(junctions, junctionState{at, c.junction.turns.Now})
		}
	}
	wire.Put(w, junctions)
	wire.Put(w, slices.Collect(n.Items(Everywhere)))
}

// ReadState reads what WriteState wrote, into a network that has the same belts and no history.
func (n *Network) ReadState(r *wire.Reader) {
	for _, j := range wire.Get[[]junctionState](r) {
		c := n.at(j.cell)
		if !r.Check(c != nil && j.turns.lastEntry < ways && slices.Max(j.turns.lastExit[:]) < ways) {
			return
		}
		if c.junction == nil { // The cell was a junction once, and keeps its turns in case it becomes one again.
			c.junction = &junction{network: n}
		}
		c.junction.turns.Now = j.turns
	}
	items := wire.Get[[]Item](r)
	if r.Check(!slices.ContainsFunc(items, func(item Item) bool {
		c := n.at(item.Cell)
		return c == nil || item.Way >= ways || item.Along < -Half || c.pieceAt(item.Spot) == nil
	})) {
		n.SetItems(items)
	}
}
