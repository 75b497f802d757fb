package worldtest

import (
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
)

// Drag drags a tool for entities through some points, with the keys that a Pointer holds. One point is a click.
func Drag(t testing.TB, ed *editor.Editor, keys paint.Pointer, points ...fixed.Vec) {
	t.Helper()
	painter := ed.SceneView.Painter
	keys.At = points[0]
	OK(t, painter.Press(keys))
	for _, keys.At = range points[1:] {
		OK(t, painter.Move(keys))
	}
	OK(t, painter.Release(keys))
}
