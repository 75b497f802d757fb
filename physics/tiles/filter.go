package tiles

import (
	"slices"
	"strings"
)

// Filter says which walls and colliders a body or a query collides with, by the names of their
// physics layers. Names match in any case. The zero Filter collides with everything.
type Filter struct {
	// Layer is the physics layer of the body or query itself, which walls and colliders may ignore.
	Layer string
	// Only, if it is not empty, lists the only layers to collide with.
	Only []string
	// Ignore lists layers to pass through.
	Ignore []string
}

// Meets says whether the filter collides with an obstacle, given the obstacle's layer and the layers that it ignores.
func (f *Filter) Meets(layer string, ignores []string) bool {
	return len(f.Only)+len(f.Ignore)+len(ignores) == 0 || f.meetsByName(layer, ignores)
}

func (f *Filter) meetsByName(layer string, ignores []string) bool {
	return (len(f.Only) == 0 || listed(f.Only, layer)) && !listed(f.Ignore, layer) && !listed(ignores, f.Layer)
}

// Equal says whether two filters have the same settings.
func (f *Filter) Equal(other Filter) bool {
	return f.Layer == other.Layer && slices.Equal(f.Only, other.Only) && slices.Equal(f.Ignore, other.Ignore)
}

func listed(names []string, name string) bool {
	return slices.ContainsFunc(names, func(each string) bool { return strings.EqualFold(each, name) })
}
