package tilemap

import (
	"image"

	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Observer is a component that keeps one layer's cells in step with another's. It is told of each
// change inside that change's own edit, so undo and rewind take back what it does. What it does is
// not journaled, since a replay of the change tells it again.
type Observer interface {
	scene.Component
	// Observes says whether it reads or writes a layer.
	Observes(layer *Tilemap) bool
	// Changed comes after some of a layer's cells changed.
	Changed(layer *Tilemap, change Change)
	// Replaced comes after a layer was given all new cells by hand, or else other neighbors.
	Replaced(layer *Tilemap, byHand bool)
	// WillCrop comes before a layer shrinks to a frame, which cannot cut off a tile.
	WillCrop(layer *Tilemap, frame image.Rectangle)
	// Resized comes after a map's edges moved: cells in all, but not in unchanged, came or went.
	Resized(m *Tilemap, all, unchanged image.Rectangle)
	// Renumbered comes after a map's tiles were given other numbers.
	Renumbered(m *Tilemap, renumber func(int) int)
	// Opened comes once the scene's file has been read.
	Opened()
}

// Generator is a Follower that lays the cells of the layer that it is on.
type Generator interface {
	Observer
	// HandPainted is the part of an area of that layer that does not come from the map's other layers. It has the area's Bounds.
	HandPainted(area tile.Area) tile.Area
}

// Change is what was done to a layer.
type Change struct {
	// Patch is nil if every cell is as it was.
	Patch *tile.Patch
	// Area, if not nil, was painted with Stamp from Anchor.
	Area   tile.Area
	Stamp  tile.Stamp
	Anchor image.Point
	// Inked, if not nil, was laid with Ink.
	SourceArea tile.Area
	Source     tile.Source
	// Swap, if not nil, is the one tile that was replaced throughout.
	Substitution *Substitution
	// Generated means that a Follower did it.
	Generated bool
}

// observers lists every one that a scene ever had, since undo may bring any back. That way an edit
// never searches the entities, and finds those that are turned off too.
var observers = scene.NewCache[[]Observer]()

// Observe must be called when a Follower is made.
func Observe(o Observer) {
	all := observers.Of(o.Entity().Scene())
	*all = append(*all, o)
}

func inScene(o Observer) bool {
	return o.Entity().Alive() && o.Entity().Component(o.Type()) == scene.Component(o)
}

// Observers lists those that read or write this layer.
func (m *Tilemap) Observers() (found []Observer) {
	for _, o := range *observers.Of(m.Scene()) {
		if o.Observes(m) && inScene(o) {
			found = append(found, o)
		}
	}
	return found
}

// Generated says whether the layer's cells follow another's.
func (m *Tilemap) Generated() bool { return scene.Get[Generator](m.Entity()) != nil }

func (w Writer) eachObserver(tell func(Observer)) {
	for _, o := range w.layer.Observers() {
		w.layer.Scene().Commands.Unlogged(func() { tell(o) })
	}
}

func eachObserverIn(s *scene.Scene, tell func(Observer)) {
	for _, o := range *observers.Of(s) {
		if inScene(o) {
			s.Commands.Unlogged(func() { tell(o) })
		}
	}
}

func (w Writer) notify(change Change) {
	w.eachObserver(func(o Observer) { o.Changed(w.layer, change) })
}

// notifyIfReshaped must follow a change of a field that decides the grid.
func (m *Tilemap) notifyIfReshaped(before *Tilemap) {
	if m.Shape != before.Shape || m.StaggerAxis != before.StaggerAxis || m.StaggerIndex != before.StaggerIndex || m.LinesUpWith != before.LinesUpWith {
		m.notifyReshaped()
	}
}

func (m *Tilemap) notifyReshaped() {
	scene.LogCommand(m, func(m *Tilemap) error { m.notifyReshaped(); return nil })
	eachObserverIn(m.Scene(), func(o Observer) {
		if own := scene.Get[*Tilemap](o.Entity()); own != nil && own.guide() == m.guide() {
			o.Replaced(own, false)
		}
	})
}

// Opened must be called when every layer of a scene's file has been given its cells.
func Opened(s *scene.Scene) { eachObserverIn(s, Observer.Opened) }

// HandPainted is an area without the cells that follow the map's other layers. It has the same Bounds.
func (m *Tilemap) HandPainted(area tile.Area) tile.Area {
	if generator := scene.Get[Generator](m.Entity()); generator != nil {
		return generator.HandPainted(area)
	}
	return area
}
