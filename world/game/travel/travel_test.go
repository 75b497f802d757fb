package travel_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/travel"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

func TestADoorLeadsThereAndBackToASceneAsItWasLeft(t *testing.T) {
	g := newGame(t, village).open("village.scene.json")
	before := wt.Text(g.Scene)
	wt.OK(t, g.Game.Start())
	g.find("Coin").Destroy()
	g.walkTo(cave, "Right")
	g.expect(cave, 20, 7)
	wt.Equal(t, g.find("Well") == nil, true)
	wt.Equal(t, g.has("Key"), 1)
	wt.Equal(t, travel.VisitedOtherFiles(g.Game), true)
	left := g.Game.Time.Steps()

	g.hold(30) // Standing in the door does not lead back.
	g.hold(40, "Left")
	wt.Equal(t, g.state("Bat", "ticks").Number, 70)
	g.walkTo("village.scene.json", "Right")
	g.expect("village.scene.json", 3, 0)
	wt.Equal(t, g.state("Well", "ticks").Number, float64(left))
	wt.Equal(t, g.state("Well", "starts").Number, 1)
	wt.Near(t, g.find("Coin").Position(), 2, 5, 0)

	wt.OK(t, g.Game.Stop(false))
	wt.Equal(t, wt.Text(g.Scene), before)
	wt.Equal(t, len(g.Scene.Parked()), 0)
	wt.Equal(t, g.Modified(), false)
}

func TestADoorFadesWhileTheWorldStandsStill(t *testing.T) {
	g := newGame(t, village).open("village.scene.json")
	door := wt.On[*travel.Door](g.Editor, "Way In")
	wt.Set(t, door, "Fade", "0.5")
	wt.OK(t, g.Game.Start())
	cover := func() float64 { return g.Game.State().Fade.Cover(g.Scene.Steps).Float() }
	wt.OK(t, door.Open(g.find("Hero")))
	g.hold(15, "Up")
	g.expect("village.scene.json", 0, 0)
	wt.Equal(t, cover(), 0.5)
	g.hold(15)
	g.expect(cave, 20, 7)
	wt.Equal(t, cover(), 1)
	g.hold(30)
	wt.Equal(t, cover(), 0)
}

func TestWaysToOpenADoor(t *testing.T) {
	for _, c := range []struct {
		name, door, action string
		opens              bool
		keys               int
	}{
		{"touch", ``, "Right", true, 1},
		{"use needs the key pressed", `, "Opens": "Use"`, "Right", false, 1},
		{"use", `, "Opens": "Use"`, "Use", true, 1},
		{"use from too far", `, "Opens": "Use", "Reach": 0.1`, "Use", false, 1},
		{"locked", `, "Locked": true, "Key": "Gem"`, "Right", false, 1},
		{"unlocked by a key", `, "Locked": true, "Key": "Key"`, "Right", true, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newGame(t, files{
				"a.scene.json": hero("0, 0") + `, {"name": "Door", "position": [1.25, 0], "components": {"Door": {"SceneFile": "b.scene.json", "At": "Mat"` + c.door + `}}}`,
				"b.scene.json": `{"name": "Mat", "position": [9, 9]}`,
			}).start("a.scene.json")
			g.hold(40, c.action)
			wt.Equal(t, g.Game.ScenePath() == "b.scene.json", c.opens)
			wt.Equal(t, g.has("Key"), c.keys)
		})
	}
}

func TestAClassGivesItsObjectsADoorThatFollowsTheirLink(t *testing.T) {
	g := newGame(t, files{"door.prefab.json": `{"name": "Door", "components": {"Door": {"Fade": 0}}}`, "a.scene.json": hero("0, 0") + `,
		{"name": "In", "position": [2, 0], "components": {"MapObject": {"Class": "Gate", "Shape": "Point"}, "Properties": {"Rows": ["to: object = b.scene.json#mat"]}}}`,
		"b.scene.json": `{"name": "Mat", "anchor": "mat", "position": [9, 9]}`,
	}).open("a.scene.json")
	wt.OK(t, g.Types.DefineClass("Gate", field.Rows{"to: object"}))
	wt.OK(t, g.Types.SetPrefab("Gate", field.Path(g.dir+"/door.prefab.json")))
	wt.OK(t, g.Game.Start())
	g.walkTo("b.scene.json", "Right")
	g.expect("b.scene.json", 9, 9)
}

