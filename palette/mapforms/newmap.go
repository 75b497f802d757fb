package mapforms

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor"
	"tilewright/world/tilemap/layout"
)

// NewMap is the New Map dialog. It starts with the answers that it was last given.
type NewMap struct {
	open bool
	plan editor.MapPlan
	then func(editor.MapPlan)
}

// Ask shows the dialog, and calls then unless it is cancelled.
func (n *NewMap) Ask(then func(editor.MapPlan)) {
	if n.plan.Check() != nil {
		n.plan = editor.DefaultMapPlan()
	}
	n.open, n.then = true, then
}

// Asking reports whether the dialog is open.
func (n *NewMap) Asking() bool { return n.open }

// kindCards describes each editor.MapKind.
var kindCards = []struct {
	title string
	icon  ui.Icon
	help  string
}{
	editor.TopDownMap: {
		"Top-down", "p 2 2 14 2 14 14 2 14;l 6 2 6 14;l 10 2 10 14;l 2 6 14 6;l 2 10 14 10;d 8 8 1.1",
		"Paint the floor on the Level layer, and obstacles on the Walls layer.",
	},
	editor.PlatformerMap: {
		"Platformer", "p 1.5 11.5 14.5 11.5 14.5 14 1.5 14;p 9 5.5 14.5 5.5 14.5 7.5 9 7.5;d 4.5 8.8 1.5",
		"Paint platforms on the Ground layer, and the background on the Level layer.",
	},
	editor.IsometricMap: {
		"Isometric", "p 8 3.5 15.5 8 8 12.5 .5 8;l 4.25 5.75 11.75 10.25;l 11.75 5.75 4.25 10.25",
		"Paint the floor on the Level layer. Tiles on Walls block the way and hide what is behind them.",
	},
	editor.HexMap: {
		"Hex", "p 8 1.5 13.6 4.75 13.6 11.25 8 14.5 2.4 11.25 2.4 4.75;d 8 8 1.1",
		"Paint land on the Level layer, and obstacles on Walls. The hero steps from cell to cell.",
	},
}

// Draw draws the dialog while it is open.
func (n *NewMap) Draw(*ui.Context) {
	ui.Modal("New Map", &n.open, ui.Px(460), func() {
		plan := &n.plan
		n.kinds()
		imgui.Dummy(ui.PxV(0, 4))
		ui.FocusOnAppear()
		form.Pair("Cells", "Columns and rows.", &plan.Size)
		form.Label("Shape")
		if i := ui.Combo("Shape", plan.Shape.Options(), int(plan.Shape), imgui.ContentRegionAvail().X); i >= 0 {
			plan.Shape = layout.Shape(i)
		}
		ui.Tooltip("The shape of the cells.", "")
		form.Check("Fixed Size", "Painting stops at the map's edges. Without this, the map grows to hold what you paint.", &plan.FixedSize)
		form.Check("Add a Hero", "Adds a character that you move with the arrow keys, and a camera that follows it.", &plan.Hero)
		err := plan.Check()
		form.Outcome(kindCards[plan.Kind].help, err)
		if ui.Confirm(&n.open, "Create") && err == nil {
			n.open = false
			n.then(*plan)
		}
	})
}

// kinds draws a card for each kind. Choosing one also chooses its usual shape.
func (n *NewMap) kinds() {
	gap := ui.Px(8)
	size := ui.V(float32(int(imgui.ContentRegionAvail().X+gap)/len(kindCards))-gap, ui.Px(84))
	for i, card := range kindCards {
		kind := editor.MapKind(i)
		ui.SameLineAfterFirst(i, gap)
		if imgui.InvisibleButton(card.title, size) {
			n.plan.Kind, n.plan.Shape = kind, kind.Shape()
		}
		ui.Observe(card.title)
		ink := ui.DimInk
		if kind == n.plan.Kind {
			ink = ui.White
			ui.FillItem(ui.Selection, ui.Selection, ui.Px(4))
			ui.OutlineItem(ui.Accent)
		} else {
			ui.FillItem(ui.Raised, ui.Hovered, ui.Px(4))
		}
		card.icon.Draw(ui.ItemCenter().Sub(ui.PxV(0, 11)), ui.Px(36), ink)
		ui.DrawText(ui.Floor(ui.ItemCenter().Add(ui.V(-ui.TextSize(card.title).X/2, ui.Px(26)))), ui.Ink, card.title)
		ui.Tooltip(card.help, "")
	}
}
