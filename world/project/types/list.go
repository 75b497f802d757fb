package types

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
)

// Find looks a property up by its name, or by a dotted path such as boss.health. It returns the property's index at
// each level of nesting, or nil if there is no such property.
func (list PropertyList) Find(name string) ([]int, Property) {
	for i, p := range list {
		if cmp.Or(p.Name, strconv.Itoa(i)) == name {
			return []int{i}, p
		}
	}
	for i, p := range list {
		if rest, inside := strings.CutPrefix(name, cmp.Or(p.Name, strconv.Itoa(i))+"."); inside {
			if path, found := p.Inside.Find(rest); path != nil {
				return append([]int{i}, path...), found
			}
		}
	}
	return nil, Property{}
}

// With returns a copy of the list with one property replaced or added. path is the property's indexes in whole, which
// is the list together with all that it inherits.
func (list PropertyList) With(whole PropertyList, path []int, p Property) PropertyList {
	list = slices.Clone(list)
	if path[0] == len(whole) {
		return append(list, p)
	}
	outer, i := whole[path[0]], list.indexOfSame(whole, path[0])
	if i < 0 {
		i = len(list)
		list = append(list, outer)
		if outer.Type == ClassType { // The class's other members are still inherited.
			list[i].Inside = nil
		}
	}
	if len(path) > 1 {
		list[i].Inside = list[i].Inside.With(outer.Inside, path[1:], p)
	} else {
		list[i] = p
	}
	return list
}

// indexOfSame returns the index of the property that corresponds to other[at], or -1. Properties that share a name, as
// the items of a list do, correspond in order.
func (list PropertyList) indexOfSame(other PropertyList, at int) int {
	skip := 0
	for _, p := range other[:at] {
		if p.Name == other[at].Name {
			skip++
		}
	}
	return slices.IndexFunc(list, func(p Property) bool {
		if p.Name == other[at].Name {
			skip--
		}
		return skip < 0
	})
}

// Without returns a copy of the list without the property at some indexes, as Find returns them.
func (list PropertyList) Without(indexes []int) PropertyList {
	list = slices.Clone(list)
	if len(indexes) == 1 {
		return slices.Delete(list, indexes[0], indexes[0]+1)
	}
	list[indexes[0]].Inside = list[indexes[0]].Inside.Without(indexes[1:])
	return list
}

// Value returns the value of the property with a name or a dotted path, as a script gets it.
func (list PropertyList) Value(name string, c field.Context) (field.Value, bool) {
	indexes, found := list.Find(name)
	return found.Data(c), indexes != nil
}
