package line

import (
	"image"

	"tilewright/world/logic"
	"tilewright/world/scene"
)

// moneyCounter is the Counter that pays for cells, or nil.
func (t *LineTool) moneyCounter() *logic.Counter {
	if t.Money != 0 {
		return scene.Get[*logic.Counter](t.Scene().Entity(t.Money))
	}
	return scene.Above[*logic.Counter](t.Entity())
}

// money is what the player can spend.
func (t *LineTool) money() int {
	if counter := t.moneyCounter(); counter != nil {
		return max(counter.Value, 0)
	}
	return 0
}

// costOf is what laying a cell costs. A cell that already has a line is free.
func (t *LineTool) costOf(there Network, cell image.Point) int {
	if t.Cost == 0 || there(cell).exists() {
		return 0
	}
	return t.Cost
}

func (t *LineTool) price(site Site, line []Cell) (price int) {
	there := site.Network()
	for _, c := range line {
		if c.Fits {
			price += t.costOf(there, c.Cell)
		}
	}
	return price
}

func (t *LineTool) pay(price int) error {
	if counter := t.moneyCounter(); counter != nil {
		return counter.Add(-price)
	}
	return nil
}

// takeUpAndRefund removes the belt on a cell, if there is one, and gives its cost back.
func (t *LineTool) takeUpAndRefund(cell image.Point) error {
	taken, err := t.TakeUp([]image.Point{cell})
	if err != nil {
		return err
	}
	return t.pay(-t.Cost * len(taken))
}
