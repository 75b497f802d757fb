package play

import (
	"bytes"
	"fmt"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/panics"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/scene/transfer"
)

// MaxSnapshotBytes is the size of the largest snapshot. Reading one may take twice as much memory.
const MaxSnapshotBytes = 1 << 30

// snapshotHead is the part of a snapshot that comes before the scene.
type snapshotHead struct {
	step     int
	hash     uint64
	input    stepInput
	controls project.Controls
	// types is the JSON of the project's types.
	types []byte
	state State
}

// Snapshot encodes all of the game's state at this step. Only the same program with the same files can restore it.
func (g *Game) Snapshot() ([]byte, error) {
	w := &wire.Writer{Dir: g.scene.Dir}
	head := snapshotHead{g.scene.Steps, g.Hash(), g.now, g.project.Settings.Controls, g.typesJSON(), g.state.Now}
	head.input.players = head.input.players.Continued()
	wire.Put(w, head)
	if g.scenes != nil {
		g.scenes.WriteState(g, w)
	}
	transfer.Write(w, g.scene)
	if len(w.Bytes) > MaxSnapshotBytes {
		return nil, fmt.Errorf("the game's state is larger than the limit of %d GB", MaxSnapshotBytes>>30)
	}
	return w.Bytes, w.Err
}

// Restore puts the game in the state of a Snapshot. The data may be hostile, so it may name no file outside the project
// except the trusted ones. After an error the game is as it was. Stop still puts the scene back as it was before play.
func (l *Lockstep) Restore(snapshot []byte, trusted []field.Path) error {
	g, r := l.game, wire.NewReader(snapshot, 2*MaxSnapshotBytes)
	r.Resolve = transfer.Resolver(g.scene, g.project.Dir, append(slices.Clip(trusted), g.scene.File))
	head := wire.Get[snapshotHead](r)
	r.Check(head.state.valid())
	r.Fail(head.controls.Validate())
	for _, c := range append(head.input.players[:], head.input.shared) {
		r.Fail(c.Check())
	}
	r.Check(head.step >= 0 && head.step < 1<<40 && head.input.lead >= 0 && head.input.lead < MaxPlayers)
	if !r.Check(len(head.controls) >= len(project.DefaultControls())) {
		return r.Err
	}
	l.Back(l.final)
	s, steps := g.scene, g.scene.Steps
	_, err := g.runGameCode(true, func() error {
		return s.Do("", func() (err error) {
			defer panics.Recover(&err)
			if !slices.EqualFunc(head.controls, g.project.Settings.Controls, func(a, b project.Action) bool { return a.Name == b.Name && slices.Equal(a.Bindings, b.Bindings) }) {
				_ = g.setControls(head.controls, nil) // It fails only if it is given an error.
			}
			if err := g.takeTypes(head.types); err != nil {
				return err
			}
			s.Steps = head.step
			g.changeState(func(s *State) { *s = head.state })
			g.syncClock()
			if g.scenes != nil {
				g.scenes.ReadState(g, r)
			}
			if err := transfer.Read(r, s, g.project.Dir, trusted); err != nil {
				return err
			}
			scene.RunFinishers(s)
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
		s.Steps = steps
		g.syncClock()
		return err
	}
	g.addKeyframe()
	g.forgetSpans(len(g.spans), head.step)
	g.head, l.final = head.step, head.step
	g.inputs = []loggedInput{inputEntry(head.step, head.input)}
	g.readInput()
	return nil
}

func (g *Game) typesJSON() []byte {
	return disk.FormatJSON(g.scene.Types().Encode(field.Context{Dir: g.project.Dir}))
}

// takeTypes gives the game the types of a snapshot, if they differ from its own. They may name no file outside the project.
func (g *Game) takeTypes(text []byte) error {
	if bytes.Equal(text, g.typesJSON()) {
		return nil
	}
	parsed, err := disk.ParseJSON("the game's types", text)
	if err != nil {
		return err
	}
	set, err := types.Decode(parsed.Value, field.Context{Dir: g.project.Dir, Within: g.project.Dir, NoLinks: !g.scene.Loader.FS.IsOS()})
	if err == nil {
		scene.Assign(g.scene, "", &g.project.Settings, g.project.Settings.WithTypes(set))
	}
	return err
}
