package scene

// A game uses the same records as undo: it takes the log at each keyframe, and rewinds by swapping.

// Recording says whether a game is keeping the scene's changes.
func (s *Scene) Recording() bool { return s.recording }

// Editing says whether an edit is under way.
func (s *Scene) Editing() bool { return s.open > 0 }

// SetRecording hands changes to a game, or back to the undo history. The log must be
// empty and no edit under way.
func (s *Scene) SetRecording(on bool) {
	if on && !s.recording {
		s.beforePlay = idsGiven{s.lastID, ID(s.Count())}
	}
	s.recording = on
	if !on {
		s.spares = spares{}
	}
	s.newEpoch()
}

// TakeLog gives the changes since it was last called.
func (s *Scene) TakeLog() []Change {
	changes := s.Compact(s.log)
	s.spares.keep(s.log)
	clear(s.log)
	s.log = s.log[:0]
	return changes
}

// Logged says whether TakeLog has anything to give.
func (s *Scene) Logged() bool { return len(s.log) > 0 }

// Command makes one change again, finding its entity by id.
type Command func(*Scene) error

// Journaled is a command in the journal.
type Journaled struct {
	Apply Command
	// Passing means that it belongs to this play alone: a replay needs it, and Stop has nothing of it to keep.
	Passing bool
}

// InPassing makes changes that are the game's own answer to something from outside, and no edit.
func (s *Scene) InPassing(work func() error) error {
	s.passing++
	defer func() { s.passing-- }()
	return work()
}

// SetJournaling starts or stops listing changes as commands.
func (s *Scene) SetJournaling(on bool) { s.journaling = on }

// TakeJournal gives the commands since it was last called.
func (s *Scene) TakeJournal() []Journaled {
	commands := s.journal
	s.journal = nil
	return commands
}

// Journaling says whether Journal keeps anything, so that hot paths can skip building a command.
func (s *Scene) Journaling() bool { return s.journaling }

// Unjournaled does work that a replay does again by itself.
func (s *Scene) Unjournaled(work func()) {
	defer s.SetJournaling(s.Journaling())
	s.SetJournaling(false)
	work()
}

// LogCommand notes how to repeat a change to this entity. It is skipped if the entity is then gone.
func (e *Entity) LogCommand(repeat func(*Entity) error) {
	if !e.scene.journaling {
		return
	}
	id := e.id
	e.scene.journal = append(e.scene.journal, Journaled{Passing: e.scene.passing > 0, Apply: func(s *Scene) error {
		target := &s.root
		if id != 0 {
			target = s.byID[id]
		}
		if target == nil {
			return nil
		}
		return repeat(target)
	}})
}

// JournalPassing notes how a replay repeats a change that Stop does not keep.
func (s *Scene) JournalPassing(repeat Command) {
	if s.journaling {
		s.journal = append(s.journal, Journaled{repeat, true})
	}
}
