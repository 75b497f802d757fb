package shell

import (
	"cmp"
	"errors"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/bindings"
	"tilewright/app/export"
	"tilewright/app/export/pack"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/project"
)

// exportForm is the Export dialog's settings as they are typed. They reach the project only when the user exports.
type exportForm struct {
	target                    project.Target
	title, windowSize, listed string
	icon                      field.Path
	// pickingIcon means that the dialog has made way for the one that picks a file.
	pickingIcon bool
	err         error
}

var aboutTargets = map[project.Target]string{
	project.Linux:   "One program, with the game's files inside it.",
	project.Windows: "One .exe, with the game's icon and files inside it.",
	project.MacOS:   "An .app, which can be signed.",
	project.Web:     "A zip file for a site such as itch.io. If the name ends in .html, you get a web page and its files instead.",
}

func exportFormOf(x *bindings.Export) exportForm {
	return exportForm{target: project.Target(x.Target()), title: x.Title(), windowSize: x.WindowSize(), listed: strings.Join(x.Listed(), "\n"), icon: x.Icon()}
}

func (f *exportForm) draw(s *Shell) {
	labelled("For")
	for i, target := range project.Targets {
		ui.SameLineAfterFirst(i, ui.Px(6))
		if ui.Chip(string(target), export.TargetNames[target], target == f.target, aboutTargets[target]) {
			f.target = target
		}
	}
	labelled("")
	ui.SmallWrapped(.93, ui.DimInk, aboutTargets[f.target])
	textRow("Title", pack.NameOf(s.Editor.Path()), &f.title)
	ui.Tooltip("The title of the game's window or page.", "")
	f.iconRow(s)
	if f.target != project.Web {
		textRow("Window", "Most of the screen, or a size such as 1280x720", &f.windowSize)
	}
	labelled("Also pack")
	imgui.InputTextMultiline("##listed", &f.listed, ui.V(-1, ui.Px(72)), 0, nil)
	ui.Observe("Also pack")
	labelled("")
	ui.SmallWrapped(.93, ui.DimInk, "Needed only for files whose names a script puts together as it runs. On each line, give a file, a folder or a pattern such as foes/*.png.")
	if f.err != nil {
		ui.Wrapped(ui.Danger, f.err.Error())
		ui.Observe(f.err.Error())
	}
}

func (f *exportForm) iconRow(s *Shell) {
	labelled("Icon")
	name := cmp.Or(field.Context{Dir: s.Editor.Project.Dir}.Relative(f.icon), "Tilewright's")
	if ui.Chip("icon", name, false, "Chooses an image for the game's icon. A square one is best.") {
		f.pickingIcon = true
		s.PickFile("Choose the Game's Icon", field.ImageExtensions, func(icon field.Path) { f.icon = icon })
	}
	if f.icon != "" {
		imgui.SameLine()
		if ui.IconButton("no icon", ui.CloseIcon, false, "Uses Tilewright's icon.") {
			f.icon = ""
		}
	}
}

// apply puts the settings into the project as one undo step, and reports whether they were all good.
func (f *exportForm) apply(s *Shell) bool {
	x := bindings.ExportOf(s.Editor)
	f.err = s.Editor.Scene.Do("Change Export Settings", func() error {
		return errors.Join(x.SetTarget(string(f.target)), x.SetTitle(f.title), x.SetIcon(f.icon), x.SetWindowSize(f.windowSize), x.SetListed(strings.Split(f.listed, "\n")))
	})
	return f.err == nil
}
