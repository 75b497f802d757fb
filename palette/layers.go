package palette

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/scene"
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

func shown(layer *tilemap.Tilemap) bool { return layer.Entity().Shown() && layer.Visible }

func (p *Palette) layerChip(c *ui.Context, layer *tilemap.Tilemap, painting bool) {
	e := layer.Entity()
	id := fmt.Sprint("layer", e.ID())
	opacity := float32(1)
	if !shown(layer) {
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
	if settable && (imgui.IsItemClickedV(imgui.MouseButtonRight) || clicked && painting && shown(layer)) {
		imgui.OpenPopupStr(id)
	} else if clicked {
		c.Report(c.Editor.SceneView.ShowLayer(e))
	}
	ui.Dropdown(id, func() { p.layerSettings(c, layer) })
}

func (p *Palette) layerSettings(c *ui.Context, layer *tilemap.Tilemap) {
	if ui.IconButton("show layer", ui.Eye(shown(layer)), false, "Hides this layer's tiles, or shows them again.") {
		c.Report(show(layer, !shown(layer)))
	}
	imgui.SameLineV(0, 0)
	if ui.IconButton("lock layer", ui.LockIcon, layer.Locked, "") {
		c.Report(lock(layer))
	}
	ui.Tooltip(c.Actions.Named("Lock Layer").Help, c.Actions.Named("Lock Layer").Shortcut())
	imgui.SameLineV(0, ui.Px(4))
	percent := int(math.Round(100 * layer.Opacity()))
	changed := slider("opacity", &percent, 100, "Opacity %d%%", ui.Px(150), 0)
	p.opacityDrag.Track(layer.Scene(), "Set Opacity")
	if changed {
		c.Report(p.opacityDrag.Replace(func() error { return layer.SetOpacity(float64(percent) / 100) }))
	}
	ui.Tooltip("How solid the layer is drawn, in the game too.", c.KeysOf("Less Opaque", "More Opaque"))
}

// show shows or hides a layer. It uses the Visible field, because hiding a map's own entity would hide all its layers.
func show(layer *tilemap.Tilemap, on bool) error {
	if on {
		return editor.Reveal(layer)
	}
	return layer.Scene().Do("Hide Layer", func() error { return scene.Set(layer, "Visible", field.BoolOf(false)) })
}

func lock(layer *tilemap.Tilemap) error {
	label := map[bool]string{false: "Lock Layer", true: "Unlock Layer"}[layer.Locked]
	return layer.Scene().Do(label, func() error { return scene.Set(layer, "Locked", field.BoolOf(!layer.Locked)) })
}

func bake(layer *tilemap.Tilemap) error {
	if err := brush.CheckUnlocked(layer); err != nil {
		return err
	}
	return layer.Bake()
}

func addLayerActions(c *ui.Context) {
	ed := c.Editor
	fade := func(tenths float64) func() error {
		return func() error {
			return ed.Tilemap().SetOpacity(min(max(math.Round(10*ed.Tilemap().Opacity())+tenths, 0), 10) / 10)
		}
	}
	c.Actions.Add("Art",
		keymap.Action{
			Name: "Lock Layer", Help: "Keeps every tool off this layer, or lets them back.", Keys: []string{"Ctrl+Shift+L"}, Enabled: c.MapSelected,
			Checked: func() bool { return c.MapSelected() && ed.Tilemap().Locked }, Run: func() error { return lock(ed.Tilemap()) },
		},
		keymap.Action{Name: "More Opaque", Help: "Draws this layer a tenth more solid.", Keys: []string{"Alt+]"}, Enabled: c.MapSelected, Run: fade(1)},
		keymap.Action{Name: "Less Opaque", Help: "Draws this layer a tenth fainter.", Keys: []string{"Alt+["}, Enabled: c.MapSelected, Run: fade(-1)},
	)
}
