package ldtk

import (
	"cmp"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
	"tilewright/world/tilemap/tilevalue"
)

// size is how many tiles the tileset has across and down. LDtk counts a tile that the edge cuts short.
func (def tilesetDef) size() image.Point {
	pitch := max(def.Grid+def.Spacing, 1)
	along := func(pixels int32) int { return max((int(pixels)-2*def.Padding+pitch-1)/pitch, 1) }
	return image.Pt(along(def.Width), along(def.Height))
}

// cornerOf returns the top left pixel of the tile in a column and a row.
func (def tilesetDef) cornerOf(place image.Point) image.Point {
	return place.Mul(def.Grid + def.Spacing).Add(image.Pt(def.Padding, def.Padding))
}

// idAt returns the number of the tile whose top left is at a pixel.
func (def tilesetDef) idAt(corner image.Point) int {
	place := corner.Sub(image.Pt(def.Padding, def.Padding)).Div(max(def.Grid+def.Spacing, 1))
	return place.Y*def.size().X + place.X
}

// tilesetOf returns the tileset in its map that a layer uses: the one that it was opened with if it still uses that, and
// otherwise the first that it or its rules have a tile from.
func (w *writer) tilesetOf(layer *layerView, usual int) tilesets.Tileset {
	used := new([1 << 16]bool)
	layer.tiles.Cells().MarkUsed(used)
	if r := layer.rules(); r != nil {
		for _, rule := range r.Groups.Active() {
			for _, stamp := range rule.Tiles {
				used[max(slices.Max(stamp.Cells).Tile(), 0)] = true
			}
		}
	}
	var own, firstUsed *tilesets.Tileset
	for _, set := range layer.tiles.Appearance().Tilesets {
		if set.Sheet == nil {
			continue
		}
		uid, known := w.tilesetUIDs[set.Sheet.Name]
		isOwn, isUsed := known && uid == usual, slices.Contains(used[set.First:min(set.First+set.Count, tile.Count)], true)
		switch {
		case isOwn && isUsed:
			return set
		case isUsed && firstUsed == nil:
			firstUsed = &set
		case isOwn || own == nil:
			own = &set
		}
	}
	return valueOr(firstUsed, valueOr(own, tilesets.Tileset{}))
}

// tilesetDef returns the project's tileset for a sheet, and adds it if the project has none. It returns nothing for a
// sheet that LDtk cannot cut.
func (w *writer) tilesetDef(sheet *art.Sheet) tilesetDef {
	if sheet == nil {
		return tilesetDef{}
	}
	if uid, known := w.tilesetUIDs[sheet.Name]; known {
		return w.tilesetDefs[uid]
	}
	cut, path := sheet.Tileset, cmp.Or(sheet.Tileset.Image, sheet.Name)
	pixels, err := w.scene.Art.Pixels(path)
	if err != nil || sheet.TileSize.X != sheet.TileSize.Y || len(cut.Pictures) > 0 || sheet.Layout != art.Plain {
		w.lost = append(w.lost, sheet.Title()+": a tileset that is not one image cut into equal squares")
		return tilesetDef{}
	}
	uid, name := w.doc.newUID(), freeIdentifier(strings.TrimSuffix(filepath.Base(string(path)), filepath.Ext(string(path))), w.doc.defs("tilesets"))
	def := tilesetDef{
		UID: intOf(uid), Name: name, Image: w.paths.Relative(path), Width: int32(pixels.Size.X), Height: int32(pixels.Size.Y),
		Grid: sheet.TileSize.X, Spacing: cut.Spacing, Padding: cut.Margin,
	}
	w.tilesetUIDs[sheet.Name], w.tilesetDefs[def.UID] = def.UID, def
	w.doc.setDef("tilesets", blank(blankTilesetDef).With("uid", uid).With("identifier", field.TextOf(name)).With("relPath", field.TextOf(def.Image)).
		With("__cWid", field.NumberOf(def.size().X)).With("__cHei", field.NumberOf(def.size().Y)).
		With("pxWid", field.NumberOf(int(def.Width))).With("pxHei", field.NumberOf(int(def.Height))).With("tileGridSize", field.NumberOf(def.Grid)).
		With("spacing", field.NumberOf(def.Spacing)).With("padding", field.NumberOf(def.Padding)))
	return def
}

// writeTileValues saves the edits to the custom data and the enum tags of the tilesets that the project holds.
func (w *writer) writeTileValues() {
	for _, uid := range slices.Sorted(maps.Keys(w.first.tilesets)) {
		first := w.first.tilesets[uid]
		now, def := w.scene.Art.Entry(first.name).Tileset, w.doc.def("tilesets", field.NumberOf(uid))
		if first.name == "" || now == nil {
			continue
		}
		tags := w.doc.enum(def.Get("tagsSourceEnumUid")).Get("values").Items
		w.doc.setDef("tilesets", carry(def, tileValueMembers(first.slicing, def, tags), tileValueMembers(now, def, tags)))
	}
}

func tileValueMembers(cut *art.Tileset, def field.Value, enumValues []field.Value) field.Value {
	numbers, data, tags := slices.Sorted(maps.Keys(cut.Tiles)), field.ListOf(), slices.Clone(def.Get("enumTags").Items)
	for _, number := range numbers {
		if text := tilevalue.Decode(cut.Tiles[number].Values[DataValue]); text.Shape == field.TextShape {
			entry := find(def.Get("customData").Items, "tileId", field.NumberOf(number))
			data.Items = append(data.Items, entry.With("tileId", field.NumberOf(number)).With("data", text))
		}
	}
	for _, value := range enumValues {
		if indexOf(tags, "enumValueId", value.Get("id")) < 0 {
			tags = append(tags, field.Object().With("enumValueId", value.Get("id")))
		}
	}
	for i, tag := range tags {
		tagged := slices.DeleteFunc(slices.Clone(numbers), func(number int) bool {
			return !tilevalue.Decode(cut.Tiles[number].Values[tag.Get("enumValueId").Text]).Bool
		})
		tags[i] = tag.With("tileIds", field.ListFrom(tagged, field.NumberOf[int]))
	}
	return field.Object().With("customData", data).With("enumTags", field.ListOf(tags...))
}
