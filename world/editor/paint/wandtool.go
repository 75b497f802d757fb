package paint

import "tilewright/world/tile"

// wandTool selects the cells that are joined to the clicked cell and hold the same tile.
type wandTool struct{ selectionTool }

func newWandTool(p *Painter) handler { return &wandTool{selectionTool{cellTool: cellTool{Painter: p}}} }

func (t *wandTool) release(at Pointer) error {
	return t.finish(at.Map, func() tile.Area { return at.Map.Flood(t.last) })
}
