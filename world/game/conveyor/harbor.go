package conveyor

import (
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

// harbor serves a scene's ports. Play is as if every port were asked, in Hierarchy order, at
// every step; but only those are asked for which something has changed.
type harbor struct {
	scene     *scene.Scene
	structure uint64
	tracker   scene.ChangeTracker
	// unsure means that a port may have moved or changed its inventory.
	unsure bool

	ports     []*ConveyorPort
	conveyors []*Conveyor
	berths    []berth
	stores    map[*logic.Inventory]*store
	lists     map[string]field.Names
	// anchors are the entities that ports move with.
	anchors map[*scene.Entity]bool
	// warmth keeps the compiler from dropping what warm reads.
	warmth int
}

var harbors = scene.NewCache[harbor]()

// berth is what the harbor knows of one port.
type berth struct {
	// The port's fields are copied here, where its neighbours' are, so that a plain one is never read.
	terms
	kind PortKind
	// plain means that it has no tray, Accepts, Message or listener.
	plain bool

	port  *ConveyorPort
	books *books
	store *store
	lease scene.RepeatedTouch
	at    fixed.Vec
	owner field.EntityID
}

// store is an inventory and the ports that use it.
type store struct {
	logic.ItemMover
	berths []int32
}

func (b *berth) inventory() *logic.Inventory {
	if b.store == nil {
		return nil
	}
	return b.store.Inventory
}

// read copies a port's fields. Ports with the same Items share one list.
func (h *harbor) read(b *berth) {
	p := b.port
	b.kind, b.Holds = p.Kind, p.Holds
	if !slices.Equal(b.Items, p.Items) {
		key := strings.Join(p.Items, ",")
		if h.lists[key] == nil {
			h.lists[key] = p.Items
		}
		b.Items = h.lists[key]
	}
	b.plain = len(p.Tray) == 0 && !p.Accepts.IsSet() && p.Message == "" && !p.Received.HasListeners(h.scene) && !p.Sent.HasListeners(h.scene)
}

func (b *berth) tray() field.Rows {
	if b.plain {
		return nil
	}
	return b.port.Tray
}

// stir has a port asked again.
func (h *harbor) stir(berths ...int32) {
	for _, c := range h.conveyors {
		c.dock.stir(berths...)
	}
}

// listen stirs the ports that changes to the scene concern.
func (h *harbor) listen() {
	if !h.tracker.Current(h.scene) && !h.tracker.CatchUp(h.scene, h.changed, h.moved) {
		h.unsure = true
		for i := range h.berths {
			h.read(&h.berths[i])
		}
		for _, c := range h.conveyors {
			c.dock.stirAll()
		}
	}
}

func (h *harbor) changed(c scene.Component) {
	switch c := c.(type) {
	case *logic.Inventory:
		if store := h.stores[c]; store != nil {
			scene.Track(c)
			h.stir(store.berths...)
		}
	case *ConveyorPort:
		if i := c.books.berth; i < len(h.berths) && h.berths[i].port == c {
			scene.Track(c)
			h.read(&h.berths[i])
			h.stir(int32(i))
			h.unsure = h.unsure || h.berths[i].owner != c.Inventory
		}
	}
}

func (h *harbor) moved(e *scene.Entity) {
	if h.anchors[e] {
		e.Track()
		h.unsure = true
	}
}

// survey finds where the ports are and what they use.
func (h *harbor) survey() {
	if h.structure != h.scene.Structure() {
		h.structure, h.unsure = h.scene.Structure(), true
		ports, conveyors := scene.All[*ConveyorPort](h.scene), scene.All[*Conveyor](h.scene)
		if !slices.Equal(ports, h.ports) || !slices.Equal(conveyors, h.conveyors) || slices.ContainsFunc(h.berths, h.rehomed) {
			h.ports, h.conveyors = ports, conveyors
			h.rebuild()
		}
	}
	for i := 0; i < len(h.berths) && h.unsure; i++ {
		b := &h.berths[i]
		if b.owner != b.port.Inventory {
			h.rebuild()
			break
		}
		if at := b.port.Entity().Position(); at != b.at {
			b.at = at
			for _, c := range h.conveyors {
				c.dock.moor(int32(i), at)
			}
		}
	}
	h.unsure = false
}

func (h *harbor) rehomed(b berth) bool {
	for e := b.port.Entity().Parent(); e != nil; e = e.Parent() {
		if !h.anchors[e] {
			return true
		}
	}
	return b.port.inventory() != b.inventory()
}

func (h *harbor) rebuild() {
	h.berths, h.stores, h.anchors = make([]berth, len(h.ports)), map[*logic.Inventory]*store{}, map[*scene.Entity]bool{}
	h.lists = map[string]field.Names{}
	stores := make([]store, 0, len(h.ports))
	for i, p := range h.ports {
		h.berths[i], p.books.berth = berth{port: p, books: p.books, at: p.Entity().Position(), owner: p.Inventory}, i
		h.read(&h.berths[i])
		scene.Track(p)
		for e := p.Entity(); e != nil && !h.anchors[e]; e = e.Parent() {
			h.anchors[e] = true
			e.Track()
		}
		inventory := p.inventory()
		if inventory == nil {
			continue
		}
		if h.stores[inventory] == nil {
			stores = append(stores, store{ItemMover: logic.ItemMover{Inventory: inventory}})
			h.stores[inventory] = &stores[len(stores)-1]
			scene.Track(inventory)
		}
		h.berths[i].store = h.stores[inventory]
		h.berths[i].store.berths = append(h.berths[i].store.berths, int32(i))
	}
	for _, c := range h.conveyors {
		c.dock = dock{stamp: c.dock.stamp}
	}
}
