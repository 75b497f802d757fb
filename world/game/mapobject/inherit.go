package mapobject

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Classes is a component on a map that knows the classes which came with it.
type Classes interface {
	// ClassOf is a layer's class or, with whole, its map's.
	ClassOf(e *scene.Entity, whole bool) string
	// Members are a class's properties, with their defaults. AsProperty picks between classes that share a name.
	Members(class string, asProperty bool) PropertyList
	// DescribeTile gives what came with the map of one tile.
	DescribeTile(tileset field.Path, index int) TileDescription
	// HasClasses is false if the others would give nothing.
	HasClasses() bool
}

// classesAbove is nil outside a map that has any.
func classesAbove(e *scene.Entity) Classes {
	for ; e != nil; e = e.Parent() {
		if classes := scene.Get[Classes](e); classes != nil && classes.HasClasses() {
			return classes
		}
	}
	return nil
}

// ClassName is the object's Class or, with none, its tile's.
func (o *MapObject) ClassName() string {
	class, _ := o.fromTile(classesAbove(o.Entity()))
	return cmp.Or(o.Class, class)
}

func (o *MapObject) fromTile(classes Classes) (class string, list PropertyList) {
	if o.Shape != Tile || o.Tileset == "" {
		return "", nil
	}
	return describeTile(classes, o.setting().sheet(o.Tileset), o.Index)
}

// PropertiesOf is an entity's Properties or its Map Properties, by their type, or nil.
func PropertiesOf(e *scene.Entity, t *scene.Type) *Properties {
	if t == MapPropertiesType {
		return (*Properties)(scene.Get[*MapProperties](e))
	}
	return scene.Get[*Properties](e)
}

// Inherits says whether an entity's Properties or Map Properties would show anything with no rows of their own.
func Inherits(e *scene.Entity, t *scene.Type) bool { return len(resolved(e, t, nil)) > 0 }

// whole is the properties and all that they inherit. Inherited ones keep their places when they are overridden.
func (p *Properties) whole() PropertyList { return resolved(p.Entity(), p.Type(), p.Rows) }

func resolved(e *scene.Entity, t *scene.Type, own PropertyList) PropertyList {
	h := heritage{classes: classesAbove(e)}
	var class string
	var tile PropertyList
	if o := scene.Get[*MapObject](e); o != nil && t == PropertiesType {
		class, tile = o.fromTile(h.classes)
		class = cmp.Or(o.Class, class)
	} else if h.classes != nil {
		class = h.classes.ClassOf(e, t == MapPropertiesType)
	}
	if h.classes == nil && tile == nil {
		return own
	}
	return h.over(h.over(h.members(class, false), tile), own)
}

// heritage fills in what classes give.
type heritage struct {
	classes Classes
	// open are the classes being filled in, and given counts their members so far.
	open  []string
	given int
}

// mostInherited stops classes that each hold the next several times over.
const mostInherited = 4096

func (h *heritage) members(class string, asProperty bool) PropertyList {
	if h.classes == nil || class == "" || slices.Contains(h.open, class) || h.given > mostInherited {
		return nil
	}
	members := h.classes.Members(class, asProperty)
	h.open, h.given = append(h.open, class), h.given+len(members)
	defer func() { h.open = h.open[:len(h.open)-1] }()
	return h.over(nil, members)
}

// over lays some properties over those that they inherit.
func (h *heritage) over(inherited, own PropertyList) PropertyList {
	whole := slices.Clone(inherited)
	for i, p := range own {
		at := -1
		if len(inherited) > 0 {
			at = inherited.placeOf(own, i)
		}
		switch {
		case p.Type == ClassType && at >= 0 && inherited[at].Type == ClassType && (p.Custom == "" || p.Custom == inherited[at].Custom):
			p.Custom, p.Inside = inherited[at].Custom, h.over(inherited[at].Inside, p.Inside)
		case p.Type == ClassType:
			p.Inside = h.over(h.members(p.Custom, true), p.Inside)
		case p.Type == ListType:
			p.Inside = h.over(nil, p.Inside)
		}
		if at >= 0 {
			whole[at] = p
		} else {
			whole = append(whole, p)
		}
	}
	return whole
}
