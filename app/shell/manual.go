package shell

import (
	"cmp"
	"context"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/manual"
	"tilewright/app/reference"
	"tilewright/hierarchy/layers"
	"tilewright/palette"
	"tilewright/palette/griff"
	"tilewright/palette/mapforms"
	"tilewright/palette/rules"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor/paint"
)

const manualAction = "Manual"

// windowPages gives the page in docs for each panel, window and dialog, by its title.
var windowPages = map[string]string{
	"Scene":                  "painting.md",
	palette.Title:            "painting.md",
	"Open Scenes":            "panels.md",
	"Hierarchy":              "panels.md",
	"History":                "panels.md",
	layers.Title:             "panels.md",
	"Inspector":              "panels.md",
	"Project":                "panels.md",
	"New Map":                "panels.md",
	"Console":                "scripts.md",
	"New Script":             "scripts.md",
	"Text Editor":            "scripts.md",
	"Profiler":               "profiler.md",
	tileset.Title:            "tilesets.md",
	griff.Title:              "griff.md",
	"New Tileset":            "griff.md",
	rules.Title:              "rules.md",
	"Types":                  "types.md",
	"Find Objects":           "objects.md",
	mapforms.ReplaceTitle:    "resizing.md",
	"Resize Map":             "resizing.md",
	"Level":                  "worlds.md",
	"Controls":               "play.md",
	"Network":                "network.md",
	"Host a network game":    "network.md",
	"Join a network game":    "network.md",
	"Export":                 "shipping.md",
	"Export Game":            "shipping.md",
	"Game exported":          "shipping.md",
	"Cannot export the game": "shipping.md",
	"Missing from exports":   "shipping.md",
	"Export Map":             "engines.md",
}

// manualOpener opens the manual at the page for the window that the user is working in.
type manualOpener struct {
	shell *Shell
	// window is the title of the window that last had the focus. Menus and the command palette do not count, since
	// they take the focus on the way to the action.
	window string
}

func (s *Shell) addManual() {
	m := &manualOpener{shell: s}
	s.float(m)
	s.Actions.Add("Help", keymap.Action{
		Name: manualAction, Help: "Opens the manual in your browser, at the page for the panel or tool you are using.",
		Keys: []string{"Shift+F1"}, Run: keymap.Do(m.open),
	})
}

// Draw draws nothing. It follows the focus, and lets the action's keys work in dialogs, which block all other shortcuts.
func (m *manualOpener) Draw(c *ui.Context) {
	focused := imgui.CurrentContext().NavWindow()
	if focused.CData == nil {
		return
	}
	root := focused.RootWindow()
	title, isDialog := root.Name(), root.Flags()&imgui.WindowFlagsModal != 0
	if isDialog || root.Flags()&imgui.WindowFlagsPopup == 0 && !strings.HasPrefix(title, "##") {
		m.window = title
	}
	// Dialogs with no page are left out, because some of them wait for a key to bind. A key that types a character is
	// ignored too, in case the user has bound the action to a letter.
	if isDialog && (windowPages[title] != "" || title == startScreenTitle) && imgui.CurrentIO().InputQueueCharacters().Size == 0 {
		c.Actions.DispatchOnly(c.Report, manualAction)
	}
}

func (m *manualOpener) open() {
	s, page := m.shell, m.page()
	var address string
	s.runTaskThen("Preparing the manual", func(context.Context) (err error) {
		address, err = manual.Prepare(page)
		return err
	}, func() {
		s.Editor.Log.Print("The manual is at " + address)
		s.Report(openInBrowser(address))
	})
}

func (m *manualOpener) page() string {
	if page := cmp.Or(m.pageForContents(), windowPages[m.window]); page != "" {
		return "docs/" + page
	}
	return manual.Contents
}

// pageForContents returns the page for what the window in use is showing, or "" if the window's own page will do.
func (m *manualOpener) pageForContents() string {
	s := m.shell
	switch {
	case m.window == "Scene" && s.view.ShowGame:
		return reference.PageOf("Game")
	case m.window == "Scene" && s.Editor.World.Overview():
		return reference.PageOf("World")
	case m.window == "Scene", m.window == palette.Title:
		return toolPage(s.Editor.SceneView.Tool())
	case m.window == "Inspector":
		if component := s.inspector.ComponentInUse(s.Editor.Selected()); component != nil {
			return reference.PageOf(component.Name)
		}
	}
	return ""
}

// toolPage returns the page for a tool, or "" for the ordinary painting tools.
func toolPage(tool paint.Tool) string {
	switch {
	case tool == paint.Line:
		return "lines.md"
	case tool.SelectsCells():
		return "selecting.md"
	case tool.OnObjects():
		return "objects.md"
	case tool.ShapesGround():
		return "height.md"
	}
	return ""
}
