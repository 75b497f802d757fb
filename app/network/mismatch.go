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
	// maxQueries is enough for a binary search over play.HashGroups steps, and then a query for the parts of one group.
	maxQueries = 12
	// maxMismatches is how many times a guest starts again from a snapshot before it gives up.
	maxMismatches = 3
)

// Mismatch is where a guest's game first differed from the host's.
type Mismatch struct {
	Step int
	// Earlier means that the steps before Step could no longer be compared, so the games may have differed sooner.
	Earlier bool
	// Entity and Component name one thing that differs, and Others says whether there are more.
	Entity          int
	Name, Component string
	Others          bool
}

func (m *Mismatch) describe(whose string) string {
	text := fmt.Sprintf("%s first differed from the host's at step %d", whose, m.Step)
	if m.Earlier {
		text += " or earlier"
	}
	entity := fmt.Sprintf("%s (id %d)", sanitize(m.Name), m.Entity)
	switch {
	case m.Entity == 0:
	case m.Component == "":
		text += ", in the position, name or presence of " + entity
	default:
		text += ", in the " + field.Label(sanitize(m.Component)) + " of " + entity
	}
	if m.Others {
		text += " and elsewhere"
	}
	return text + "."
}

// mismatchSearch is a binary search for the first step at which a guest's game differs from the host's. The guest's game is
// paused meanwhile.
type mismatchSearch struct {
	found Mismatch
	// agreed is the latest step that is believed to match. group is a group of entities that differs at found.Step.
	agreed, group int
	query         hashQuery
	began         time.Time
}

// compareHashes checks the hashes of final steps against the host's, and starts a search if one differs. Each step's hash
// covers one group of entities in turn, so the cause may be up to play.HashGroups steps back.
func (g *guest) compareHashes() {
	if g.search != nil {
		if time.Since(g.search.began) > joinTimeout {
			g.reportMismatch()
		}
		return
	}
	for len(g.ourHashes) > 0 && len(g.hostHashes) > 0 {
		g.compared++
		if g.ourHashes[0] != g.hostHashes[0] {
			g.search = &mismatchSearch{found: Mismatch{Step: g.compared}, agreed: g.compared - play.HashGroups - 1, began: time.Now()}
			if oldest := g.lockstep.Oldest(); oldest > g.search.agreed {
				g.search.agreed, g.search.found.Earlier = oldest, oldest > g.snapshotStep
			}
			g.sendQuery(hashQuery{step: max(g.compared, g.lockstep.Oldest())})
			return
		}
		g.ourHashes, g.hostHashes = g.ourHashes[1:], g.hostHashes[1:]
	}
}

func (g *guest) sendQuery(query hashQuery) {
	g.search.query = query
	g.conn.send(encode(fromGuest{query: &query}))
}

// continueSearch narrows the search with the host's reply, and sends the next query or reports the result.
func (g *guest) continueSearch(theirs *hashReply) {
	search := g.search
	ours := g.hashesFor(search.query)
	if search.query.parts {
		if !theirs.gone {
			search.found.findDifferentPart(ours.parts, theirs.parts)
		}
		g.reportMismatch()
		return
	}
	var differing []int
	for group := range ours.groups {
		if !theirs.gone && ours.groups[group] != theirs.groups[group] {
			differing = append(differing, group)
		}
	}
	if len(differing) == 0 {
		search.agreed, search.found.Earlier = search.query.step, theirs.gone
	} else {
		search.found.Step, search.group, search.found.Others = search.query.step, differing[len(differing)-1], len(differing) > 1
	}
	if search.found.Step-search.agreed > 1 {
		g.sendQuery(hashQuery{step: (search.agreed + search.found.Step) / 2})
	} else {
		g.sendQuery(hashQuery{max(search.found.Step, g.lockstep.Oldest()), search.group, true})
	}
}

// findDifferentPart records the first part whose hash is in one list and not in the other.
func (m *Mismatch) findDifferentPart(ours, theirs []play.PartHash) {
	for _, lists := range [...][2][]play.PartHash{{ours, theirs}, {theirs, ours}} {
		known := map[play.PartHash]bool{}
		for _, part := range lists[1] {
			known[part] = true
		}
		if i := slices.IndexFunc(lists[0], func(part play.PartHash) bool { return !known[part] }); i >= 0 {
			m.Entity, m.Name, m.Component = int(lists[0][i].Entity), sanitize(lists[0][i].Name), lists[0][i].Component
			return
		}
	}
}

// reportMismatch logs the search's result, sends it to the host, and reconnects to get a fresh snapshot.
func (g *guest) reportMismatch() {
	g.mismatch = g.search.found.describe("This game")
	g.logf(play.Failure, "%s", g.mismatch)
	g.conn.sendAndClose(encode(fromGuest{report: &g.search.found}))
	g.mismatches++
	if g.mismatches > maxMismatches {
		g.end(errors.New("this game keeps differing from the host's"))
		return
	}
	g.dial(g.conn.closed, reconnectTime)
}

// hashesFor answers a query from this machine's history.
func (s *Session) hashesFor(query hashQuery) (reply hashReply) {
	if query.step < s.lockstep.Oldest() || query.step > s.lockstep.Final() {
		return hashReply{gone: true}
	}
	s.lockstep.At(query.step, func() {
		if query.parts {
			reply.parts = s.game.PartHashes(query.group)
		} else {
			reply.groups = s.game.GroupHashes()
		}
	})
	return reply
}

// answerQuery replies to a guest whose game differs. From its first query on, the other players carry on without that guest.
func (h *host) answerQuery(player int, query hashQuery) error {
	s := &h.slots[player-1]
	s.queries++
	if s.queries > maxQueries {
		return errFlooding
	}
	if query.group < 0 || query.group >= play.HashGroups {
		return errMalformed
	}
	if s.queries == 1 {
		s.connectedAt = time.Now() // The search gets as long as joining does.
		h.playerInputs[player-1] = nil
	}
	s.conn.send(encode(fromHost{reply: new(h.hashesFor(query))}))
	return nil
}
