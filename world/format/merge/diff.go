package merge

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Difference is what changed between two versions of a file.
type Difference struct {
	// Old and New are the versions, with their maps grown to the same edges.
	Old, New *scene.Scene
	// Lines says each change in words. Cells are counted as in the new version.
	Lines []string
	// Outlines has the corners in the world of each changed place.
	Outlines [][]fixed.Vec

	old, now *version
	// origins has, for each map, the aligned cell that is cell (0, 0) in the new version's file.
	origins map[scene.ID]image.Point
}

// Compare finds what changed between two versions of the file at a path.
func Compare(ctx context.Context, oldFile, newFile, path string) (*Difference, error) {
	versions, err := open(ctx, path, oldFile, newFile)
	if err != nil {
		return nil, err
	}
	old, now := versions[0], versions[1]
	d := &Difference{Old: old.Scene, New: now.Scene, old: old, now: now, origins: map[scene.ID]image.Point{}}
	match(old, &version{Version: old.Version}, now)
	var heads [2]field.Value
	for i, v := range versions {
		if heads[i], err = scenefile.EncodeHead(v.Scene, v.Scene.Dir); err != nil {
			return nil, err
		}
	}
	eachDifference(place{}, heads[0], heads[1], func(path []string, was, is field.Value) { d.addValue("", path, was, is) })
	for _, id := range sharedMaps(versions) {
		if err := d.alignMap(id); err != nil {
			return nil, err
		}
	}
	old.describe()
	now.describe()
	d.compareOrder(top)
	for e := range now.Scene.Entities() {
		d.compareEntity(now.ids[e])
	}
	for e := range old.Scene.Entities() {
		if id := old.ids[e]; now.nodes[id] == nil && now.nodes[old.nodes[id].parent] != nil {
			d.add("%s: deleted", e.Name())
			d.mark(e)
		}
	}
	return d, nil
}

func (d *Difference) add(format string, args ...any) {
	d.Lines = append(d.Lines, fmt.Sprintf(format, args...))
}

func (d *Difference) addValue(prefix string, path []string, was, is field.Value) {
	switch {
	case len(path) == 2 && was.Shape == field.NullShape:
		d.add("%s%s added", prefix, pathInWords(path))
	case len(path) == 2 && is.Shape == field.NullShape:
		d.add("%s%s removed", prefix, pathInWords(path))
	default:
		d.add("%s%s: %s → %s", prefix, pathInWords(path), valueInWords(was), valueInWords(is))
	}
}

// mark outlines what an entity draws, or else the place where it is. Changes to a layer are marked by its cells alone.
func (d *Difference) mark(e *scene.Entity) {
	box, draws := stage.Extent(e)
	if !draws {
		box = fixed.Around(e.Position()).Grown(fixed.One / 2)
	}
	corners := box.Corners()
	d.Outlines = append(d.Outlines, corners[:])
}

// alignMap makes the versions of a map comparable, and notes the differences that this takes away.
func (d *Difference) alignMap(id scene.ID) error {
	versions, name := []*version{d.old, d.now}, d.now.name(id)
	s, err := alignTilesets(versions, id)
	if err != nil {
		return err
	}
	for slot, ref := range d.now.layer(id).TilesetRefs() {
		switch had, has := slices.Contains(s.lists[0], slot), slices.Contains(s.lists[1], slot); {
		case had && !has:
			d.add("%s: tileset %s removed", name, d.New.Context().Relative(ref.Name))
		case has && !had:
			d.add("%s: tileset %s added", name, d.New.Context().Relative(ref.Name))
		}
	}
	f, err := alignEdges(versions, id)
	if err != nil {
		return err
	}
	was, is := f.boxes[0], f.boxes[1]
	d.origins[id] = is.Min
	for i, growth := range []int{was.Min.X - is.Min.X, was.Min.Y - is.Min.Y, is.Max.X - was.Max.X, is.Max.Y - was.Max.Y} {
		if edge := []string{"left", "top", "right", "bottom"}[i]; growth > 0 {
			d.add("%s: grew by %d at the %s", name, growth, edge)
		} else if growth < 0 {
			d.add("%s: cropped by %d at the %s", name, -growth, edge)
		}
	}
	return nil
}

func (d *Difference) compareEntity(id scene.ID) {
	was, is, e := d.old.nodes[id], d.now.nodes[id], d.now.entities[id]
	if was == nil {
		if d.old.nodes[is.parent] != nil {
			d.add("%s: added to %s", e.Name(), d.now.name(is.parent))
			d.mark(e)
		}
		return
	}
	linesBefore := len(d.Lines)
	if was.parent != is.parent {
		d.add("%s: moved from %s into %s", e.Name(), d.old.name(was.parent), d.now.name(is.parent))
	}
	eachDifference(place{}, was.data, is.data, func(path []string, was, is field.Value) {
		if !isTiledData(path) {
			d.addValue(e.Name()+": ", path, was, is)
		}
	})
	if len(d.Lines) > linesBefore && d.now.layer(id) == nil {
		d.mark(d.old.entities[id])
		d.mark(e)
	}
	d.compareOrder(id)
	if d.now.layer(id) != nil {
		d.compareCells(id)
	}
}

func (d *Difference) compareOrder(id scene.ID) {
	was, is := d.old.nodes[id].children, d.now.nodes[id].children
	inBoth := func(list, other []scene.ID) []scene.ID {
		set := setOf(other)
		return slices.DeleteFunc(slices.Clone(list), func(child scene.ID) bool { return !set[child] })
	}
	if !slices.Equal(was, is) && !slices.Equal(inBoth(was, is), inBoth(is, was)) {
		d.add("%s: the entities in it are in another order", d.now.name(id))
	}
}

func (d *Difference) compareCells(id scene.ID) {
	layer := d.now.layer(id)
	origin := d.origins[d.now.ids[layer.Map().Entity()]].Mul(-1)
	for _, patch := range patchesOf(slices.Collect(changedCells(d.old.cells(id), layer.Cells()))) {
		box, what := patch.Box(), "painted"
		if box.Size() == image.Pt(1, 1) {
			what = tileInWords(d.old.cells(id).At(box.Min)) + " → " + tileInWords(patch[0].Cell)
		}
		d.add("%s: %s: %s", d.now.name(id), cellsInWords(patch, origin), what)
		d.Outlines = append(d.Outlines, layer.Outline(box))
	}
}

// CheckOutput refuses to write a picture over a file that either version uses.
func (d *Difference) CheckOutput(path string) error {
	return cmp.Or(d.old.CheckOutput(path), d.now.CheckOutput(path))
}
