package editor

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/movers"
	"tilewright/world/game/screen"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Create holds the Entity menu's commands. Each selects what it makes.
type Create struct{ editor *Editor }

var _ = field.Declare[*Create]("Create", "The Entity menu. Each command makes an entity in the middle of the Scene view, selects it and returns it.",
	field.Method("Empty(parent=None)", "An entity with no components."),
	field.Method("Tilemap(parent=None)", "A map of 32×18 empty cells with placeholder colors."),
	field.Method("Sprite(image=None, parent=None)", "A sprite."),
	field.Method("From(file, at)", "A sprite of an image, a Sound Effect of a sound, or a copy of a prefab, at the half unit nearest to a point."),
	field.Method("Object(class, at)", "An object of one of the project's classes at a point, in the selected object layer or else the map's."),
	field.Method("With(component, parent=None)", "An entity with one component, such as Camera."),
	field.Method("Hero(platformer=False)", "A hero for the arrow keys on the map in hand, and a camera that follows it. In a world, both are carried from level to level."),
	field.Method("TitleScreen()", "A title screen, with New Game, Continue and Quit."),
	field.Method("PauseMenu()", "A menu with Resume, Save, Restart and Quit, which pauses the game. It adds the action Pause if there is none."),
	field.Method("HUD()", "Hearts for the hero's Health, and a score."),
)

// ReadyMade is a command of the Entity menu that makes something with several parts.
type ReadyMade struct {
	// Category is the heading of the components that it is listed with.
	Category, Name, Help string
	Make                 func() (*scene.Entity, error)
}

// ReadyMade lists those commands.
func (c *Create) ReadyMade() []ReadyMade {
	movement, screens := movers.TopDownMovementType.Category, screen.ScreenType.Category
	return []ReadyMade{
		{movement, "Hero", "A character that walks with the arrow keys, and a camera that follows it.", func() (*scene.Entity, error) { return c.Hero(false) }},
		{movement, "Platformer Hero", "A character that runs and jumps, and a camera that follows it.", func() (*scene.Entity, error) { return c.Hero(true) }},
		{screens, "Title Screen", "A title screen, with New Game, Continue and Quit.", c.TitleScreen},
		{screens, "Pause Menu", "A pause menu with Resume, Save, Restart and Quit. Escape or the gamepad's Start opens it.", c.PauseMenu},
		{screens, "HUD", "Hearts for the hero's Health, and a score.", c.HUD},
	}
}

// newMapSize fills a 16:9 screen.
var newMapSize = image.Pt(32, 18)

var newMapColors = []string{"#4F8F5B", "#3F7650", "#C9A66B", "#8A6642", "#4A86C5", "#8B93A1", "#555C6B", "#D9604C"}

