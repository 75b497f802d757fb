// Package commands draws the command palette (Palette): one search over everything that the editor can do, open or
// select.
package commands

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/sahilm/fuzzy"

	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Palette is the command palette's popup.
type Palette struct {
	opening bool
	search  string
	// all is gathered when the palette opens. found holds the commands that match the search in searched, best first.
	all, found []command
	searched   string
	// recent are the titles last run, the latest first.
	recent []string
}

// Open shows the palette in the next frame.
func (p *Palette) Open() { p.opening = true }

const (
	popup       = "Command Palette"
	visibleRows = 12
)

// Draw implements ui.Panel.
func (p *Palette) Draw(c *ui.Context) {
	if p.opening {
		p.opening, p.search, p.all = false, "", gather(c)
		p.searched, p.found = "", rank(p.all, "", p.recent)
		imgui.OpenPopupStr(popup)
	}
	screen := imgui.MainViewport().Size()
	imgui.SetNextWindowPosV(ui.V(screen.X/2, ui.Px(64)), imgui.CondAlways, ui.V(.5, 0))
	var chosen *command
	ui.Popup(popup, func() { chosen = p.draw(min(ui.Px(600), screen.X-ui.Px(40))) })
	if !imgui.IsPopupOpenStr(popup) {
		p.all, p.found = nil, nil
	}
	if chosen != nil {
		p.recent = slices.Insert(slices.DeleteFunc(p.recent, func(title string) bool { return title == chosen.title }), 0, chosen.title)
		c.Report(chosen.run())
	}
}

func (p *Palette) find() []command {
	if p.searched != p.search {
		p.searched, p.found = p.search, rank(p.all, strings.TrimSpace(p.search), p.recent)
	}
	return p.found
}

func (p *Palette) draw(width float32) (chosen *command) {
	height := ui.RowHeight() * float32(min(max(len(p.found), 1), visibleRows))
	current, run := ui.SearchRows(&p.search, ui.V(width, height), p.find, row)
	imgui.Separator()
	ui.Dim(ui.Shortened(current.help, width))
	if !run || current.disabled {
		return nil
	}
	imgui.CloseCurrentPopup()
	return &current
}

func row(c command, current bool) bool {
	left, width := imgui.CursorScreenPos().X+ui.Px(4), imgui.ContentRegionAvail().X
	clicked := ui.Row("", "", "", current, imgui.SelectableFlagsNoAutoClosePopups)
	ui.Observe("command " + c.title)
	y, ink := ui.ItemCenter().Y, ui.Ink
	if c.disabled {
		ink = ui.DimInk.Alpha(.7)
	}
	ui.DrawText(ui.V(left, y), ui.DimInk, ui.Shortened(c.group, ui.Px(84)))
	ui.DrawText(ui.V(left+ui.Px(92), y), ink, ui.Shortened(c.title, width-ui.Px(220)))
	ui.DrawText(ui.V(left+width-ui.Px(10)-ui.TextSize(c.keys).X, y), ui.Accent, c.keys)
	return clicked
}

// command is one line of the palette.
type command struct {
	group, title, keys, help string
	disabled                 bool
	run                      func() error
}

func gather(c *ui.Context) (all []command) {
	ed := c.Editor
	for _, action := range c.Actions.Actions {
		if action.Run != nil && action.Name != popup {
			all = append(all, command{action.Group, action.Name, action.Shortcut(), action.Help, !action.IsEnabled(), action.Run})
		}
	}
	for _, ready := range ed.Create.ReadyMade() {
		all = append(all, command{group: "Entity", title: "Create " + ready.Name, help: ready.Help, run: keymap.IgnoreResult(ready.Make)})
	}
	for _, t := range slices.Concat(ui.Categories()...) {
		all = append(all, command{group: "Entity", title: "Create " + field.Label(t.Name), help: t.Help, run: keymap.IgnoreResult(func() (*scene.Entity, error) {
			return ed.Create.With(t.Name, nil)
		})})
		if e := ed.Selected(); e != nil && (e.Component(t) == nil || ed.SeveralSelected()) {
			all = append(all, command{group: "Component", title: "Add " + field.Label(t.Name), help: t.Help, run: keymap.Do(func() {
				c.RunTask("Adding "+field.Label(t.Name), func() error { return ed.AddToSelection(t.Name) })
			})})
		}
	}
	for _, path := range c.Files() {
		if name, err := filepath.Rel(ed.Project.Dir, string(path)); err == nil && path.Is(files.OpenedExtensions...) {
			all = append(all, command{group: "Open", title: name, help: "Opens the scene.", run: keymap.Do(func() { c.Open(string(path)) })})
		}
	}
	for e := range ed.Scene.Entities() {
		all = append(all, command{group: "Select", title: e.Name(), help: "Selects the entity, and shows it.", run: keymap.Do(func() {
			ed.Select(e)
			ed.SceneView.FrameSelection()
		})})
	}
	return all
}

// titles is a fuzzy.Source.
type titles []command

func (t titles) String(i int) string { return t[i].title }
func (t titles) Len() int            { return len(t) }

// rank returns the commands that match a search. An exact title comes first, and then titles with the whole words.
// Ties go to enabled commands, then to recent use, and then to the closest fuzzy match.
func rank(all []command, search string, recent []string) []command {
	const most = 200
	matches := fuzzy.FindFromNoSort(strings.ReplaceAll(search, " ", ""), titles(all))
	for i := 0; search == "" && i < len(all); i++ {
		if i < most || slices.Contains(recent, all[i].title) {
			matches = append(matches, fuzzy.Match{Index: i})
		}
	}
	const tier = 1 << 20
	for i := range matches {
		m, c := &matches[i], &all[matches[i].Index]
		if !c.disabled {
			m.Score += 4 * tier
		}
		if strings.EqualFold(c.title, search) {
			m.Score += 16 * tier
		}
		if ui.Matches(c.title, search) {
			m.Score += 8 * tier
		}
		if at := slices.Index(recent, c.title); at >= 0 {
			m.Score += 2*tier - at*tier/most
		}
	}
	slices.SortFunc(matches, func(a, b fuzzy.Match) int { return cmp.Or(b.Score-a.Score, a.Index-b.Index) })
	return ui.Map(matches[:min(len(matches), most)], func(m fuzzy.Match) command { return all[m.Index] })
}
