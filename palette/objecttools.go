package palette

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/objects"
	"tilewright/ui"
)

const (
	placeIcon ui.Icon = "o 8 6 4;l 5 9 8 14.5 11 9;d 8 6 1.4"
	alignIcon ui.Icon = "l 2.5 1.5 2.5 14.5;f 4.5 3.5 14 3.5 14 7 4.5 7;f 4.5 9 10 9 10 12.5 4.5 12.5"
)

// objectToolIcons gives each of paint's tools for objects its button, in this order.
var objectToolIcons = []actionButton{
	{"Select", ui.SelectIcon},
	{"Place Object", placeIcon},
	{"Draw Rectangle", "p 3 4 13 4 13 12 3 12;d 3 4 1.6;d 13 12 1.6"},
	{"Draw Ellipse", "o 8 8 5.6"},
	{"Draw Point", "f 8 4 12 8 8 12 4 8"},
	{"Draw Polygon", "p 2.5 6 8.5 2.5 13.5 7 11 13.5 4 12.5"},
	{"Draw Polyline", "l 2.5 12 6 4.5 10 11 13.5 3.5;d 2.5 12 1.6;d 13.5 3.5 1.6"},
	{"Draw Text", "l 3.5 5 3.5 3 12.5 3 12.5 5;l 8 3 8 13;l 6 13 10 13"},
	{"Link", ui.LinkIcon},
}

var (
	snapButtons = []actionButton{
		{objects.SnapToCell, "p 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5;d 8 8 2"},
		{objects.SnapToHalfCell, ui.GridIcon},
		{objects.SnapToPixel, "d 3.5 3.5 1;d 8 3.5 1;d 12.5 3.5 1;d 3.5 8 1;d 8 8 1;d 12.5 8 1;d 3.5 12.5 1;d 8 12.5 1;d 12.5 12.5 1"},
	}
	arrangeButtons = []actionButton{{objects.Rotate, ui.TurnIcon}, {objects.Flip, ui.FlipIcon}, {objects.Upend, ui.UpendIcon}}
)

// objectTools is the whole palette while the user works on objects. The tools come first, so that they stay in place as
// the list under them changes.
func (p *Palette) objectTools(c *ui.Context, height float32) {
	start := imgui.CursorPosY()
	objectHeader(c)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(4, 2))
	row(c, objectToolIcons, nil)
	for i, b := range snapButtons {
		ui.SameLineAfterFirst(i, 0)
		c.ActionButton(b.action, b.icon)
	}
	imgui.SameLineV(0, 0)
	ui.AlignRight(float32(len(arrangeButtons)+1) * ui.IconButtonWidth())
	for _, b := range arrangeButtons {
		c.ActionButton(b.action, b.icon)
		imgui.SameLineV(0, 0)
	}
	imgui.PopStyleVar()
	ui.DropdownButton("align", alignIcon, "Lines the selected entities up.", func() { ui.MenuSpacing(func() { objects.AlignMenu(c) }) })
	const linksHeight = 52 // This leaves room for a row of links and the palette's padding.
	p.kinds.Draw(c, height-(imgui.CursorPosY()-start)-ui.Px(linksHeight))
	objects.Fields(c)
}

// objectHeader names the layer that objects go into, and has the buttons that find objects and go back to the tiles.
func objectHeader(c *ui.Context) {
	const back = "Tiles"
	name, buttons := "New object layer", ui.IconButtonWidth()+ui.Px(4)+ui.ChipWidth(back)
	if layer := c.Editor.Objects.Layer(); layer != nil {
		name = layer.Name()
	}
	ui.RowText(ui.Ink, ui.Shortened(name, imgui.ContentRegionAvail().X-buttons-ui.Px(8)))
	ui.Tooltip("The layer that new objects go into. Select another object layer to change it.", "")
	imgui.SameLineV(0, 0)
	ui.AlignRight(buttons)
	c.ActionButton(objects.Find, ui.SearchIcon)
	imgui.SameLineV(0, ui.Px(4))
	if ui.Chip("tiles", back, false, "") {
		c.Report(c.Actions.Named("Brush").Run())
	}
	ui.Tooltip("Goes back to painting tiles.", c.KeysOf("Brush"))
}
