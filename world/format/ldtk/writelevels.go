package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// writeLevelList adds, removes and orders the levels of the world that is open.
func (w *writer) writeLevelList() {
	index, start := w.chosen.worldIndex, w.chosen.levelIndex
	old, opened := w.doc.worlds[index], w.first.levels
	var now []*levelDocument
	for _, l := range w.levels {
		if l.was != nil {
			l.doc = old[start+slices.Index(opened, l.was.read)]
		} else {
			l.doc = w.newLevel(l, old)
		}
		now = append(now, l.doc)
	}
	w.doc.worlds[index] = slices.Concat(old[:start], now, old[start+len(opened):])
	w.leaveLinearLayout(old)
}

// closedLevels lists the project's levels that are not in the scene.
func (w *writer) closedLevels() []*levelDocument {
	open := map[*levelDocument]bool{}
	for _, l := range w.levels {
		open[l.doc] = true
	}
	return slices.DeleteFunc(w.doc.levels(), func(l *levelDocument) bool { return open[l] })
}

// newLevel starts a level with no layers. A copy has its original's settings.
func (w *writer) newLevel(l *levelView, others []*levelDocument) *levelDocument {
	data := blank(blankLevel)
	if usual := w.doc.root.Get("defaultLevelBgColor"); usual.Shape == field.TextShape {
		data = data.With("__bgColor", usual).With("__smartColor", brightened(usual))
	}
	if l.model != nil {
		data = asNew(others[w.chosen.levelIndex+slices.Index(w.first.levels, l.model.read)].first.Without("__header__"))
		data = refresh(data, "useAutoIdentifier", field.BoolOf(false)).With("layerInstances", field.ListOf())
	}
	data = data.With("iid", field.TextOf(w.newIID(l.Entity(), "level"))).With("uid", w.doc.newUID())
	size := rounded(w.pixels(l.Size))
	doc := &levelDocument{data: data.With("pxWid", field.NumberOf(size.X)).With("pxHei", field.NumberOf(-size.Y))}
	if w.doc.root.Get("externalLevels").Bool {
		doc.entry = field.Object().With("externalRelPath", field.TextOf(LevelExtension))
	}
	return doc
}

// cornerOf returns where a level's top left is in its world. A level that is opened alone is at the scene's origin.
func (w *writer) cornerOf(l *levelView) image.Point {
	return rounded(w.pixels(l.Entity().Position())).Add(w.first.origin)
}

// leaveLinearLayout gives a world the free layout once its levels are no longer in a row, since a linear layout has no
// positions. old is its levels as they were.
func (w *writer) leaveLinearLayout(old []*levelDocument) {
	index := w.chosen.worldIndex
	world := w.doc.world(index)
	layout := world.Get("worldLayout").Text
	moved := func(l *levelView) bool {
		corner := w.cornerOf(l)
		switch {
		case l.was != nil:
			return corner != w.cornerOf(l.was)
		case layout == "LinearVertical":
			return corner.X != 0
		}
		return corner.Y != 0
	}
	if i := slices.IndexFunc(w.levels, moved); isLinear(layout) && i >= 0 {
		for at, corner := range cornersOf(old, layout) {
			old[at].data = old[at].data.With("worldX", field.NumberOf(corner.X)).With("worldY", field.NumberOf(corner.Y))
		}
		w.doc.setWorld(index, world.With("worldLayout", field.TextOf("Free")))
		w.note(w.levels[i].Entity(), "it has a place of its own, so the world's layout in LDtk is now Free")
	} else if isLinear(layout) && slices.ContainsFunc(w.levels, func(l *levelView) bool { return l.was == nil }) {
		w.notes = append(w.notes, "the world's layout in LDtk is a row, so each new level goes in line with the others")
	}
}

// cornersOf returns the top left of each of a world's levels.
func cornersOf(levels []*levelDocument, layout string) []image.Point {
	boxes := make([]image.Rectangle, len(levels))
	for i, l := range levels {
		boxes[i] = levelBox(l.data)
	}
	return arrange(boxes, layout)
}

func (w *writer) writeLevel(l *levelView) {
	var before field.Value
	if l.was != nil {
		before = w.levelMembers(l.was)
	} else if l.model != nil {
		before = w.levelMembers(l.model).Without("identifier", "worldX", "worldY")
	}
	data := carry(l.doc.data, before, w.levelMembers(l))
	if name := data.Get("identifier"); !name.Equal(l.doc.first.Get("identifier")) {
		data = data.With("identifier", field.TextOf(w.identifierOf(l.Entity(), name.Text, w.namesBesides(l))))
		data = refresh(data, "useAutoIdentifier", field.BoolOf(false))
	}
	if levelSize(data) != levelSize(l.doc.first) {
		data = w.withImagePlaced(data)
	}
	l.doc.data = w.withLevelFields(l, data)
}