func TestWhoArrives(t *testing.T) {
	const own = `{"name": "Hero", "position": [50, 50], "components": {"TopDownMovement": {}}}`
	const door, mat = `, {"name": "Door", "position": [51, 50], "components": {"Door": {"SceneFile": "b.scene.json", "At": "Mat"}}}`, `{"name": "Mat", "position": [9, 9]}`
	t.Run("a stand-in gives way", func(t *testing.T) {
		g := newGame(t, files{"a.scene.json": hero("0, 0"), "b.scene.json": hero("4, 4") + `, {"name": "Eye", "components": {"Camera": {"Follow": "Hero"}}}`}).start("a.scene.json")
		first := g.find("Hero")
		g.then(g.Game.Load("b.scene.json", "", 0))
		g.expect("b.scene.json", 4, 4)
		wt.Equal(t, len(scene.All[*travel.Carried](g.Scene)), 1)
		wt.Equal(t, wt.On[*stage.Camera](g.Editor, "Eye").Follow, first.ID())
	})
	t.Run("each scene has its own hero", func(t *testing.T) {
		g := newGame(t, files{"a.scene.json": own + door, "b.scene.json": own + "," + mat}).start("a.scene.json")
		g.walkTo("b.scene.json", "Right")
		g.expect("b.scene.json", 9, 9)
	})
	t.Run("nobody", func(t *testing.T) {
		g := newGame(t, files{"a.scene.json": own + door, "b.scene.json": mat}).start("a.scene.json")
		g.walkTo("b.scene.json", "Right")
		wt.Equal(t, g.logged("give it a Carried component"), 1)
	})
	t.Run("a camera comes along if there is none", func(t *testing.T) {
		g := newGame(t, files{"a.scene.json": hero("0, 0") + `, {"name": "Eye", "components": {"Camera": {"Follow": "Hero", "Smoothing": 1}}}`,
			"b.scene.json": mat, "c.scene.json": `{"name": "Still", "components": {"Camera": {}}}`}).start("a.scene.json")
		for _, visit := range [][2]string{{"b", "Eye"}, {"c", "Still"}, {"a", "Eye"}, {"b", "Eye"}} {
			g.then(g.Game.Load(visit[0]+".scene.json", map[string]string{"b": "Mat"}[visit[0]], 0))
			g.then(g.Game.Save("1"))
			g.then(g.Game.Continue("1", 0))
			wt.Equal(t, len(scene.All[*stage.Camera](g.Scene)), 1)
			wt.Equal(t, stage.MainCamera(g.Scene).Entity().Name(), visit[1])
		}
		wt.Near(t, g.find("Eye").Position(), 9, 9, 0)
	})
}

func TestALoadThatLeadsNowhereIsRefused(t *testing.T) {
	g := newGame(t, village)
	g.write(files{"broken.scene.json": `{"name": `})
	g.start("village.scene.json")
	for _, c := range [][3]string{
		{"gone.scene.json", "", "gone.scene.json"},
		{"broken.scene.json", "", "broken.scene.json:1"},
		{cave, "Gate", `under/cave.scene.json has no entity "Gate"`},
		{cave + "#Attic", "", `has no level "Attic"`},
		{"../other.scene.json", "", "outside the project"},
		{"", "", "no scene has been chosen"},
	} {
		wt.Fails(t, g.Game.Load(c[0], c[1], 0), c[2])
	}
	g.hold(1)
	g.expect("village.scene.json", 0, 0)
}

func TestADoorsProblemsSuggestionsAndArrow(t *testing.T) {
	g := newGame(t, village).open("village.scene.json")
	door := wt.On[*travel.Door](g.Editor, "Way In")
	wt.Set(t, door, "To", `"Well"`)
	arrows := g.Objects.Marks().Arrows
	wt.Equal(t, len(arrows), 1)
	wt.Equal(t, arrows[0].Target.Name(), "Well")
	wt.Equal(t, g.Objects.Marks().Doors, []fixed.Box{fixed.Centered(fixed.V(3, 0), fixed.V(1, 1))})
	wt.Set(t, door, "To", `null`)
	wt.Set(t, door, "SceneFile", `"`+cave+`"`)
	wt.Equal(t, door.Suggestions(travel.DoorType.Field("At")), []string{"Bat", "Way Out"})
	wt.Set(t, door, "At", `"Gate"`)
	wt.Equal(t, door.Problems(), []scene.Problem{{Field: "At", Cause: cave + ` has no entity "Gate"`}})
	g.write(files{cave: `{"name": "Gate"}`})
	wt.Equal(t, len(door.Problems()), 0)
	wt.Set(t, door, "SceneFile", `"gone.tmx"`)
	wt.Equal(t, door.Problems(), []scene.Problem{{Field: "SceneFile", Cause: "gone.tmx is missing"}})
}

