package mapobject

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// overrides are how the properties of a prefab's copy differ from the prefab's.
type overrides struct {
	// set has the properties that were added or changed. Of a class it has only such members.
	set PropertyList
	// removed has dotted paths, such as boss.health.
	removed []string
	// order names all the properties, if they are not in the prefab's order with the added ones last.
	order []string
}

// EncodeOver implements scene.PartlyOverridable.
func (list *PropertyList) EncodeOver(inherited scene.PartlyOverridable, c field.Context) field.Value {
	from := *inherited.(*PropertyList)
	var o overrides
	o.set, o.removed = list.differences(from, "")
	gives := func() bool { return slices.EqualFunc(o.over(from), *list, Property.Equal) }
	if !gives() {
		for _, p := range *list {
			o.order = append(o.order, p.Name)
		}
	}
	if !gives() { // Names that are used twice do not say which property is meant.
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

// Overridden implements scene.PartlyOverridable.
func (list *PropertyList) Overridden(differences field.Value, c field.Context) (_ scene.PartlyOverridable, err error) {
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
	return new(o.over(*list)), nil
}

// byName gives each name's first place in the list.
func (list PropertyList) byName() map[string]int {
	places := make(map[string]int, len(list))
	for i, p := range slices.Backward(list) {
		places[p.Name] = i
	}
	return places
}

func sameClass(a, b Property) bool {
	return a.Type == ClassType && b.Type == ClassType && a.Custom == b.Custom
}

func (list PropertyList) differences(inherited PropertyList, prefix string) (set PropertyList, removed []string) {
	own, theirs := list.byName(), inherited.byName()
	for _, p := range list {
		at, found := theirs[p.Name]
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

// over applies the overrides to a prefab's properties. Those that the order does not name come last.
func (o overrides) over(inherited PropertyList) PropertyList {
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

func (list PropertyList) changed(set PropertyList, removed map[string]bool, prefix string) PropertyList {
	whole := slices.DeleteFunc(slices.Clone(list), func(p Property) bool { return removed[prefix+p.Name] })
	places := whole.byName()
	for _, p := range set {
		at, found := places[p.Name]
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
