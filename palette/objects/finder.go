package objects

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
)

// Finder is the window that lists every object of a class, and goes to the one that is picked.
type Finder struct {
	ui.Floating
	// SceneArea returns where the Scene view shows the map. The window first opens in a corner of it, over no panel.
	SceneArea func() image.Rectangle

	class, search string
	// all holds the objects of every class, as they were when the search was made.
	all      []*editor.FoundObject
	searched searchKey
	// classes names the classes in all, and captions adds their counts.
	classes, captions []string
	// shown is the part of all that matches the class and the search, and current is the index of the row last picked.
	shown   []*editor.FoundObject
	current int
}

// searchKey is what the list of objects depends on.
type searchKey struct {
	tab                int
	version, structure uint64
}

// Open shows the window, with the class of the selected object or else the class in hand.
func (f *Finder) Open(c *ui.Context) {
	f.class = c.Editor.Objects.Class()
	if e := c.Editor.Selected(); e != nil && paint.KindOf(e).Class != "" {
		f.class = paint.KindOf(e).Class
	}
	f.search, f.searched, f.current = "", searchKey{}, -1
	f.Raise()
}

// Draw implements ui.Panel.
func (f *Finder) Draw(c *ui.Context) {
	if !f.Visible {
		return
	}
	corner := f.SceneArea().Min
	imgui.SetNextWindowPosV(ui.At(corner).Add(ui.PxV(8, 8)), imgui.CondFirstUseEver, ui.V(0, 0))
	imgui.SetNextWindowSizeV(ui.PxV(250, 300), imgui.CondFirstUseEver)
	f.DrawWindow("Find Objects", 0, func() {
		f.refresh(c)
		width := imgui.ContentRegionAvail().X
		if i := ui.Combo("class to find", f.captions, slices.Index(f.classes, f.class), width); i >= 0 {
			f.class, f.current = f.classes[i], -1
			f.filter()
		}
		ui.Tooltip("The class to list the objects of.", c.KeysOf(Find))
		ui.FocusOnAppear()
		if ui.Search("name", &f.search, width) {
			f.current = -1
			f.filter()
		}
		ui.Tooltip("Type part of an object's name or its level's name. Use the arrow keys and Enter to go from object to object.", "")
		f.drawList(c)
	})
}

// refresh searches again if the scene has changed, but not in each frame of a drag or of play.
func (f *Finder) refresh(c *ui.Context) {
	ed := c.Editor
	key := searchKey{ed.Front().Serial(), ed.Scene.Version(), ed.Scene.Structure()}
	if key == f.searched || key.tab == f.searched.tab && (ed.Playing() || ed.SceneView.Painter.Dragging()) {
		return
	}
	if key.tab != f.searched.tab && ed.World.IsOpen() { // The list fills in once the levels are there.
		c.RunTask("Loading levels", ed.World.LoadAll)
	}
	f.searched, f.all = key, ed.Objects.FindLoaded("")
	counts := map[string]int{}
	f.classes = []string{""}
	for _, found := range f.all {
		counts[found.Class]++
		if counts[found.Class] == 1 {
			f.classes = append(f.classes, found.Class)
		}
	}
	if !slices.Contains(f.classes, f.class) {
		f.classes = append(f.classes, f.class)
	}
	slices.Sort(f.classes)
	f.captions = ui.Map(f.classes, func(class string) string { return fmt.Sprintf("%s (%d)", class, counts[class]) })
	f.captions[0] = fmt.Sprintf("All classes (%d)", len(f.all))
	f.filter()
}

func (f *Finder) filter() {
	f.shown = slices.DeleteFunc(slices.Clone(f.all), func(found *editor.FoundObject) bool {
		return f.class != "" && found.Class != f.class || !ui.Matches(found.Name+" "+found.Level, f.search)
	})
}

// rowsMovedByKeys returns 1 if Down or Enter was pressed in the current window, -1 if Up was, and otherwise 0.
func rowsMovedByKeys() int {
	switch {
	case !imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows):
	case imgui.IsKeyPressedBool(imgui.KeyDownArrow) || ui.EnterPressed():
		return 1
	case imgui.IsKeyPressedBool(imgui.KeyUpArrow):
		return -1
	}
	return 0
}

func (f *Finder) drawList(c *ui.Context) {
	chosen, by := -1, rowsMovedByKeys()
	if by != 0 && len(f.shown) > 0 {
		chosen = (max(f.current+by, -1) + len(f.shown)) % len(f.shown)
	}
	ui.SunkenBox("found", ui.V(0, 0), 0, 0, func() {
		if len(f.shown) == 0 {
			ui.Dim("Nothing matches.")
		}
		rowHeight := imgui.TextLineHeightWithSpacing() + ui.Px(2)
		if chosen >= 0 {
			imgui.SetScrollYFloat(float32(chosen)*rowHeight - imgui.WindowHeight()/2)
		}
		ui.Clipped(len(f.shown), rowHeight, func(i int) {
			found, half := f.shown[i], imgui.ContentRegionAvail().X/2
			name := found.Name
			if found.Level != "" {
				name = ui.Shortened(name, half)
			}
			if ui.Row(fmt.Sprint(i), "", name, i == f.current, 0) {
				chosen = i
			}
			level := ui.Shortened(found.Level, half-ui.Px(8))
			ui.DrawText(ui.V(imgui.ItemRectMax().X-ui.TextSize(level).X-ui.Px(6), ui.ItemCenter().Y), ui.DimInk, level)
			ui.Tooltip("Selects this "+found.Class+", and shows it.", "")
		})
	})
	if chosen >= 0 {
		f.current = chosen
		_, err := c.Editor.Objects.GoTo(f.shown[chosen])
		c.Report(err)
	}
}
