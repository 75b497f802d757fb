package editor_test

import (
	"image"
	"os"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/tilemap"
)

func TestATileObjectPastedIntoAnotherMapKeepsItsTilesetFileAndClass(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level"}`)
	dir := ed.Scene.Dir
	wt.Image(t, dir, "lava.png", 32, 16)
	wt.Write(t, dir, "p.tiled-project", `{"propertyTypes": [{"name": "Lava", "type": "class", "members": [{"name": "damage", "type": "int", "value": 5}]}]}`)
	wt.Write(t, dir, "lava.tsx", `<tileset tilewidth="16" tileheight="16"><image source="lava.png"/><tile id="1" type="Lava"/></tileset>`)
	const start = `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">`
	from := wt.Write(t, dir, "a.tmx", start+`<tileset firstgid="1" source="lava.tsx"/><objectgroup><object id="1" name="Blob" gid="2" x="0" y="0"/></objectgroup></map>`)
	to := wt.Write(t, dir, "b.tmx", start+`<objectgroup><object id="1" name="Chest" x="0" y="0"/></objectgroup></map>`)
	wt.OK(t, ed.Open(from))
	ed.Select(ed.Scene.Find("Blob"))
	text := wt.Must(ed.CopyEntities())
	wt.OK(t, ed.Open(to))
	ed.Select(ed.Scene.Find("Chest"))
	wt.Must(ed.PasteEntities(text))
	damage := func() float64 { return wt.On[*mapobject.Properties](ed, "Blob").Get("damage", field.Value{}).Number }
	wt.Equal(t, damage(), 5.0)
	wt.OK(t, ed.Save(""))
	wt.Equal(t, strings.Contains(string(wt.Must(os.ReadFile(string(to)))), `source="lava.tsx"`), true)
	wt.OK(t, ed.Open(to))
	wt.Equal(t, damage(), 5.0)
}

func TestCellsPastedIntoAnotherMapKeepTheirTilesetFileAndClass(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level"}`)
	dir := ed.Scene.Dir
	wt.Image(t, dir, "lava.png", 32, 16)
	wt.Write(t, dir, "p.tiled-project", `{"propertyTypes": [{"name": "Lava", "type": "class", "members": [{"name": "damage", "type": "int", "value": 5}]}]}`)
	wt.Write(t, dir, "lava.tsx", `<tileset tilewidth="16" tileheight="16"><image source="lava.png"/><tile id="1" type="Lava"/></tileset>`)
	const start, layer = `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">`, `<layer name="Ground" width="1" height="1"><data encoding="csv">`
	from := wt.Write(t, dir, "a.tmx", start+`<tileset firstgid="1" source="lava.tsx"/>`+layer+`2</data></layer></map>`)
	to := wt.Write(t, dir, "b.tmx", start+layer+`0</data></layer></map>`)
	wt.OK(t, ed.Open(from))
	ed.Select(ed.Scene.Find("Ground"))
	wt.OK(t, ed.SceneView.SelectAll())
	text := wt.Must(ed.SceneView.CopyCells())
	wt.OK(t, ed.Open(to))
	ed.Select(ed.Scene.Find("Ground"))
	wt.OK(t, ed.SceneView.PasteCells(image.Point{}, text))
	damage := func() float64 {
		value, _ := wt.On[*tiled.TiledData](ed, "Ground").TileValue(wt.On[*tilemap.Tilemap](ed, "Ground").Appearance().Tilesets[0].Sheet, 1, "damage")
		return value.Number
	}
	wt.Equal(t, damage(), 5.0)
	wt.OK(t, ed.Save(""))
	wt.Equal(t, strings.Contains(string(wt.Must(os.ReadFile(string(to)))), `source="lava.tsx"`), true)
	wt.OK(t, ed.Open(to))
	wt.Equal(t, damage(), 5.0)
}
