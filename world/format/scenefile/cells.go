package scenefile

import (
	"context"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
	"unicode/utf8"

	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/progress"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// member finds an object's member in any letter case, as building a scene does.
func member(v field.Value, name string) field.Value {
	if i := slices.IndexFunc(v.Keys, func(key string) bool { return field.SameName(name, key) }); i >= 0 {
		return v.Items[i]
	}
	return field.Value{}
}

// sizeOf returns the size of the box around some rows of cells, up to the largest size that a map can have.
func sizeOf(rows []string) image.Point {
	size := image.Pt(0, min(len(rows), tile.MaxSide))
	for _, row := range rows {
		if len(row) > size.X {
			size.X = min(max(size.X, cellsAcross(row)), tile.MaxSide)
		}
	}
	return size
}

// cellsAcross counts the characters in valid UTF-8, eight bytes at a time. With utf8.RuneCountInString, counting took
// a fifth of the time to open a large scene.
func cellsAcross(row string) int {
	count := len(row)
	for ; len(row) >= 8; row = row[8:] {
		word := binary.LittleEndian.Uint64([]byte(row[:8]))
		count -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080) // Continuation bytes start with the bits 10.
	}
	for i := range len(row) {
		if !utf8.RuneStart(row[i]) {
			count--
		}
	}
	return count
}

// layer holds the rows of one tilemap. Such rows are most of a large file.
type layer struct {
	// fields points at the Tilemap's fields in the data that Scene.Build will get.
	fields *field.Value
	// indices leads to the layer's entity: it holds the index among its siblings at each depth.
	indices      []int
	tiles, turns field.Rows
	cells        *tile.Grid
}

// build builds a file's entities. It decodes the layers' rows in parallel first, and leaves the rest to Scene.Build.
// That includes rows that are malformed, and rows in copies of prefabs.
func build(ctx context.Context, s *scene.Scene, entities field.Value) error {
	layers := findLayers(&entities, nil)
	var rows int
	for _, l := range layers {
		rows += len(l.tiles) + len(l.turns)
	}
	progress.Begin(ctx, "Laying cells", int64(rows))
	panics.Parallel(len(layers), len(layers), func(_, i int) {
		l := layers[i]
		l.cells = tile.ReadLayer(sizeOf(l.tiles), l.tiles, l.turns, func() bool { return progress.Advance(ctx, 1) == nil })
		if l.cells != nil {
			*l.fields = l.fields.Without("Tiles", "Turns")
		}
	})
	if err := progress.Err(ctx); err != nil {
		return err
	}
	roots, err := s.Build(nil, entities, scene.Source{Context: s.Context(), Stored: true})
	if err != nil {
		return err
	}
	for _, l := range layers {
		if l.cells != nil {
			e := roots[l.indices[0]]
			for _, i := range l.indices[1:] {
				e = e.Children()[i]
			}
			scene.Get[*tilemap.Tilemap](e).InitCells(l.cells)
		}
	}
	tilemap.Opened(s)
	return nil
}

// editableMember returns a pointer to a member of an object. It copies the object's items first, since other values
// may share them.
func editableMember(v *field.Value, key string) *field.Value {
	v.Items = slices.Clone(v.Items)
	return &v.Items[slices.Index(v.Keys, key)]
}

// findLayers finds the tilemaps in a list of entities whose rows can be decoded ahead of building.
func findLayers(list *field.Value, indices []int) (found []*layer) {
	isPart := func(data field.Value) bool { return member(data, "part").Shape != field.NullShape }
	if len(indices) >= scene.MaxDepth || slices.ContainsFunc(list.Items, isPart) { // A part of a prefab adds no entity, which would shift the indices.
		return nil
	}
	list.Items = slices.Clone(list.Items)
	for i := range list.Items {
		data := &list.Items[i]
		if member(*data, "prefab").Shape != field.NullShape {
			continue
		}
		if data.Has("children") {
			found = append(found, findLayers(editableMember(data, "children"), append(indices, i))...)
		}
		fields := data.Get("components").Get("Tilemap")
		tiles, tilesErr := fields.Get("Tiles").AsRows()
		turns, turnsErr := fields.Get("Turns").AsRows()
		rest := fields.Without("Tiles", "Turns")
		if len(tiles) > 0 && tilesErr == nil && turnsErr == nil && member(rest, "Tiles").Shape == field.NullShape && member(rest, "Turns").Shape == field.NullShape {
			found = append(found, &layer{fields: editableMember(editableMember(data, "components"), "Tilemap"), indices: append(slices.Clone(indices), i), tiles: tiles, turns: turns})
		}
	}
	return found
}
