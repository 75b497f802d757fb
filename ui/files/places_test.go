package files

import (
	"fmt"
	"path/filepath"
	"testing"

	"tilewright/world/editor/worldtest"
)

func TestDrivesAreListed(t *testing.T) {
	worldtest.Equal(t, fmt.Sprint(lettered(1<<2|1<<3|1<<25)), `[{C: C:\} {D: D:\} {Z: Z:\}]`)
	volumes := t.TempDir()
	worldtest.Write(t, volumes, "My Stick/map.tmx", "")
	worldtest.Equal(t, fmt.Sprint(mountedIn(volumes, filepath.Join(volumes, "none"))), fmt.Sprint([]place{{"My Stick", filepath.Join(volumes, "My Stick")}}))
}
