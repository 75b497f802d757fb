package mapobject

import (
	"fmt"
	"slices"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Links names an entity's links and its lists of links, including those that it inherits. It also returns the one that
// is meant when none is named: the first that is empty, or else the first list, or else the first. That is "target" for
// an entity that has none.
func Links(e *scene.Entity) (names []string, next string) {
	var empty, lists []string
	if p := scene.Get[*Properties](e); p != nil {
		for slot := range p.Slots() {
			switch {
			case holdsLinks(slot):
				names, lists = append(names, slot.Label), append(lists, slot.Label)
			case slot.Type == types.ObjectType && slot.Name != "":
				names = append(names, slot.Label)
				if !leadsSomewhere(e.Scene(), slot.Property) {
					empty = append(empty, slot.Label)
				}
			}
		}
	}
	return names, slices.Concat(empty, lists, names, []string{"target"})[0]
}

// leadsSomewhere says whether a link's target exists, or is in a level that has not been loaded.
func leadsSomewhere(s *scene.Scene, link types.Property) bool {
	_, elsewhere := s.UnresolvedLink(link.Entity())
	return elsewhere || s.Entity(link.Entity()) != nil
}

// holdsLinks says whether a property is a list of links.
func holdsLinks(slot types.Slot) bool {
	if item := slot.Field.Item; item != nil {
		return slot.Type == types.ListType && item.Type == types.ObjectType
	}
	return slot.Type == types.ListType && len(slot.Inside) > 0 && slot.Inside[0].Type == types.ObjectType
}

// Link makes one of an entity's properties name a target, as one undo step. A list of links gets one more, and a
// property that the entity lacks is added.
func Link(e *scene.Entity, name string, target *scene.Entity) error {
	return e.Scene().Do("Link "+e.Name()+" to "+target.Name(), func() error {
		if scene.Get[*Properties](e) == nil {
			if _, err := e.AddComponent(PropertiesType.Name, field.Value{}); err != nil {
				return err
			}
		}
		p := scene.Get[*Properties](e)
		for slot := range p.Slots() {
			switch {
			case slot.Label != name || slot.Type == types.ObjectType:
			case holdsLinks(slot):
				return p.appendLink(slot, target)
			default:
				return fmt.Errorf("%s is of the type %s, and cannot hold a link", name, slot.TypeName())
			}
		}
		return p.Set(name, target.AsValue())
	})
}

// appendLink adds a target to a list of links, unless the list has it already.
func (p *Properties) appendLink(list types.Slot, target *scene.Entity) error {
	if slices.ContainsFunc(list.Inside, func(item types.Property) bool { return item.Entity() == target.ID() }) {
		return nil
	}
	list.Inside = append(slices.Clip(list.Inside), types.Property{Type: types.ObjectType, Value: strconv.Itoa(int(target.ID()))})
	return p.Editor().Put(list, list.Property)
}

// VisitPlaces calls link for each entity that the component's own properties link to, and route with the points in the
// world of each path and point. It leaves out what is inherited, which makes it quick enough for every object in a scene.
func (p *Properties) VisitPlaces(link func(target *scene.Entity), route func(points []fixed.Vec)) {
	p.visitPlaces(p.Rows, link, route)
}

func (p *Properties) visitPlaces(list types.PropertyList, link func(*scene.Entity), route func([]fixed.Vec)) {
	for _, property := range list {
		switch {
		case property.IsContainer():
			p.visitPlaces(property.Inside, link, route)
		case property.Value == "":
		case property.Type == types.PathType || property.Type == types.PointType:
			route(p.pointsInWorld(property))
		case property.Type == types.ObjectType:
			if target := p.Scene().Entity(property.Entity()); target != nil {
				link(target)
			}
		}
	}
}

// LinkPoint is where arrows start and end on an entity: its Middle, lifted onto raised ground.
func LinkPoint(e *scene.Entity) fixed.Vec { return Middle(e).Add(stage.LiftOf(e)) }

// Middle is the middle of an entity's object, or else its position.
func Middle(e *scene.Entity) fixed.Vec {
	o := scene.Get[*MapObject](e)
	if o == nil || o.Shape == Point {
		return e.Position()
	}
	space := o.pixelSpace()
	return o.inWorld(space, o.box(space).Center())
}
