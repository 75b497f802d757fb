package mapobject

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Link is a property of an entity that names another entity, or could.
type Link struct {
	Name string
	// Empty is true if the link names nothing yet.
	Empty bool
	Set   func(target *scene.Entity) error
}

// Links lists an entity's links, including those that it inherits.
func Links(e *scene.Entity) (links []Link) {
	p := scene.Get[*Properties](e)
	if p == nil {
		return nil
	}
	for _, entry := range p.Entries() {
		if entry.Field.Kind == field.EntityKind {
			links = append(links, LinkNamed(e, entry.Field.Label))
			links[len(links)-1].Empty = entry.Value.Shape == field.NullShape
		}
	}
	return links
}

// LinkNamed returns the link with a name. Setting it adds the property if the entity lacks it.
func LinkNamed(e *scene.Entity, name string) Link {
	return Link{Name: name, Set: func(target *scene.Entity) error {
		return e.Scene().Do("Link "+e.Name()+" to "+target.Name(), func() error {
			if scene.Get[*Properties](e) == nil {
				if _, err := e.AddComponent(PropertiesType.Name, field.Value{}); err != nil {
					return err
				}
			}
			return scene.Get[*Properties](e).Set(name, target.AsValue())
		})
	}}
}

// NextLink returns the link that is meant when none is named: the first that is empty, or else the first. An entity that
// has no links gets one named target.
func NextLink(e *scene.Entity) Link {
	links := Links(e)
	if len(links) == 0 {
		return LinkNamed(e, "target")
	}
	return links[max(slices.IndexFunc(links, func(link Link) bool { return link.Empty }), 0)]
}

// LinkTargets appends the entities in the scene that the entity's own properties link to.
func (p *Properties) LinkTargets(targets []*scene.Entity) []*scene.Entity {
	return linkTargets(p.Rows, targets, p.Scene())
}

func linkTargets(list PropertyList, targets []*scene.Entity, s *scene.Scene) []*scene.Entity {
	for _, p := range list {
		if p.Type != ObjectType {
			targets = linkTargets(p.Inside, targets, s)
		} else if target := s.Entity(p.Entity()); target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// LinkPoint is where arrows start and end on an entity: the middle of its object, or else its position.
func LinkPoint(e *scene.Entity) fixed.Vec {
	o := scene.Get[*MapObject](e)
	if o == nil || o.Shape == Point {
		return e.Position()
	}
	space := o.pixelSpace()
	return o.inWorld(space, o.box(space).Center())
}
