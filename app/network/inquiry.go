package network

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tilewright/world/field"
	"tilewright/world/play"
)

const (
	// mostProbes is enough to halve play.HashGroups steps down to one, and ask for its parts.
	mostProbes = 12
	// mostMismatches is how often a guest starts again from a snapshot before it gives up.
	mostMismatches = 3
)

// Mismatch is where a guest's game first differed from the host's.
type Mismatch struct {
	Step int
	// Earlier means that steps before it could no longer be compared.
	Earlier bool
	// Entity and Component name one thing that differs, and Others says whether there are more.
	Entity          int
	Name, Component string
	Others          bool
}

func (m *Mismatch) about(whose string) string {
	text := fmt.Sprintf("%s first differed from the host's at step %d", whose, m.Step)
	if m.Earlier {
		text += " or earlier"
	}
	entity := fmt.Sprintf("%s (id %d)", tame(m.Name), m.Entity)
	switch {
	case m.Entity == 0:
	case m.Component == "":
		text += ", in the position, name or presence of " + entity
	default:
		text += ", in the " + field.Label(tame(m.Component)) + " of " + entity
	}
	if m.Others {
		text += " and elsewhere"
	}
	return text + "."
}

// inquiry halves its way to the first step that differs, while the guest's game stands still.
type inquiry struct {
	found Mismatch
	// agreed is the latest step taken to be the same, and group one that differs at found.Step.
	agreed, group int
	asked         probe
	began         time.Time
}

// compare checks the final steps' sums against the host's.
func (g *guest) compare() {
	if g.inquiry != nil {
		if time.Since(g.inquiry.began) > loading {
			g.conclude()
		}
		return
	}
	for ; len(g.ours) > 0 && len(g.theirs) > 0; g.ours, g.theirs = g.ours[1:], g.theirs[1:] {
		g.compared++
		if g.ours[0] != g.theirs[0] {
			g.inquiry = &inquiry{found: Mismatch{Step: g.compared}, agreed: g.compared - play.HashGroups - 1, began: time.Now()}
			if oldest := g.lockstep.Oldest(); oldest > g.inquiry.agreed {
				g.inquiry.agreed, g.inquiry.found.Earlier = oldest, oldest > g.restored
			}
			g.ask(probe{step: max(g.compared, g.lockstep.Oldest())})
			return
		}
	}
}

func (g *guest) ask(p probe) {
	g.inquiry.asked = p
	g.line.send(encode(fromGuest{probe: &p}))
}

func (g *guest) pursue(theirs *answer) {
	in := g.inquiry
	ours := g.look(in.asked)
	if in.asked.parts {
		if !theirs.gone {
			in.found.name(ours.parts, theirs.parts)
		}
		g.conclude()
		return
	}
	var differing []int
	for group := range ours.groups {
		if !theirs.gone && ours.groups[group] != theirs.groups[group] {
			differing = append(differing, group)
		}
	}
	if len(differing) == 0 {
		in.agreed, in.found.Earlier = in.asked.step, theirs.gone
	} else {
		in.found.Step, in.group, in.found.Others = in.asked.step, differing[len(differing)-1], len(differing) > 1
	}
	if in.found.Step-in.agreed > 1 {
		g.ask(probe{step: (in.agreed + in.found.Step) / 2})
	} else {
		g.ask(probe{max(in.found.Step, g.lockstep.Oldest()), in.group, true})
	}
}

// name notes the first part that one list has and the other lacks.
func (m *Mismatch) name(ours, theirs []play.PartHash) {
	for _, lists := range [...][2][]play.PartHash{{ours, theirs}, {theirs, ours}} {
		known := map[play.PartHash]bool{}
		for _, part := range lists[1] {
			known[part] = true
		}
		if i := slices.IndexFunc(lists[0], func(part play.PartHash) bool { return !known[part] }); i >= 0 {
			m.Entity, m.Name, m.Component = int(lists[0][i].Entity), tame(lists[0][i].Name), lists[0][i].Component
			return
		}
	}
}

// conclude tells both players, and starts again from the host's game.
func (g *guest) conclude() {
	g.mismatch = g.inquiry.found.about("This game")
	g.say(play.Failure, "%s", g.mismatch)
	g.line.finish(encode(fromGuest{report: &g.inquiry.found}))
	if g.mismatches++; g.mismatches > mostMismatches {
		g.end(errors.New("this game keeps differing from the host's"))
		return
	}
	g.dial(g.line.closed, reservation)
}

// look answers a probe from this machine's history.
func (s *Session) look(p probe) (a answer) {
	if a.gone = p.step < s.lockstep.Oldest() || p.step > s.lockstep.Final(); !a.gone {
		s.lockstep.At(p.step, func() {
			if p.parts {
				a.parts = s.game.PartHashes(p.group)
			} else {
				a.groups = s.game.GroupHashes()
			}
		})
	}
	return a
}

// answer serves a guest whose game differs. The others play on without it.
func (h *host) answer(player int, p probe) error {
	s := &h.seats[player-1]
	if s.probes++; s.probes > mostProbes {
		return errFlooding
	}
	if p.group < 0 || p.group >= play.HashGroups {
		return errMalformed
	}
	if s.probes == 1 {
		s.came, h.given[player-1] = time.Now(), nil
	}
	s.line.send(encode(fromHost{answer: new(h.look(p))}))
	return nil
}
