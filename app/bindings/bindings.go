// Package bindings connects the editor to exports and network games, which themselves know only a runtime.Game.
// It offers them to editor scripts as the globals Export and Network.
package bindings

import (
	"context"

	"tilewright/app/export"
	"tilewright/app/network"
	"tilewright/app/runtime"
	"tilewright/world/editor"
	"tilewright/world/field"
)

var _ = []*field.Global{field.Offer(Network), field.Offer(func(ed *editor.Editor) *Export { return &Export{ed} })}

// Game is the scene that an editor has in front.
func Game(ed *editor.Editor) *runtime.Game {
	return &runtime.Game{Game: ed.Game, File: ed.File(), Path: ed.Path()}
}

// Network hosts or joins games of whichever scene an editor has in front.
func Network(ed *editor.Editor) network.Network {
	return network.Following(func() *runtime.Game { return Game(ed) }, func() {
		ed.SceneView.EndDrag()
		ed.UpdateJournals()
	})
}

// WriteExport exports the scene in front. It refuses to write over a file that any tab uses.
func WriteExport(ctx context.Context, ed *editor.Editor, out, runtimePath string) (export.Result, error) {
	return export.Write(ctx, Game(ed), out, runtimePath, ed.CheckOutput)
}

// Export is the script global of that name.
type Export struct{ editor *editor.Editor }

var _ = field.Declare[*Export]("Export", "Makes games that run without Tilewright.",
	field.Method("Game(path, runtime=None)", "Writes the scene as it now stands, with the files that it uses, as one executable, and lists those files. The runtime is a build of tilewright that opens windows."),
	field.Method("Files()", "Lists the files that Game would pack."),
)

// Game exports the scene in front, and lists the files that it packed. Notes go to the log.
func (x *Export) Game(path, runtimePath field.Path) ([]string, error) {
	made, err := WriteExport(x.editor.Scene.WorkContext(), x.editor, string(path), string(runtimePath))
	x.editor.Log.Warn(made.Notes)
	return made.Names(), err
}

// Files lists the files that Game would pack.
func (x *Export) Files() ([]string, error) {
	listed, err := export.List(Game(x.editor))
	return listed.Names(), err
}
