package examples

import (
	"errors"
	"testing"

	"tilewright/world/editor"
	"tilewright/world/field"
)

func open(t *testing.T, name string) *editor.Editor {
	t.Helper()
	dir := t.TempDir()
	example, err := Named(name)
	if err == nil {
		err = example.Write(dir)
	}
	ed, _ := editor.New(dir)
	if err == nil {
		err = ed.Open(field.Path(example.SceneIn(dir)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return ed
}

func TestEveryExampleChecksPlaysAndRewinds(t *testing.T) {
	if folders, _ := bundled.ReadDir("projects"); len(folders) != len(All) {
		t.Errorf("%d folders for %d examples", len(folders), len(All))
	}
	for _, example := range All {
		t.Run(example.Name, func(t *testing.T) {
			ed := open(t, example.Name)
			game := ed.Game
			faults := append(ed.Check(), game.Start(), game.Hold("Right"), game.Step(70), game.Hold("Up", "Jump"), game.Step(70))
			then := game.Hash()
			faults = append(faults, game.Hold("Left", "Use"), game.Step(200), game.Rewind(200))
			if err := errors.Join(faults...); err != nil {
				t.Fatal(err)
			}
			if game.Hash() != then {
				t.Error("a rewind came back to another state")
			}
		})
	}
}
