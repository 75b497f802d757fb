package logic

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unique"
	"unsafe"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Stack is so many of one item.
type Stack struct {
	Item  string
	Count int
}

// Stacks is the Items field, in the order that the items first came. It is not changed in place.
type Stacks []Stack

// Kind implements field.Custom.
func (*Stacks) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (stacks *Stacks) Encode(field.Context) field.Value {
	rows := make([]string, len(*stacks))
	for i, stack := range *stacks {
		rows[i] = stack.Item + " " + strconv.Itoa(stack.Count)
	}
	return field.TextsOf(rows)
}

var stackRow = regexp.MustCompile(`^(.+?)[\s:,;=]+(?:[x×]\s*)?(-?[\d.]*\d)$`)

// Decode implements field.Custom.
func (stacks *Stacks) Decode(v field.Value, _ field.Context) error {
	rows, err := v.AsRows()
	places := map[string]int{}
	for i, row := range rows {
		stack := Stack{strings.TrimSpace(row), 1}
		if parts := stackRow.FindStringSubmatch(stack.Item); parts != nil {
			count, err := strconv.Atoi(parts[2])
			if err != nil || count < 0 || count > fixed.Limit {
				return v.Row(i).Errorf("line %d: %s is not a count from 0 to a billion", i+1, parts[2])
			}
			stack = Stack{parts[1], count}
		}
		if place, seen := places[strings.ToLower(stack.Item)]; seen {
			(*stacks)[place].Count = min((*stacks)[place].Count+stack.Count, fixed.Limit)
		} else if stack.Item != "" && stack.Count > 0 {
			places[strings.ToLower(stack.Item)], *stacks = len(*stacks), append(*stacks, stack)
		}
	}
	return err
}

func (stacks Stacks) index(item string) int {
	item = strings.TrimSpace(item)
	return slices.IndexFunc(stacks, func(stack Stack) bool { return strings.EqualFold(stack.Item, item) })
}

func (stacks Stacks) count(item string) int {
	if i := stacks.index(item); i >= 0 {
		return stacks[i].Count
	}
	return 0
}

func (stacks Stacks) total() (total int) {
	for _, stack := range stacks {
		total += stack.Count
	}
	return total
}

// Inventory holds items by name.
type Inventory struct {
	scene.Base

	Items    Stacks `help:"What it holds, an item and its count to a row, such as Coin 3."`
	Capacity int    `min:"0" step:"0.1" zero:"No limit" help:"The most items that it holds in all. 0 is no limit."`

	Changed scene.Event `help:"Raised with the item that was added or removed."`
}

// InventoryType describes the component, for the list of components.
var InventoryType = scene.Define[Inventory]("Logic", "Holds items by name.",
	field.Method("Add(item, n=1)", "Adds items if they all fit, and says whether they did."),
	field.Method("Remove(item, n=1)", "Takes items out if it has that many, and says whether it had."),
	field.Method("Count(item)", "How many of an item it holds."),
	field.Method("Total", "How many items it holds in all."),
	field.Method("Room", "How many more items fit."),
)

// Count is how many of an item the inventory holds, in any letter case.
func (v *Inventory) Count(item string) int { return v.Items.count(item) }

// Total is how many items the inventory holds in all.
func (v *Inventory) Total() int { return v.Items.total() }

// Room is how many more items fit. With no Capacity, a billion do in all.
func (v *Inventory) Room() int {
	if v.Capacity == 0 {
		return max(fixed.Limit-v.Total(), 0)
	}
	return max(v.Capacity-v.Total(), 0)
}

// Add adds items if they all fit, and says whether they did.
func (v *Inventory) Add(item string, n int) (bool, error) {
	if err := checkStack(item, n); err != nil || n > v.Room() {
		return false, err
	}
	return true, v.change("Add Items", item, n)
}

// Remove takes items out if there are that many, and says whether there were.
func (v *Inventory) Remove(item string, n int) (bool, error) {
	if err := checkStack(item, n); err != nil || n > v.Count(item) {
		return false, err
	}
	return true, v.change("Remove Items", item, -n)
}

func checkStack(item string, n int) error {
	switch {
	case strings.TrimSpace(item) == "" || strings.ContainsAny(item, "\r\n"):
		return errors.New("an item needs a name, on one line")
	case n < 0:
		return fmt.Errorf("a count is from 0, not %d", n)
	}
	return nil
}

func (v *Inventory) change(label, item string, by int) error {
	if by == 0 {
		return nil
	}
	stacks, item := slices.Clone(v.Items).plus(item, by)
	return v.Scene().Do(label, func() error {
		scene.Modify(v, func() { v.Items = stacks })
		return scene.Raise(v, "Changed", field.TextOf(item))
	})
}

// swap takes some items out and puts others in during a game step, all before anything hears of it.
func (v *Inventory) swap(out, in Stacks) (err error) {
	stacks := slices.Clone(v.Items)
	for _, stack := range out {
		stacks, _ = stacks.plus(stack.Item, -stack.Count)
	}
	for _, stack := range in {
		stacks, _ = stacks.plus(stack.Item, stack.Count)
	}
	scene.Modify(v, func() { v.Items = stacks })
	for _, stack := range slices.Concat(out, in) {
		if err == nil {
			err = scene.Raise(v, "Changed", field.TextOf(stack.Item))
		}
	}
	return err
}

// plus changes an item's count in place, and gives its name as the list spells it.
func (stacks Stacks) plus(item string, by int) (Stacks, string) {
	i := stacks.index(item)
	if i < 0 {
		i, stacks = len(stacks), append(stacks, Stack{Item: strings.TrimSpace(item)})
	}
	item = stacks[i].Item
	if stacks[i].Count += by; stacks[i].Count == 0 {
		stacks = slices.Delete(stacks, i, i+1)
	}
	return stacks, item
}

// FieldChanged implements scene.FieldObserver.
func (v *Inventory) FieldChanged(f *field.Field, _ scene.Component) error {
	if f.Name != "Items" {
		return nil
	}
	return scene.Raise(v, "Changed", field.Value{})
}

// Problems implements scene.ProblemChecker.
func (v *Inventory) Problems() []scene.Problem {
	if v.Capacity > 0 && v.Total() > v.Capacity {
		return problem("Items", fmt.Errorf("%d items are more than its Capacity of %d", v.Total(), v.Capacity))
	}
	return nil
}

// OutputNames implements Outputter.
func (*Inventory) OutputNames() []string { return []string{"Count", "Room", "Items"} }

// ReadOutput implements Outputter. Count is of one item, or with no argument of all.
func (v *Inventory) ReadOutput(name, item string) (field.Value, error) {
	switch {
	case name == "Items":
		return v.Items.Encode(field.Context{}), nil
	case name == "Room":
		return field.NumberOf(v.Room()), nil
	case item == "":
		return field.NumberOf(v.Total()), nil
	}
	return field.NumberOf(v.Count(item)), nil
}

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
