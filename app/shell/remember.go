package shell

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/palette/objects"
	"tilewright/ui/sceneview"
)

// rememberedSwitches names the actions whose ticks last from one run to the next.
var rememberedSwitches = []string{
	"Show Grid", sceneview.FadeAction, "Animate Tiles", "Show Lights",
	objects.ShowNames, objects.ShowLinks, objects.ShowPixels, objects.SnapToCell, objects.SnapToHalfCell, objects.SnapToPixel,
}

// restoreView sets the view and the panels as they were last time. The window is maximized again unless it was given a
// size.
func (s *Shell) restoreView(sized bool) {
	s.view.Minimap.Hidden, s.view.ScrollPans = s.settings.NoMinimap, s.settings.ScrollPans
	for _, name := range rememberedSwitches {
		action := s.Actions.Named(name)
		if on, saved := s.settings.View[name]; saved && on != action.IsChecked() {
			s.Report(action.Run())
		}
	}
	for _, d := range s.docked {
		d.open = !slices.Contains(s.settings.ClosedPanels, d.name)
	}
	s.maximized = s.settings.Maximized
	s.window.SetMaximizeCallback(func(_ *glfw.Window, maximized bool) {
		s.maximized = maximized
		s.platform.Events++
	})
	if s.maximized && !sized {
		s.window.Maximize()
	}
}

// rememberView saves the settings if the view or the panels have changed, so that a crash does not lose them. Where the
// panels are is saved only once ImGui asks, some seconds after they moved, unless the window is closing.
func (s *Shell) rememberView() {
	now := s.settings
	now.NoMinimap, now.ScrollPans, now.Maximized = s.view.Minimap.Hidden, s.view.ScrollPans, s.maximized
	now.ExtraScale, now.View, now.ClosedPanels = s.extraScale, map[string]bool{}, nil
	for _, name := range rememberedSwitches {
		now.View[name] = s.Actions.Named(name).IsChecked()
	}
	for _, d := range s.docked {
		if !d.open && !slices.Contains(s.hider.hidden, d) {
			now.ClosedPanels = append(now.ClosedPanels, d.name)
		}
	}
	if io := imgui.CurrentIO(); io.WantSaveIniSettings() || s.quitting {
		io.SetWantSaveIniSettings(false)
		now.Layout, now.LayoutScale = imgui.SaveIniSettingsToMemory(), s.scale
	}
	if !reflect.DeepEqual(now, s.settings) {
		s.settings = now
		s.Report(s.settings.Save())
	}
}

// layoutPair matches each size and position in ImGui's record of the panels and floating windows.
var layoutPair = regexp.MustCompile(`\b(SizeRef|Size|Pos)=\d+,\d+`)

// loadLayout arranges the panels from ImGui's record of them, which is in pixels at some scale.
func loadLayout(layout string, recordedAt, scale float32) {
	factor := scale / cmp.Or(recordedAt, scale)
	imgui.LoadIniSettingsFromMemory(layoutPair.ReplaceAllStringFunc(layout, func(pair string) string {
		var x, y float32
		name, numbers, _ := strings.Cut(pair, "=")
		_, _ = fmt.Sscanf(numbers, "%f,%f", &x, &y) // It has matched two numbers.
		return fmt.Sprintf("%s=%.0f,%.0f", name, x*factor, y*factor)
	}))
}
