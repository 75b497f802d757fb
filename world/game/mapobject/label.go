package mapobject

import (
	"regexp"

	"tilewright/world/field"
)

// An object with no name in its Tiled map goes by a label: its class or shape, and its id. A copy's label ends in a count.
var label = regexp.MustCompile(`^(.*) #\d+( \d+)?$`)

// IgnoresID implements scene.IDIndependent.
func (*MapObject) IgnoresID() {}

// Label gives the class or shape in the entity's name, if that has the form of a label.
func (o *MapObject) Label() (kind string, labeled bool) {
	if parts := label.FindStringSubmatch(o.Entity().Name()); parts != nil {
		return parts[1], true
	}
	return "", false
}

// HasAutoName implements play.AutoNumbered.
func (o *MapObject) HasAutoName() bool { return label.MatchString(o.Entity().Name()) }

// IsAutoNumber implements play.AutoNumbered: a new or copied object gets its Number from the map that it is saved in.
func (*MapObject) IsAutoNumber(f *field.Field) bool { return f.Name == "Number" }
