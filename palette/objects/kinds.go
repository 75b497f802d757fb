package objects

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// Kinds is the list of the classes and prefabs that can be placed.
type Kinds struct{ search string }

// kindsOf lists the project's classes, and then its prefabs.
func kindsOf(c *ui.Context) (kinds []paint.Kind) {
	for _, class := range c.Editor.Objects.Classes() {
		kinds = append(kinds, paint.Kind{Class: class})
	}
	for _, file := range c.Files() {
		if file.Is(scene.PrefabExtension) {
			kinds = append(kinds, paint.Kind{Prefab: file})
		}
	}
	return kinds
}

// Draw draws the list, no taller than a height.
func (k *Kinds) Draw(c *ui.Context, tallest float32) {
	const fewKinds = 8 // So few need no search.
	kinds := kindsOf(c)
	if len(kinds) == 0 {
		form.Note("Classes and prefabs are listed here, to place with a click.")
		return
	}
	if len(kinds) > fewKinds {
		ui.Search("kinds", &k.search, imgui.ContentRegionAvail().X)
		ui.Tooltip("Shows only the classes and prefabs with these words in their names.", "")
		tallest -= imgui.FrameHeightWithSpacing()
		kinds = slices.DeleteFunc(kinds, func(kind paint.Kind) bool { return !ui.Matches(kind.Name(), k.search) })
	}
	rowHeight := ui.Px(28)
	height := min(rowHeight*float32(max(len(kinds), 1)), max(tallest, 2*rowHeight))
	if ui.BeginColoredChild(ui.Sunken, "list", ui.V(0, height), 0, 0) {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
		ui.Clipped(len(kinds), rowHeight, func(i int) { kindRow(c, i, kinds[i], rowHeight) })
		imgui.PopStyleVar()
	}
	imgui.EndChild()
}

func kindRow(c *ui.Context, index int, kind paint.Kind, height float32) {
	settings, v := c.Editor.Objects.Settings(), c.Editor.SceneView
	if imgui.InvisibleButton(fmt.Sprint(index), ui.V(imgui.ContentRegionAvail().X, height)) {
		Pick(c, kind)
	}
	switch {
	case kind != settings.Kind:
		ui.FillItem(0, ui.Hovered, ui.Px(4))
	case v.Tool() == paint.PlaceObject:
		ui.FillItem(ui.Selection, ui.Selection, ui.Px(4))
	default:
		ui.FillItem(ui.Raised, ui.Hovered, ui.Px(4))
	}
	low, right, middle := imgui.ItemRectMin(), imgui.ItemRectMax().X, ui.ItemCenter().Y
	drawThumbnail(c, kind, low.Add(ui.PxV(4, 3)), height-ui.Px(6))
	left := low.X + height + ui.Px(6)
	ui.DrawText(ui.V(left, middle), ui.Ink, ui.Shortened(kind.Name(), right-left-ui.Px(24)))
	help := "Places objects of the class " + kind.Class + "."
	if kind.Prefab != "" {
		ui.PrefabIcon.Draw(ui.V(right-ui.Px(13), middle), ui.Px(14), ui.DimInk)
		help = "Places copies of " + c.Editor.Scene.Context().Relative(kind.Prefab) + "."
	}
	ui.Observe("place " + kind.Name())
	ui.Tooltip(help, c.KeysOf(paint.PlaceObject.Title()))
}

// Pick takes a kind in hand, with the tool that places it.
func Pick(c *ui.Context, kind paint.Kind) {
	c.Editor.Objects.Settings().Kind = kind
	c.Editor.SceneView.SetTool(paint.PlaceObject)
}

// drawThumbnail draws a kind's ghost as large as fits in a square.
func drawThumbnail(c *ui.Context, kind paint.Kind, low imgui.Vec2, side float32) {
	s := c.Editor.Scene
	ghost, _ := kind.Ghost(s, mapobject.GridAt(s, c.Editor.Selected(), mapobject.SnapToPixel), fixed.Vec{})
	corners, color := ghost.Outline, ui.DimInk
	if len(ghost.Drawables) > 0 {
		corners = nil
	}
	for _, drawable := range ghost.Drawables {
		corners = append(corners, drawable.Box.Min, drawable.Box.Max)
	}
	if ghost.Color.A > 0 {
		color = ui.ColorOf(ghost.Color)
	}
	box, middle, list := fixed.Around(corners...), low.Add(ui.V(side/2, side/2)), imgui.WindowDrawList()
	if box.Min == box.Max {
		list.AddNgonFilled(middle, side/3, color.U32(), 4)
		return
	}
	toScreen := func(p fixed.Vec) imgui.Vec2 {
		x, y := p.Sub(box.Center()).Floats()
		return middle.Add(ui.V(float32(x), float32(-y)).Mul(side / float32(box.Size().Longest().Float())))
	}
	for _, drawable := range ghost.Drawables {
		corners := drawable.Box.Corners()
		c.Pictures.DrawSprite(drawable, toScreen(corners[0]), toScreen(corners[2]), 1)
	}
	if len(ghost.Drawables) == 0 {
		for _, corner := range corners {
			list.PathLineTo(toScreen(corner).Sub(middle).Mul(.8).Add(middle))
		}
		list.PathStrokeV(color.U32(), imgui.DrawFlagsClosed, ui.Px(2))
	}
}
