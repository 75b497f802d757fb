package effect_test

import (
	"os"
	"path/filepath"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const frozen = "../../../app/testdata/format1e/effects"

// frozenSave is a play.SaveStore with the sample's saved game, from 45 steps in, in the slot "old".
type frozenSave struct{}

func (frozenSave) Slots() ([]string, error) { return []string{"old"}, nil }
func (frozenSave) Read(string) ([]byte, error) {
	return os.ReadFile(filepath.Join(frozen, "save.json"))
}
func (frozenSave) Write(string, []byte) error  { return nil }
func (frozenSave) Describe(slot string) string { return slot }
func (frozenSave) SetAside(string) error       { return nil }

func TestTheFrozenSamplePlaysAndContinues(t *testing.T) {
	for _, continued := range []bool{false, true} {
		dir := wt.Must(filepath.Abs(frozen))
		ed := wt.Must(editor.New(dir))
		wt.OK(t, ed.Open(field.Path(filepath.Join(dir, "show.scene.json"))))
		for _, c := range scene.All[scene.ProblemChecker](ed.Scene) {
			wt.Equal(t, c.Problems(), nil)
		}
		ed.Game.OpenSaves = func(*scene.Scene) play.SaveStore { return frozenSave{} }
		wt.OK(t, ed.Game.Start())
		if continued {
			wt.OK(t, ed.Game.Continue("old", 0))
			wt.OK(t, ed.Game.Step(1))
		}
		wt.OK(t, ed.Game.Step(180-ed.Scene.Clock))
		slime, spinner := wt.On[*stage.Sprite](ed, "Slime"), wt.On[*stage.Sprite](ed, "Spinner")
		wt.Near(t, slime.Entity().Position(), -3, -2, 1e-5)
		wt.Near(t, slime.Scale, 3, 1.5, 0)
		wt.Equal(t, slime.Tint.String(), "#FFC080")
		wt.Equal(t, []int{spinner.Order, (spinner.Rotation + fixed.Half).Floor()}, []int{4, 390})
		drawn := map[string]int{}
		for _, item := range sorted(new(stage.Sorter), ed) {
			drawn[item.Entity.Name()]++
		}
		if drawn["Blast"] < 25 || drawn["Fire"] < 100 || drawn["Fountain"] < 250 {
			t.Errorf("the air holds %v", drawn)
		}
	}
}
