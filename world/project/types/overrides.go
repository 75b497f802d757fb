package types

import (
	"cmp"
	"slices"

	"tilewright/world/field"
)

// overrides records how the properties of a prefab's copy differ from the prefab's.
type overrides struct {
	// set has the properties that were added or changed. For a class, it has only the members that were.
	set PropertyList
	// removed has the dotted paths of the removed properties, such as boss.health.
	removed []string
	// order names all the properties in order. It is empty if they are in the prefab's order with the added ones last.
	order []string
}

// EncodeOver implements field.PartlyOverridable.
func (list *PropertyList) EncodeOver(inherited field.PartlyOverridable, c field.Context) field.Value {
	from := *inherited.(*PropertyList)
	var o overrides
	o.set, o.removed = list.differences(from, "")
	reproduces := func() bool { return slices.EqualFunc(o.applyTo(from), *list, Property.Equal) }
	if !reproduces() {
		for _, p := range *list {
			o.order = append(o.order, p.Name)
		}
	}
	if !reproduces() { // If a name is used twice, overrides cannot say which property is meant, so the whole list is stored.
		return list.Encode(c)
	}
	written := field.Object().With("set", o.set.Encode(c))
	if len(o.removed) > 0 {
		written.Add("removed", field.TextsOf(o.removed))
	}
	if len(o.order) > 0 {
		written.Add("order", field.TextsOf(o.order))
	}
	return written
}

// Overridden implements field.PartlyOverridable.
func (list *PropertyList) Overridden(differences field.Value, c field.Context) (_ field.PartlyOverridable, err error) {
	var o overrides
	for key, value := range differences.Members {
		switch key {
		case "set":
			err = o.set.Decode(value, c)
		case "removed":
			o.removed, err = value.AsRows()
		case "order":
			o.order, err = value.AsRows()
		default:
			err = value.WrapError(field.Unknown("member", key, []string{"set", "removed", "order"}))
		}
		if err != nil {
			return nil, err
		}
	}
	return new(o.applyTo(*list)), nil
}

// byName returns the index of the first property with each name.
func (list PropertyList) byName() map[string]int {
	indexes := make(map[string]int, len(list))
	for i, p := range slices.Backward(list) {
		indexes[p.Name] = i
	}
	return indexes
}

func sameClass(a, b Property) bool {
	return a.Type == ClassType && b.Type == ClassType && a.Custom == b.Custom
}

// differences returns the set and removed parts of the overrides that turn inherited into the list.
func (list PropertyList) differences(inherited PropertyList, prefix string) (set PropertyList, removed []string) {
	own, inheritedAt := list.byName(), inherited.byName()
	for _, p := range list {
		at, found := inheritedAt[p.Name]
		if found && p.Equal(inherited[at]) {
			continue
		}
		if found && sameClass(p, inherited[at]) {
			var inside []string
			p.Inside, inside = p.Inside.differences(inherited[at].Inside, prefix+p.Name+".")
			removed = append(removed, inside...)
		}
		set = append(set, p)
	}
	for _, p := range inherited {
		if _, kept := own[p.Name]; !kept {
			removed = append(removed, prefix+p.Name)
		}
	}
	return set, removed
}

// applyTo applies the overrides to a prefab's properties. Properties that order does not name come last.
func (o overrides) applyTo(inherited PropertyList) PropertyList {
	removed, fromEnd := map[string]bool{}, map[string]int{}
	for _, path := range o.removed {
		removed[path] = true
	}
	for i, name := range o.order {
		fromEnd[name] = i - len(o.order)
	}
	whole := inherited.changed(o.set, removed, "")
	slices.SortStableFunc(whole, func(a, b Property) int { return cmp.Compare(fromEnd[a.Name], fromEnd[b.Name]) })
	return whole
}

// changed returns a copy of the list with some properties set and others removed.
func (list PropertyList) changed(set PropertyList, removed map[string]bool, prefix string) PropertyList {
	whole := slices.DeleteFunc(slices.Clone(list), func(p Property) bool { return removed[prefix+p.Name] })
	indexes := whole.byName()
	for _, p := range set {
		at, found := indexes[p.Name]
		if !found {
			whole = append(whole, p)
			continue
		}
		if sameClass(p, whole[at]) {
			p.Inside = whole[at].Inside.changed(p.Inside, removed, prefix+p.Name+".")
		}
		whole[at] = p
	}
	return whole
}
