package tilemap_test

import (
	"image"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

func TestPlainValuesKeepTheirNamesAndColors(t *testing.T) {
	ed := wt.OpenIn(t, t.TempDir(), `{"name": "Plan", "components": {"Tilemap": {"PlaceholderColors": ["#111111", "#222222"],
		"TileNames": ["1: Deep water", "", "0 Wall"], "Tiles": ["01."]}}}`)
	red := field.Color{R: 255, A: 255}
	wt.Equal(t, wt.Must(ed.Tilemap().AddValue("Lava", red)), 2)
	wt.OK(t, ed.Tilemap().SetPlaceholderColor(4, red))
	wt.OK(t, ed.Tilemap().SetTileName(0, "Rock"))
	ed.Undo()
	wt.OK(t, ed.Save(""))
	wt.OK(t, ed.Open(field.Path(ed.Path())))

	m := ed.Tilemap()
	wt.Equal(t, []string{m.NameAt(image.Pt(0, 0)), m.NameAt(image.Pt(1, 0)), m.NameAt(image.Pt(2, 0))}, []string{"Wall", "Deep water", ""})
	wt.Equal(t, wt.Must(m.TileNamed("lava")), 2)
	wt.Equal(t, []string{m.PlaceholderColorOf(3).String(), m.PlaceholderColorOf(4).String()}, []string{"#111111", "#FF0000"})
	wt.Equal(t, m.DescribeTiles(tile.ListOf([]int{0, 2})), "Wall or Lava (0, 2)")
	wt.Equal(t, m.DescribeTiles(tile.ListOf([]int{0, 3})), "tile 0, 3")

	_, err := m.TileNamed("Sand")
	wt.Fails(t, err, "no tile named")
	_, err = m.AddValue("Wall", red)
	wt.Fails(t, err, "already named")
	wt.Equal(t, len(m.PlaceholderColors), 5)
	for rows, says := range map[string]string{"Wall": "such as 1 Wall", "1 A\n1 B": "line 2", "1 A\n2 A": "already named", "99999999 A": "from 0 to"} {
		wt.Fails(t, scene.Set(m, "TileNames", field.TextOf(rows)), says)
	}
}

func TestTilesAndTheirNamesFollowWhenValuesOutgrowTheirHundred(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "props.png", 32, 16)
	m := wt.OpenIn(t, dir, `{"name": "Plan", "components": {"Tilemap": {"MoreTilesets": ["props.png 2x1"], "TileNames": ["101 Chest"]}}}`).Tilemap()
	wt.OK(t, m.SetTile(image.Point{}, 101, tile.AsDrawn))
	wt.OK(t, m.SetPlaceholderColor(100, field.White))
	wt.Equal(t, m.GetTile(image.Point{}), 201)
	wt.Equal(t, m.NameAt(image.Point{}), "Chest")
}

func TestATileNameMayStartWithASeparator(t *testing.T) {
	ed := wt.OpenIn(t, t.TempDir(), `{"name": "Plan", "components": {"Tilemap": {"Tiles": ["0"]}}}`)
	names := []string{":)", "= sign", ";;", ",", "Wall"}
	for number, name := range names {
		wt.OK(t, ed.Tilemap().SetTileName(number, name))
	}
	wt.OK(t, ed.Save(""))
	wt.OK(t, ed.Open(field.Path(ed.Path())))
	for number, name := range names {
		wt.Equal(t, ed.Tilemap().TileName(number), name)
	}
}
