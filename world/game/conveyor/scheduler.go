package conveyor

import (
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

// portScheduler runs the ports of a scene. The result is the same as if every port were run at every step, in
// Hierarchy order. But a port sleeps, and is skipped, until something that concerns it changes.
type portScheduler struct {
	scene *scene.Scene
	// structure is the scene's Structure when ports and conveyors were listed.
	structure uint64
	tracker   scene.ChangeTracker
	// needsRescan means that a port may have moved, or may use another inventory.
	needsRescan bool

	ports     []*ConveyorPort
	conveyors []*Conveyor
	// observers are those that there were when the states were last told whether they have listeners.
	observers []scene.EventObserver
	// states holds a portState for each of ports.
	states      []portState
	inventories map[*logic.Inventory]*sharedInventory
	// itemLists lets ports with equal Items share one slice, which is then more likely to be in the CPU cache.
	itemLists map[string]field.Names
	// ancestors holds the ports' entities and all their parents. Moving one of those moves a port.
	ancestors map[*scene.Entity]bool
	// prefetchSum keeps the compiler from optimizing away the reads in prefetch.
	prefetchSum int
}

var schedulers = scene.NewCache[portScheduler]()

// portState is what the scheduler keeps about one port.
type portState struct {
	// The port's fields are copied here, next to those of other ports, so that running a simple port need not read the
	// component from elsewhere in memory.
	itemRules
	kind PortKind
	// simple means that the port has no tray, Accepts, Message or listener.
	simple bool

	port        *ConveyorPort
	counters    *counters
	shared      *sharedInventory
	touch       scene.RepeatedTouch
	position    fixed.Vec
	inventoryID field.EntityID
}

// sharedInventory is an inventory, with the indexes of the ports that use it.
type sharedInventory struct {
	logic.ItemMover
	ports []int32
}

func (state *portState) inventory() *logic.Inventory {
	if state.shared == nil {
		return nil
	}
	return state.shared.Inventory
}

// copyFields copies a port's fields into its state.
func (s *portScheduler) copyFields(state *portState) {
	p := state.port
	state.kind, state.Holds = p.Kind, p.Holds
	if !slices.Equal(state.Items, p.Items) {
		key := strings.Join(p.Items, ",")
		if s.itemLists[key] == nil {
			s.itemLists[key] = p.Items
		}
		state.Items = s.itemLists[key]
	}
	state.simple = len(p.Tray) == 0 && !p.Accepts.IsSet() && p.Message == "" && !p.Received.HasListeners(p) && !p.Sent.HasListeners(p)
}

func (state *portState) tray() field.Rows {
	if state.simple {
		return nil
	}
	return state.port.Tray
}

// wake makes some ports, given by index, run again on every conveyor.
func (s *portScheduler) wake(ports ...int32) {
	for _, c := range s.conveyors {
		c.ports.wake(ports...)
	}
}

// catchUp wakes the ports that are affected by the scene's changes since the last call. If those changes are not
// known, it wakes every port.
func (s *portScheduler) catchUp() {
	if !s.tracker.Current(s.scene) && !s.tracker.CatchUp(s.scene, s.componentChanged, s.entityMoved) {
		s.needsRescan = true
		for i := range s.states {
			s.copyFields(&s.states[i])
		}
		for _, c := range s.conveyors {
			c.ports.wakeAll()
		}
	}
}

func (s *portScheduler) componentChanged(c scene.Component) {
	switch c := c.(type) {
	case *logic.Inventory:
		if shared := s.inventories[c]; shared != nil {
			scene.Track(c)
			s.wake(shared.ports...)
		}
	case *ConveyorPort:
		if i := c.counters.index; i < len(s.states) && s.states[i].port == c {
			scene.Track(c)
			s.copyFields(&s.states[i])
			s.wake(int32(i))
			s.needsRescan = s.needsRescan || s.states[i].inventoryID != c.Inventory
		}
	}
}

func (s *portScheduler) entityMoved(e *scene.Entity) {
	if s.ancestors[e] {
		e.Track()
		s.needsRescan = true
	}
}

// rescan updates the list of ports, their cells and their inventories, if any of those may have changed.
func (s *portScheduler) rescan() {
	if s.structure != s.scene.Structure() {
		s.structure, s.needsRescan = s.scene.Structure(), true
		ports, conveyors := scene.All[*ConveyorPort](s.scene), scene.All[*Conveyor](s.scene)
		if !slices.Equal(ports, s.ports) || !slices.Equal(conveyors, s.conveyors) || slices.ContainsFunc(s.states, s.isReparented) {
			s.ports, s.conveyors = ports, conveyors
			s.rebuild()
		}
		if observers := scene.All[scene.EventObserver](s.scene); !slices.Equal(observers, s.observers) {
			s.observers = observers
			for i := range s.states {
				s.copyFields(&s.states[i])
			}
		}
	}
	for i := 0; i < len(s.states) && s.needsRescan; i++ {
		state := &s.states[i]
		if state.inventoryID != state.port.Inventory {
			s.rebuild()
			break
		}
		if at := state.port.Entity().Position(); at != state.position {
			state.position = at
			for _, c := range s.conveyors {
				c.ports.place(int32(i), at)
			}
		}
	}
	s.needsRescan = false
}

// isReparented says whether a port has a parent that is not tracked yet, or now uses another inventory.
func (s *portScheduler) isReparented(state portState) bool {
	for e := state.port.Entity().Parent(); e != nil; e = e.Parent() {
		if !s.ancestors[e] {
			return true
		}
	}
	return state.port.inventory() != state.inventory()
}

// rebuild makes every port's state afresh, and starts tracking the components and entities that the ports depend on.
func (s *portScheduler) rebuild() {
	s.states, s.inventories, s.ancestors = make([]portState, len(s.ports)), map[*logic.Inventory]*sharedInventory{}, map[*scene.Entity]bool{}
	s.itemLists = map[string]field.Names{}
	shared := make([]sharedInventory, 0, len(s.ports))
	for i, p := range s.ports {
		p.counters.index = i
		s.states[i] = portState{port: p, counters: p.counters, position: p.Entity().Position(), inventoryID: p.Inventory}
		s.copyFields(&s.states[i])
		scene.Track(p)
		for e := p.Entity(); e != nil && !s.ancestors[e]; e = e.Parent() {
			s.ancestors[e] = true
			e.Track()
		}
		inventory := p.inventory()
		if inventory == nil {
			continue
		}
		if s.inventories[inventory] == nil {
			shared = append(shared, sharedInventory{ItemMover: logic.ItemMover{Inventory: inventory}})
			s.inventories[inventory] = &shared[len(shared)-1]
			scene.Track(inventory)
		}
		s.states[i].shared = s.inventories[inventory]
		s.states[i].shared.ports = append(s.states[i].shared.ports, int32(i))
	}
	for _, c := range s.conveyors {
		c.ports = beltLinks{cellsVersion: c.ports.cellsVersion}
	}
}
