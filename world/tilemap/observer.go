package tilemap

import (
	"image"
	"slices"

	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Observer is a component that keeps something in step with a layer's cells, as Rules does. It is told of each change
// inside that change's own edit, so undo and rewind also take back what the observer did. What it does is not logged,
// since a replay of the change tells it again.
type Observer interface {
	scene.Component
	// Observes reports whether the observer reads or writes a layer.
	Observes(layer *Tilemap) bool
	// Changed is called after some of a layer's cells have changed.
	Changed(layer *Tilemap, change Change)
	// Replaced is called after all of a layer's cells were replaced, with byHand true, or after the grid changed shape,
	// with byHand false.
	Replaced(layer *Tilemap, byHand bool)
	// WillCrop is called before a layer shrinks to a box. The edges do not move past a tile, so a Generator should clear
	// its tiles outside the box.
	WillCrop(layer *Tilemap, frame image.Rectangle)
	// Resized is called after a map's edges have moved. The cells that are in all, but not in unchanged, were added or
	// removed.
	Resized(m *Tilemap, all, unchanged image.Rectangle)
	// Renumbered is called after a map's tiles were given other numbers.
	Renumbered(m *Tilemap, renumber func(int) int)
	// Opened is called once the scene's file has been read.
	Opened()
}

// Generator is an Observer that generates the cells of the layer that it is on.
type Generator interface {
	Observer
	// HandPainted returns the part of an area of that layer that is not generated from the map's other layers. The
	// result has the area's Bounds.
	HandPainted(area tile.Area) tile.Area
}

// Change describes a change to a layer's cells, for observers.
type Change struct {
	// Patch holds the cells that were replaced. It is nil if no cell changed.
	Patch *tile.Patch
	// Area, if not nil, was painted with Stamp from Anchor.
	Area   tile.Area
	Stamp  tile.Stamp
	Anchor image.Point
	// SourceArea, if not nil, was painted from Source.
	SourceArea tile.Area
	Source     tile.Source
	// Substitution, if not nil, replaced one tile throughout the layer.
	Substitution *Substitution
	// Generated is true if a Generator made the change.
	Generated bool
}

// observers lists every Observer that a scene has ever had, since undo may bring any of them back. With this list an
// edit need not search the entities, and also finds observers that are turned off.
var observers = scene.NewCache[[]Observer]()

// Observe registers an Observer with its scene. Call it from the component's Init.
func Observe(o Observer) {
	all := observers.Of(o.Entity().Scene())
	*all = append(*all, o)
}

// inScene reports whether an observer is still on a living entity.
func inScene(o Observer) bool {
	return o.Entity().Alive() && o.Entity().Component(o.Type()) == scene.Component(o)
}

// Observers lists the observers that read or write this layer.
func (m *Tilemap) Observers() (found []Observer) {
	for _, o := range *observers.Of(m.Scene()) {
		if o.Observes(m) && inScene(o) {
			found = append(found, o)
		}
	}
	return found
}

// Generated reports whether the layer's cells come from a Generator.
func (m *Tilemap) Generated() bool { return scene.Get[Generator](m.Entity()) != nil }

// GeneratedFrom reports whether the layer's cells come from another layer's, directly or through further layers.
func (m *Tilemap) GeneratedFrom(source *Tilemap) bool {
	reached := []*Tilemap{source}
	for i := 0; i < len(reached) && m.Generated(); i++ {
		for _, o := range reached[i].Observers() {
			_, generates := o.(Generator)
			if layer := scene.Get[*Tilemap](o.Entity()); generates && layer != nil && !slices.Contains(reached, layer) {
				reached = append(reached, layer)
			}
		}
	}
	return slices.Contains(reached[1:], m)
}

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

// notifyReshaped tells observers that a change to a field has changed which cells are neighbors.
func (m *Tilemap) notifyReshaped() {
	scene.LogCommand(m, func(m *Tilemap) error { m.notifyReshaped(); return nil })
	eachObserverIn(m.Scene(), func(o Observer) {
		if own := scene.Get[*Tilemap](o.Entity()); own != nil && own.guide() == m.guide() {
			o.Replaced(own, false)
		}
	})
}

// Opened tells a scene's observers that its file has been read. Call it once every layer has its cells.
func Opened(s *scene.Scene) { eachObserverIn(s, Observer.Opened) }

// HandPainted returns an area without the cells that are generated from the map's other layers. The result has the same
// Bounds.
func (m *Tilemap) HandPainted(area tile.Area) tile.Area {
	if generator := scene.Get[Generator](m.Entity()); generator != nil {
		return generator.HandPainted(area)
	}
	return area
}
