package editor

import (
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Configure changes one of a class's settings, by the name that files give it. A tile is one of the TileMap's.
func (t *Types) Configure(name, key string, value field.Value) error {
	s := t.editor.Scene
	return t.edit(name, func(class *types.Class) error {
		if err := t.set().Configure(class, key, value, s.Context()); err != nil {
			return err
		}
		switch m := t.TileMap(); {
		case key == "shape":
			class.Tile = nil
		case key == "tile" && class.Tile != nil && class.Tile.Tileset == "":
			if m != nil {
				class.Tile = new(mapobject.TileOf(m.Entity(), class.Tile.Index))
			}
			if class.Tile.Tileset == "" {
				return fmt.Errorf("the selected map has no tileset with a tile %d", class.Tile.Index)
			}
		case key == "prefab" && class.Prefab != "":
			_, err := s.PrefabModel(class.Prefab)
			return err
		}
		return nil
	})
}

// SetColor sets the color that marks a class's objects.
func (t *Types) SetColor(name string, color field.Color) error {
	return t.Configure(name, "color", field.TextOf(color.String()))
}

// SetShape gives a class a shape in place of its tile.
func (t *Types) SetShape(name, shape string) error {
	return t.Configure(name, "shape", field.TextOf(shape))
}

// TileMap returns the map whose tiles a class can show: the selected one, or else the first, or nil.
func (t *Types) TileMap() *tilemap.Tilemap {
	if m := scene.Above[*tilemap.Tilemap](t.editor.Selected()); m != nil {
		return m
	}
	if maps := scene.All[*tilemap.Tilemap](t.editor.Scene); len(maps) > 0 {
		return maps[0]
	}
	return nil
}

// SetTile gives a class a tile of the TileMap, or with -1 none.
func (t *Types) SetTile(name string, number int) error {
	return t.Configure(name, "tile", field.NumberOf(number))
}

// SetSize sets the size of a class's new objects.
func (t *Types) SetSize(name string, size fixed.Vec) error {
	return t.Configure(name, "size", field.VecOf(size))
}

// SetMost sets how many objects of a class a level may have.
func (t *Types) SetMost(name string, count int) error {
	return t.Configure(name, "most", field.NumberOf(count))
}

// SetPrefab sets the prefab that gives a class's objects their behavior, or with "" none.
func (t *Types) SetPrefab(name string, prefab field.Path) error {
	return t.Configure(name, "prefab", field.TextOf(string(prefab)))
}
