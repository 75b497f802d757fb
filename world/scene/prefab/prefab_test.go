package prefab_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene/history"
	"tilewright/world/scene/prefab"
)

func TestMatchChildren(t *testing.T) {
	for text, want := range map[string]string{
		`{}`: "[0 1 2] 0",
		`{"children": [{"part": "c"}, {"name": "New"}, {"Part": "a"}]}`:          "[0 -1 1 2] 0",
		`{"reordered": true, "children": [{"part": "c"}, {"part": "a"}, {}]}`:    "[2 0 1 -1] 0",
		`{"removed": {"children": ["b"]}}`:                                       "[0 2] 0",
		`{"children": [{"part": "x", "id": 4}, {"part": "y", "name": "Other"}]}`: "[0 1 2] 1",
	} {
		file, err := disk.ParseJSON("test", []byte(text))
		children, orphans := prefab.MatchChildren(file.Value, []string{"part"}, []string{"a", "b", "c"}, false)
		var parts []int
		for _, child := range children {
			parts = append(parts, child.Part)
		}
		if got := fmt.Sprint(parts, len(orphans)); err != nil || got != want {
			t.Errorf("%s gave the parts and orphans %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestAnAppliedRevisionIsUnsavedUntilItIsUndone(t *testing.T) {
	path := field.Path(filepath.Join(t.TempDir(), "a.prefab.json"))
	if err := os.WriteFile(string(path), []byte(`{"name": "Old"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	library := prefab.NewLibrary[string](1, 10)
	recorder, steps, _ := history.New()
	expect := func(want string, unsaved int) {
		t.Helper()
		got, err := library.Model(path, func(_ field.Path, file disk.JSON, _ bool) (string, error) { return file.Get("name").Text, nil })
		if err != nil || got != want || len(library.Unsaved().Keys) != unsaved {
			t.Errorf("got %q (%v) with %v unsaved, want %q with %d", got, err, library.Unsaved().Keys, want, unsaved)
		}
	}
	expect("Old", 0)
	library.Set(recorder, path, &prefab.Revision{JSON: disk.JSON{Value: field.Object().With("name", field.TextOf("New"))}, Applied: true})
	expect("New", 1)
	steps.Undo()
	expect("Old", 0)
}
