package journal_test

import (
	"os"
	"path/filepath"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

// The samples are never written anew: a journal that a released version left must still be recovered.
func TestStoredJournalsRecover(t *testing.T) {
	for _, name := range []string{"format1.journal", "format1-across-a-save.journal"} {
		ed := recoverFrom(t, wt.Must(os.ReadFile(filepath.Join("testdata", name))))
		wt.Equal(t, ed.Title(), "second.scene.json")
		wt.Equal(t, levelOf(ed).Tiles(), []string{"71", "25"})
		wt.Equal(t, ed.Scene.Find("Hero").Parent().Name(), "Level")
		wt.Equal(t, wt.Must(ed.Game.Bindings("Dash")), []string{"Q"})
	}
}
