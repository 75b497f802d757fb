package network

import (
	"slices"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// countingStore is an empty play.SaveStore that counts its writes.
type countingStore struct {
	play.SaveStore
	writes int
}

func (*countingStore) Slots() ([]string, error) { return nil, nil }

func (s *countingStore) Write(string, []byte) error {
	s.writes++
	return nil
}

func TestPlayersJoinAfterAChangeOfSceneAndGoOnTogether(t *testing.T) {
	var stores []*countingStore
	traveler := func() machine {
		dir, store := t.TempDir(), new(countingStore)
		wt.Write(t, dir, "hero.prefab.json", `{"name": "Hero", "components": {"TopDownMovement": {}}}`)
		wt.Write(t, dir, "cave.scene.json", `{"entities": [{"name": "Mat", "anchor": "mat", "position": [30, 0]},
			{"name": "On", "position": [35, 0], "components": {"Door": {"To": "deep.scene.json#end"}}}]}`)
		wt.Write(t, dir, "deep.scene.json", `{"entities": [{"name": "End", "anchor": "end", "position": [60, 0], "components": {"GameControl": {"Does": "Save", "OnStart": true}}}]}`)
		ed := wt.OpenIn(t, dir, `{"name": "Players", "components": {"PlayerSpawner": {"Prefab": "hero.prefab.json"}, "Carried": {}}},
			{"name": "Keys", "components": {"Carried": {}, "GameControl": {"Does": "Restart", "Action": "Jump"}},
				"children": [{"name": "Go On", "components": {"GameControl": {"Does": "Continue", "Action": "Use"}}}]},
			{"name": "In", "position": [3, 0], "components": {"Door": {"To": "cave.scene.json#mat"}}}`)
		ed.KeepSavesWith(func(*scene.Scene) play.SaveStore { return store })
		stores = append(stores, store)
		m := machine{ed, networkOf(ed)}
		t.Cleanup(func() { wt.OK(t, ed.Game.Stop(false)) })
		return m
	}
	p := &playerGroup{t, []machine{traveler()}}
	wt.OK(t, p.host().SetPatience(600))
	wt.OK(t, p.host().Host(":0"))
	goTo := func(path string, m machine, action string) {
		t.Helper()
		wt.OK(t, m.Game.Hold(action))
		p.until("the game is in "+path, func() bool { return m.Game.ScenePath() == path })
		wt.OK(t, m.Game.Hold())
		p.agree()
		wt.Equal(t, slices.ContainsFunc(p.machines, func(m machine) bool { return !m.Active() || m.Game.ScenePath() != path }), false)
	}
	goTo("cave.scene.json", p.host(), "Right")
	guest := p.join(traveler(), p.host().Address())
	p.agree()
	wt.Near(t, wt.On[*play.PlayerSpawner](guest.Editor, "Players").EntityOf(2).Position(), 31, 0, 0)
	goTo("deep.scene.json", guest, "Right")
	late := p.join(traveler(), p.host().Address())
	goTo("test.scene.json", late, "Jump")
	goTo("deep.scene.json", late, "Use")
	wt.Equal(t, [3]int{stores[0].writes, stores[1].writes, stores[2].writes}, [3]int{1, 0, 0})
	for _, m := range p.machines {
		wt.Equal(t, m.logged("differ"), 0)
	}
}