func TestRestartBeginsAgainFromTheSceneInTheEditor(t *testing.T) {
	g := newGame(t, village).open("village.scene.json")
	g.find("Hero").SetPosition(fixed.V(-1, 0)) // It is not saved.
	wt.OK(t, g.Game.Start())
	for range 2 {
		wt.OK(t, g.Game.SetValue("gold", field.NumberOf(3)))
		g.walkTo(cave, "Right")
		wt.Equal(t, g.Game.Value("gold").Number, 3)
		wt.Equal(t, g.state("Bat", "ticks").Number, 0)
		g.hold(5)
		g.then(g.Game.Restart(0))
		g.expect("village.scene.json", -1, 0)
		wt.Equal(t, len(g.Game.Values().Keys), 0)
		wt.Equal(t, g.state("Well", "ticks").Number, 0)
	}
}

func TestQuitStopsPlay(t *testing.T) {
	g := newGame(t, village).start("village.scene.json")
	g.walkTo(cave, "Right")
	g.then(g.Game.Quit())
	wt.Equal(t, [2]bool{g.Game.Ended(), g.Game.Playing()}, [2]bool{true, false})
	g.expect("village.scene.json", 0, 0)
}

const (
	openRows   = `["......", "......", "......", "......"]`
	walledRows = `["......", "......", "1.....", "1....."]`
	worldFile  = `{"maps": [{"fileName": "west%[1]s", "x": 0, "y": 0, "width": 96, "height": 64}, {"fileName": "east%[1]s", "x": 96, "y": 0, "width": 96, "height": 64}]}`
)

func ground(rows string) string {
	return `{"name": "Ground", "components": {"Tilemap": {"Tiles": ` + rows + `}}}`
}

func tiledMap(marker string) string {
	return `<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16"><layer name="Ground" width="6" height="4"><data encoding="csv">` +
		strings.Repeat("0,", 23) + `0</data></layer><objectgroup name="Things"><object id="1" name="` + marker + `" x="40" y="8"><point/></object></objectgroup></map>`
}

var (
	sceneWorld = files{"game.world": fmt.Sprintf(worldFile, ".scene.json"), "west.scene.json": ground(openRows) + `, {"name": "West", "position": [2.5, -0.5]}`,
		"east.scene.json": ground(walledRows) + `, {"name": "East"}`, "title.scene.json": hero("0, 0")}
	tiledWorld = files{"game.world": fmt.Sprintf(worldFile, ".tmx"), "west.tmx": tiledMap("West"), "east.tmx": tiledMap("East"), "title.scene.json": hero("0, 0")}
)

func TestWalkingOffAnEdgeIntoTheNextLevel(t *testing.T) {
	for ending, all := range map[string]files{".scene.json": sceneWorld, ".tmx": tiledWorld} {
		for first, edge := range map[string]float64{"game.world": 6, "west" + ending: 0} {
			t.Run(first+ending, func(t *testing.T) {
				g := newGame(t, all).start("title.scene.json")
				g.then(g.Game.Load(first, "West", 0))
				g.expect("west"+ending, 2.5, -0.5)
				wt.Equal(t, g.find("East") == nil, true)
				g.find("West").SetName("Left Behind")
				g.walkTo("east"+ending, "Right")
				g.expect("east"+ending, edge, -0.5)
				wt.Equal(t, [2]bool{g.find("East") != nil, g.find("Left Behind") != nil}, [2]bool{true, false})

				g.then(g.Game.Save("1"))
				g.start("title.scene.json").then(g.Game.Continue("1", 0))
				g.walkTo("west"+ending, "Left")
				g.expect("west"+ending, 6, -0.5)
				wt.Equal(t, g.find("Left Behind") != nil, true)
			})
		}
	}
}

func TestTheNextLevelsWallsStopAWalker(t *testing.T) {
	g := newGame(t, sceneWorld)
	g.write(files{"west.scene.json": ground(openRows) + "," + hero("5, -3")})
	g.start("game.world").hold(60, "Right")
	g.expect("west.scene.json", 6, -3)
}

