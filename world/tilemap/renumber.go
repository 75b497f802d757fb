package tilemap

import (
	"fmt"
	"image"
	"reflect"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// Renumber changes the map's cells, and all fields that hold its tile numbers, so that they mean the same tiles as they
// did with the tilesets before. Lists lose the tiles of a removed tileset, or they would apply to the next one added.
func (t Tilesets) Renumber(before []tilesets.Tileset) error {
	change := tilesets.Compare(before, t.root.numberedTilesets())
	if change.RemovesAny() {
		t.editTileFields(func(held reflect.Value) { forget(held, change.Removed) })
	}
	if renumber := change.Renumberer(); renumber != nil {
		return t.renumberAll(renumber)
	}
	return nil
}

// Renumberer is a field type, on a pointer, that holds tile numbers.
type Renumberer interface{ Renumber(func(int) int) }

func (t Tilesets) renumberAll(renumber func(int) int) error {
	overflow := false
	checked := func(number int) int {
		number = renumber(number)
		overflow = overflow || number >= tile.Count
		return number
	}
	for _, layer := range t.root.Layers() {
		layer.Writer().rewriteQuietly(func(_ image.Point, cell tile.Cell) tile.Cell { return tile.Of(checked(cell.Tile()), cell.Turn()) })
	}
	t.notify(checked)
	t.editTileFields(func(held reflect.Value) {
		switch held := held.Interface().(type) {
		case *tile.List:
			*held = held.Renumbered(checked)
		case Renumberer:
			held.Renumber(checked)
		case *int:
			*held = checked(*held)
		}
	})
	if overflow {
		return fmt.Errorf("a map has at most %d tile numbers", tile.Count)
	}
	return nil
}

// editTileFields passes a pointer to each field in the scene that holds numbers of this map's tiles.
func (t Tilesets) editTileFields(edit func(held reflect.Value)) {
	for _, c := range scene.AllIncludingOff[scene.Component](t.root.Scene()) {
		for f, held := range storedFields(c) {
			_, numbered := reflect.TypeAssert[Renumberer](held)
			if (numbered || f.Kind == field.TileKind || f.Kind == field.TileListKind) && MapOf(c) == t.root {
				scene.Modify(c, func() { edit(held) })
			}
		}
	}
}

// forget takes some tiles out of a list, or the runs that start on them.
func forget(held reflect.Value, gone func(int) bool) {
	switch held := held.Interface().(type) {
	case *tile.List:
		var kept tile.List
		for _, r := range *held { // Each stays apart, since Auto Tiles reads a range as a run.
			kept = append(kept, tile.ListOf(slices.DeleteFunc(slices.Collect(tile.List{r}.All()), gone))...)
		}
		*held = kept
	case *tile.Runs:
		*held = slices.DeleteFunc(slices.Clone(*held), func(run tile.Run) bool { return gone(run.First) })
	}
}

func (t Tilesets) notify(renumber func(int) int) {
	scene.LogCommand(t.root, func(m *Tilemap) error { m.Tilesets().notify(renumber); return nil })
	eachObserverIn(t.root.Scene(), func(f Observer) { f.Renumbered(t.root, renumber) })
}

// Numbering is every map in a scene, with its tilesets as they were.
type Numbering []struct {
	m    *Tilemap
	sets []tilesets.Tileset
}

func NumberingOf(s *scene.Scene) (all Numbering) {
	for _, m := range scene.AllIncludingOff[*Tilemap](s) {
		if !m.IsLayer() {
			all = append(all, Numbering{{m, m.numberedTilesets()}}...)
		}
	}
	return all
}

// Restore renumbers the maps so that they look as they did.
func (all Numbering) Restore() error {
	for _, was := range all {
		if err := was.m.Tilesets().Renumber(was.sets); err != nil {
			return err
		}
	}
	return nil
}

// Sheets lists the maps' tilesets that are cut from one image.
func (all Numbering) Sheets() (sheets []*art.Sheet) {
	for _, was := range all {
		for _, set := range was.sets {
			if set.Sheet != nil && len(set.Sheet.Tileset.Pictures) == 0 {
				sheets = append(sheets, set.Sheet)
			}
		}
	}
	return sheets
}

// IndexOf is the place among sheets of the first that is cut from an image, or -1.
func (all Numbering) IndexOf(path field.Path) int {
	return slices.IndexFunc(all.Sheets(), func(sheet *art.Sheet) bool { return sheet.Path() == path })
}
