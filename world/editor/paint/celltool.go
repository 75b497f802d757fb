package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/game/brush"
)

// cellTool is embedded by the tools that work on cells. It follows a drag from cell to cell and caches the preview.
// With it, a tool needs only its own release and preview methods.
type cellTool struct {
	*Painter
	// start is the cell that was pressed, and last is the cell that the drag has got to.
	// Before a drag, both are the cell under the pointer.
	start, last image.Point
	// moved is true once the drag has left the first cell.
	moved bool

	// cache is the last preview, which was made for cacheKey. It is set to nil when the drag changes.
	cache    *Preview
	cacheKey brush.PreviewKey
}

// hover makes the preview before a drag that of a click on the cell under the pointer.
func (t *cellTool) hover(at Pointer) { t.start, t.last = at.Cell(), at.Cell() }

func (t *cellTool) press(at Pointer) (bool, error) {
	t.start, t.last = at.Cell(), at.Cell()
	t.cache = nil
	return true, nil
}

func (t *cellTool) move(at Pointer) error {
	if cell := at.Cell(); cell != t.last && brush.InRange(cell, t.last) && brush.InRange(cell, t.start) {
		t.last, t.moved = cell, true
		t.cache = nil
	}
	return nil
}

func (*cellTool) release(Pointer) error { return nil }

func (*cellTool) cancel() {}

func (*cellTool) slow(Pointer) bool { return false }

// box is the box of cells that has been dragged out.
func (t *cellTool) box() image.Rectangle { return grid.Between(t.start, t.last) }

// cached returns the last preview if it is still good, and otherwise calls draw for a new one.
func (t *cellTool) cached(key brush.PreviewKey, draw func() *Preview) *Preview {
	if t.cache == nil || key != t.cacheKey {
		t.cache, t.cacheKey = draw(), key
	}
	return t.cache
}

// paintPreview is cached for a tool that paints. Over a locked layer it shows only that the layer is locked.
func (t *cellTool) paintPreview(at Pointer, key brush.PreviewKey, draw func() *Preview) *Preview {
	return t.cached(key, func() *Preview {
		if !t.Locked(at) {
			return draw()
		}
		view := brush.CellPreview(at)
		view.Locked = true
		return view
	})
}
