package network

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/app/runtime"
	"tilewright/app/script"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/tilemap"
)

func runScript(t *testing.T, ed *editor.Editor, source string) {
	t.Helper()
	wt.OK(t, script.NewSession(ed, "Test").Run(context.Background(), source))
}

// dressed is a saved scene with rules, whose script paints and, in its first step, does something more.
func dressed(t *testing.T, first string) *editor.Editor {
	dir := t.TempDir()
	wt.Image(t, dir, "tiles.png", 64, 16)
	wt.Write(t, dir, "a.star", `
def Update(self):
    level = self.GetComponent("Tilemap")
    if Time.Steps == 1:
        `+first+`
    level.SetTile((Time.Steps, 1), 0)
`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Script": {"File": "a.star"},
		"Tilemap": {"Image": "tiles.png", "Columns": 4, "Rows": 1, "Collision": "Tileset", "Tiles": ["....", "0..."]}}}`)
	runScript(t, ed, `Editor.Select(Find("Level"))
Art.AddRulesLayer().AddRule("Ground", Pattern = "? . ? / ? 0 ? / ? ? ?", Tiles = 1)
Editor.Save()`)
	return ed
}

func TestWhatAScriptChangedReachesALateJoinerAndIsCompared(t *testing.T) {
	for change, check := range map[string]string{
		`level.SetCollision(0, "Wall")`:    `str(level.CollisionOf(0)) == "Wall"`,
		`level.SetValueAt((0, 1), "a", 5)`: `level.ValueAt((0, 1), "a") == 5`,
		`Game.Bind("Dash", ["Q"])`:         `Game.Bindings("Dash") == ["Q"]`,
	} {
		t.Run(change, func(t *testing.T) {
			host, late, without := dressed(t, change), dressed(t, change), dressed(t, "pass")
			// Scripts that differ would differ in the hash whatever they did.
			scripted, same := dressed(t, "pass"), dressed(t, "pass")
			for _, ed := range []*editor.Editor{scripted, same} {
				runScript(t, ed, "Game.Start()\nGame.Step(1)")
			}
			runScript(t, scripted, "level = Find('Level').GetComponent('Tilemap')\n"+change)
			if scripted.Game.GroupHashes() == same.Game.GroupHashes() {
				t.Error("games that differ in that would not be told")
			}

			ours, theirs := inLockstep(t, host), inLockstep(t, late)
			step := func(all ...*play.Lockstep) {
				for _, l := range all {
					wt.OK(t, l.Run(&play.Frame{{Present: true}}))
					l.Finish()
				}
			}
			step(ours, ours)
			wt.OK(t, theirs.Restore(wt.Must(host.Game.Snapshot()), nil))
			runScript(t, late, "level = Find('Level').GetComponent('Tilemap')\nif not ("+check+"): fail('it did not arrive')")
			step(ours, theirs, ours, theirs)
			wt.Equal(t, wt.On[*tilemap.Tilemap](late, "Dressing").Tiles(), []string{".....", "11111"})
			wt.Equal(t, late.Game.GroupHashes(), host.Game.GroupHashes())
			wt.OK(t, late.Game.Stop(false))
			wt.Equal(t, late.Game.GroupHashes(), without.Game.GroupHashes())
		})
	}
}

func TestAWindowCanDoOrCancelTheWorkOnASnapshot(t *testing.T) {
	for title, says := range map[string]string{"Letting a player in": "Could not join: cancelled.", "Joining the game": "Could not join: cancelled.", "": ""} {
		inVirtualTime(t, func(t *testing.T) {
			p, guest, done := newPlayerGroup(t, 0), newMachine(t), 0
			wt.OK(t, guest.BeginJoin(p.host().Address(), p.host().Code(), 0))
			p.machines = append(p.machines, guest)
			p.until("it is in, or is not", func() bool {
				for _, m := range p.machines {
					if task := PendingTask(m.Game); task != nil {
						ctx, cancel := context.WithCancel(t.Context())
						done++
						if task.Title == title {
							cancel()
						}
						task.Do(ctx)
						cancel()
					}
				}
				return guest.Activity() != "joining"
			})
			p.agree()
			if says != "" {
				wt.Equal(t, guest.Status(), says)
			} else {
				wt.Equal(t, []int{done, len(p.host().Players())}, []int{2, 2})
			}
		})
	}
}

func TestASnapshotLeavesOutWhatOnlyTiledReads(t *testing.T) {
	open := func() *editor.Editor {
		ed := wt.Must(editor.New(t.TempDir()))
		wt.OK(t, ed.Open(wt.Write(t, ed.Scene.Dir, "map.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
			<editorsettings><export target="/hidden/x.json"/></editorsettings><layer name="L" width="1" height="1"><data encoding="csv">0</data></layer></map>`)))
		return ed
	}
	host, guest := open(), open()
	inLockstep(t, host)
	snapshot := wt.Must(host.Game.Snapshot())
	wt.Equal(t, []bool{strings.Contains(wt.Text(host.Scene), "hidden/"), bytes.Contains(snapshot, []byte("hidden/"))}, []bool{true, false})
	wt.OK(t, inLockstep(t, guest).Restore(snapshot, nil))
	wt.OK(t, guest.Game.Stop(false))
	wt.Equal(t, strings.Contains(wt.Text(guest.Scene), "hidden/"), true)
}

