package sim

import (
	"image"
	"testing"
)

// BenchmarkBeltsAlone steps a million moving items on 10,000 lines, with no ports, in both simulations.
func BenchmarkBeltsAlone(b *testing.B) {
	const lines, loaded, length, speed = 10_000, 25, 28, 10 // Slow, so that none reaches an end.
	var edits []Edit
	var items []Item
	for i := range lines * length {
		cell := image.Pt(i/length%20*30+i%length, i/length/20)
		edits = append(edits, Edit{cell, &Belt{}})
		for j := 0; j < 4 && i%length < loaded; j++ {
			items = append(items, Item{Name: "Ore", Spot: Spot{Cell: cell, Along: j*Cell/4 - Half}})
		}
	}
	b.Run("Runs", func(b *testing.B) {
		n := New(Cell / 4)
		n.SetSpeed(speed)
		n.Edit(edits...)
		n.SetItems(items)
		_ = n.Step(idle)
		for b.Loop() {
			_ = n.Step(idle)
		}
	})
	b.Run("ItemByItem", func(b *testing.B) {
		if testing.Short() {
			b.Skip("takes a second a step")
		}
		p := newPlain(Cell/4, speed)
		p.edit(edits...)
		for _, item := range items {
			p.put(item.Name, item.Spot)
		}
		for b.Loop() {
			p.step()
		}
	})
}
