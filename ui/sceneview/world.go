package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/worldview"
)

// worldCanvas describes the view to package worldview.
func (s *SceneView) worldCanvas() worldview.Canvas {
	return worldview.Canvas{
		Area: s.frame.Area, View: s.frame.View, Pointer: s.Pointer.Add(s.parallax),
		Free: s.Hovered && s.gesture == idle && !spaceHeld(),
	}
}

// drawWorld takes the place of the tools and their overlays in the World tab.
func (s *SceneView) drawWorld(c *ui.Context) {
	if !imgui.IsItemActive() {
		s.gesture = idle
	}
	s.frame.Options.NoParallax, s.frame.Options.FullLight = true, true
	s.World.Arrange(c, s.worldCanvas())
}

// viewTab is one of the tabs in the header.
type viewTab struct{ name, help, action string }

var (
	sceneTab = viewTab{"Scene", "Paint maps and arrange entities here, even while the game is playing.", "Game View"}
	worldTab = viewTab{"World", "Shows all the levels, so that you can add and arrange them.", worldview.ShowAction}
	gameTab  = viewTab{"Game", "Shows what the camera sees. During play, the keyboard and mouse control the game.", "Game View"}
)

// drawTabs draws the header's tabs, and returns where they end.
func (s *SceneView) drawTabs(c *ui.Context) (end float32) {
	if !imgui.BeginTabBar("views") {
		return 0
	}
	defer imgui.EndTabBar()
	world, tabs, wanted := c.Editor.World, []viewTab{sceneTab, gameTab}, sceneTab
	if world.IsOpen() {
		tabs = append(tabs, worldTab)
	}
	if s.ShowGame {
		wanted = gameTab
	} else if world.Overview() {
		wanted = worldTab
	}
	for _, tab := range tabs {
		flags := imgui.TabItemFlagsNone
		if wanted != s.shownTab && wanted == tab {
			flags = imgui.TabItemFlagsSetSelected
		}
		open := imgui.BeginTabItemV(tab.name, nil, flags)
		ui.Observe(tab.name + " tab")
		end = imgui.ItemRectMax().X - imgui.WindowPos().X
		ui.Tooltip(tab.help, c.Actions.Named(tab.action).Shortcut())
		if imgui.IsItemClicked() {
			s.ShowGame = tab == gameTab
			if !s.ShowGame && world.Overview() != (tab == worldTab) {
				c.Report(world.SetOverview(tab == worldTab))
			}
		}
		if open {
			s.shownTab = tab
			imgui.EndTabItem()
		}
	}
	return end
}
