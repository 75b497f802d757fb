package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

func (p *Panel) component(c scene.Component) {
	imgui.PushIDStr(c.Type().Name)
	defer imgui.PopID()
	p.noteClick(c.Type())
	if p.revealing == c.Type() {
		p.revealing = nil
		imgui.SetScrollFromPosYFloatV(imgui.CursorScreenPos().Y-imgui.WindowPos().Y, 0)
		p.Wake()
	}
	problems := slices.Clone(scene.Problems(c))
	if !p.header(c, len(problems) > 0) || c.Entity().Component(c.Type()) != c {
		return
	}
	if holdsProperties(c) {
		problems = nil // Each is shown under its property.
	} else if c.Type() == scripting.Type {
		problems = slices.DeleteFunc(problems, func(problem scene.Problem) bool { return problem.Field == "Fields" })
	}
	if p.count == 1 && p.otherTab(c) {
		return
	}
	extra := p.Extras[c.Type()]
	if extra.Settings != nil && p.count == 1 {
		extra.Settings(p.Context, c, p.toggle)
	}
	groups, inheritedGroups := groupFields(c, extra.HidesField)
	hints := scene.Hints(c)
	if len(groups) == 0 && len(inheritedGroups) == 0 {
		ui.Wrapped(ui.DimInk, c.Type().Help)
	}
	p.properties(c)
	for _, fields := range inheritedGroups {
		p.inheritedRow(scene.Owner(c, fields[0]).Entity(), ui.Map(fields, func(f *field.Field) string { return f.Label }))
	}
	for _, fields := range groups {
		if name := fields[0].Group; name != "" && !p.groupHeading(c.Type().Name+"/"+name, name) {
			continue
		}
		for _, f := range fields {
			p.field(c, f)
			about := func(problem scene.Problem) bool { return problem.Field == f.Name }
			if f.Kind == field.StepsKind { // Each is shown under its step.
				problems = slices.DeleteFunc(problems, about)
			}
			for _, problem := range problems {
				if about(problem) {
					ui.Notice(ui.Caution, problem.Cause)
					p.relink(c, problem)
				}
			}
			problems = slices.DeleteFunc(problems, about)
			for _, hint := range hints {
				if hint.Field == f.Name {
					ui.Notice(ui.DimInk, hint.Cause)
				}
			}
			if below := extra.Below[f.Name]; below != nil && p.count == 1 {
				below(c)
			}
		}
	}
	p.script(c)
	for _, problem := range problems { // These problems belong to fields that are not shown.
		ui.Notice(ui.Caution, strings.TrimPrefix(field.Label(problem.Field)+": "+problem.Cause, ": "))
		p.relink(c, problem)
	}
}

// groupFields returns a component's visible fields. Its own fields are grouped by heading, with ungrouped fields
// first. Fields that it inherits are grouped by the component that sets them.
func groupFields(c scene.Component, hides func(*field.Field) bool) (groups, inheritedGroups [][]*field.Field) {
	var own, inherited []*field.Field
	for _, f := range c.Type().Fields {
		owner := scene.Owner(c, f)
		hider, canHide := owner.(scene.FieldHider)
		switch {
		case f.Hidden || hides != nil && hides(f) || canHide && hider.HidesField(f):
		case owner == c:
			own = append(own, f)
		default:
			inherited = append(inherited, f)
		}
	}
	groups = ui.GroupBy(own, func(f *field.Field) string { return f.Group })
	slices.SortStableFunc(groups, func(a, b []*field.Field) int { return min(len(a[0].Group), 1) - min(len(b[0].Group), 1) })
	return groups, ui.GroupBy(inherited, func(f *field.Field) scene.Component { return scene.Owner(c, f) })
}

// inheritedRow draws a line that says which fields come from another entity. A click selects that entity.
func (p *Panel) inheritedRow(from *scene.Entity, labels []string) {
	what := labels[0] + " comes"
	if len(labels) > 1 {
		what = fmt.Sprint(len(labels), " settings come")
	}
	if ui.Row(fmt.Sprint("owner", from.ID()), ui.UpIcon, what+" from "+from.Name(), false, 0) {
		p.Editor.Select(from)
	}
	ui.Tooltip("Click to go to "+from.Name()+", which sets "+strings.Join(labels, ", ")+".", "")
}

// fold draws a bar that expands or collapses a section, with only its arrow, and reports whether the section is
// expanded.
func (p *Panel) fold(key string, size imgui.Vec2, rest ui.Color) (open bool) {
	if imgui.InvisibleButton(key, size) {
		p.folded[key] = !p.folded[key]
	}
	ui.Observe(key + " fold")
	ui.FillItem(rest, ui.Hovered, ui.Px(4))
	ui.Arrow(!p.folded[key]).Draw(ui.V(imgui.ItemRectMin().X+ui.Px(10), ui.ItemCenter().Y), ui.Px(14), ui.DimInk)
	return !p.folded[key]
}

