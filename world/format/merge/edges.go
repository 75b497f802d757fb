package merge

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// frames says where the edges of one map were in each version, in the cells of the grid that alignEdges gave them all.
type frames struct {
	id    scene.ID
	boxes []image.Rectangle
	// moved is how far each version's map was moved to line up with the first.
	moved []fixed.Vec
}

// sharedMaps lists the maps, not the layers, that every version has.
func sharedMaps(versions []*version) (ids []scene.ID) {
	for e := range versions[0].Scene.Entities() {
		id, everywhere := versions[0].ids[e], true
		for _, v := range versions {
			everywhere = everywhere && v.layer(id) != nil && !v.layer(id).IsLayer()
		}
		if everywhere {
			ids = append(ids, id)
		}
	}
	return ids
}

// alignEdges grows a map in every version until all have the same edges, so that a column and a row mean the same cell in
// each. All that names the map's cells moves along. The first version is the one that the others come from.
func alignEdges(versions []*version, id scene.ID) (frames, error) {
	f := frames{id: id, moved: make([]fixed.Vec, len(versions))}
	base := versions[0].layer(id)
	var all image.Rectangle
	for i, v := range versions {
		m, origin := v.layer(id), findOrigin(versions[0], v, id)
		// Tiled's own Resize Map moves the cells and objects, and leaves the map where it is.
		if m.Entity().LocalPosition() == base.Entity().LocalPosition() {
			f.moved[i] = m.CellCenter(origin).Sub(m.CellCenter(image.Point{}))
			m.Entity().SetLocalPosition(m.Entity().LocalPosition().Add(f.moved[i]))
		}
		f.boxes = append(f.boxes, image.Rectangle{Max: m.Size()}.Add(origin))
		all = all.Union(f.boxes[i])
	}
	for i, v := range versions {
		if f.boxes[i] != all && !all.Empty() {
			if err := v.layer(id).Edges().Resize("Align", all.Sub(f.boxes[i].Min)); err != nil {
				return f, err
			}
		}
		f.boxes[i] = f.boxes[i].Sub(all.Min)
	}
	return f, nil
}

// findOrigin returns the cell of the base's map that is cell (0, 0) in another version. A map that grew left or up has
// moved by as much, but a map may also be moved on purpose, or resized by a program that keeps it in place. So each guess
// is tried against the tiles.
func findOrigin(base, v *version, id scene.ID) image.Point {
	from, to := base.layer(id), v.layer(id)
	moved := to.Entity().LocalPosition().Sub(from.Entity().LocalPosition())
	grown := to.Size().Sub(from.Size())
	if moved == (fixed.Vec{}) && grown == (image.Point{}) {
		return image.Point{}
	}
	byPosition := from.CellAt(from.CellCenter(image.Point{}).Add(moved))
	guesses := []image.Point{byPosition, {}}
	if grown == (image.Point{}) {
		guesses = []image.Point{{}, byPosition}
	}
	marks := landmarks(base, v, id)
	fits := func(origin image.Point) bool {
		return from.Edges().Aligned(origin) == origin && mostlyFound(marks, origin)
	}
	for _, origin := range guesses {
		if fits(origin) {
			return origin
		}
	}
	for y := min(-grown.Y, 0); y <= max(-grown.Y, 0); y++ {
		for x := min(-grown.X, 0); x <= max(-grown.X, 0); x++ {
			if fits(image.Pt(x, y)) {
				return image.Pt(x, y)
			}
		}
	}
	return from.Edges().Aligned(guesses[0])
}

// landmark is a cell of the base that differs from the one to its left or above it, and so says where it is.
type landmark struct {
	at image.Point
	// tiles are those of the cell and of the two others, as the other version numbers them.
	tiles [3]int
	other *tile.Grid
}

var landmarkCells = [3]image.Point{{}, {X: -1}, {Y: -1}}

// landmarks picks a few landmarks from all over the layers that both versions have.
func landmarks(base, v *version, id scene.ID) (marks []landmark) {
	const rowsTried, marksInRow = 24, 4
	for _, layer := range base.layer(id).Layers() {
		other, used := v.layer(base.ids[layer.Entity()]), layer.Cells().Used().Intersect(layer.Cells().Bounds().Add(image.Pt(1, 1)))
		for y := used.Min.Y; other != nil && y < used.Max.Y; y += used.Dy()/rowsTried + 1 {
			for x := used.Min.X; x < used.Max.X; x++ {
				mark := landmark{at: image.Pt(x, y), other: other.Cells()}
				for i, by := range landmarkCells {
					mark.tiles[i] = layer.GetTile(mark.at.Add(by))
				}
				if mark.tiles[0] != mark.tiles[1] || mark.tiles[0] != mark.tiles[2] {
					marks = append(marks, mark)
					x += used.Dx() / marksInRow
				}
			}
		}
	}
	return marks
}

// mostlyFound says whether two in three of the landmarks that the other version still has room for are in place.
func mostlyFound(marks []landmark, origin image.Point) bool {
	missing, cutOff := 0, 0
	for _, mark := range marks {
		at := mark.at.Sub(origin)
		if !at.In(mark.other.Bounds()) {
			cutOff++
			continue
		}
		for i, by := range landmarkCells {
			if mark.other.At(at.Add(by)).Tile() != mark.tiles[i] && at.Add(by).In(mark.other.Bounds()) {
				missing++
				break
			}
		}
		if 3*missing > len(marks)-cutOff {
			return false
		}
	}
	return 3*missing <= len(marks)-cutOff && (cutOff < len(marks) || len(marks) == 0)
}

// settle gives the merged map each edge that a side has moved, or the outer one if both have. It stops short of cutting off
// anything that the other side put there.
func (f frames) settle(m *tilemap.Tilemap) {
	edge := func(base, ours, theirs, outer int) int {
		switch base {
		case ours:
			return theirs
		case theirs:
			return ours
		}
		return outer
	}
	b, o, t := f.boxes[0], f.boxes[1], f.boxes[2]
	outer := o.Union(t)
	m.Edges().Shrink(image.Rect(edge(b.Min.X, o.Min.X, t.Min.X, outer.Min.X), edge(b.Min.Y, o.Min.Y, t.Min.Y, outer.Min.Y),
		edge(b.Max.X, o.Max.X, t.Max.X, outer.Max.X), edge(b.Max.Y, o.Max.Y, t.Max.Y, outer.Max.Y)))
	back := f.moved[1]
	if back == (fixed.Vec{}) {
		back = f.moved[2]
	}
	m.Entity().SetLocalPosition(m.Entity().LocalPosition().Sub(back))
}