func TestAGridMoverCrossesAnEdge(t *testing.T) {
	g := newGame(t, sceneWorld)
	g.write(files{"west.scene.json": ground(openRows) + `, {"name": "Hero", "position": [4.5, -0.5], "components": {"Carried": {}, "GridMovement": {}}}`})
	g.start("game.world").walkTo("east.scene.json", "Right")
	g.hold(30)
	g.expect("east.scene.json", 6.5, -0.5)
	g.hold(5, "Right")
	g.hold(30)
	g.expect("east.scene.json", 7.5, -0.5)
}

func TestAWorldWithNoWayBetweenLevelsPlaysAsAWhole(t *testing.T) {
	g := newGame(t, sceneWorld).start("game.world")
	wt.Equal(t, g.find("West") != nil && g.find("East") != nil, true)
}

func TestTheLevelsOfAnLDtkProject(t *testing.T) {
	ldtkLevel := func(name string, x int) string {
		return fmt.Sprintf(`{"identifier": %q, "iid": %[1]q, "worldX": %d, "worldY": 0, "pxWid": 96, "pxHei": 64, "layerInstances": [
			{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__cWid": 6, "__cHei": 4, "layerDefUid": 1, "entityInstances": [
				{"__identifier": "Start", "iid": "start%[1]s", "defUid": 2, "px": [32, 0], "width": 16, "height": 16}]}]}`, name, x)
	}
	g := newGame(t, files{"title.scene.json": hero("0, 0"), "game.ldtk": `{"jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 16,
		"defs": {"layers": [{"uid": 1, "identifier": "Things", "__type": "Entities", "gridSize": 16}], "entities": [{"uid": 2, "identifier": "Start"}]},
		"levels": [` + ldtkLevel("West", 0) + "," + ldtkLevel("East", 96) + `]}`}).start("title.scene.json")
	g.then(g.Game.Load("game.ldtk#East", "Start", 0))
	g.expect("game.ldtk#East", 8.5, -0.5)
	wt.Equal(t, g.Scene.Types().ClassNames(), []string{"Start"})
	wt.Equal(t, len(scene.All[*level.Level](g.Scene)), 1)
	g.walkTo("game.ldtk#West", "Left")
	g.then(g.Game.Save("1"))
	wt.OK(t, g.Game.Stop(false))
	wt.Equal(t, g.Scene.Types().IsEmpty(), true)
	g.start("title.scene.json").then(g.Game.Continue("1", 0))
	g.expect("game.ldtk#West", 6, -0.5)
}

// wanderer asks for changes of scene, saves and pauses at random, and notes all that it can read of the game.
const wanderer = `
def Update(self):
    roll = Random.Int(0, 60)
    if roll < 3:
        Game.Load(["village.scene.json", "under/cave.scene.json", "game.world"][roll], fade = Random.Int(0, 1) / 10)
    elif roll == 3:
        Game.Save(str(Random.Int(1, 2)))
    elif roll == 4:
        Game.Paused = not Game.Paused
    elif roll == 5:
        Game.Values["n"] = Game.Values.get("n", 0) + 1
        Spawn("Litter")
    elif roll == 6:
        Time.Scale = Random.Int(1, 3)
    if Input.Pressed("Use") and Game.HasSave("1"):
        Game.Continue("1")
    if Input.Pressed("Jump"):
        Game.Restart()
    self.State["seen"] = [Game.Scene, Game.Paused, Game.HasSave("2"), Time.Scale, Time.Clock, dict(Game.Values.items())]
`

func TestRewindsAndStopTakeBackAnyJourney(t *testing.T) {
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := newGame(t, village)
		g.write(sceneWorld)
		g.write(files{"wander.star": wanderer, "title.scene.json": hero("0, 0") + fmt.Sprintf(`, {"name": "Guide", "components": {"Carried": {}, "Script": {"File": "wander.star", "Seed": %d}}}`, seed+1)})
		before := wt.Text(g.open("title.scene.json").Scene)
		wt.OK(t, g.Game.Start())
		hashes := []uint64{g.Game.Hash()}
		for range 400 {
			g.hold(1, []string{"Use", "Jump", "Right", "Left"}[min(r.IntN(80), 2+r.IntN(2))])
			hashes = append(hashes, g.Game.Hash())
		}
		writes := g.store.writes
		// A replay must read no file, and write none.
		wt.OK(t, os.RemoveAll(g.dir))
		clear(g.store.slots)
		for range 25 {
			step := r.IntN(len(hashes))
			wt.OK(t, g.Game.Seek(step))
			wt.Equal(t, g.Game.Hash(), hashes[step])
		}
		wt.Equal(t, g.store.writes, writes)
		wt.OK(t, g.Game.Stop(false))
		wt.Equal(t, wt.Text(g.Scene), before)
		wt.Equal(t, g.Scene.Count(), 2)
	}
}

