package savegame

import (
	"cmp"
	"image"

	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// changedCells lists the runs of a layer's cells that differ from another's of the same size. A run is its first cell's x
// and y, its tiles and its turns, as in a scene file.
func changedCells(now, before *tile.Grid) field.Value {
	runs := field.ListOf()
	row, old := make([]tile.Cell, now.Size().X), make([]tile.Cell, now.Size().X)
	for y := range now.Size().Y {
		now.ReadRow(y, row)
		before.ReadRow(y, old)
		for x := 0; x < len(row); x++ {
			from := x
			for x < len(row) && row[x] != old[x] {
				x++
			}
			if run := row[from:x]; len(run) > 0 {
				runs.Items = append(runs.Items, field.ListOf(field.NumberOf(from), field.NumberOf(y), field.TextOf(tile.Tiles.Text(run)), field.TextOf(tile.Turns.Text(run))))
			}
		}
	}
	return runs
}

// setCells applies what changedCells listed. It leaves out cells that the map no longer has.
func setCells(m *tilemap.Tilemap, runs field.Value) error {
	for _, run := range runs.Items {
		if len(run.Items) != 4 {
			return run.Wants("an x, a y, tiles and turns")
		}
		x, badX := run.Items[0].AsInt()
		y, badY := run.Items[1].AsInt()
		tiles, badTiles := tile.Tiles.ParseRow(y, run.Items[2].Text, nil)
		turns, badTurns := tile.Turns.ParseRow(y, run.Items[3].Text, nil)
		if err := cmp.Or(badX, badY, badTiles, badTurns); err != nil {
			return run.WrapError(err)
		}
		for i, cell := range tiles {
			var turn tile.Turn
			if i < len(turns) {
				turn = turns[i].Turn()
			}
			if at := image.Pt(x+i, y); at.In(image.Rectangle{Max: m.Size()}) {
				if err := m.SetTile(at, cell.Tile(), turn); err != nil {
					return run.WrapError(err)
				}
			}
		}
	}
	return nil
}
