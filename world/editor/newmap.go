package editor

import (
	"fmt"
	"image"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/layout"
)

// MapKind is the kind of game that a new map is set up for.
type MapKind uint8

// The kinds.
const (
	TopDownMap MapKind = iota
	PlatformerMap
	IsometricMap
	HexMap
)

// Options implements field.Chooser.
func (MapKind) Options() []string { return []string{"TopDown", "Platformer", "Isometric", "Hex"} }

// Shape is the usual shape of the kind's cells.
func (k MapKind) Shape() layout.Shape {
	return map[MapKind]layout.Shape{IsometricMap: layout.Isometric, HexMap: layout.Hex}[k]
}

// MapPlan says what a new map is to be.
type MapPlan struct {
	Kind      MapKind
	Size      image.Point
	Shape     layout.Shape
	FixedSize bool
	// Hero adds a character for the arrow keys, and a camera that follows it.
	Hero bool
}

// DefaultMapPlan is what New Map offers at first.
func DefaultMapPlan() MapPlan { return MapPlan{Size: newMapSize, Hero: true} }

// Check returns the reason why the map cannot be made, or nil.
func (p MapPlan) Check() error {
	if min(p.Size.X, p.Size.Y) < 1 || max(p.Size.X, p.Size.Y) > tile.MaxSide {
		return fmt.Errorf("a new map is from 1 to %d cells across and down, not %d×%d", tile.MaxSide, p.Size.X, p.Size.Y)
	}
	return nil
}

var newMapMembers = []*field.Member{
	field.Method(`NewMap(kind="TopDown", width=32, height=18, shape=None, fixedSize=False, hero=True)`,
		"Starts a scene in a tab of its own, with a map whose layers are set up for a TopDown, Platformer, Isometric or Hex game, and returns the map's entity. With no shape, the kind's usual one is taken."),
}

// NewMap is StartMap for scripts. An empty shape is the kind's usual one.
func (ed *Editor) NewMap(kind MapKind, width, height int, shape field.Value, fixedSize, hero bool) (*scene.Entity, error) {
	plan := MapPlan{Kind: kind, Size: image.Pt(width, height), Shape: kind.Shape(), FixedSize: fixedSize, Hero: hero}
	if shape.Shape != field.NullShape {
		named, err := shape.AsChoice(plan.Shape.Options())
		if err != nil {
			return nil, err
		}
		plan.Shape = layout.Shape(named)
	}
	return ed.StartMap(plan, ed.Scene.Dir)
}

// StartMap starts a scene with a new map, whose paths are relative to a folder, and returns the map's entity. The scene
// takes the place of an empty one or an untouched example, and otherwise gets a tab of its own.
func (ed *Editor) StartMap(plan MapPlan, dir string) (*scene.Entity, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	opened := Empty(dir)
	s := opened.file.Scene
	var first *tilemap.Tilemap
	err := s.Do("New Map", func() (err error) {
		first, err = plan.build(s)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.History.Clear()
	keepsTab := !ed.Replaceable() || !ed.Sample && ed.Scene.Count() > 0
	if err := ed.show(opened, keepsTab); err != nil {
		return nil, err
	}
	ed.Select(first.Entity())
	return first.Map().Entity(), nil
}

// part is an entity's component and its fields.
type part struct {
	component string
	fields    field.Value
}

func spawnWith(s *scene.Scene, name string, parent *scene.Entity, parts ...part) (*scene.Entity, error) {
	e, err := s.Spawn(name, parent)
	for i := 0; i < len(parts) && err == nil; i++ {
		_, err = e.AddComponent(parts[i].component, parts[i].fields)
	}
	return e, err
}

// build makes the map, and returns the layer to paint first. The map's own cells are the floor or, seen from the side, the
// background. Only one layer is solid.
func (p MapPlan) build(s *scene.Scene) (*tilemap.Tilemap, error) {
	root, err := spawnWith(s, "Level", nil, part{"Tilemap", field.Object().
		With("PlaceholderColors", field.TextsOf(newMapColors)).
		With("Shape", field.TextOf(p.Shape.Options()[p.Shape])).
		With("Solid", field.BoolOf(false))})
	if err != nil {
		return nil, err
	}
	level := scene.Get[*tilemap.Tilemap](root)
	if err := level.Edges().Resize("Resize Map", image.Rectangle{Max: p.Size}); err != nil {
		return nil, err
	}
	root.SetPosition(level.Bounds().Center().Neg())

	solidName, sorted := "Walls", p.Shape.Diamonds()
	if p.Kind == PlatformerMap {
		solidName = "Ground"
	}
	walls, order := field.Object().With("Solid", field.BoolOf(true)), field.Object()
	if sorted { // Tall walls hide what stands behind them, and both draw over the floor.
		order = order.With("Order", field.NumberOf(1))
		walls = walls.With("SortByY", field.BoolOf(true)).WithMissing(order)
	}
	if _, err := spawnWith(s, "Details", root, part{"Tilemap", field.Object()}); err != nil {
		return nil, err
	}
	solid, err := spawnWith(s, solidName, root, part{"Tilemap", walls})
	if err != nil {
		return nil, err
	}
	if _, err := spawnWith(s, "Objects", root, part{"ObjectLayer", order}); err != nil {
		return nil, err
	}

	first := level
	if p.Kind == PlatformerMap {
		first = scene.Get[*tilemap.Tilemap](solid)
	}
	if p.Hero {
		if err := p.addHero(first); err != nil {
			return nil, err
		}
	}
	return first, scene.Set(level, "FixedSize", field.BoolOf(p.FixedSize))
}

// addHero puts a hero in the middle of the map or, in a platformer, on a floor that it lays along the bottom of a layer.
func (p MapPlan) addHero(layer *tilemap.Tilemap) error {
	start := p.Size.Div(2)
	if p.Kind == PlatformerMap {
		start.Y = p.Size.Y - 2
		if err := layer.FillRect(0, p.Size.Y-1, p.Size.X, 1, 0, tile.AsDrawn); err != nil {
			return err
		}
	}
	_, err := spawnHero(p.Kind, layer.Map(), start)
	return err
}
