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
