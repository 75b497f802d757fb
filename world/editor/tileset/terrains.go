package tileset

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/game/brush/terrain"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var terrainMembers = []*field.Member{
	field.Method("AddTerrainSet(name, kind=Corners)", "Adds a set of terrains that meet by Corners, Edges or Mixed, and gives its index."),
	field.Method("ChangeTerrainSet(set, name, kind)", "Renames a set or changes its kind, which drops the marks that no longer apply."),
	field.Method("RemoveTerrainSet(set)", "Removes a set and its marks."),
	field.Method("AddTerrain(set, name)", "Adds a terrain to a set and gives its number, from 1."),
	field.Method("ChangeTerrain(set, terrain, name, color)", "Renames a terrain or changes the color of its marks."),
	field.Method("RemoveTerrain(set, terrain)", "Removes a terrain and its marks. Those after it move down."),
	field.Method("SetTransformations(flipX, flipY, rotate, preferAsDrawn=False)", "Says how terrain pieces may be turned to fit. With preferAsDrawn, only where none fits as it is drawn."),
	field.Method("Mark(set, tile, place, terrain)", "Says which terrain is at a place of a tile: 0 is the top, 1 the top right, and so on to 7. Terrain 0 is none."),
}

// AddTerrainSet adds an empty set and gives its index.
func (t *Tileset) AddTerrainSet(name string, kind art.TerrainKind) (index int, err error) {
	err = t.edit("Add Terrain Set", nil, func(data *art.Tileset) error {
		index = len(data.Terrains)
		data.Terrains = append(slices.Clip(data.Terrains), art.TerrainSet{Name: name, Kind: kind})
		return nil
	})
	return index, err
}

func (t *Tileset) editTerrains(label string, set int, tiles []int, change func(*art.TerrainSet) error) error {
	return t.edit(label, tiles, func(data *art.Tileset) error {
		return editAt("terrain set", &data.Terrains, set, func(s *art.TerrainSet) error {
			shared := s.Marks
			s.Marks = map[int][8]int{}
			maps.Copy(s.Marks, shared)
			err := change(s)
			maps.DeleteFunc(s.Marks, func(_ int, marks [8]int) bool { return marks == [8]int{} })
			return err
		})
	})
}

// HasMarkAt says whether a kind of terrain set uses one of a tile's eight places. Even places are edges and odd places
// are corners.
func HasMarkAt(kind art.TerrainKind, place int) bool {
	return kind == art.Mixed || (kind == art.Corners) == (place%2 == 1)
}

func changeMarks(s *art.TerrainSet, change func(place, terrain int) int) {
	for number, marks := range s.Marks {
		for place, terrain := range marks {
			marks[place] = change(place, terrain)
		}
		s.Marks[number] = marks
	}
}

// ChangeTerrainSet renames a set or changes its kind.
func (t *Tileset) ChangeTerrainSet(set int, name string, kind art.TerrainKind) error {
	return t.editTerrains("Change Terrain Set", set, nil, func(s *art.TerrainSet) error {
		s.Name, s.Kind = name, kind
		changeMarks(s, func(place, terrain int) int {
			if !HasMarkAt(kind, place) {
				return 0
			}
			return terrain
		})
		return nil
	})
}

// SetTransformations says how the terrain brush may turn the tileset's pieces.
func (t *Tileset) SetTransformations(flipX, flipY, rotate, preferAsDrawn bool) error {
	return t.edit("Set Transformations", nil, func(data *art.Tileset) error {
		data.Transformations = art.Transformations{FlipX: flipX, FlipY: flipY, Rotate: rotate, PreferAsDrawn: preferAsDrawn}
		return nil
	})
}

// RemoveTerrainSet removes a set and its marks.
func (t *Tileset) RemoveTerrainSet(set int) error {
	return t.edit("Remove Terrain Set", nil, func(data *art.Tileset) error { return removeAt("terrain set", &data.Terrains, set) })
}

var terrainColors = strings.Fields("#FF5A5A #4DA3FF #5BE37D #FFD23F #C77DFF #3FE0D0 #FF9142 #FF7DC4")

