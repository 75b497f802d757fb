package stage

import (
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/relief"
)

// Item is one thing to draw: a Drawable, a whole tilemap, or one row of a tilemap.
type Item struct {
	Entity *scene.Entity
	Drawable
	Map *tilemap.Tilemap
	// Row has a Count of 0 for a whole tilemap.
	Row grid.Row
	// Sharp says that the picture is never smoothed, even when it is shrunk.
	Sharp bool
	// Horizon, if not nil, is the raised ground that hides the picture's lower part.
	Horizon *relief.Horizon
}

// Sorter puts a scene in draw order: by Order, then by bottom edge if the camera sorts by Y, and then as listed in the
// Hierarchy. It reuses its memory from one frame to the next.
type Sorter struct {
	ViewContext
	blinkedOut map[Drawer]bool
	// MapsOnly lists only tilemaps, without visiting any other entity.
	MapsOnly bool
	// WithEffects lists particles too. They are drawn, but never picked.
	WithEffects bool

	// items has everything to draw, unsorted. order has indexes into items: a sorted range for each finished SortGroup,
	// and finally one for the whole scene. nodes is what is still to be sorted, and work is scratch memory for sorting.
	items       []Item
	order       []int32
	nodes, work []node
	sorted      []*Item
	culler      culler
	// headsUp is scratch memory for raiseHeadsUp.
	headsUp []*Item

	byY, hasParallax bool
	// between says that the scene is drawn between two steps.
	between bool
	// viewMayShift says that the view may be apart from its camera: it can shake, or each player may have their own.
	viewMayShift bool
	keepWhole    func(*tilemap.Tilemap) bool
	// raised lists the maps that have height. standing is true while gather is inside an entity that has found its footing.
	raised   raisedMaps
	standing bool
}

// node is something to sort. If count is negative, it is items[first]. Otherwise it is a group, whose items are listed
// in order[first:first+count].
type node struct {
	key          uint64
	first, count int32
}

// noBottom is the bottom edge of an entity that draws nothing.
const noBottom = fixed.Num(math.MaxInt64)

// Sort lists what is shown in an area, from back to front. The list is valid until the next call. A tilemap for which
// keepWhole returns true is not split into rows, even with Sort By Y.
func (s *Sorter) Sort(source *scene.Scene, area fixed.Box, keepWhole func(*tilemap.Tilemap) bool) []*Item {
	camera := MainCamera(source)
	s.area, s.byY, s.keepWhole = area, camera != nil && camera.SortByY, keepWhole
	s.now, s.stepsUntilChange, s.hasParallax = source.Clock+s.ExtraSteps, display.Never, s.Center != nil && len(scene.All[*Parallax](source)) > 0
	s.between = source.Lag() > 0
	s.viewMayShift = len(scene.All[*play.Owner](source)) > 0 || shakeOf(source) != fixed.Vec{}
	s.blinkedOut = blinkedOut(source)
	s.raised = raisedMapsOf(source)
	s.area.Min.Y -= s.raised.maxLift() // What stands below the area may be lifted into it.
	s.items, s.order, s.nodes, s.sorted = s.items[:0], s.order[:0], s.nodes[:0], s.sorted[:0]
	if s.MapsOnly {
		for _, m := range scene.All[*tilemap.Tilemap](source) {
			if m.Visible && m.Entity().Shown() {
				s.gatherMap(m, m.Entity().Position())
			}
		}
	} else {
		s.culler.catchUp(source)
		s.gatherAll(source.Roots(), fixed.Vec{})
		if s.WithEffects {
			s.gatherEffects(source)
		}
	}
	all := s.closeGroup(0)
	for _, i := range s.order[all.first:] {
		s.sorted = append(s.sorted, &s.items[i])
	}
	s.raiseHeadsUp(camera)
	return s.sorted
}

// key packs an order and a height into one number to sort by. Lower things get larger keys, and so are drawn later.
func (s *Sorter) key(order int, bottom fixed.Num) uint64 {
	key := uint64(order+math.MaxInt16+1) << 46
	if s.byY {
		const middle = 1 << 45
		key |= uint64(min(max(middle-bottom>>8, 0), 2*middle-1))
	}
	return key
}

