package cli

import (
	"path/filepath"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestWhichSceneAFolderStandsFor(t *testing.T) {
	for names, want := range map[string]string{"cave": "cave", "cave game": "game", "cave game Main": "Main", "cave town": ""} {
		dir := filepath.Join(t.TempDir(), "game")
		for name := range strings.FieldsSeq(names) {
			wt.Write(t, dir, name+".scene.json", "{}")
		}
		if got, err := sceneIn(dir); want == "" {
			wt.Fails(t, err, "holds several scenes")
		} else {
			wt.Equal(t, got, filepath.Join(dir, want+".scene.json"))
		}
	}
}

func TestAFolderOfLevelsStandsForTheirWorld(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"cave.scene.json", "town.scene.json", "land.world"} {
		wt.Write(t, dir, name, "{}")
	}
	wt.Equal(t, wt.Must(sceneIn(dir)), filepath.Join(dir, "land.world"))
}

func TestCheckTakesEverySceneInAFolder(t *testing.T) {
	dir := t.TempDir()
	command := checkCommand{Files: []string{dir}}
	wt.Fails(t, command.Run(streams{}), "holds no scene")
	wt.Write(t, dir, "main.scene.json", `{"format": 1, "entities": []}`)
	wt.Write(t, dir, ".old/broken.scene.json", "{")
	wt.OK(t, command.Run(streams{}))
	wt.Write(t, dir, "levels/cave.scene.json", "{")
	wt.Fails(t, command.Run(streams{}), "cave.scene.json")
}
