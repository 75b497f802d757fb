package inspector

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

// relink offers, under a problem that is a missing image, to point every use of that at another file.
func (p *Panel) relink(c scene.Component, problem scene.Problem) {
	from, err := p.Editor.Scene.Art.FindError(problem.Cause)
	if !errors.Is(err, fs.ErrNotExist) {
		return
	}
	imgui.PushIDStr(string(from))
	defer imgui.PopID()
	use := func(to field.Path) { p.Report(p.Editor.Art.Relink(from, to)) }
	if to := artfiles.FindMoved(from, p.Files()); to != "" {
		shown := p.Editor.Scene.Context().Relative(to)
		if ui.Row("namesake", ui.ImageIcon, "Relink to "+shown, true, 0) {
			use(to)
		}
		ui.Tooltip("Points every use of the missing image at "+shown+".", "")
	}
	if imgui.Button("Relink…") {
		p.PickFile("Relink Image", field.ImageExtensions, use)
	}
	ui.Observe("Relink…")
	ui.Tooltip("Asks where "+filepath.Base(string(from))+" is now, and points every use of it there.", "")
}
