package logic

import (
	"cmp"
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

// Stack is a number of items of one kind.
type Stack struct {
	Item  string
	Count int
}

// Stacks is a list of items, in the order in which they first arrived. Undo and rewind share the list, so it is
// replaced and not changed in place.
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
	indexes := map[string]int{}
	for i, row := range rows {
		stack := Stack{strings.TrimSpace(row), 1}
		if parts := stackRow.FindStringSubmatch(stack.Item); parts != nil {
			count, err := strconv.Atoi(parts[2])
			if err != nil || count < 0 || count > fixed.Limit {
				return v.Row(i).Errorf("line %d: %s is not a count from 0 to a billion", i+1, parts[2])
			}
			stack = Stack{parts[1], count}
		}
		if index, seen := indexes[strings.ToLower(stack.Item)]; seen {
			(*stacks)[index].Count = min((*stacks)[index].Count+stack.Count, fixed.Limit)
		} else if stack.Item != "" && stack.Count > 0 {
			indexes[strings.ToLower(stack.Item)] = len(*stacks)
			*stacks = append(*stacks, stack)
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

	Items    Stacks `help:"The items that it holds, one per line with a count, such as Coin 3."`
	Capacity int    `min:"0" step:"0.1" zero:"No limit" help:"The most items that it can hold in total. 0 means no limit."`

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

// Room returns how many more items fit. With no Capacity, the limit is a billion in all.
func (v *Inventory) Room() int { return max(cmp.Or(v.Capacity, fixed.Limit)-v.Total(), 0) }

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
	stacks, item := slices.Clone(v.Items).add(item, by)
	return v.Scene().Do(label, func() error {
		scene.Modify(v, func() { v.Items = stacks })
		return scene.Raise(v, "Changed", field.TextOf(item))
	})
}

// exchange takes some items out and puts others in during a game step. It raises Changed only after all of them have
// moved.
func (v *Inventory) exchange(out, in Stacks) error {
	stacks := slices.Clone(v.Items)
	for _, stack := range out {
		stacks, _ = stacks.add(stack.Item, -stack.Count)
	}
	for _, stack := range in {
		stacks, _ = stacks.add(stack.Item, stack.Count)
	}
	scene.Modify(v, func() { v.Items = stacks })
	for _, stack := range slices.Concat(out, in) {
		if err := scene.Raise(v, "Changed", field.TextOf(stack.Item)); err != nil {
			return err
		}
	}
	return nil
}

// add changes an item's count in place. It returns the list, and the item's name as the list spells it.
func (stacks Stacks) add(item string, by int) (Stacks, string) {
	i := stacks.index(item)
	if i < 0 {
		i = len(stacks)
		stacks = append(stacks, Stack{Item: strings.TrimSpace(item)})
	}
	item = stacks[i].Item
	stacks[i].Count += by
	if stacks[i].Count == 0 {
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
		return scene.FieldProblems("Items", fmt.Errorf("%d items are more than its Capacity of %d", v.Total(), v.Capacity))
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

// ItemMover moves single items in and out of an inventory during a game step. Unlike Add and Remove, it does not
// allocate a new list each time, and it raises no event.
type ItemMover struct {
	Inventory *Inventory
	touch     scene.RepeatedTouch
	// ownStart is the start of the list that the mover last made. No keyframe shares that list, so it can be changed in
	// place.
	ownStart *Stack
}

// writableItems returns the inventory's list, after copying it if a keyframe may share it.
func (m *ItemMover) writableItems(s *scene.Scene) *Stacks {
	items := &m.Inventory.Items
	if m.touch.Touch(s, m.Inventory, unsafe.SliceData(*items) != m.ownStart) {
		*items = append(make(Stacks, 0, max(len(*items), 1)), *items...)
		for i := 0; m.ownStart == nil && i < len(*items); i++ { // Interned names are quicker to compare.
			(*items)[i].Item = unique.Make((*items)[i].Item).Value()
		}
		m.ownStart = unsafe.SliceData(*items)
	}
	return items
}

// Put adds one item, for which there must be room.
func (m *ItemMover) Put(s *scene.Scene, item string) {
	items := m.writableItems(s)
	i := slices.IndexFunc(*items, func(stack Stack) bool { return stack.Item == item })
	if i < 0 {
		i = items.index(item)
	}
	if i < 0 {
		i = len(*items)
		*items = append(*items, Stack{Item: item})
		m.ownStart = unsafe.SliceData(*items)
	}
	(*items)[i].Count++
}

// Take removes one item from the stack at an index of Items.
func (m *ItemMover) Take(s *scene.Scene, index int) {
	items := m.writableItems(s)
	(*items)[index].Count--
	if (*items)[index].Count == 0 {
		*items = slices.Delete(*items, index, index+1)
	}
}
