package conveyor

import (
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

// PortKind is which way items pass through a port.
type PortKind uint8

// The kinds of port.
const (
	In PortKind = iota
	Out
)

// Options implements field.Chooser.
func (PortKind) Options() []string { return []string{"In", "Out"} }

// ConveyorPort is where a machine meets the belts, at the cell that it stands on.
type ConveyorPort struct {
	scene.Base

	Kind      PortKind       `help:"An In port takes items from a belt that ends on its cell or points into it. An Out port puts items on the belt on its cell, or on a neighboring belt that leads away."`
	Items     field.Names    `help:"The items that it takes in, or gives out from the inventory, such as Deck, Box. If this is empty, an In port takes any item, and an Out port gives only what a script hands it."`
	Holds     int            `min:"0" step:"0.1" zero:"No limit" help:"An In port stops taking an item once the inventory has this many. For an Out port, this is the size of its tray. 0 means no limit."`
	Message   string         `help:"A message to send for each item that it takes in or gives out. It carries the item."`
	Tray      field.Rows     `help:"The items that a script handed it with Give and that are waiting for room on the belt, one per line."`
	Inventory field.EntityID `help:"The entity whose Inventory it uses. If this is empty, it uses the Inventory on this entity or a parent."`

	Received scene.Event `help:"Raised with each item that it takes."`
	Sent     scene.Event `help:"Raised with each item that it puts on a belt."`
	Accepts  scene.Hook  `help:"A function that is called with each item that an In port is about to take. It returns whether to take the item."`

	counters *counters
}

// counters holds what changes with every item. It is kept outside the component so that keyframes copy little.
type counters struct {
	scene.Rewindable[counts]
	// index is the port's index in the portScheduler.
	index int
}

// counts is the part of counters that rewinds.
type counts struct {
	count int
	// refused means that Accepts turned down the item that is waiting at the port.
	refused bool
}

// Restored implements scene.RewindableOwner.
func (*counters) Restored() {}

// RetainedBytes implements scene.RewindableOwner.
func (*counters) RetainedBytes(*counts) int { return 0 }

// ConveyorPortType describes the component, for the list of components.
var ConveyorPortType = scene.Define[ConveyorPort]("Level", "Connects a machine to a belt, to take items off the belt or put items on it.",
	field.Method("Give(item)", "Hands an Out port an item to put on as soon as there is room, and says whether its tray could hold it."),
	field.Method("Withdraw(item)", "Takes an item back out of the tray, and says whether it was there."),
	field.Method("Clear()", "Takes back all that is in the tray, and returns it."),
	field.Method("Blocked", "Whether an In port has an item waiting that it will not take, or an Out port has nowhere to put one."),
	field.Method("Full", "Whether an Out port's tray is full, or an In port's machine holds all that it may."),
	field.Method("Count", "How many items it has taken or put since play began."),
)

// Init implements scene.Initializer.
func (p *ConveyorPort) Init() { p.counters = new(counters) }

// HashState implements play.StateHasher.
func (p *ConveyorPort) HashState() uint64 {
	if p.counters.Now.refused {
		return ^uint64(p.Count())
	}
	return uint64(p.Count())
}

// Count is how many items the port has taken or put since play began.
func (p *ConveyorPort) Count() int { return p.counters.Now.count }

func (p *ConveyorPort) setTray(tray field.Rows) { scene.Modify(p, func() { p.Tray = tray }) }

// Give hands an Out port an item to put on as soon as there is room, and says whether its tray could hold it.
func (p *ConveyorPort) Give(item string) (bool, error) {
	item, err := itemName(item)
	if err != nil || p.Kind != Out || p.Full() {
		return false, err
	}
	p.setTray(append(slices.Clip(p.Tray), item))
	return true, nil
}

// Withdraw takes an item back out of the tray, and says whether it was there.
func (p *ConveyorPort) Withdraw(item string) bool {
	i := slices.Index(p.Tray, item)
	if i < 0 {
		i = slices.IndexFunc(p.Tray, func(held string) bool { return sim.Matches(item, held) })
	}
	if i >= 0 {
		p.setTray(slices.Delete(slices.Clone(p.Tray), i, i+1))
	}
	return i >= 0
}

// Clear takes back all that is in the tray.
func (p *ConveyorPort) Clear() []string {
	held := p.Tray
	if len(held) > 0 {
		p.setTray(nil)
	}
	return held
}

func (p *ConveyorPort) inventory() *logic.Inventory {
	if p.Inventory != 0 {
		return scene.Get[*logic.Inventory](p.Scene().Entity(p.Inventory))
	}
	return scene.Above[*logic.Inventory](p.Entity())
}

// itemRules says which items a port takes or gives, and how many it may hold.
type itemRules struct {
	Items field.Names
	Holds int
}

func (p *ConveyorPort) rules() itemRules { return itemRules{p.Items, p.Holds} }

// entryFor returns the entry of Items that an item matches, or "" if Items is empty. The result is false if the port
// does not take the item.
func (r itemRules) entryFor(item string) (string, bool) {
	for _, name := range r.Items {
		if sim.Matches(name, item) {
			return name, true
		}
	}
	return "", len(r.Items) == 0
}

// hasRoom says whether an inventory, which may be nil, can take one more item that matches an entry of Items.
func (r itemRules) hasRoom(store *logic.Inventory, entry string) bool {
	if store == nil {
		return true
	}
	held := 0
	for i := 0; i < len(store.Items) && r.Holds > 0; i++ {
		if entry == "" || sim.Matches(entry, store.Items[i].Item) {
			held += store.Items[i].Count
		}
	}
	return (r.Holds == 0 || held < r.Holds) && store.Room() > 0
}

// Full says whether an Out port's tray is full, or an In port's machine holds all that it may.
func (p *ConveyorPort) Full() bool {
	if p.Kind == Out {
		return p.Holds > 0 && len(p.Tray) >= p.Holds
	}
	store := p.inventory()
	if len(p.Items) == 0 {
		return !p.rules().hasRoom(store, "")
	}
	return !slices.ContainsFunc(p.Items, func(entry string) bool { return p.rules().hasRoom(store, entry) })
}

// fromTray is the place that nextOut gives for an item in the tray.
const fromTray = -1

// nextOut returns the item that an Out port would put on next, and its place in the inventory. The tray comes first;
// after that, the entries of Items take turns.
func (r itemRules) nextOut(tray field.Rows, store *logic.Inventory, passed int) (item string, place int, found bool) {
	if len(tray) > 0 {
		return tray[0], fromTray, true
	}
	for i := 0; store != nil && i < len(r.Items); i++ {
		entry := inTurn(r.Items, i, passed)
		for place, stack := range store.Items {
			if sim.Matches(entry, stack.Item) {
				return stack.Item, place, true
			}
		}
	}
	return "", 0, false
}

// inletsAt appends the inlet of the belt on a cell or, if there is none, those of the neighboring belts that lead away
// from the cell.
func inletsAt(into []sim.Inlet, n *sim.Network, cell image.Point) []sim.Inlet {
	if in, laid := n.InletAt(cell); laid {
		return append(into, in)
	}
	for way := range sim.Up + 1 {
		if belt, laid := n.BeltAt(cell.Add(way.Step())); laid && belt.Way == way {
			in, _ := n.InletAt(cell.Add(way.Step()))
			into = append(into, in)
		}
	}
	return into
}

// Blocked says whether an In port has an item waiting that it will not take, or an Out port has nowhere to put one.
func (p *ConveyorPort) Blocked() bool {
	_, _, hasItem := p.rules().nextOut(p.Tray, p.inventory(), 0)
	for _, c := range scene.All[*Conveyor](p.Scene()) {
		m, err := c.usableMap()
		if err != nil {
			continue
		}
		n, cell := c.Network(), m.CellAt(p.Entity().Position())
		if p.Kind == Out {
			hasItem = hasItem && (!c.Running || !slices.ContainsFunc(inletsAt(nil, n, cell), func(in sim.Inlet) bool { return !n.BackedUp(in) }))
			continue
		}
		for _, end := range n.EndsAt(nil, cell) {
			if item, resting := n.Resting(end); resting {
				if _, wanted := p.rules().entryFor(item); !wanted || p.counters.Now.refused {
					return true
				}
			}
		}
	}
	return p.Kind == Out && hasItem
}

// HidesField implements scene.FieldHider.
func (p *ConveyorPort) HidesField(f *field.Field) bool { return f.Name == "Tray" && p.Kind == In }

// Problems implements scene.ProblemChecker.
func (p *ConveyorPort) Problems() []scene.Problem {
	return append(p.inventoryProblems(), p.reachProblems()...)
}

func (p *ConveyorPort) inventoryProblems() []scene.Problem {
	switch e := p.Scene().Entity(p.Inventory); {
	case p.inventory() != nil:
	case e != nil:
		return []scene.Problem{{Field: "Inventory", Cause: e.Name() + " has no Inventory"}}
	case p.Kind == Out && len(p.Items) > 0:
		return []scene.Problem{{Field: "Items", Cause: "there is no Inventory to give them from"}}
	}
	return nil
}

// OutputNames implements logic.Outputter.
func (*ConveyorPort) OutputNames() []string { return []string{"Passed", "Blocked", "Full"} }

// ReadOutput implements logic.Outputter.
func (p *ConveyorPort) ReadOutput(name, _ string) (field.Value, error) {
	switch name {
	case "Blocked":
		return field.BoolOf(p.Blocked()), nil
	case "Full":
		return field.BoolOf(p.Full()), nil
	}
	return field.NumberOf(p.Count()), nil
}

// WriteState implements transfer.StateSerializer.
func (p *ConveyorPort) WriteState(w *wire.Writer) { wire.Put(w, p.counters.Now) }

// ReadState implements transfer.StateSerializer.
func (p *ConveyorPort) ReadState(r *wire.Reader) {
	p.counters.Now = wire.Get[counts](r)
	r.Check(p.Count() >= 0)
}
