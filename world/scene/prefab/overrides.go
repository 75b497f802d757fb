package prefab

import (
	"cmp"
	"slices"

	"tilewright/world/field"
)

// A copy is stored as its differences from its prefab. A child that comes from the prefab is a part, and
// names the prefab's child by its key in a "part" member. "removed" lists the components and parts that the copy
// lacks, and "reordered" says that its parts are in the order listed, and not in the prefab's order.

// Removes reports whether a copy's data lists a name under "removed". The list is "components" or "children".
func Removes(data field.Value, list, name string) bool {
	return slices.ContainsFunc(data.Get("removed").Get(list).Items, func(item field.Value) bool { return item.Text == name })
}

// Added is the Part of a child that does not come from the prefab.
const Added = -1

// Child is one child that a copy should have.
type Child struct {
	// Data is the child's overrides or, for an added child, all of its data.
	Data field.Value
	// Part is the index of the prefab's child that this one comes from, or Added.
	Part int
}

// MatchChildren merges the children in a copy's data with those of its prefab, which have the given keys. Parts
// that the data does not mention come after the last one that it does. members lists the names of the
// members that an entity's data can have, which are accepted in any letter case.
//
// It also returns the orphans: the overrides of parts that the prefab does not have. One that overrides
// nothing is dropped, unless the prefab is missing, in which case the part may yet come back.
func MatchChildren(data field.Value, members, keys []string, missing bool) (children []Child, orphans []field.Value) {
	unmatched := make(map[string]int, len(keys))
	for i, key := range keys {
		unmatched[key] = i
	}
	var parts []Child
	afterLastPart := 0
	for _, item := range data.Get("children").Items {
		item = item.FoldKeys(members)
		part, found := unmatched[item.Get("part").Text]
		switch {
		case !item.Has("part"):
			children = append(children, Child{item, Added})
		case found:
			delete(unmatched, keys[part])
			children, parts = append(children, Child{item, part}), append(parts, Child{item, part})
			afterLastPart = len(children)
		case missing || len(item.Without("id", "part").Keys) > 0:
			orphans = append(orphans, item)
		}
	}
	mentioned := len(parts)
	for part, key := range keys {
		if _, left := unmatched[key]; left && !Removes(data, "children", key) {
			parts = append(parts, Child{field.Object(), part})
		}
	}
	children = slices.Insert(children, afterLastPart, parts[mentioned:]...)
	if !data.Get("reordered").Bool {
		slices.SortFunc(parts, func(a, b Child) int { return cmp.Compare(a.Part, b.Part) })
	}
	for i := range children { // Added children keep their places, and the parts fill the others in order.
		if children[i].Part != Added {
			children[i], parts = parts[0], parts[1:]
		}
	}
	return children, orphans
}

// Unapplied collects the overrides in a copy's data that have nothing to apply to, so that saving does not
// lose them: the orphans and, if the prefab is missing, all the rest. With none, the result has no members.
func Unapplied(data field.Value, orphans []field.Value, missing bool) (unapplied field.Value) {
	for _, key := range []string{"enabled", "hidden", "removed", "reordered", "components"} {
		if missing && data.Has(key) {
			unapplied.Add(key, data.Get(key))
		}
	}
	if len(orphans) > 0 {
		unapplied.Add("children", field.ListOf(orphans...))
	}
	return unapplied
}

// Rebase returns an entity's data with its paths made relative to another folder. A folder of "" means absolute
// paths. fieldOf finds a component's field by name, or returns nil.
func Rebase(data field.Value, from, to string, fieldOf func(component, name string) *field.Field) field.Value {
	data.Items = slices.Clone(data.Items)
	for i, key := range data.Keys {
		value := &data.Items[i]
		value.Items = slices.Clone(value.Items)
		for j, item := range value.Items {
			if key == "children" {
				value.Items[j] = Rebase(item, from, to, fieldOf)
			} else if key == "components" && value.Shape == field.ObjectShape {
				for name, written := range item.Members {
					value.Items[j] = value.Items[j].With(name, rebaseField(fieldOf(value.Keys[j], name), written, from, to))
				}
			}
		}
		if key == "prefab" {
			path, _ := field.Context{Dir: from}.Resolve(value.Text) // It fails only in a context that has Within set.
			value.Text = field.Context{Dir: to}.Relative(path)
		}
	}
	return data
}

// rebaseField rewrites the value of a field that can hold paths. Any other value, or a faulty one, is returned as it is.
func rebaseField(f *field.Field, value field.Value, from, to string) field.Value {
	if f != nil && (f.Kind == field.FileKind || f.Kind == field.StepsKind || f.Kind == field.RowsKind && !f.Computed) {
		if parsed, err := f.Parse(value, field.Context{Dir: from}); err == nil {
			value, _ = field.Encode(parsed, field.Context{Dir: to})
		}
	}
	return value
}
