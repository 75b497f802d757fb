package palette

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/game/brush"
	"tilewright/world/tilemap"
)

func (p *Palette) layers(c *ui.Context, painting *tilemap.Tilemap) {
	imgui.Separator()
	defer imgui.Separator()
	for i, layer := range painting.Layers() {
		ui.FlowAfterFirst(i, ui.ChipWidth(layer.Entity().Name()))
		p.layerChip(c, layer, layer == painting)
	}
	if !c.Actions.Has("Add Layer to Tilemap") {
		return
	}
	// The button starts a new line only if even its short form does not fit.
	text := "+ Layer"
	ui.Flow(ui.ChipWidth("+"))
	if imgui.ContentRegionAvail().X < ui.ChipWidth(text) {
		text = "+"
	}
	c.ActionChip("Add Layer to Tilemap", text)
}

func (p *Palette) layerChip(c *ui.Context, layer *tilemap.Tilemap, painting bool) {
	e := layer.Entity()
	settings, _ := editor.LayerOf(e)
	id := fmt.Sprint("layer", e.ID())
	opacity := float32(1)
	if !settings.Shown() {
		opacity = .5
	}
	imgui.PushStyleVarFloat(imgui.StyleVarAlpha, opacity)
	clicked := ui.Chip(id, e.Name(), painting, "")
	imgui.PopStyleVar()
	if layer.Locked {
		at := ui.V(imgui.ItemRectMax().X-ui.Px(4), imgui.ItemRectMin().Y+ui.Px(4))
		imgui.WindowDrawList().AddCircleFilled(at, ui.Px(7), ui.Surface.U32())
		ui.LockIcon.Draw(at, ui.Px(11), ui.Caution)
	}
	if layer.Tint.A < 255 { // A bar along the chip's foot is as long as the layer is opaque.
		foot := ui.V(imgui.ItemRectMin().X+ui.Px(3), imgui.ItemRectMax().Y-ui.Px(2))
		imgui.WindowDrawList().AddRectFilled(foot, foot.Add(ui.V(max((imgui.ItemRectSize().X-ui.Px(6))*float32(layer.Opacity()), 1), ui.Px(2))), ui.DimInk.U32())
	}
	help, settable := "Paint on "+e.Name(), c.Actions.Has("Lock Layer")
	if settable {
		help += ". Right-click, or click again, to hide, lock or fade it."
	}
	ui.Tooltip(help, c.KeysOf("Next Layer", "Previous Layer"))
	if settable && (imgui.IsItemClickedV(imgui.MouseButtonRight) || clicked && painting && settings.Shown()) {
		imgui.OpenPopupStr(id)
	} else if clicked {
		c.Report(c.Editor.SceneView.ShowLayer(e))
	}
	ui.Dropdown(id, func() { p.layerSettings(c, settings) })
}

func (p *Palette) layerSettings(c *ui.Context, layer editor.Layer) {
	if ui.IconButton("show layer", ui.Eye(layer.Shown()), false, "Hides this layer's tiles, or shows them again.") {
		c.Report(layer.SetShown(!layer.Shown()))
	}
	imgui.SameLineV(0, 0)
	if ui.IconButton("lock layer", ui.LockIcon, layer.Locked(), "") {
		c.Report(layer.SetLocked(!layer.Locked()))
	}
	ui.Tooltip(c.Actions.Named("Lock Layer").Help, c.Actions.Named("Lock Layer").Shortcut())
	imgui.SameLineV(0, ui.Px(4))
	percent := layer.Opacity()
	changed := form.Slider("opacity", &percent, 0, 100, "Opacity %d%%", ui.Px(150), 0)
	p.opacityDrag.Track(c.Editor.Scene, "Set Opacity")
	if changed {
		c.Report(p.opacityDrag.Replace(func() error { return layer.SetOpacity(percent) }))
	}
	ui.Tooltip("The layer's opacity, in the editor and in the game.", c.KeysOf("Less Opaque", "More Opaque"))
}

func bake(layer *tilemap.Tilemap) error {
	if err := brush.CheckUnlocked(layer); err != nil {
		return err
	}
	return layer.Bake()
}

func addLayerActions(c *ui.Context) {
	ed := c.Editor
	selected := func() editor.Layer {
		layer, _ := editor.LayerOf(ed.Selected())
		return layer
	}
	some := func() bool { return selected().Component != nil && !ed.SeveralSelected() }
	fade := func(tenths int) func() error {
		return func() error { return selected().SetOpacity(10 * min(max((selected().Opacity()+5)/10+tenths, 0), 10)) }
	}
	c.Actions.Add("Art",
		keymap.Action{
			Name: "Lock Layer", Help: "Locks or unlocks this layer. Tools cannot change a locked layer.", Keys: []string{"Ctrl+Shift+L"}, Enabled: some,
			Checked: func() bool { return some() && selected().Locked() }, Run: func() error { return selected().SetLocked(!selected().Locked()) },
		},
		keymap.Action{Name: "More Opaque", Help: "Raises this layer's opacity by 10%.", Keys: []string{"Alt+]"}, Enabled: some, Run: fade(1)},
		keymap.Action{Name: "Less Opaque", Help: "Lowers this layer's opacity by 10%.", Keys: []string{"Alt+["}, Enabled: some, Run: fade(-1)},
	)
}
