package ldtk

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// savedObject is an object of the scene as it was opened.
type savedObject struct {
	entity *scene.Entity
	layer  *layerView
	data   field.Value
}

// matchObjects finds what each of the scene's objects was when it was opened, and gives it an iid. It leaves out those
// that have no definition.
func (w *writer) matchObjects(firstLevels []*levelDocument) {
	byEntity, byIID := map[*scene.Entity]*savedObject{}, map[string]*savedObject{}
	for i, l := range w.first.views() {
		layers := firstLevels[w.chosen.levelIndex+i].data.Get("layerInstances").Items
		for j, layer := range l.layers {
			for k, e := range layer.objects {
				saved := &savedObject{e, layer, layers[len(layers)-1-j].Get("entityInstances").Items[k]}
				byEntity[e], byIID[saved.data.Get("iid").Text] = saved, saved
			}
		}
	}
	delete(byIID, "")
	for _, l := range w.levels {
		for _, layer := range l.layers {
			layer.objects = slices.DeleteFunc(layer.objects, func(e *scene.Entity) bool {
				saved := byEntity[w.asOpened(e)]
				if w.scene != w.opened {
					saved = byIID[savedIID(e)]
					delete(byIID, savedIID(e))
				}
				return !w.matchObject(e, saved)
			})
		}
	}
}

func classOf(e *scene.Entity) string { return scene.Get[*mapobject.MapObject](e).ClassName() }

func (w *writer) matchObject(e *scene.Entity, saved *savedObject) (held bool) {
	hasNoDef := saved != nil && classOf(saved.entity) == classOf(e) && w.first.entityDefs[intOf(saved.data.Get("defUid"))].Name == ""
	if _, defined := w.classUIDs[classOf(e)]; !defined && !hasNoDef {
		return false
	}
	w.objects[e] = saved
	if saved != nil {
		w.iids[e.ID()] = saved.data.Get("iid").Text
	} else {
		w.iids[e.ID()] = w.newIID(e, "entity")
	}
	return true
}

// withEntities returns a layer with its objects.
func (w *writer) withEntities(view *layerView, layer field.Value) field.Value {
	entities, grid := make([]field.Value, len(view.objects)), max(intOf(layer.Get("__gridSize")), 1)
	for i, e := range view.objects {
		entities[i] = w.entityOf(e, view, grid)
	}
	return withList(layer, "entityInstances", entities)
}

func (w *writer) entityOf(e *scene.Entity, view *layerView, grid int) field.Value {
	var def, before field.Value
	if uid, defined := w.classUIDs[classOf(e)]; defined {
		def = w.doc.def("entities", field.NumberOf(uid))
	}
	data, fields := blank(blankEntity).With("iid", field.TextOf(w.iids[e.ID()])), fieldWriter{writer: w, entity: e, grid: grid, nameOf: w.fieldName}
	if saved := w.objects[e]; saved != nil {
		data, before, fields.was = saved.data, w.entityMembers(saved.entity, saved.layer, def, saved.layer.read.Grid), saved.entity
	}
	now, defs := w.entityMembers(e, view, def, grid), def.Get("fieldDefs").Items
	data = carry(data, before, now)
	fields.at, fields.moved = pointOf(now.Get("px")), !now.Get("px").Equal(before.Get("px"))
	if def.Shape == field.NullShape {
		return data
	}
	isNew := w.objects[e] == nil || !data.Get("defUid").Equal(def.Get("uid"))
	if isNew {
		data, fields.was = w.doc.withFieldsOf(data.With("defUid", def.Get("uid")).With("fieldInstances", field.ListOf()), nil, defs, nil), nil
	}
	if edited := fields.withFields(data, defs); isNew || !edited.Equal(data) {
		return w.doc.withLook(edited, def)
	}
	return data
}

// entityMembers describes where an object is. LDtk takes the pivot from the definition, so an object with another pivot is
// placed to keep its box.
func (w *writer) entityMembers(e *scene.Entity, view *layerView, def field.Value, grid int) field.Value {
	o := scene.Get[*mapobject.MapObject](e)
	size, pivot := o.Size, o.Pivot
	if size == (fixed.Vec{}) {
		size = fixed.V(def.Get("width").Number, def.Get("height").Number)
	}
	if o.Shape == mapobject.Tile {
		pivot = tilePivot
	}
	wanted := fixed.V(def.Get("pivotX").Number, def.Get("pivotY").Number)
	if !def.Has("pivotX") || o.Shape == mapobject.Point {
		pivot = wanted
	}
	x, y := w.inLayer(view, e)
	at := rounded(x+(wanted.X-pivot.X).Mul(size.X).Float(), y+(wanted.Y-pivot.Y).Mul(size.Y).Float())
	inside := at.Sub(image.Pt(wanted.X.Floor(), wanted.Y.Floor())) // A pivot on the far edge belongs to the cell before it.
	whole := rounded(size.X.Float(), size.Y.Float())
	return field.Object().With("__grid", pointValue(inside.Div(grid))).With("px", pointValue(at)).
		With("width", field.NumberOf(cmp.Or(whole.X, 1))).With("height", field.NumberOf(cmp.Or(whole.Y, 1)))
}

// tilePivot is the part of a tile object that is at its entity.
var tilePivot = fixed.V(0, 1)