// AddTerrain adds a terrain to a set and gives its number.
func (t *Tileset) AddTerrain(set int, name string) (number int, err error) {
	err = t.editTerrains("Add Terrain", set, nil, func(s *art.TerrainSet) error {
		s.Terrains = append(slices.Clip(s.Terrains), art.Terrain{Name: name, Color: terrainColors[len(s.Terrains)%len(terrainColors)]})
		number = len(s.Terrains)
		return nil
	})
	return number, err
}

func hasTerrain(s *art.TerrainSet, terrain int) error {
	if terrain < 1 || terrain > len(s.Terrains) {
		return fmt.Errorf("%s has %d terrains, counted from 1, so none is %d", s.Name, len(s.Terrains), terrain)
	}
	return nil
}

// ChangeTerrain renames a terrain or changes the color of its marks.
func (t *Tileset) ChangeTerrain(set, terrain int, name string, color field.Color) error {
	return t.editTerrains("Change Terrain", set, nil, func(s *art.TerrainSet) error {
		if err := hasTerrain(s, terrain); err != nil {
			return err
		}
		s.Terrains = slices.Clone(s.Terrains)
		s.Terrains[terrain-1].Name, s.Terrains[terrain-1].Color = name, color.String()
		return nil
	})
}

// RemoveTerrain removes a terrain and its marks.
func (t *Tileset) RemoveTerrain(set, terrain int) error {
	return t.editTerrains("Remove Terrain", set, nil, func(s *art.TerrainSet) error {
		if err := hasTerrain(s, terrain); err != nil {
			return err
		}
		changeMarks(s, func(_, marked int) int {
			switch {
			case marked == terrain:
				return 0
			case marked > terrain:
				return marked - 1
			}
			return marked
		})
		return removeAt("terrain", &s.Terrains, terrain-1)
	})
}

// Mark says which terrain is at one of a tile's eight places.
func (t *Tileset) Mark(set, number, place, terrain int) error {
	return t.editTerrains("Mark Terrain", set, []int{number}, func(s *art.TerrainSet) error {
		if place < 0 || place > 7 || !HasMarkAt(s.Kind, place) {
			return fmt.Errorf("a set of %s has no place %d: edges are 0, 2, 4 and 6, and corners 1, 3, 5 and 7", s.Kind.Options()[s.Kind], place)
		}
		if err := hasTerrain(s, terrain); terrain != 0 && err != nil {
			return err
		}
		marks := s.Marks[number]
		marks[place] = terrain
		s.Marks[number] = marks
		return nil
	})
}

// TerrainName returns the name that the brush uses for a terrain on a map, or "" if no tile is marked with the
// terrain.
func (t *Tileset) TerrainName(m *tilemap.Tilemap, set, number int) string {
	sets := t.Sheet().Tileset.Terrains
	if checkIndex("", set, len(sets)) != nil || hasTerrain(&sets[set], number) != nil {
		return ""
	}
	wanted := sets[set].Terrains[number-1]
	for _, each := range terrain.All(m.Appearance()) {
		from, _ := m.Appearance().TilesetOf(each.Tile)
		marks := sets[set].Marks[each.Tile-from.First]
		if t.is(from) && each.Color == wanted.Color && strings.HasPrefix(each.Name, wanted.Name) && slices.Contains(marks[:], number) {
			return each.Name
		}
	}
	return ""
}

// TerrainSampleScene is like SampleScene for a terrain. It is painted over another terrain of its set, if there is
// one.
func (t *Tileset) TerrainSampleScene(set, number int) (*scene.Scene, error) {
	s, err := t.SampleScene(tile.None)
	if err != nil {
		return nil, err
	}
	m, painter, under := scene.All[*tilemap.Tilemap](s)[0], brush.New(), 1
	if number == 1 {
		under = 2
	}
	lay := func(number int, boxes ...image.Rectangle) {
		for _, box := range boxes {
			if name := t.TerrainName(m, set, number); name != "" && err == nil {
				err = cmp.Or(painter.SetTerrain(m, name), painter.PaintRect(m, box, false))
			}
		}
	}
	lay(under, image.Rectangle{Max: m.Size()})
	lay(number, image.Rect(2, 2, 5, 5), image.Rect(5, 4, 8, 5))
	return s, err
}
