package sequence_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/sequence"
	"tilewright/world/game/sound"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

const frozen = "../../../app/testdata/format1e/sequence"

// frozenSave is a play.SaveStore with the sample's saved game in the slot "old".
type frozenSave struct{}

func (frozenSave) Slots() ([]string, error) { return []string{"old"}, nil }
func (frozenSave) Read(string) ([]byte, error) {
	return os.ReadFile(filepath.Join(frozen, "save.json"))
}
func (frozenSave) Write(string, []byte) error  { return nil }
func (frozenSave) SetAside(string) error       { return nil }
func (frozenSave) Describe(slot string) string { return slot }

func TestTheFrozenSamplePlaysAndContinues(t *testing.T) {
	for _, continued := range []bool{false, true} {
		dir := wt.Must(filepath.Abs(frozen))
		ed := wt.Must(editor.New(dir))
		wt.OK(t, ed.Open(field.Path(filepath.Join(dir, "inn.scene.json"))))
		q := wt.On[*sequence.Sequence](ed, "Keeper")
		wt.Equal(t, q.Problems(), nil)
		var kinds []sequence.Kind
		for _, step := range q.Steps.All() {
			kinds = append(kinds, step.Kind)
		}
		wt.Equal(t, len(slices.Compact(slices.Sorted(slices.Values(kinds)))), 28)

		b := board{Board: wt.Board{Editor: ed, T: t}}
		ed.Game.OpenSaves = func(*scene.Scene) play.SaveStore { return frozenSave{} }
		b.Run(0)
		wt.Equal(t, len(sound.Heard(ed.Game)), 2)
		if continued {
			wt.OK(t, ed.Game.Continue("old", 0))
			b.Run(5)
		} else {
			b.Run(60)
		}
		wt.Equal(t, b.said(), "Down, with 7 gold?")
		wt.Equal(t, []int{b.held("Key"), b.held("Tip"), wt.On[*combat.Health](ed, "Hero").Current(), wt.On[*logic.Counter](ed, "Lever").Value}, []int{2, 1, 4, 1})
		wt.Equal(t, wt.On[*sequence.Sequence](ed, "Keeper").Runs[0].This, ed.Scene.Find("Keeper").ID())
		wt.Near(t, ed.Scene.Find("Coin").Position(), 5, 0, 0)
		b.Run(60)
		b.press("Use")
		b.Run(60)
		wt.Equal(t, []string{ed.Game.ScenePath(), b.said()}, []string{"cellar.scene.json", "It is dark."})
	}
}
