package format

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/scene"
)

// placement is where a level is, for its entry in the world's file.
type placement struct {
	level *level.Level
	file  field.Path
	// corner is the point that the entry gives the position of, and openedCorner is where that would be if the level were
	// read again. Both are measured from the level's entity.
	corner, openedCorner fixed.Vec
	// size is zero for a level with no edges. resized says that the size in an old entry may be out of date.
	size    fixed.Vec
	resized bool
}

// pixels converts a position in the scene to the world file's.
func (w *worldWriter) pixels(p fixed.Vec) level.Pixels {
	x, y := p.Floats()
	return level.Pixels{X: math.Round(x*float64(w.unit)) + 0, Y: math.Round(-y*float64(w.unit)) + 0}
}

func (w *worldWriter) positionOf(p placement) level.Pixels {
	return w.pixels(p.level.Entity().Position().Add(p.corner))
}

// stageLayout stages the world's own file. It follows the file as it was opened, if that is in the same folder, or else
// the file that is being replaced.
func (w *worldWriter) stageLayout(tx *disk.Transaction, path string, places []placement) (err error) {
	w.unit = cmp.Or(w.unit, level.DefaultUnit)
	oldPath, oldText := worldStates.Of(w.scene).path, worldStates.Of(w.scene).text
	if oldText == nil || filepath.Dir(oldPath) != filepath.Dir(string(w.path)) {
		oldPath = string(w.path)
		oldText, err = disk.OS.ReadText(oldPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return tx.WriteJSON(path, w.updatedWorld(field.Value{}, places))
	} else if err != nil {
		return err
	}
	old, err := disk.ParseJSON(oldPath, oldText)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := tiled.PatchWorld(&text, oldPath, oldText, w.updatedWorld(old.Value, places)); err != nil || disk.Holds(path, text.Bytes()) {
		return err
	}
	return tx.WriteBytes(path, text.Bytes())
}

// updatedWorld returns a world's file with each level at its present position. The file's patterns are kept as long as
// they still give the right position for every level that they match.
func (w *worldWriter) updatedWorld(world field.Value, places []placement) field.Value {
	listed, _ := level.ParseLayout(disk.OS, world, filepath.Dir(string(w.path))) // A new world lists none.
	before, placed := map[field.Path]level.Entry{}, map[field.Path]placement{}
	for _, p := range places {
		placed[p.file] = p
	}
	patterned := true
	for _, entry := range listed {
		before[entry.File] = entry
		p, kept := placed[entry.File]
		if entry.Item.Shape == field.NullShape {
			patterned = patterned && kept && w.positionOf(p) == entry.At && len(w.ownMembers(p, entry.At).Keys) == 0
		}
	}
	items, isNew := field.ListOf(), world.Shape == field.NullShape
	var repeats []int
	for _, p := range places {
		if entry, known := before[p.file]; !known || !patterned || entry.Item.Shape != field.NullShape {
			items.Items, repeats = append(items.Items, w.updatedItem(entry, p)), append(repeats, entry.Repeats...)
		}
	}
	slices.Sort(repeats)
	for _, i := range repeats {
		items.Items = slices.Insert(items.Items, min(i, len(items.Items)), world.Get("maps").Items[i])
	}
	if !patterned {
		world = world.Without("patterns")
	}
	if world.Has("maps") || len(items.Items) > 0 {
		world = world.With("maps", items)
	}
	if isNew || !world.Has("maps") && !world.Has("patterns") && len(listed) > 0 {
		world = world.With("type", field.TextOf("world"))
	}
	return withOwnMembers(world, w.describeStrays())
}

// updatedItem returns a level's item in the world's list, given its old entry, which may be zero.
func (w *worldWriter) updatedItem(old level.Entry, p placement) field.Value {
	item, isNew, written := old.Item, old.Item.Shape == field.NullShape, old.At
	if isNew {
		item = item.With("fileName", field.TextOf(field.Context{Dir: filepath.Dir(string(w.path))}.Relative(p.file)))
	}
	if size := w.pixels(p.size); p.size != (fixed.Vec{}) && (isNew || p.resized) {
		item = item.With("height", field.NumberOf(-size.Y)).With("width", field.NumberOf(size.X))
	}
	at := w.positionOf(p)
	if isNew || math.Abs(at.X-old.At.X) > 0.5 { // Positions are written in whole pixels, but the file's may have fractions.
		item, written.X = item.With("x", field.NumberOf(at.X)), at.X
	}
	if isNew || math.Abs(at.Y-old.At.Y) > 0.5 {
		item, written.Y = item.With("y", field.NumberOf(at.Y)), at.Y
	}
	return withOwnMembers(item, w.ownMembers(p, written))
}

func withOwnMembers(object, own field.Value) field.Value {
	if len(own.Keys) == 0 {
		return object.Without(level.OwnMember)
	}
	return object.With(level.OwnMember, own)
}

// ownMembers returns all that a level's item must hold besides its file and the position that was written.
func (w *worldWriter) ownMembers(p placement, written level.Pixels) (own field.Value) {
	holder := p.level.Entity()
	if holder.Name() != level.NameOf(p.file) {
		own.Add("name", field.TextOf(holder.Name()))
	}
	data := holder.DescribeAlone(scene.Form{Dir: filepath.Dir(string(w.path)), Section: w.scene.NewSection(w.path, nil, w.linkTo)})
	for _, key := range []string{"enabled", "hidden"} {
		if data.Has(key) {
			own.Add(key, data.Get(key))
		}
	}
	for name, value := range data.Get("components").Get(level.Type.Name).Members {
		if key := strings.ToLower(name); slices.Contains(levelFields, key) {
			own.Add(key, value)
		}
	}
	if others := data.Get("components").Without(level.Type.Name); len(others.Keys) > 0 {
		own.Add("components", others)
	}
	shift := p.corner.Sub(p.openedCorner)
	if entry, waiting := worldStates.Of(w.scene).entries[holder.ID()]; waiting && entry.Item.Get(level.OwnMember).Has(placeKey) {
		shift, _ = entry.Item.Get(level.OwnMember).Get(placeKey).Get("shift").AsVec() // Opening the world has checked it.
	}
	if written.InWorld(w.unit).Sub(p.openedCorner) != holder.Position() || shift != (fixed.Vec{}) {
		own.Add(placeKey, field.Object().With("x", field.NumberOf(written.X)).With("y", field.NumberOf(written.Y)).
			With("position", field.VecOf(holder.Position())).With("shift", field.VecOf(shift)))
	}
	return own
}

// describeStrays describes the entities that are in no level.
func (w *worldWriter) describeStrays() field.Value {
	if len(w.strays) == 0 {
		return field.Value{}
	}
	form := scene.Form{Dir: filepath.Dir(string(w.path)), Section: w.scene.NewSection(w.path, w.strays, w.linkTo)}
	indices := field.ListFrom(w.strays, func(e *scene.Entity) field.Value { return field.NumberOf(e.Index()) })
	return field.Object().With(entitiesKey, scene.DescribeAll(w.strays, form)).With(indicesKey, indices)
}
