package editor

import (
	"errors"
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/layout"
)

// Hero makes and selects a hero in the middle of the map in hand, with a camera unless the scene has one.
func (c *Create) Hero(platformer bool) (hero *scene.Entity, err error) {
	s := c.editor.Scene
	m := scene.Above[*tilemap.Tilemap](c.editor.Selected())
	if l := c.editor.World.Current(); m == nil && l != nil {
		m = l.Map()
	}
	if all := scene.All[*tilemap.Tilemap](s); m == nil && len(all) > 0 {
		m = all[0]
	}
	if m == nil {
		return nil, errors.New("a hero needs a map to stand on; make one first")
	}
	m, kind := m.Map(), TopDownMap
	if platformer {
		kind = PlatformerMap
	} else if m.Shape == layout.Hex {
		kind = HexMap
	}
	err = s.Do("Create Hero", func() (err error) {
		hero, err = spawnHero(kind, m, m.Size().Div(2))
		return err
	})
	if err != nil {
		return nil, err
	}
	c.editor.Select(hero)
	return hero, nil
}

// spawnHero stands a hero on a cell of a map, and adds a camera that follows it if the scene has none. In a world they go
// into the map's level, and are carried from there to the others.
func spawnHero(kind MapKind, m *tilemap.Tilemap, cell image.Point) (*scene.Entity, error) {
	s, diamonds := m.Scene(), m.Shape.Diamonds()
	size, sprite := field.VecOf(fixed.V(.75, .75)), field.Object()
	if diamonds {
		size, sprite = field.VecOf(fixed.V(.375, .375)), sprite.With("Order", field.NumberOf(1)) // The walls' order, so that it sorts among them.
	}
	collider := part{"Collider", field.Object().With("Size", size)}
	parts := []part{{"Sprite", sprite.With("Size", size).With("Tint", field.TextOf("#F0B95B"))}}
	switch kind {
	case PlatformerMap:
		parts = append(parts, collider, part{"PlatformerMovement", field.Object()})
	case HexMap:
		parts = append(parts, part{"GridMovement", field.Object()})
	default:
		parts = append(parts, collider, part{"TopDownMovement", field.Object().With("Isometric", field.BoolOf(diamonds))})
	}
	var holder *scene.Entity
	var carried []part
	if l := level.Of(m.Entity()); l != nil {
		holder, carried = l.Entity(), []part{{"Carried", field.Object()}}
	}
	hero, err := spawnWith(s, s.FreeName(heroName), holder, append(parts, carried...)...)
	if err != nil {
		return nil, err
	}
	hero.SetPosition(m.CellCenter(cell))
	if stage.MainCamera(s) != nil {
		return hero, nil
	}
	camera, err := spawnWith(s, "Main Camera", holder, append([]part{{"Camera", field.Object().
		With("Follow", hero.AsValue()).
		With("Bounds", m.Entity().AsValue()).
		With("SortByY", field.BoolOf(diamonds))}}, carried...)...)
	if err == nil {
		camera.SetPosition(m.Bounds().Center())
	}
	return hero, err
}

const heroName = "Hero"

// DressHero gives a new map's hero the picture and the clips of a prefab's Sprite. It does nothing if the scene has no
// hero who is still a plain square.
func (ed *Editor) DressHero(prefab field.Path) error {
	square := scene.Get[*stage.Sprite](ed.Scene.Find(heroName))
	if square == nil || square.Image != "" {
		return nil
	}
	model, err := ed.Scene.PrefabModel(prefab)
	dressed := scene.Get[*stage.Sprite](model)
	if dressed == nil {
		return err
	}
	return ed.Scene.Do("Dress the Hero", func() error {
		scene.Modify(square, func() {
			square.Image, square.Columns, square.Rows, square.Clips = dressed.Image, dressed.Columns, dressed.Rows, dressed.Clips
			square.Size, square.Tint = dressed.Size, dressed.Tint
		})
		return nil
	})
}