func (s *Sorter) add(item Item, order int, bottom fixed.Num) {
	s.nodes = append(s.nodes, node{s.key(order, bottom), int32(len(s.items)), -1})
	s.items = append(s.items, item)
}

// gather adds what an entity and its descendants draw. at is the position of the entity's parent. It returns the lowest
// bottom edge among them, in view or not, which is what a SortGroup is sorted by.
func (s *Sorter) gather(e *scene.Entity, at fixed.Vec) fixed.Num {
	if e.Hidden() || !e.Enabled() || e.OutOfView() {
		return noBottom
	}
	if s.between {
		at = at.Add(e.DrawnLocalPosition())
	} else {
		at = at.Add(e.LocalPosition())
	}
	if s.hasParallax && (scene.Get[*Parallax](e) != nil || scene.Get[*Backdrop](e) != nil) {
		at = at.Add(s.ParallaxOffset(e)).Sub(s.ParallaxOffset(e.Parent()))
	}
	if s.viewMayShift && scene.Get[*Camera](e) != nil {
		shift, otherPlayers := scene.Get[*Camera](e).screenOffset()
		if otherPlayers {
			return noBottom
		}
		at = at.Add(shift)
	}
	if s.raised != nil && !s.standing {
		if f, stands := s.raised.footingOf(e, at); stands {
			return s.gatherStanding(e, at, f)
		}
	}
	return s.gatherAt(e, at)
}

// gatherAt is like gather, but is given the position at which the entity itself is drawn.
func (s *Sorter) gatherAt(e *scene.Entity, at fixed.Vec) fixed.Num {
	bottom, start := noBottom, len(s.nodes)
	var group *SortGroup
	var onMap OnMapDrawer
	var orderer ChildOrderer
	for _, c := range e.Components() {
		switch c := c.(type) {
		case *SortGroup:
			group = c
		case OnMapDrawer:
			onMap = c
		case *tilemap.Tilemap:
			if c.Visible {
				s.gatherMap(c, at)
			}
		case MultiDrawer:
			s.gatherDrawables(e, c, false)
		case Measurer:
			box, shows := c.Measure(at)
			bottom = min(bottom, box.Min.Y)
			if shows && s.area.Touches(box) {
				drawable := c.Drawable(at)
				s.add(Item{Entity: e, Drawable: drawable}, int(drawable.Order), box.Min.Y)
			}
		case Drawer:
			drawable := c.Drawable(at)
			bottom = min(bottom, drawable.Box.Min.Y)
			if drawable.Picture != nil && s.area.Touches(drawable.Box) && (s.blinkedOut == nil || !s.blinkedOut[c]) {
				s.add(Item{Entity: e, Drawable: drawable}, int(drawable.Order), drawable.Box.Min.Y)
			}
		case ViewDrawer:
			bottom = min(bottom, s.gatherInView(e, c.DrawableInView(at, &s.ViewContext)))
		case ChildOrderer:
			orderer = c
		}
	}
	if orderer != nil {
		bottom = min(bottom, s.gatherOrdered(orderer, at))
	} else if len(e.Children()) > 0 {
		bottom = min(bottom, s.gatherAll(e.Children(), at))
	}
	if onMap != nil {
		s.gatherDrawables(e, onMap, true)
	}
	if group != nil {
		whole := s.closeGroup(start)
		whole.key = s.key(group.Order, bottom)
		if bottom == noBottom {
			whole.key = s.key(group.Order, at.Y)
		}
		s.nodes = append(s.nodes, whole)
	}
	return bottom
}

// gatherOrdered gathers children in the order that a component gives.
func (s *Sorter) gatherOrdered(orderer ChildOrderer, at fixed.Vec) fixed.Num {
	bottom := noBottom
	orderer.VisitChildren(func(child *scene.Entity) { bottom = min(bottom, s.gather(child, at)) })
	return bottom
}