func TestAPauseStopsAllButItsScriptAndRewinds(t *testing.T) {
	g := newGame(t, village)
	g.write(files{"menu.star": ticker + "    if Input.Pressed('Use'):\n        Game.Paused = not Game.Paused\n",
		"village.scene.json": village["village.scene.json"] + `, {"name": "Menu", "components": {"Script": {"File": "menu.star"}}}`})
	g.start("village.scene.json").hold(1, "Use")
	g.hold(10, "Right")
	g.expect("village.scene.json", 0, 0)
	wt.Equal(t, [2]float64{g.state("Well", "ticks").Number, g.state("Menu", "ticks").Number}, [2]float64{1, 11})
	g.hold(1, "Use")
	wt.Equal(t, g.Game.PlayPaused(), false)
	wt.OK(t, g.Game.Rewind(1))
	wt.Equal(t, g.Game.PlayPaused(), true)
	g.then(g.Game.Load(cave, "", 0)) // The script stays behind, and could never resume the game.
	g.hold(2)
	wt.Equal(t, g.state("Bat", "ticks").Number, 2)
}

func TestGameControlNeedsNoScript(t *testing.T) {
	g := newGame(t, files{"a.scene.json": hero("0, 0") + `, {"name": "Go", "components": {"GameControl": {"Does": "Load", "SceneFile": "b.scene.json", "At": "Mat", "Action": "Use"}}}`,
		"b.scene.json": `{"name": "Mat", "position": [9, 9], "components": {"GameControl": {"Does": "Save", "OnMessage": "SceneEntered"}}},
			{"name": "Back", "components": {"GameControl": {"Does": "Continue", "Fade": 0}}}`}).start("a.scene.json")
	g.hold(30, "Use")
	g.hold(30, "Right")
	g.then(wt.On[*logic.GameControl](g.Editor, "Back").Run())
	g.expect("b.scene.json", 9, 9)
}

// BenchmarkChangeOfScene goes to a level with three layers and some things in it, for the first time and again, and saves
// and continues there. Each includes the step after, in which the level's collision is built.
func BenchmarkChangeOfScene(b *testing.B) {
	for _, size := range []struct{ across, down, things int }{{100, 60, 200}, {316, 190, 2000}} {
		r, rows := rand.New(rand.NewPCG(1, 1)), make([]string, size.down)
		for y := range rows {
			for range size.across {
				rows[y] += string("......0123"[r.IntN(10)])
			}
		}
		tiles := `"Tilemap": {"Tiles": ["` + strings.Join(rows, `", "`) + `"]}`
		text := `{"name": "Ground", "components": {` + tiles + `}, "children": [{"name": "A", "components": {` + tiles + `}}, {"name": "B", "components": {` + tiles + `}}]}`
		for i := range size.things {
			text += fmt.Sprintf(`, {"name": "Thing %d", "position": [%d, %d], "components": {"Sprite": {}, "Collider": {}, "Health": {}}}`, i, r.IntN(size.across), -r.IntN(size.down))
		}
		g := newGame(b, files{"a.scene.json": hero("0, 0") + "," + text, "b.scene.json": text})
		time := func(name string, prepare func(), request func() error) {
			b.Run(fmt.Sprintf("%dx%d/%s", size.across, size.down, name), func(b *testing.B) {
				for range b.N {
					b.StopTimer()
					g.start("a.scene.json").hold(1)
					prepare()
					b.StartTimer()
					g.then(request())
					g.hold(1)
				}
			})
		}
		visit := func() error { return g.Game.Load("b.scene.json", "Thing 1", 0) }
		time("first", func() {}, visit)
		time("again", func() { g.then(visit()) }, func() error { return g.Game.Load("a.scene.json", "", 0) })
		time("save", func() { g.then(visit()) }, func() error { return g.Game.Save("1") })
		time("continue", func() {}, func() error { return g.Game.Continue("1", 0) })
		wt.Equal(b, wt.On[*tilemap.Tilemap](g.Editor, "Ground").Width(), size.across)
	}
}
