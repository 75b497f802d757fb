package editor

import (
	"embed"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/movers"
	"tilewright/world/game/screen"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// readyScreens has a file for each screen that the Entity menu makes, with one entity in the form of a scene file's.
//
//go:embed screens
var readyScreens embed.FS

// readyScreen makes and selects the screen in one of the readyScreens, as one undo step. finish fits it to the scene.
func (c *Create) readyScreen(file string, finish func(root *scene.Entity) error) (root *scene.Entity, err error) {
	text, err := readyScreens.ReadFile("screens/" + file)
	if err != nil {
		return nil, err
	}
	data, err := disk.ParseJSON(file, text)
	if err != nil {
		return nil, err
	}
	s, name := c.editor.Scene, data.Value.Get("name").Text
	err = s.Do("Create "+name, func() error {
		built, err := s.Build(c.screenHolder(), field.ListOf(data.With("name", field.TextOf(s.FreeName(name)))), scene.Source{Context: s.Context()})
		if err != nil {
			return err
		}
		root = built[0]
		return finish(root)
	})
	if err != nil {
		return nil, err
	}
	c.editor.Select(root)
	return root, nil
}

// screenHolder returns the entity that a new screen goes into: the level in hand in a world, and otherwise nil.
func (c *Create) screenHolder() *scene.Entity {
	if l := c.editor.World.Current(); l != nil && l.Loaded() {
		return l.Entity()
	}
	return nil
}

// TitleScreen makes a title screen. In a scene with a map, New Game uncovers that. Otherwise it goes to another scene.
func (c *Create) TitleScreen() (*scene.Entity, error) {
	s := c.editor.Scene
	return c.readyScreen("title.json", func(root *scene.Entity) error {
		if len(scene.All[*tilemap.Tilemap](s)) == 0 {
			if err := scene.Set(scene.Get[*screen.Button](root.Find("New Game")), "Does", field.TextOf("GoToScene")); err != nil {
				return err
			}
		}
		return scene.Set(scene.Get[*screen.Label](root.Find("Title")), "Text", field.TextOf(filepath.Base(s.Project().Dir)))
	})
}

// PauseMenu makes a menu that pauses the game. It gives the project the action Pause, unless it has one.
func (c *Create) PauseMenu() (*scene.Entity, error) {
	return c.readyScreen("pause.json", func(*scene.Entity) error {
		if _, err := c.editor.Scene.Project().Settings.Controls.Index("Pause"); err == nil {
			return nil
		}
		return c.editor.Game.Bind("Pause", []string{"Escape", "P", "Pad Start"})
	})
}

// HUD makes hearts and a score. The hearts show the Health of what the camera follows or, failing that, of a hero.
func (c *Create) HUD() (*scene.Entity, error) {
	s := c.editor.Scene
	return c.readyScreen("hud.json", func(root *scene.Entity) error {
		all := scene.All[*combat.Health](s)
		hero := slices.IndexFunc(all, func(h *combat.Health) bool { return isHero(h.Entity()) })
		if hero < 0 {
			return nil
		}
		return scene.Set(scene.Get[*screen.Bar](root.Find("Hearts")), "Source", all[hero].Entity().AsValue())
	})
}

func isHero(e *scene.Entity) bool {
	if camera := stage.MainCamera(e.Scene()); camera != nil && camera.Follow != 0 {
		return camera.Follow == e.ID()
	}
	return scene.Get[*movers.TopDownMovement](e) != nil || scene.Get[*movers.PlatformerMovement](e) != nil || play.OwnerOf(e) != 0
}

// onScreen makes an entity with one of the components of screens. Unless that is a screen itself, it goes inside parent
// or the selection, if that is on a screen, or else inside a new screen.
func (c *Create) onScreen(t *scene.Type, parent *scene.Entity) (e *scene.Entity, err error) {
	s, name := c.editor.Scene, field.Label(t.Name)
	spawn := func(t *scene.Type, parent *scene.Entity) (*scene.Entity, error) {
		e, err := s.Spawn(s.FreeName(field.Label(t.Name)), parent)
		if err == nil {
			_, err = e.AddComponent(t.Name, field.Value{})
		}
		return e, err
	}
	isRoot := t == screen.ScreenType || t == screen.DialogueBoxType
	if selected := scene.Above[*screen.Screen](c.editor.Selected()); parent == nil && selected != nil && !isRoot {
		parent = selected.Entity()
	}
	if parent == nil {
		parent = c.screenHolder()
	}
	err = s.Do("Create "+name, func() (err error) {
		if !isRoot && !stage.OnScreen(parent) {
			if parent, err = spawn(screen.ScreenType, parent); err != nil {
				return err
			}
		}
		if e, err = spawn(t, parent); err != nil {
			return err
		}
		switch t {
		case screen.PanelType:
			return scene.Set(scene.Get[*screen.Layout](e), "Size", field.TextOf("96, 48"))
		case screen.ButtonType:
			return scene.Set(scene.Get[*screen.Label](e), "Text", field.TextOf(name))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	c.editor.Select(e)
	return e, nil
}
