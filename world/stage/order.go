package stage

import (
	"cmp"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// Item is one thing to draw: a figure, a whole tilemap, or one row of a tilemap.
type Item struct {
	Entity *scene.Entity
	Drawable
	Map *tilemap.Tilemap
	// Row has a Count of 0 for a whole tilemap.
	Row grid.Row
	// Sharp figures are never smoothed.
	Sharp bool
}

// Sorter puts a scene in draw order: by Order or Rank, then by feet if the camera sorts by Y,
// then as in the Hierarchy. It keeps its memory from one frame to the next.
type Sorter struct {
	ViewContext
	// MapsOnly leaves out all but tilemaps, and takes no time for the rest.
	MapsOnly bool

	items       []Item
	order       []int32 // the items of each finished group, and last of the whole scene
	nodes, work []node
	sorted      []*Item
	offstage    offstage

	byY, drifts bool
	// together means that players may each have a view of their own.
	together bool
	whole    func(*tilemap.Tilemap) bool
}

// node is one item, or a group that stands at order[first:first+count].
type node struct {
	key          uint64
	first, count int32
}

const noFeet = fixed.Num(math.MaxInt64)

// Sort lists what is shown in an area, back to front. The list lasts until the next call.
// A tilemap for which whole says true is not split into rows, even with Sort By Y.
func (s *Sorter) Sort(of *scene.Scene, area fixed.Box, whole func(*tilemap.Tilemap) bool) []*Item {
	camera := MainCamera(of)
	s.area, s.byY, s.whole = area, camera != nil && camera.SortByY, whole
	s.now, s.lasts, s.drifts = of.Clock+s.ExtraSteps, display.Never, s.Center != nil && len(scene.All[*Parallax](of)) > 0
	s.together = len(scene.All[*play.Owner](of)) > 0
	s.items, s.order, s.nodes, s.sorted = s.items[:0], s.order[:0], s.nodes[:0], s.sorted[:0]
	if s.MapsOnly {
		for _, m := range scene.All[*tilemap.Tilemap](of) {
			if m.Visible && m.Entity().Shown() {
				s.gatherMap(m, m.Entity().Position())
			}
		}
	} else {
		s.offstage.catchUp(of)
		s.gatherAll(of.Roots(), fixed.Vec{})
	}
	all := s.close(0)
	for _, i := range s.order[all.first:] {
		s.sorted = append(s.sorted, &s.items[i])
	}
	return s.sorted
}

func (s *Sorter) key(order int, feet fixed.Num) uint64 {
	key := uint64(order+math.MaxInt16+1) << 46
	if s.byY {
		const middle = 1 << 45
		key |= uint64(min(max(middle-feet>>8, 0), 2*middle-1))
	}
	return key
}

func (s *Sorter) add(item Item, order int, feet fixed.Num) {
	s.nodes = append(s.nodes, node{s.key(order, feet), int32(len(s.items)), -1})
	s.items = append(s.items, item)
}

// gather adds an entity and all inside it, and gives the lowest foot among them, in view or not.
func (s *Sorter) gather(e *scene.Entity, at fixed.Vec) fixed.Num {
	if e.Hidden() || !e.Enabled() {
		return noFeet
	}
	at = at.Add(e.LocalPosition())
	if s.drifts && (scene.Get[*Parallax](e) != nil || scene.Get[*Backdrop](e) != nil) {
		at = at.Add(s.ParallaxOffset(e)).Sub(s.ParallaxOffset(e.Parent()))
	}
	if s.together && scene.Get[*Camera](e) != nil {
		shift, anothers := scene.Get[*Camera](e).onScreen()
		if anothers {
			return noFeet
		}
		at = at.Add(shift)
	}
	feet, start := noFeet, len(s.nodes)
	var group *SortGroup
	var cargo OnMapDrawer
	var stacker ChildOrderer
	for _, c := range e.Components() {
		switch c := c.(type) {
		case *SortGroup:
			group = c
		case OnMapDrawer:
			cargo = c
		case *tilemap.Tilemap:
			if c.Visible {
				s.gatherMap(c, at)
			}
		case MultiDrawer:
			s.gatherCrowd(e, c, false)
		case Drawer:
			figure := c.Drawable(at)
			box := figure.Box
			feet = min(feet, box.Min.Y)
			if figure.Picture != nil && s.area.Touches(box) {
				s.add(Item{Entity: e, Drawable: figure}, int(figure.Order), box.Min.Y)
			}
		case ViewDrawer:
			feet = min(feet, s.gatherExhibit(e, c.DrawableInView(at, &s.ViewContext)))
		case ChildOrderer:
			stacker = c
		}
	}
	if stacker != nil {
		feet = min(feet, s.gatherStack(stacker, at))
	} else if len(e.Children()) > 0 {
		feet = min(feet, s.gatherAll(e.Children(), at))
	}
	if cargo != nil {
		s.gatherCrowd(e, cargo, true)
	}
	if group != nil {
		whole := s.close(start)
		whole.key = s.key(group.Order, feet)
		if feet == noFeet {
			whole.key = s.key(group.Order, at.Y)
		}
		s.nodes = append(s.nodes, whole)
	}
	return feet
}

func (s *Sorter) gatherStack(stacker ChildOrderer, at fixed.Vec) fixed.Num {
	feet := noFeet
	stacker.VisitChildren(func(child *scene.Entity) { feet = min(feet, s.gather(child, at)) })
	return feet
}

func (s *Sorter) gatherExhibit(e *scene.Entity, figure Drawable) fixed.Num {
	feet := figure.Box.Min.Y
	if figure == (Drawable{}) {
		return noFeet
	}
	if figure.SortAsLayer {
		feet = fixed.Limit * fixed.One
		if m := scene.Above[*tilemap.Tilemap](e); m != nil {
			feet = m.Map().Entity().Position().Y
		}
	}
	if (figure.Picture != nil || figure.Outline != nil) && (figure.RepeatX || figure.RepeatY || s.InView(figure.Box)) {
		s.add(Item{Entity: e, Drawable: figure}, int(figure.Order), feet)
	}
	return feet
}

func (s *Sorter) gatherMap(m *tilemap.Tilemap, at fixed.Vec) {
	item := Item{Entity: m.Entity(), Map: m, Drawable: Drawable{Blend: m.Blend}}
	if !s.byY || !m.SortByY || s.whole(m) {
		s.add(item, LayerOrder(m), m.Map().Entity().Position().Y)
		return
	}
	geometry := m.Geometry()
	foot := footOf(geometry)
	for row := range rowsNear(m, s.area.Moved(at.Neg())) {
		item.Row = row
		s.add(item, LayerOrder(m), at.Y+geometry.Center(row.Start).Y+foot)
	}
}

// footOf is where, below its middle, a cell is last at its widest: a square's bottom, a diamond's
// middle. Whoever stands lower than that is in front of it.
func footOf(geometry grid.Geometry) fixed.Num {
	return slices.MinFunc(geometry.Corners(), func(a, b fixed.Vec) int { return int(cmp.Or(a.X-b.X, a.Y-b.Y)) }).Y
}

// close sorts the nodes from start on, and replaces them with their place in order.
func (s *Sorter) close(start int) node {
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

// sortNodes is a stable radix sort over the bytes that differ: several times faster than
// comparing, for thousands of sprites.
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

func (s *Sorter) gatherCrowd(e *scene.Entity, crowd MultiDrawer, sharp bool) {
	crowd.Drawables(s.area, func(figure Drawable, feet fixed.Num) {
		if figure.Picture != nil && figure.Box.Touches(s.area) {
			s.add(Item{Entity: e, Drawable: figure, Sharp: sharp}, int(figure.Order), feet)
		}
	})
}
