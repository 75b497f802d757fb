package logic

import (
	"slices"
	"unique"
	"unsafe"

	"tilewright/world/scene"
)

// ItemMover moves single items in and out of an inventory during a game step, without the new
// list that Add and Remove make each time. It raises no event.
type ItemMover struct {
	Inventory *Inventory
	lease     scene.RepeatedTouch
	// own is the start of the list that the clerk made, which no keyframe shares.
	own *Stack
}

func (k *ItemMover) open(s *scene.Scene) *Stacks {
	items := &k.Inventory.Items
	if k.lease.Touch(s, k.Inventory, unsafe.SliceData(*items) != k.own) {
		*items = append(make(Stacks, 0, max(len(*items), 1)), *items...)
		for i := 0; k.own == nil && i < len(*items); i++ { // One copy of a name stays in the processor's cache.
			(*items)[i].Item = unique.Make((*items)[i].Item).Value()
		}
		k.own = unsafe.SliceData(*items)
	}
	return items
}

// Put adds one item, for which there must be room.
func (k *ItemMover) Put(s *scene.Scene, item string) {
	items := k.open(s)
	i := slices.IndexFunc(*items, func(stack Stack) bool { return stack.Item == item })
	if i < 0 {
		i = items.index(item)
	}
	if i < 0 {
		i, *items = len(*items), append(*items, Stack{Item: item})
		k.own = unsafe.SliceData(*items)
	}
	(*items)[i].Count++
}

// Take removes one item from the stack at a place in Items.
func (k *ItemMover) Take(s *scene.Scene, place int) {
	items := k.open(s)
	if (*items)[place].Count--; (*items)[place].Count == 0 {
		*items = slices.Delete(*items, place, place+1)
	}
}
