package tilemap_test

import (
	"image"
	"image/png"
	"io"
	"path/filepath"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tilemap"
)

func TestEditingATileRecordsHowItsImageIsCut(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Columns": 4, "Rows": 2}}}`)
	m := wt.On[*tilemap.Tilemap](ed, "Level")
	wt.OK(t, disk.Write(filepath.Join(ed.Scene.Dir, "a.png"), func(w io.Writer) error { return png.Encode(w, art.NewPicture(image.Pt(32, 16))) }))
	ed.Scene.Art.Reload(m.Image)
	wt.OK(t, m.Tilesets().EditTiles([]int{5}, func(info *art.TileInfo) { info.Collision = art.Block }))
	wt.Equal(t, len(ed.Scene.Art.Sheet(m.Image, 0, 0).Tiles), 8)
}
