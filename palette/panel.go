package palette

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

// Title names the palette's panel.
const Title = "Palette"

// Panel is a Palette that is docked, or in a window of its own, instead of over the Scene view.
type Panel struct {
	*Palette
	// InGame reports whether the Game view has taken the Scene view's place.
	InGame func() bool
}

// Draw implements ui.Panel.
func (p Panel) Draw(c *ui.Context) {
	if p.InGame() {
		ui.EmptyState(ui.CameraIcon, "The game has the mouse", "Click Scene to paint.")
		return
	}
	m := c.Editor.Tilemap()
	if m == nil && c.Editor.SceneView.Conveyor() == nil && !c.Editor.Objects.InUse() {
		offerMap(c)
		return
	}
	height := imgui.ContentRegionAvail().Y + ui.Px(16)
	ui.Child("palette", ui.V(0, 0), func() { p.contents(c, m, height) })
	takeDropped(c)
}

// offerMap fills the panel while there is nothing to paint on.
func offerMap(c *ui.Context) {
	m := c.Editor.MapInHand()
	if m == nil {
		ui.EmptyState(ui.MapIcon, "The scene has no map", "Entity → Level → Tilemap adds one.")
		return
	}
	ui.Dim("Pick a layer to paint on:")
	for i, layer := range m.Layers() {
		ui.FlowAfterFirst(i, ui.ChipWidth(layer.Entity().Name()))
		if ui.Chip(fmt.Sprint(i), layer.Entity().Name(), false, "Paint on "+layer.Entity().Name()) {
			c.Report(c.Editor.SceneView.ShowLayer(layer.Entity()))
		}
	}
}
