package paint

// selectTool leaves the cells alone. Entities are picked and moved by the editor's SceneView.PressSelect, which
// needs the camera and the selected entities.
type selectTool struct{}

func newSelectTool(*Painter) handler { return selectTool{} }

func (selectTool) press(Pointer) (bool, error) { return false, nil }
func (selectTool) move(Pointer) error          { return nil }
func (selectTool) release(Pointer) error       { return nil }
func (selectTool) cancel()                     {}
func (selectTool) preview(Pointer) *Preview    { return nil }
func (selectTool) slow(Pointer) bool           { return false }