// make creates and selects an entity with one component or, for "", none. With no parent it goes at an offset from the
// middle of the view.
func (c *Create) make(name string, parent *scene.Entity, offset fixed.Vec, component string, fields field.Value) (*scene.Entity, error) {
	s := c.editor.Scene
	var e *scene.Entity
	err := s.Do("Create "+name, func() (err error) {
		if e, err = s.Spawn(s.FreeName(name), parent); err != nil {
			return err
		}
		if v := c.editor.SceneView.View; parent == nil && v.Size.X > 0 {
			e.SetPosition(c.placement(component, v.Box().Center().Add(offset)))
		}
		if component != "" {
			_, err = e.AddComponent(component, fields)
		}
		if err == nil && c.editor.SceneView.View.Size.X > 0 {
			err = c.editor.World.adopt(e)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	c.editor.Select(e)
	return e, nil
}

// placement chooses the position for a new entity near a point: the middle of a map's cell, or else a whole unit. A
// camera that could see the whole map there is centered on the map.
func (c *Create) placement(component string, wanted fixed.Vec) fixed.Vec {
	for _, m := range scene.All[*tilemap.Tilemap](c.editor.Scene) {
		cell := m.CellAt(wanted)
		if !cell.In(image.Rectangle{Max: m.Size()}) || component == "" || component == "Tilemap" {
			continue
		}
		if component == "Camera" && m.Size().X <= newMapSize.X && m.Size().Y <= newMapSize.Y {
			return m.Bounds().Center()
		}
		return m.CellCenter(cell)
	}
	return fixed.Vec{X: fixed.FromInt(nearestWhole(wanted.X)), Y: fixed.FromInt(nearestWhole(wanted.Y))}
}

// Empty makes an entity with no components.
func (c *Create) Empty(parent *scene.Entity) (*scene.Entity, error) {
	return c.make("Entity", parent, fixed.Vec{}, "", field.Value{})
}

// Tilemap makes a map that is ready to paint. Inside another map, it adds a layer to that.
func (c *Create) Tilemap(parent *scene.Entity) (*scene.Entity, error) {
	if scene.Above[*tilemap.Tilemap](parent) != nil {
		return c.make("Layer", parent, fixed.Vec{}, "Tilemap", field.Value{})
	}
	offset := fixed.V(-float64(newMapSize.X)/2, float64(newMapSize.Y)/2)
	e, err := c.make("Level", parent, offset, "Tilemap", field.Object().
		With("PlaceholderColors", field.TextsOf(newMapColors)).
		With("Tiles", field.TextsOf(slices.Repeat([]string{strings.Repeat(".", newMapSize.X)}, newMapSize.Y))))
	if err == nil && len(scene.All[*tilemap.Tilemap](e.Scene())) == 1 {
		c.editor.SceneView.FrameSelection()
	}
	return e, err
}

// Sprite makes a sprite, named after its image if it has one.
func (c *Create) Sprite(picture field.Path, parent *scene.Entity) (*scene.Entity, error) {
	name := "Sprite"
	if picture != "" {
		name = c.editor.Scene.Art.Sheet(picture, 0, 0).Title()
	}
	return c.make(name, parent, fixed.Vec{}, "Sprite", field.Object().With("Image", field.TextOf(string(picture))))
}

// FromFile makes a copy of a prefab, or else an entity that plays a sound or shows an image.
func (c *Create) FromFile(file field.Path, parent *scene.Entity) (*scene.Entity, error) {
	switch s := c.editor.Scene; {
	case file.Is(scene.PrefabExtension):
		return s.Instantiate(s.Context(), file, parent)
	case file.Is(field.SoundExtensions...):
		name := strings.TrimSuffix(filepath.Base(string(file)), filepath.Ext(string(file)))
		return c.make(name, parent, fixed.Vec{}, "SoundEffect", field.Object().With("File", field.TextOf(string(file))))
	}
	return c.Sprite(file, parent)
}

// With makes an entity with one component.
func (c *Create) With(component string, parent *scene.Entity) (*scene.Entity, error) {
	t, err := scene.TypeNamed(component)
	if err != nil {
		return nil, err
	}
	if t == tilemap.Type {
		return c.Tilemap(parent)
	}
	if t.Category == screen.ScreenType.Category {
		return c.onScreen(t, parent)
	}
	name := field.Label(t.Name)
	if t.Name == "Camera" {
		name = "Main Camera"
	}
	return c.make(name, parent, fixed.Vec{}, t.Name, field.Value{})
}

// Object makes an object of one of the project's classes with its entity at a point, in the layer that the object tools
// would use.
func (c *Create) Object(class string, at fixed.Vec) (*scene.Entity, error) {
	return c.editor.Objects.add(class, at, func(layer *scene.Entity) (*scene.Entity, error) { return paint.Kind{Class: class}.AddTo(layer, at) })
}

// From is FromFile at the half unit nearest to a point.
func (c *Create) From(file field.Path, at fixed.Vec) (e *scene.Entity, err error) {
	s := c.editor.Scene
	err = s.Do("Place", func() (err error) {
		if e, err = c.FromFile(file, nil); err != nil {
			return err
		}
		c.editor.Select(e)
		if err := e.SetParent(nil); err != nil { // It may have been made in the level in the middle of the view.
			return err
		}
		if err := Place(e, fixed.Vec{X: nearestHalf(at.X), Y: nearestHalf(at.Y)}); err != nil {
			return err
		}
		return c.editor.World.adopt(e)
	})
	return e, err
}
