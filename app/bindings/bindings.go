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

var _ = []*field.Global{field.Offer(Network), field.Offer(ExportOf)}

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
func WriteExport(ctx context.Context, ed *editor.Editor, o export.Options) (export.Result, error) {
	o.CheckOutput = ed.CheckOutput
	return export.Write(ctx, Game(ed), o)
}