// gatherInView adds the result of a ViewDrawer, and returns its bottom edge.
func (s *Sorter) gatherInView(e *scene.Entity, drawable Drawable) fixed.Num {
	bottom := drawable.Box.Min.Y
	if drawable == (Drawable{}) {
		return noBottom
	}
	if drawable.SortAsLayer {
		bottom = fixed.Limit * fixed.One
		if m := scene.Above[*tilemap.Tilemap](e); m != nil {
			bottom = m.Map().Entity().Position().Y
		}
	}
	if (drawable.Picture != nil || drawable.Outline != nil) && (drawable.RepeatX || drawable.RepeatY || s.InView(drawable.Box)) {
		s.add(Item{Entity: e, Drawable: drawable}, int(drawable.Order), bottom)
	}
	return bottom
}

// gatherMap adds a layer as one item or, if it is sorted by Y, as an item for each row in view.
func (s *Sorter) gatherMap(m *tilemap.Tilemap, at fixed.Vec) {
	item := Item{Entity: m.Entity(), Map: m, Drawable: Drawable{Blend: m.Blend}}
	if !s.byY || !m.SortByY || s.keepWhole(m) {
		s.add(item, LayerOrder(m), m.Map().Entity().Position().Y)
		return
	}
	geometry := m.Geometry()
	offset := sortOffsetOf(geometry)
	for row := range rowsNear(m, s.area.Moved(at.Neg())) {
		item.Row = row
		s.add(item, LayerOrder(m), at.Y+geometry.Center(row.Start).Y+offset)
	}
}

// closeGroup sorts the nodes from start on, moves their items to the end of order, and returns one node for them all.
func (s *Sorter) closeGroup(start int) node {
	first := len(s.order)
	for _, n := range s.sortNodes(s.nodes[start:]) {
		if n.count < 0 {
			s.order = append(s.order, n.first)
		} else {
			s.order = append(s.order, s.order[n.first:n.first+n.count]...)
		}
	}
	s.nodes = s.nodes[:start]
	return node{first: int32(first), count: int32(len(s.order) - first)}
}

// sortNodes is a stable radix sort that skips the bytes in which all keys agree. For thousands of sprites, it is
// several times faster than a comparison sort.
func (s *Sorter) sortNodes(nodes []node) []node {
	var differing uint64
	for _, n := range nodes {
		differing |= n.key ^ nodes[0].key
	}
	s.work = slices.Grow(s.work[:0], len(nodes))[:len(nodes)]
	from, to := nodes, s.work
	for shift := 0; shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var places [256]int32
		for _, n := range from {
			places[uint8(n.key>>shift)]++
		}
		total := int32(0)
		for digit, count := range places {
			places[digit], total = total, total+count
		}
		for _, n := range from {
			to[places[uint8(n.key>>shift)]] = n
			places[uint8(n.key>>shift)]++
		}
		from, to = to, from
	}
	return from
}

func (s *Sorter) gatherDrawables(e *scene.Entity, drawer MultiDrawer, sharp bool) {
	drawer.Drawables(s.area, func(drawable Drawable, bottom fixed.Num) {
		if drawable.Picture != nil && drawable.Box.Touches(s.area) {
			item := Item{Entity: e, Drawable: drawable, Sharp: sharp}
			item.OnGround = item.OnGround || sharp
			if item.OnGround && s.raised != nil {
				s.raised.footingAt(item.Box.Center()).raise(&item)
			}
			s.add(item, int(drawable.Order), bottom)
		}
	})
}

// orderSpan is wider than the range of Order, so that a layer's type outranks its Order.
const orderSpan = 1 << 16

// LayerOrder returns the order that a layer is drawn in. That is its Order, except that Overlay layers go over all
// sprites, and Fog Of War over those.
func LayerOrder(m *tilemap.Tilemap) int {
	switch m.LayerType {
	case tilemap.Overlay:
		return orderSpan + m.Order
	case tilemap.FogOfWar:
		return 2*orderSpan + m.Order
	}
	return m.Order
}
