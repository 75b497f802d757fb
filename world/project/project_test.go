package project_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/project"
)

func TestControlsAreFoundAboveTheSceneAndSaved(t *testing.T) {
	dir := t.TempDir()
	path := wt.Write(t, dir, project.FileName, "\uFEFF"+`{"Controls": [{"action": "jump", "bindings": ["pad b"]}],`+"\r\n"+`"later": 1}`)
	ed := wt.OpenIn(t, filepath.Join(dir, "levels"), "")
	wt.Equal(t, ed.Project.Dir, dir)
	wt.Equal(t, wt.Must(ed.Game.Bindings("Jump")), []string{"Pad B"})
	wt.Fails(t, ed.Game.RemoveAction("Rotate"), "built in")
	wt.Fails(t, ed.Game.Bind("Dash", []string{"Left Shfit"}), "did you mean Left Shift?")
	wt.OK(t, errors.Join(ed.Game.Bind("Dash", []string{"left shift"}), ed.Game.Bind("Rotate", []string{"Q"})))
	ed.Undo()
	wt.OK(t, ed.Save(""))

	controls := wt.Must(project.Open(disk.OS, dir)).Settings.Controls
	wt.Equal(t, controls[len(controls)-1], project.Action{Name: "Dash", Bindings: []string{"Left Shift"}})
	wt.Equal(t, controls[wt.Must(controls.Index("Rotate"))].Bindings[0], "R")
	wt.Equal(t, strings.Contains(string(wt.Must(os.ReadFile(string(path)))), `"later": 1`), true)
}

func TestABadProjectFileIsPlaced(t *testing.T) {
	for text, says := range map[string]string{`{"format": 9}`: "newer", `{"controls": [{"action": "A", "bindings": ["Nope"]}]}`: ":1:14: A: no button Nope", `{"layers": 1}`: ":1:12", ``: "empty"} {
		dir := t.TempDir()
		wt.Write(t, dir, project.FileName, text)
		_, err := project.Open(disk.OS, dir)
		wt.Fails(t, err, says)
	}
}