func (p *Panel) header(c scene.Component, hasProblems bool) (open bool) {
	t := c.Type()
	imgui.Dummy(ui.PxV(0, 2))
	corner, size := imgui.CursorScreenPos(), ui.V(max(imgui.ContentRegionAvail().X, 1), imgui.FrameHeight()+ui.Px(4))
	imgui.SetNextItemAllowOverlap()
	open = p.fold(t.Name, size, ui.Raised)
	ui.Tooltip(t.Help, "")
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	middle := ui.ItemCenter().Y
	ui.IconOfType(t).Draw(ui.V(corner.X+ui.Px(28), middle), ui.Px(15), ui.Accent)
	ui.DrawLabel(ui.Strong, 1, ui.V(corner.X+ui.Px(42), middle), size.X-ui.Px(92), ui.Ink, field.Label(t.Name))
	if hasProblems {
		ui.WarningIcon.Draw(ui.V(corner.X+size.X-ui.Px(40), middle), ui.Px(15), ui.Caution)
	}
	imgui.SameLine()
	imgui.SetCursorScreenPos(corner.Add(ui.V(size.X-ui.IconButtonWidth()-ui.Px(2), ui.Px(2))))
	if ui.IconButton("more", ui.MoreIcon, false, "Reset or remove this component.") {
		imgui.OpenPopupStr("menu")
	}
	ui.Menu("menu", func() {
		if ui.MenuItem("Reset", "", "Resets every setting to its default.", true) {
			p.RunTask("Resetting", func() error {
				return p.Editor.ForSelection("Reset "+field.Label(t.Name), func(e *scene.Entity) error { return scene.Reset(e.Component(t)) })
			})
		}
		if ui.MenuItem("Remove", "", "Removes the component from the selected entities.", true) {
			p.RunTask("Removing", func() error { return p.Editor.RemoveFromSelection(t.Name) })
		}
	})
	return open
}

func (p *Panel) groupHeading(key, name string) (open bool) {
	open = p.fold(key, ui.V(max(imgui.ContentRegionAvail().X, 1), imgui.FrameHeight()-ui.Px(2)), 0)
	at := ui.V(imgui.ItemRectMin().X+ui.Px(20), float32(int(ui.ItemCenter().Y)))
	ui.PushFont(ui.Strong, .93)
	ui.DrawText(at, ui.Ink, name)
	at.X += ui.TextSize(name).X + ui.Px(8)
	imgui.PopFont()
	imgui.WindowDrawList().AddRectFilled(at, ui.V(imgui.ItemRectMax().X, at.Y+ui.Px(1)), ui.Outline.U32())
	return open
}

func (p *Panel) field(c scene.Component, f *field.Field) {
	if p.count > 1 {
		p.sharedField(c, f)
		return
	}
	if q, ok := c.(*sequence.Sequence); ok && f.Kind == field.StepsKind {
		p.steps(q)
		return
	}
	s := &boundField{Field: f, component: c, key: c.Type().Name + "." + f.Name, set: func(v field.Value) error { return scene.Set(c, f.Name, v) }}
	overridden := false
	s.cells, s.hiddenRows = p.cellTextOf(s), p.hiddenRowCount(s)
	if s.cells == nil && s.hiddenRows == 0 { // Reading or comparing so much is too slow for each frame.
		s.value, overridden = scene.Value(c, f), scene.Overridden(c, f)
	}
	p.row(s, overridden, func() {
		if ui.MenuItem("Reset", "", "Resets the field to its default.", !f.ReadOnly) {
			p.commit(s, f.Default)
		}
		if c.Entity().PrefabRoot() != nil && ui.MenuItem("Revert to Prefab", "", "Gives the field the prefab's value again.", scene.Overridden(c, f)) {
			p.Report(scene.Revert(c, f))
		}
	})
}

// row draws a field's label with its control beside it. A right-click on the label opens the menu.
func (p *Panel) row(s *boundField, overridden bool, menu func()) {
	imgui.PushIDStr(s.Name)
	defer imgui.PopID()
	width := max(float32(int(imgui.ContentRegionAvail().X*.455)), ui.Px(30))
	imgui.InvisibleButton("label", ui.V(width, imgui.FrameHeight()))
	low, ink, help := imgui.ItemRectMin(), ui.Color(0xB4B9C6FF), s.Help
	if overridden {
		ink, help = ui.Accent, help+"\n"+cmp.Or(s.overrideHelp, "Differs from the prefab. Right-click to revert.")
		imgui.WindowDrawList().AddRectFilled(low.Add(ui.PxV(0, 3)), ui.V(low.X+ui.Px(2), imgui.ItemRectMax().Y-ui.Px(3)), ink.U32())
	}
	if s.isMixed() {
		help += "\nThe selected entities differ in this. A change sets it for them all."
		imgui.WindowDrawList().AddRectFilled(low.Add(ui.PxV(0, 3)), ui.V(low.X+ui.Px(2), imgui.ItemRectMax().Y-ui.Px(3)), ui.Caution.U32())
		ui.Observe(s.Label + " is mixed")
	}
	label := ui.Shortened(s.Label, width-ui.Px(8))
	ui.DrawText(ui.V(low.X+ui.Px(6), ui.ItemCenter().Y), ink, label)
	if label != s.Label {
		help = s.Label + ": " + help
	}
	ui.Observe(s.Label + " label")
	ui.Tooltip(help, s.limits())
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	ui.Menu("menu", menu)
	imgui.SameLineV(0, 0)
	imgui.BeginDisabledV(s.ReadOnly)
	p.control(s, max(imgui.ContentRegionAvail().X, ui.Px(70)))
	imgui.EndDisabled()
	s.showErrors()
}

// relink draws buttons under a missing-image problem, which point every use of that image at another file.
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
		ui.Tooltip("Everywhere that the missing image is used, replaces it with "+shown+".", "")
	}
	if form.Button("Relink…", "Asks where "+filepath.Base(string(from))+" is now, and updates everything that uses it.") {
		p.PickFile("Relink Image", field.ImageExtensions, use)
	}
}
