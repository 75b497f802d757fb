package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// WriteWorld stages the file of each World Map that has changed, and then the world file that lists their positions.
// Entities that are in no World Map are saved with the first map. The path is as the user gave it, for errors.
func WriteWorld(tx *disk.Transaction, s *scene.Scene, path, absolute string) error {
	worldMaps, rest, err := splitWorldMaps(s)
	if err != nil {
		return disk.WithPath(path, err)
	}
	old, err := oldWorld(s, absolute)
	if err != nil {
		return err
	}
	writers, unit := make([]*writer, len(worldMaps)), 0 // Nothing is staged until every map has been built without error.
	for i, worldMap := range worldMaps {
		if e := worldMap.Entity(); len(e.Components()) > 1 {
			return disk.WithPath(string(worldMap.File), fmt.Errorf("%s can have no component but its World Map; put the others inside it", e.Name()))
		}
		if worldMap.lostItsMap() {
			return disk.WithPath(path, fmt.Errorf("the World Map %s has lost its map; put a tilemap inside it, or delete it too", worldMap.Entity().Name()))
		}
		if worldMap.isEmpty() {
			continue
		}
		if writers[i], err = buildInWorld(worldMap, rest, unit); err != nil {
			return err
		}
		rest, unit = nil, writers[i].unit
	}
	if len(rest) > 0 {
		return disk.WithPath(path, fmt.Errorf("the world has no map to hold %s; Save As .scene.json", rest[0].Name()))
	}
	places := make([]placement, len(worldMaps))
	unit = cmp.Or(unit, defaultUnit)
	for i, w := range writers {
		e := worldMaps[i].Entity()
		corner := e.Position()
		if w != nil {
			corner = w.root.Entity().Position().Add(w.toWorld(w.screenOrigin()))
		}
		places[i] = placement{worldMaps[i].File, worldPixels(corner, unit), e, unit, w}
		if w != nil && !w.unchanged() {
			if err := w.stage(tx); err != nil {
				return err
			}
		}
	}
	if old == nil {
		return tx.WriteJSON(path, updatedWorld(field.Value{}, places, filepath.Dir(absolute)))
	}
	next := updatedWorld(old.json.Value, places, filepath.Dir(absolute))
	var text bytes.Buffer
	err = old.Write(&text, func(out io.Writer) error { return patchJSON(out, old, old.json.Value, next) })
	if err != nil || fileHolds(path, text.Bytes()) {
		return err
	}
	return tx.WriteBytes(path, text.Bytes())
}

// oldWorld returns the world file whose layout a save follows. That is the file as it was opened, if it is in the same
// folder, or else the file that is being replaced, or else nil.
func oldWorld(s *scene.Scene, path string) (old *oldFile, err error) {
	from := *openedFiles.Of(s)
	if from.worldText == nil || filepath.Dir(from.path) != filepath.Dir(path) {
		from.path = path
		from.worldText, err = disk.OS.ReadText(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		old = newOldFile(from.path, from.worldText)
		old.json, err = disk.ParseJSON(from.path, old.Text)
	}
	return old, err
}

func fileHolds(path string, text []byte) bool {
	stored, err := os.ReadFile(path)
	return err == nil && bytes.Equal(stored, text)
}

func buildInWorld(worldMap *WorldMap, more []*scene.Entity, unit int) (*writer, error) {
	e := worldMap.Entity()
	w := &writer{scene: e.Scene(), edited: e.Scene(), roots: slices.Concat(e.Children(), more), worldMap: e, path: string(worldMap.File)}
	w.unit = unit
	return w, disk.WithPath(w.path, w.build())
}

// unchanged says whether the map's file can be left alone. That is so if it holds the text that would be written, or
// if opening and saving it without edits would give that text.
func (w *writer) unchanged() bool {
	var actual, was bytes.Buffer
	if len(w.baked) > 0 || w.print(&actual) != nil {
		return false
	}
	if same := fileHolds(w.path, actual.Bytes()); same || w.isUnedited() {
		return same
	}
	worldMap, err := newWorldMap(w.edited.Loader.NewScene(w.dir), field.Path(w.path))
	if err == nil {
		_, err = readInto(worldMap, field.Path(w.path), w.unit)
	}
	if err != nil {
		return false
	}
	again, err := buildInWorld(scene.Get[*WorldMap](worldMap), nil, w.unit)
	return err == nil && again.print(&was) == nil && bytes.Equal(actual.Bytes(), was.Bytes())
}

// updatedWorld returns a world file with each map at its current position. The file's patterns are kept as long as
// they still give the right position for every map that they match.
func updatedWorld(world field.Value, places []placement, dir string) field.Value {
	listed, _ := readWorldEntries(disk.OS, world, dir) // A new world lists none.
	before, patterned := map[field.Path]worldEntry{}, true
	for _, l := range listed {
		before[l.path] = l
		patterned = patterned && (l.entry.Shape != field.NullShape ||
			slices.ContainsFunc(places, func(p placement) bool { return p.path == l.path && p.at == l.at && len(p.metadata(l.at).Keys) == 0 }))
	}
	entries, isNew := field.ListOf(), world.Shape == field.NullShape
	var repeats []int
	for _, p := range places {
		l, known := before[p.path]
		if known && patterned && l.entry.Shape == field.NullShape {
			continue
		}
		repeats = append(repeats, l.repeats...)
		entry, at := l.entry, p.at
		if entry.Shape == field.NullShape {
			entry = entry.With("fileName", field.TextOf(relative(dir, p.path)))
		}
		if w := p.writer; w != nil && !w.file.root.flag("infinite", false) && (l.entry.Shape == field.NullShape || w.resized) {
			size := w.toPixels(w.root.Bounds().Size())
			entry = entry.With("height", field.NumberOf(math.Round(-size.y))).With("width", field.NumberOf(math.Round(size.x)))
		}
		if l.entry.Shape == field.NullShape || math.Abs(at.x-l.at.x) > 0.5 { // Positions are written in whole pixels, but the file's may have fractions.
			entry = entry.With("x", field.NumberOf(at.x))
		}
		if l.entry.Shape == field.NullShape || math.Abs(at.y-l.at.y) > 0.5 {
			entry = entry.With("y", field.NumberOf(at.y))
		}
		written, _ := pairIn(entry, "x", "y", 0) // readWorldEntries has checked these numbers.
		if metadata := p.metadata(written); len(metadata.Keys) > 0 {
			entry = entry.With(MetadataProperty, metadata)
		} else {
			entry = entry.Without(MetadataProperty)
		}
		entries.Items = append(entries.Items, entry)
	}
	slices.Sort(repeats)
	for _, i := range repeats {
		entries.Items = slices.Insert(entries.Items, min(i, len(entries.Items)), world.Get("maps").Items[i])
	}
	if !patterned {
		world = world.Without("patterns")
	}
	if world.Has("maps") || len(entries.Items) > 0 {
		world = world.With("maps", entries)
	}
	if isNew || !world.Has("maps") && !world.Has("patterns") && len(listed) > 0 {
		world = world.With("type", field.TextOf("world"))
	}
	return world
}

// placement is the position of a map in its world.
type placement struct {
	path     field.Path
	at       pixels
	worldMap *scene.Entity
	unit     int
	// writer is nil for a map that is not open.
	writer *writer
}

// worldPixels converts a position in the scene to a world file's pixels. It is the reverse of worldPoint.
func worldPixels(p fixed.Vec, unit int) pixels {
	x, y := p.Floats()
	return pixels{math.Round(x*float64(unit)) + 0, math.Round(-y*float64(unit)) + 0}
}
