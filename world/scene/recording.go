package scene

// A game uses the same records as undo: it takes the log at each keyframe, and rewinds by swapping.

// Recording says whether a game is keeping the scene's changes.
func (s *Scene) Recording() bool { return s.recording }

// Editing says whether an edit is under way.
func (s *Scene) Editing() bool { return s.open > 0 }

// SetRecording hands changes to a game, or back to the undo history. The log must be
// empty and no edit under way.
func (s *Scene) SetRecording(on bool) {
	s.recording = on
	s.newEpoch()
}

// TakeLog gives the changes since it was last called.
func (s *Scene) TakeLog() []Change {
	changes := s.Compact(s.log)
	clear(s.log)
	s.log = s.log[:0]
	return changes
}

// whole is a change that holds a whole value, so that only the oldest for each thing matters.
type whole interface{ mark() *epoch }

// Compact joins runs of changes, all made and none undone, into one that undoes as much in less memory.
func (s *Scene) Compact(runs ...[]Change) []Change {
	s.newEpoch()
	kept := s.scratch[:0]
	for _, run := range runs {
		for _, change := range run {
			if w, ok := change.(whole); !ok || s.firstTouch(w.mark()) {
				kept = append(kept, change)
			}
		}
	}
	s.newEpoch()
	exact := append([]Change(nil), kept...)
	clear(kept)
	s.scratch = kept
	return exact
}

// Command makes one change again, finding its entity by id.
type Command func(*Scene) error

// SetJournaling starts or stops listing changes as commands.
func (s *Scene) SetJournaling(on bool) { s.journaling = on }

// TakeJournal gives the commands since it was last called.
func (s *Scene) TakeJournal() []Command {
	commands := s.journal
	s.journal = nil
	return commands
}

// Journaling says whether Journal keeps anything, so that hot paths can skip building a command.
func (s *Scene) Journaling() bool { return s.journaling }

// Journal notes how to repeat a change to this entity. It is skipped if the entity is then gone.
func (e *Entity) Journal(repeat func(*Entity) error) {
	if !e.scene.journaling {
		return
	}
	id := e.id
	e.scene.journal = append(e.scene.journal, func(s *Scene) error {
		target := &s.root
		if id != 0 {
			target = s.byID[id]
		}
		if target == nil {
			return nil
		}
		return repeat(target)
	})
}
