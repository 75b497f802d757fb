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

// Renumberer is implemented by a pointer to a field that holds tile numbers. Renumber must pass each of them through the
// function.
type Renumberer interface{ Renumber(func(int) int) }

// renumberAll passes the tile numbers in all the map's cells, and in all fields that refer to its tiles, through a
// function.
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

// forget removes some tiles from a tile.List field, or the runs that start on them from a tile.Runs field.
func forget(held reflect.Value, gone func(int) bool) {
	switch held := held.Interface().(type) {
	case *tile.List:
		var kept tile.List
		for _, r := range *held { // Ranges are not merged, since Auto Tiles reads each range as one autotile.
			kept = append(kept, tile.ListOf(slices.DeleteFunc(slices.Collect(tile.List{r}.All()), gone))...)
		}
		*held = kept
	case *tile.Runs:
		*held = slices.DeleteFunc(slices.Clone(*held), func(run tile.Run) bool { return gone(run.First) })
	}
}

func (t Tilesets) notify(renumber func(int) int) {
	scene.LogCommand(t.root, func(m *Tilemap) error { m.Tilesets().notify(renumber); return nil })
	eachObserverIn(t.root.Scene(), func(o Observer) { o.Renumbered(t.root, renumber) })
}

// Numbering records the tilesets of every map in a scene. Take one before changing a tileset or an image, and call
// Restore afterwards.
type Numbering []struct {
	m    *Tilemap
	sets []tilesets.Tileset
}

// NumberingOf records the tilesets that a scene's maps have now.
func NumberingOf(s *scene.Scene) (all Numbering) {
	for _, m := range scene.AllIncludingOff[*Tilemap](s) {
		if !m.IsLayer() {
			all = append(all, Numbering{{m, m.numberedTilesets()}}...)
		}
	}
	return all
}

// Restore renumbers each map's tiles so that its cells show what they did when the Numbering was taken.
func (all Numbering) Restore() error {
	for _, was := range all {
		if err := was.m.Tilesets().Renumber(was.sets); err != nil {
			return err
		}
	}
	return nil
}

// Sheets lists the recorded tilesets, but for collections of separate images.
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

// IndexOf returns the index in Sheets of the first sheet that is cut from an image, or -1.
func (all Numbering) IndexOf(path field.Path) int {
	return slices.IndexFunc(all.Sheets(), func(sheet *art.Sheet) bool { return sheet.Path() == path })
}
