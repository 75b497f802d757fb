package scripting

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tilewright/world/disk"
	"tilewright/world/field"
)

func TestAnOutlineListsAComponentThatIsNamedByKeyword(t *testing.T) {
	const source = `def Start(self):
    self.AddComponent("Sprite")
    self.AddComponent(Radius = 2, type = "Light")
`
	dir := t.TempDir()
	path := filepath.Join(dir, "lamp.star")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	outline, err := OutlineOf(disk.OS, dir, field.Path(path))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, literal := range outline.Components {
		names = append(names, literal.Text)
	}
	if want := []string{"Sprite", "Light"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}
