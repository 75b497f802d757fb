package scene

import (
	"fmt"
	"strings"
)

// nameCounts lets FreeName answer without looking at every entity. It is empty until FreeName is first called, so a
// scene that only plays pays nothing for it.
type nameCounts struct {
	// users is the number of entities that have each name.
	users map[string]int
	// takenBelow says, for a stem such as "Crate", that every number from 2 up to but not including this one is taken.
	takenBelow map[string]int
}

func (n *nameCounts) add(name string) {
	if n.users != nil {
		n.users[name]++
	}
}

func (n *nameCounts) remove(name string) {
	if n.users == nil {
		return
	}
	n.users[name]--
	if n.users[name] == 0 {
		delete(n.users, name)
		delete(n.takenBelow, stemOf(name))
	}
}

// stemOf takes the number off a name such as "Crate 2".
func stemOf(name string) string {
	if stem, numbered := strings.CutSuffix(strings.TrimRight(name, "0123456789"), " "); numbered {
		return stem
	}
	return name
}

func (s *Scene) countedNames() *nameCounts {
	n := &s.names
	if n.users == nil {
		n.users, n.takenBelow = make(map[string]int, s.Count()), map[string]int{}
		for _, e := range s.byID {
			n.add(e.name)
		}
	}
	return n
}

// FreeName returns the wanted name if no entity has it, and otherwise a numbered one: "Crate", then "Crate 2".
func (s *Scene) FreeName(wanted string) string {
	n := s.countedNames()
	stem := stemOf(wanted)
	for number := max(n.takenBelow[stem], 2); n.users[wanted] > 0; number++ {
		wanted, n.takenBelow[stem] = fmt.Sprintf("%s %d", stem, number), number
	}
	return wanted
}
