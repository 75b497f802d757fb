package play

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/panics"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/scene/transfer"
)

// MaxSnapshotBytes is the largest snapshot, and half the memory that reading one may take.
const MaxSnapshotBytes = 1 << 30

type snapshotHead struct {
	step     int
	hash     uint64
	input    moment
	controls project.Controls
}

// Snapshot is all of the game's state at this step, for the same program with the same files.
func (g *Game) Snapshot() ([]byte, error) {
	w := &wire.Writer{}
	head := snapshotHead{g.scene.Clock, g.Hash(), g.now, g.project.Settings.Controls}
	head.input.players = head.input.players.Continued()
	wire.Put(w, head)
	transfer.Write(w, g.scene)
	if len(w.Bytes) > MaxSnapshotBytes {
		return nil, fmt.Errorf("the game's state is larger than the limit of %d GB", MaxSnapshotBytes>>30)
	}
	return w.Bytes, w.Err
}

// Restore puts the game where a Snapshot was taken. The data may be hostile: it can name no file outside the project
// but those trusted. On an error the game is as it was. Stop still puts the scene back as it was before play.
func (l *Lockstep) Restore(snapshot []byte, trusted []field.Path) error {
	g, r := l.game, wire.NewReader(snapshot, 2*MaxSnapshotBytes)
	head := wire.Get[snapshotHead](r)
	r.Fail(head.controls.Validate())
	for _, c := range append(head.input.players[:], head.input.shared) {
		r.Fail(c.Check())
	}
	if !r.Check(head.step >= 0 && head.step < 1<<40 && head.input.lead >= 0 && head.input.lead < MaxPlayers && len(head.controls) >= len(project.DefaultControls())) {
		return r.Err
	}
	l.Back(l.final)
	s, clock := g.scene, g.scene.Clock
	_, err := g.inside(true, func() error {
		return s.Do("", func() (err error) {
			defer panics.Recover(&err)
			if !slices.EqualFunc(head.controls, g.project.Settings.Controls, func(a, b project.Action) bool { return a.Name == b.Name && slices.Equal(a.Bindings, b.Bindings) }) {
				_ = g.setControls(head.controls, nil) // It fails only if it is given an error.
			}
			s.Clock = head.step
			if err := transfer.Read(r, s, g.project.Dir, trusted); err != nil {
				return err
			}
			finishArrivals(s)
			if g.Hash() != head.hash {
				return fmt.Errorf("%w: it does not give the hash that it should", wire.ErrDamaged)
			}
			return nil
		})
	})
	if _, panicked := err.(*panics.Error); panicked {
		err = fmt.Errorf("%w: %w", wire.ErrDamaged, err)
	}
	s.Changes.Invalidate()
	if err != nil {
		s.Clock = clock
		return err
	}
	g.cut()
	l.forget(len(g.spans))
	g.head, l.final, g.inputs = head.step, head.step, []loggedInput{logged(head.step, head.input)}
	g.readInput()
	return nil
}

var errTakenBack = errors.New("taken back")

// finishArrivals lets each component from a snapshot ready itself as one from a file does. What that writes to the
// scene is taken back, since the snapshot has what came of it on the other machine.
func finishArrivals(s *scene.Scene) {
	_ = s.Do("", func() error {
		for _, e := range slices.Collect(s.Entities()) {
			for _, c := range e.Components() {
				if finisher, ok := c.(scene.Finisher); ok {
					_ = finisher.Finish(func(string) bool { return true }) // It did not stop the other machine's game.
				}
			}
		}
		return errTakenBack
	})
}
