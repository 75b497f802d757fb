package scene

import (
	"fmt"
	"slices"
	"strings"
)

// renameClashes gives a free name to each new entity whose name an older entity already has.
func (s *Scene) renameClashes(entities []*Entity) {
	if len(entities) == 0 {
		return
	}
	names, older := s.namer(), map[string]bool{}
	for e := range s.Entities() {
		if e.id < entities[0].id {
			older[e.name] = true
		}
	}
	for _, e := range slices.DeleteFunc(slices.Clone(entities), func(e *Entity) bool { return !older[e.name] }) {
		e.SetName(names.free(e.name))
	}
}

// namer hands out names that are not taken. It remembers the last number that it tried for each stem, such as "Crate".
type namer struct {
	taken   map[string]bool
	counted map[string]int
}

func (s *Scene) namer() namer {
	n := namer{make(map[string]bool, s.Count()), map[string]int{}}
	for e := range s.Entities() {
		n.taken[e.name] = true
	}
	return n
}

func (n namer) free(wanted string) string {
	stem := wanted
	if trimmed := strings.TrimRight(wanted, "0123456789"); strings.HasSuffix(trimmed, " ") {
		stem = strings.TrimSuffix(trimmed, " ")
	}
	count := max(n.counted[stem], 1)
	for n.taken[wanted] {
		count++
		wanted = fmt.Sprintf("%s %d", stem, count)
	}
	n.taken[wanted], n.counted[stem] = true, count
	return wanted
}

// FreeName returns the wanted name if no entity has it, and otherwise a numbered one: "Crate", then "Crate 2".
func (s *Scene) FreeName(wanted string) string { return s.namer().free(wanted) }
