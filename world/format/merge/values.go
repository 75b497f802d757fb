package merge

import (
	"maps"
	"slices"

	"tilewright/world/field"
)

// place is where a value is in an entity's data or in the head of a file.
type place struct {
	path []string
	// listed means that the value is an item of a list, or inside one.
	listed bool
}

func (p place) inside(key string, listed bool) place {
	return place{append(slices.Clip(p.path), key), p.listed || listed}
}

// parts takes some versions of a value apart into objects whose members can be compared one at a time. It returns the
// function that puts such an object together again, which is nil for plain objects. It fails for a value that is one whole.
func (p place) parts(values ...field.Value) (objects []field.Value, join func(field.Value) field.Value, ok bool) {
	// A file leaves out what is empty. But a component, a tileset or an item that is left out was removed.
	mayBeLeftOut := !p.listed && len(p.path) != 2
	for _, v := range values {
		object := field.Object()
		switch {
		case v.Shape == field.ObjectShape:
			object = v
		case v.Shape == field.NullShape && mayBeLeftOut:
		default:
			form := p.listForm(v)
			if form == nil {
				return nil, nil, false
			}
			if object, ok = form.split(v); !ok {
				return nil, nil, false
			}
			join = form.join
		}
		objects = append(objects, object)
	}
	isObject := func(v field.Value) bool { return v.Shape == field.ObjectShape }
	return objects, join, join == nil || !slices.ContainsFunc(values, isObject)
}

// clash is a value that the two sides have changed differently.
type clash struct {
	path         []string
	ours, theirs field.Value
}

// mergeValues merges the changes from base to theirs into ours. Where both changed the same part, ours stays, and the part is
// added to clashes.
func mergeValues(at place, base, ours, theirs field.Value, clashes *[]clash) field.Value {
	switch {
	case theirs.Equal(base) || theirs.Equal(ours):
		return ours
	case ours.Equal(base):
		return theirs
	}
	if base.Shape == field.NullShape && !at.listed && ours.Shape == field.ObjectShape {
		base = field.Object() // Both sides have added the same component.
	}
	objects, join, ok := at.parts(base, ours, theirs)
	if !ok {
		*clashes = append(*clashes, clash{at.path, ours, theirs})
		return ours
	}
	b, o, t := membersOf(objects[0]), membersOf(objects[1]), membersOf(objects[2])
	keys, _ := mergeOrder(objects[0].Keys, objects[1].Keys, objects[2].Keys, func(string) bool { return true })
	merged := field.Object()
	for _, key := range keys {
		value := mergeValues(at.inside(key, join != nil), b[key], o[key], t[key], clashes)
		// A member that is null overrides a prefab's with nothing, so it is not the same as one that is left out.
		_, inBase := b[key]
		_, inOurs := o[key]
		_, inTheirs := t[key]
		if value.Shape != field.NullShape || inOurs && inTheirs || !inBase {
			merged.Add(key, value)
		}
	}
	if join != nil {
		return join(merged)
	}
	return merged
}

func membersOf(object field.Value) map[string]field.Value { return maps.Collect(object.Members) }

// eachDifference visits the smallest parts in which two values differ.
func eachDifference(at place, old, now field.Value, visit func(path []string, old, now field.Value)) {
	if old.Equal(now) {
		return
	}
	objects, join, ok := at.parts(old, now)
	if !ok {
		visit(at.path, old, now)
		return
	}
	before, after := membersOf(objects[0]), membersOf(objects[1])
	keys, _ := mergeOrder(nil, objects[0].Keys, objects[1].Keys, func(string) bool { return true })
	for _, key := range keys {
		eachDifference(at.inside(key, join != nil), before[key], after[key], visit)
	}
}
