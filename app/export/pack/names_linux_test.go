package pack

import (
	"context"
	"path/filepath"
	"testing"

	"tilewright/world/editor/worldtest"
)

// Only Linux can hold the names that this test needs.
func TestNamesMustSuitTheGamesSystem(t *testing.T) {
	dir := folder(t, map[string]string{"s.scene.json": with(`"Tilemap": {"Image": "a.png", "MoreTilesets": ["A.png", "what?.png"]}`), "a.png": "", "what?.png": ""})
	worldtest.Image(t, dir, "A.png", 32, 32)
	ed := open(t, filepath.Join(dir, "s.scene.json"))
	worldtest.OK(t, worldtest.Must(gather(context.Background(), gameOf(ed))).checkNames("linux"))
	worldtest.Fails(t, worldtest.Must(gather(context.Background(), gameOf(ed))).checkNames("macos"), "a.png: the game's system cannot tell this name from A.png")
	worldtest.Fails(t, worldtest.Must(gather(context.Background(), gameOf(ed))).checkNames("windows"), "what?.png: the game's system does not allow this name")
}
