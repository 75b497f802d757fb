package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// WriteWorld saves each World Map that has changed to its own file, and then where they all lie.
// Entities outside them all go with the first.
func WriteWorld(s *scene.Scene, path string) error {
	absolute, err := filepath.Abs(path)
	holders, rest, misfit := worldMaps(s)
	if err = cmp.Or(err, misfit); err != nil {
		return disk.Blame(path, err)
	}
	world, err := disk.ReadJSON(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var drafts []*writer // Nothing is written until all are known to fit.
	unit := 0
	for _, holder := range holders {
		w, err := draftInWorld(holder, rest, unit)
		if err != nil {
			return err
		}
		drafts, rest, unit = append(drafts, w), nil, w.unit
	}
	for _, w := range drafts {
		if !w.unchanged() {
			if err := w.store(); err != nil {
				return err
			}
		}
	}
	if next := relisted(world.Value, drafts, filepath.Dir(absolute)); !next.Equal(world.Value) {
		return disk.WriteJSON(path, next)
	}
	return nil
}

func draftInWorld(holder *WorldMap, more []*scene.Entity, unit int) (*writer, error) {
	e := holder.Entity()
	w := &writer{scene: e.Scene(), tops: slices.Concat(e.Children(), more), holder: e, path: string(holder.File)}
	w.unit = unit
	if len(e.Components()) > 1 {
		return nil, disk.Blame(w.path, fmt.Errorf("%s can have no component but its World Map; put the others inside it", e.Name()))
	}
	return w, disk.Blame(w.path, w.draft())
}

// unchanged says whether the map's file, opened and saved again, would be just what the draft is.
func (w *writer) unchanged() bool {
	s := scene.New(w.dir)
	r, err := readInto(s, field.Path(w.path), w.unit)
	if err != nil || len(w.baked) > 0 {
		return false
	}
	again, err := draftInWorld(scene.Get[*WorldMap](r.holder), nil, w.unit)
	var is, was bytes.Buffer
	return err == nil && w.print(&is) == nil && again.print(&was) == nil && bytes.Equal(is.Bytes(), was.Bytes())
}

// checkReferences refuses a field that names an entity in another map, since each map must open alone.
func (w *writer) checkReferences() (err error) {
	for _, top := range w.tops {
		for e := range top.Tree() {
			eachReference(e, func(id scene.ID) {
				if target := w.scene.Entity(id); target != nil && !slices.ContainsFunc(w.tops, target.Within) {
					err = fmt.Errorf("%s names %s, which is in another map; Save As .scene.json", e.Name(), target.Name())
				}
			})
		}
	}
	return err
}

// relisted is a world with its maps where they now are. Patterns stay while they still say where theirs are.
func relisted(world field.Value, drafts []*writer, dir string) field.Value {
	listed, _ := listings(world, dir) // A new world lists none.
	before, patterned := map[field.Path]listing{}, true
	for _, l := range listed {
		before[l.path] = l
		patterned = patterned && (l.entry.Shape != field.NullShape ||
			slices.ContainsFunc(drafts, func(w *writer) bool { return w.path == string(l.path) && w.placeInWorld() == l.at }))
	}
	entries := field.ListOf()
	for _, w := range drafts {
		l, known := before[field.Path(w.path)]
		if known && patterned && l.entry.Shape == field.NullShape {
			continue
		}
		entry, at := l.entry, w.placeInWorld()
		if entry.Shape == field.NullShape {
			entry = entry.With("fileName", field.TextOf(relative(dir, field.Path(w.path))))
		}
		if size := w.toPixels(w.root.Bounds().Size()); !w.file.root.flag("infinite", false) && (l.entry.Shape == field.NullShape || w.resized) {
			entry = entry.With("height", field.NumberOf(math.Round(-size.y))).With("width", field.NumberOf(math.Round(size.x)))
		}
		if l.entry.Shape == field.NullShape || at != l.at {
			entry = entry.With("x", field.NumberOf(at.x)).With("y", field.NumberOf(at.y))
		}
		entries.Items = append(entries.Items, entry)
	}
	if !patterned {
		world = world.Without("patterns")
	}
	if world.Has("maps") || len(entries.Items) > 0 {
		world = world.With("maps", entries)
	}
	if len(listed) == 0 {
		world = world.With("type", field.TextOf("world"))
	}
	return world
}

func (w *writer) placeInWorld() pixels {
	x, y := w.root.Entity().Position().Add(w.toWorld(w.screenOrigin())).Floats()
	return pixels{math.Round(x*float64(w.unit)) + 0, math.Round(-y*float64(w.unit)) + 0}
}