func TestASnapshotKeepsTiledClasses(t *testing.T) {
	open := func() *editor.Editor {
		ed := wt.Must(editor.New(t.TempDir()))
		wt.Image(t, ed.Scene.Dir, "a.png", 16, 16)
		wt.Write(t, ed.Scene.Dir, "p.tiled-project", `{"propertyTypes": [{"name": "Lava", "type": "class", "members": [{"name": "damage", "type": "int", "value": 5}]}]}`)
		wt.OK(t, ed.Open(wt.Write(t, ed.Scene.Dir, "map.tmx", `<map width="1" height="1" tilewidth="16" tileheight="16">
			<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/><tile id="0" type="Lava"/></tileset>
			<layer name="L" class="Lava" width="1" height="1"><data encoding="csv">1</data></layer></map>`)))
		return ed
	}
	host, guest := open(), open()
	inLockstep(t, host)
	wt.OK(t, inLockstep(t, guest).Restore(wt.Must(host.Game.Snapshot()), nil))
	runScript(t, guest, `
got = [Find("L").GetComponent("Tilemap").ValueAt(0, 0, "damage"), Find("L").GetComponent("Properties").Get("damage")]
if got != [5, 5]:
    fail(got)
`)
}

func TestAGameInAnFSPlaysWithAnEditor(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 0)
		game := wt.Must(runtime.Open(t.Context(), os.DirFS(p.host().Scene.Dir), filepath.Base(p.host().Path()), ""))
		game.Log = new(play.Log)
		// The helpers read a machine's game and scene through its Editor.
		guest := p.join(machine{&editor.Editor{Game: game.Game, Scene: game.Scene()}, New(game)}, p.host().Address())
		defer guest.Leave()
		wt.OK(t, game.Hold("Right"))
		p.agree()
		wt.Equal(t, guest.Players(), []int{1, 2})
		wt.Equal(t, guest.Mismatch(), "")
	})
}

func TestALateJoinerCarriesOnWithTweensAndStreams(t *testing.T) {
	var lockstep [2]*play.Lockstep
	var machines [2]*editor.Editor
	for i := range machines {
		dir := t.TempDir()
		wt.OK(t, os.CopyFS(dir, os.DirFS("../testdata/format1e/effects")))
		machines[i] = wt.Must(editor.New(dir))
		wt.OK(t, machines[i].Open(field.Path(filepath.Join(dir, "show.scene.json"))))
		lockstep[i] = inLockstep(t, machines[i])
	}
	run := func(l *play.Lockstep, steps int) {
		for range steps {
			wt.OK(t, l.Run(&play.Frame{{Present: true}}))
			l.Finish()
		}
	}
	run(lockstep[0], 45)
	wt.OK(t, lockstep[1].Restore(wt.Must(machines[0].Game.Snapshot()), nil))
	for _, l := range lockstep {
		run(l, 135)
	}
	wt.Equal(t, machines[1].Game.GroupHashes(), machines[0].Game.GroupHashes())
	wt.Near(t, machines[1].Scene.Find("Slime").Position(), -3, -2, 0)
}
