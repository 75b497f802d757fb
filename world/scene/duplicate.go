package scene

import (
	"fmt"
	"strings"

	"tilewright/world/field"
)

// Duplicate makes a copy of the entity and all inside it, just after it.
func (e *Entity) Duplicate() (*Entity, error) {
	if err := e.gone(); err != nil {
		return nil, err
	}
	var twin *Entity
	err := e.scene.Do("Duplicate "+e.name, func() error {
		b := builder{scene: e.scene}
		built, err := b.build(e.Parent(), field.ListOf(e.Describe(Form{})))
		if err != nil {
			return err
		}
		twin = built[0]
		twin.SetName(e.scene.FreeName(e.name))
		return twin.MoveTo(e.Parent(), e.Index()+1)
	})
	return twin, err
}

// FreeName is a name like the one wanted that no entity has: "Crate", then "Crate 2".
func (s *Scene) FreeName(wanted string) string {
	taken := map[string]bool{}
	for e := range s.Entities() {
		taken[e.name] = true
	}
	stem := wanted
	if trimmed := strings.TrimRight(wanted, "0123456789"); strings.HasSuffix(trimmed, " ") {
		stem = strings.TrimSuffix(trimmed, " ")
	}
	for n := 2; taken[wanted]; n++ {
		wanted = fmt.Sprintf("%s %d", stem, n)
	}
	return wanted
}
