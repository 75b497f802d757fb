package ldtk

import (
	"slices"

	"tilewright/world/field"
)

// orderLayerDefs gives the definitions the order of a level's layers, if that was changed.
func (w *writer) orderLayerDefs(l *levelView) {
	if l.model != nil && slices.IsSortedFunc(l.layers, func(a, b *layerView) int { return l.model.rank(a.uid) - l.model.rank(b.uid) }) {
		return
	}
	old := w.doc.defs("layers")
	defs, next := slices.Clone(old), slices.DeleteFunc(slices.Clone(l.layers), func(v *layerView) bool { return indexOf(old, "uid", field.NumberOf(v.uid)) < 0 })
	for i, def := range slices.Backward(old) {
		if l.layer(intOf(def.Get("uid"))) != nil && len(next) > 0 {
			defs[i], next = find(old, "uid", field.NumberOf(next[0].uid)), next[1:]
		}
	}
	w.doc.setDefs("layers", defs)
}

// rank counts a level's layers from the bottom. One that it lacks is over them all.
func (l *levelView) rank(uid int) int {
	if i := slices.IndexFunc(l.layers, func(v *layerView) bool { return v.uid == uid }); i >= 0 {
		return i
	}
	return len(l.layers)
}

// removeLayerDefs removes those of some layers that the scene no longer has. A layer stays if a level that is not open
// has something on it.
func (w *writer) removeLayerDefs(uids []int) {
	for _, uid := range uids {
		if slices.ContainsFunc(w.levels, func(l *levelView) bool { return l.layer(uid) != nil }) {
			continue
		}
		key := field.NumberOf(uid)
		def := w.doc.def("layers", key)
		if slices.ContainsFunc(w.closedLevels(), func(l *levelDocument) bool { return l.uses(key) }) {
			w.notes = append(w.notes, def.Get("identifier").Text+": the layer is emptied but stays, since other levels use it")
			continue
		}
		defs := otherThan(def, w.doc.defs("layers"))
		for i := range defs {
			for _, member := range []string{"autoSourceLayerDefUid", "autoTilesKilledByOtherLayerUid"} {
				if defs[i].Get(member).Equal(key) {
					defs[i] = defs[i].With(member, field.Value{})
				}
			}
		}
		w.doc.setDefs("layers", defs)
	}
}
