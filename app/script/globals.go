package script

import (
	"errors"
	"reflect"
	"slices"

	"tilewright/app/profiling"
	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// The globals that editor scripts have and a scene's scripts do not. Package bindings adds Export and Network.
var _ = []*field.Global{
	field.Offer(func(ed *editor.Editor) *editor.Editor { return ed }),
	field.Offer(func(ed *editor.Editor) *editor.SceneView { return ed.SceneView }),
	field.Offer(func(ed *editor.Editor) *editor.Art { return ed.Art }),
	field.Offer(func(ed *editor.Editor) *editor.Create { return ed.Create }),
	field.Offer(func(ed *editor.Editor) *editor.Window { return &ed.Window }),
	field.Offer(profiling.Of),
}

// sessionEditor implements scripting.Editor for a Session.
type sessionEditor struct{ *Session }

func (s sessionEditor) Game() *play.Game            { return s.editor.Game }
func (s sessionEditor) GlobalSource() reflect.Value { return reflect.ValueOf(s.editor) }

func (sessionEditor) Place(e *scene.Entity, at fixed.Vec) error { return editor.Place(e, at) }
func (sessionEditor) Move(e *scene.Entity, move func() error) error {
	return editor.MoveAndSettle(e, move)
}

func (s sessionEditor) IsOpen(wanted *scene.Scene) bool {
	return slices.ContainsFunc(s.editor.Tabs(), func(t *editor.Tab) bool { return t.Holds(wanted) })
}

// closesScene names the methods of Editor that drop the changes to the scene in front.
var closesScene = []string{"NewScene", "Open", "OpenLevel", "CloseTab"}

func (s sessionEditor) CheckCall(global, method string) error {
	if s.KeepUnsaved && global == "Editor" && slices.Contains(closesScene, method) && s.editor.Modified() {
		return errors.New("the open scene has changes that are not saved; save or undo them first")
	}
	return nil
}
