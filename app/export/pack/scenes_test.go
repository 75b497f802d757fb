package pack

import (
	"errors"
	"path/filepath"
	"testing"

	"tilewright/world/editor/worldtest"
	"tilewright/world/play"
)

const walker = `{"name": "Hero", "position": [1, -1], "components": {"Carried": {}, "TopDownMovement": {}, "Collider": {"Size": [0.5, 0.5]}}}`

func tiledLevel(objects string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="own" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="own.png" width="16" height="16"/></tileset>
		<layer name="Ground" width="2" height="2"><data encoding="csv">0,0,0,0</data></layer><objectgroup name="Things">` + objects + `</objectgroup></map>`
}

func TestEverySceneThatCanBeReachedIsPacked(t *testing.T) {
	dir := folder(t, map[string]string{
		"tilewright.project.json": `{}`,
		"start.scene.json":        `{"entities": [` + walker + `, {"name": "Door", "position": [3, -1], "components": {"Door": {"To": "inn/inn.scene.json#mat"}}}]}`,
		"inn/inn.scene.json": `{"entities": [{"name": "Mat", "anchor": "mat", "components": {"Sprite": {"Image": "mat.png"}}},
			{"name": "Back Door", "position": [2, 0], "components": {"Door": {"SceneFile": "../maps/west.tmx", "At": "Gate"}}},
			{"name": "Front Door", "position": [-9, 0], "components": {"Door": {"SceneFile": "../start.scene.json"}}}]}`,
		"inn/mat.png":     "",
		"maps/west.tmx":   tiledLevel(`<object id="1" name="Gate" x="8" y="8"><point/></object>`),
		"maps/east.tmx":   tiledLevel(""),
		"maps/own.png":    "",
		"maps/land.world": `{"maps": [{"fileName": "west.tmx", "x": 0, "y": 0, "width": 32, "height": 32}, {"fileName": "east.tmx", "x": 32, "y": 0, "width": 32, "height": 32}]}`,
		"unused.tmx":      tiledLevel(""),
	})
	ed := open(t, filepath.Join(dir, "start.scene.json"))
	game, p := shipped(t, ed)
	worldtest.Equal(t, p.game().Names(), []string{"inn/inn.scene.json", "inn/mat.png", "maps/east.tmx.scene.json", "maps/land.world",
		"maps/own.png", "maps/west.tmx.scene.json", "start.scene.json", "tilewright.project.json"})
	worldtest.Equal(t, p.notes, nil)
	worldtest.Equal(t, worldtest.Must(FingerprintOf(game)).Hashes, worldtest.Must(FingerprintOf(gameOf(ed))).Hashes)

	worldtest.OK(t, errors.Join(game.StartOnce(), ed.Game.Start()))
	for _, g := range []*play.Game{game.Game, ed.Game} {
		worldtest.OK(t, errors.Join(g.Hold("Right"), g.Step(180), g.Save("1"), g.Step(1), g.Restart(0), g.Step(1), g.Continue("1", 0), g.Step(1)))
		worldtest.Equal(t, g.ScenePath(), "maps/east.tmx")
	}
	worldtest.Equal(t, game.Hash(), ed.Game.Hash())
}

func TestScenesThatScriptsAndWorldsLeadTo(t *testing.T) {
	dir := folder(t, map[string]string{
		"tilewright.project.json": `{"export": {"files": ["level*"]}}`,
		"menus/title.scene.json":  with(`"Script": {"File": "title.star"}`),
		"menus/title.star":        "def Start(self):\n  Game.Load('game.world')\n  print('level%d.scene.json' % 1)",
		"game.world":              `{"maps": [{"fileName": "land/a.scene.json"}]}`,
		"land/a.scene.json":       with(`"Carried": {}`),
		"level1.scene.json":       with(``),
	})
	game, p := shipped(t, open(t, filepath.Join(dir, "menus", "title.scene.json")))
	worldtest.Equal(t, p.game().Names(), []string{"game.world.scene.json", "level1.scene.json", "menus/title.scene.json", "menus/title.star", "tilewright.project.json"})
	worldtest.Equal(t, p.notes, nil)
	game.Log = new(play.Log)
	worldtest.OK(t, errors.Join(game.StartOnce(), game.Step(1)))
	worldtest.Equal(t, game.ScenePath(), "land/a.scene.json")
}

func TestADoorToAMissingSceneStopsAnExport(t *testing.T) {
	dir := folder(t, map[string]string{"a.scene.json": with(`"Door": {"SceneFile": "gone.scene.json"}`)})
	_, err := list(open(t, filepath.Join(dir, "a.scene.json")))
	worldtest.Fails(t, err, "a.scene.json: Imp: Door: SceneFile: gone.scene.json")
}

func TestAGameThatSavesKeepsItsProjectsName(t *testing.T) {
	dir := folder(t, map[string]string{"a.scene.json": with(`"GameControl": {"Does": "Save"}`), "b.scene.json": with(``)})
	ed := open(t, filepath.Join(dir, "a.scene.json"))
	game, _ := shipped(t, ed)
	worldtest.Equal(t, game.Project().GameName(), filepath.Base(dir))
	run(t, ed, `Project.GameName = "Moon Quest"`)
	game, _ = shipped(t, ed)
	worldtest.Equal(t, game.Project().GameName(), "Moon Quest")
	game, _ = shipped(t, open(t, filepath.Join(dir, "b.scene.json")))
	worldtest.Equal(t, game.Project().GameName(), "b")
}

func TestAnExportKeepsItsGamesIdentity(t *testing.T) {
	dir := folder(t, map[string]string{"a.scene.json": with(`"GameControl": {"Does": "Save"}`)})
	ed := open(t, filepath.Join(dir, "a.scene.json"))
	worldtest.OK(t, ed.Save(""))
	game, _ := shipped(t, ed)
	identity := worldtest.Must(game.Project().ReadIdentity(game.Scene().Loader.FS))
	worldtest.Equal(t, identity, worldtest.Must(ed.Project.ReadIdentity(ed.Scene.Loader.FS)))
	worldtest.Equal(t, identity.FormerName, filepath.Base(dir))
	worldtest.Write(t, dir, filepath.Base(ed.Project.IdentityPath()), "{}")
	_, err := list(ed)
	worldtest.Fails(t, err, `needs an "id"`)
}