// namesBesides lists the names of the other levels in a level's world, each as a definition has it.
func (w *writer) namesBesides(l *levelView) (others []field.Value) {
	names := map[*levelDocument]string{}
	for _, later := range w.levels[slices.Index(w.levels, l):] { // These have not been given their new names yet.
		names[later.doc] = later.Name()
	}
	for _, other := range w.doc.worlds[w.chosen.worldIndex] {
		if other != l.doc {
			others = append(others, field.Object().With("identifier", field.TextOf(cmp.Or(names[other], other.data.Get("identifier").Text))))
		}
	}
	return others
}

func (w *writer) levelMembers(l *levelView) field.Value {
	size, corner := rounded(w.pixels(l.Size)), w.cornerOf(l)
	v := field.Object().With("identifier", field.TextOf(l.Name())).With("worldDepth", field.NumberOf(l.Depth)).
		With("pxWid", field.NumberOf(size.X)).With("pxHei", field.NumberOf(-size.Y))
	if !isLinear(w.doc.world(w.chosen.worldIndex).Get("worldLayout").Text) {
		v = v.With("worldX", field.NumberOf(corner.X)).With("worldY", field.NumberOf(corner.Y))
	}
	if backdrop := scene.Get[*stage.Backdrop](l.Entity()); backdrop != nil {
		hex := hexOf(backdrop.Color)
		v = v.With("__bgColor", hex).With("bgColor", hex).With("__smartColor", brightened(hex))
	}
	return v
}

func hexOf(c field.Color) field.Value {
	return field.TextOf(fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B))
}

// brightened is the color that LDtk labels a level in.
func brightened(background field.Value) field.Value {
	const toWhite = 0.45
	c, _ := background.AsColor() // What is no color counts as black.
	mix := func(part uint8) uint8 { return part + uint8(math.Round(float64(255-part)*toWhite)) }
	return hexOf(field.Color{R: mix(c.R), G: mix(c.G), B: mix(c.B)})
}

// withImagePlaced works out where the background image lies in a level of a new size.
func (w *writer) withImagePlaced(data field.Value) field.Value {
	if data.Get("__bgPos").Shape == field.NullShape {
		return data
	}
	pixels, err := w.scene.Art.Pixels(w.first.resolve(data.Get("bgRelPath").Text))
	if err != nil {
		return data
	}
	width, height := float64(pixels.Size.X), float64(pixels.Size.Y)
	scaleX, scaleY := data.Get("pxWid").Number/width, data.Get("pxHei").Number/height
	switch data.Get("bgPos").Text {
	case "Contain":
		scaleX, scaleY = min(scaleX, scaleY), min(scaleX, scaleY)
	case "Cover":
		scaleX, scaleY = max(scaleX, scaleY), max(scaleX, scaleY)
	case "CoverDirty":
	default:
		scaleX, scaleY = 1, 1
	}
	along := func(image, level, scale, pivot float64) (corner, from, span float64) {
		span = min(image, level/scale)
		return math.Trunc(pivot * (level - span*scale)), pivot * (image - span), span
	}
	x, left, across := along(width, data.Get("pxWid").Number, scaleX, data.Get("bgPivotX").Number)
	y, top, down := along(height, data.Get("pxHei").Number, scaleY, data.Get("bgPivotY").Number)
	return data.With("__bgPos", data.Get("__bgPos").With("topLeftPx", pair(x, y)).With("scale", pair(scaleX, scaleY)).
		With("cropRect", field.ListFrom([]float64{left, top, across, down}, field.NumberOf[float64])))
}

// withLevelFields saves a level's properties. One that the project's levels do not have yet is added to them all.
func (w *writer) withLevelFields(l *levelView, data field.Value) field.Value {
	var was *scene.Entity
	if l.was != nil {
		was = l.was.Entity()
	}
	before := w.doc.defs("levelFields")
	defs := w.withNewFieldDefs(before, l.Entity(), func(string) bool { return false })
	if len(defs) > len(before) {
		w.doc.setDefs("levelFields", defs)
		for _, other := range w.doc.levels() {
			other.data = w.doc.withFieldsOf(other.data, before, defs, nil)
		}
	}
	if len(defs) > len(before) || l.was == nil {
		data = w.doc.withFieldsOf(data, before, defs, nil)
	}
	return fieldWriter{writer: w, entity: l.Entity(), was: was}.withFields(data, defs)
}

// propertiesOf returns the properties that an entity, which may be nil, has of its own.
func propertiesOf(e *scene.Entity) types.PropertyList {
	if properties := scene.Get[*mapobject.Properties](e); properties != nil {
		return properties.Rows
	}
	return nil
}
