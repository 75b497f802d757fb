package paint

import (
	"tilewright/world/game/brush"
	"tilewright/world/tile"
)

// sameTileTool selects every cell of the layer that holds the clicked tile.
type sameTileTool struct{ selectionTool }

func newSameTileTool(p *Painter) handler {
	return &sameTileTool{selectionTool{cellTool: cellTool{Painter: p}}}
}

func (t *sameTileTool) release(at Pointer) error {
	return t.finish(at.Map, func() tile.Area {
		whole := brush.Whole(at.Map)
		if !tile.Has(whole, t.last) {
			return tile.Box{}
		}
		return at.Map.Cells().CellsWith(at.Map.GetTile(t.last), whole.Bounds())
	})
}
