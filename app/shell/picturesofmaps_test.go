//go:build pictures

package shell

import (
	"tilewright/world/art"
)

// mapPictures are for the pages about making maps.
var mapPictures = []picture{
	{"new-map", "meadow", func(u user) *art.Picture {
		u.do("New Map")
		return u.dialog()
	}},
	{"first-map-autotile", "meadow", func(u user) *art.Picture {
		u.markThePond()
		return u.dialog()
	}},
	{"first-map-painted", "meadow", func(u user) *art.Picture {
		u.markThePond()
		u.click("Start Painting")
		u.arrange(1280, 680, "Palette")
		u.script(`
SceneView.ShowLayer("Level")
SceneView.Tile = 0
SceneView.PaintFill((0, 0))
SceneView.ShowLayer("Walls")
SceneView.Tile = 20
SceneView.PaintEllipse(19, 8, 10, 7)`)
		u.click("props")
		u.drag(1, u.paletteTile(16, 8), u.paletteTile(44, 8))
		u.keys("b")
		u.lookAt(0, 0, 2)
		u.clickAt(u.cell(8, 6), 1)
		u.click("Paint on Details")
		u.pickScatterBrush()
		u.script("SceneView.PaintStroke([(3, 14), (12, 13), (15, 3), (28, 3)])")
		u.pointAway()
		return u.workspace()
	}},
	{"painting", "meadow", func(u user) *art.Picture {
		u.arrange(960, 580, "Palette")
		u.lookAt(13, -11, 2)
		u.drag(1, u.paletteTile(11, 8), u.paletteTile(29, 8))
		u.moveTo(u.cell(7, 10))
		return u.workspace()
	}},
	{"brushes", "meadow", func(u user) *art.Picture {
		u.arrange(960, 580, "Palette")
		u.hide("Score")
		u.script(`SceneView.ShowLayer("Details")`)
		u.click("props")
		u.pickScatterBrush()
		u.script("SceneView.MirrorX = True\nSceneView.MirrorAxis = (14, -16)\nSceneView.Density = 50")
		u.lookAt(14, -16, 2)
		u.moveTo(u.cell(10, 18))
		return u.workspace()
	}},
	{"selecting", "meadow", func(u user) *art.Picture {
		u.arrange(960, 500, "Palette")
		u.script(`
SceneView.ShowLayer("Buildings")
SceneView.Tool = "BoxSelect"
SceneView.SelectCells(7, 3, 16, 7)`)
		u.do("Fade Other Layers")
		u.lookAt(15, -7, 2)
		return u.workspace()
	}},
	{"resizing", "meadow", func(u user) *art.Picture {
		u.arrange(1000, 540, "Palette")
		u.lookAt(17, -8, 2)
		u.do("Resize Map…")
		u.typeText("48")
		return u.workspace()
	}},
	{"tilesets", "platformer", func(u user) *art.Picture {
		u.script(`Editor.Select("Level")`)
		u.keys("ctrl+shift+t")
		u.click("Autotiles")
		u.clickAt(u.sheetTile(16), 1)
		u.click("16 Sides")
		return u.dialog()
	}},
	{"autotiles", "overworld", func(u user) *art.Picture {
		u.hide("Help")
		u.onlyView(800, 480)
		u.lookAt(19, -14, 2)
		return u.sceneView()
	}},
	{"rules", "cavern", func(u user) *art.Picture {
		u.arrange(1280, 720, "Palette")
		u.keys("ctrl+r")
		u.click("Rule 4")
		u.lookAt(23.5, -9, 2)
		u.pointAway()
		return u.workspace()
	}},
	{"griff", "meadow", func(u user) *art.Picture {
		u.hide("Score")
		u.arrange(1200, 720, "Palette")
		u.clickAt(u.paletteTile(56, 8), 1)
		u.keys("ctrl+shift+g", "w")
		u.pointAway()
		u.script(`Find("Meadow").GetComponent("Tilemap").FillRect(8, 8, 6, 3, 56)`)
		u.lookAt(19, -12, 2)
		return u.workspace()
	}},
	{"shapes", "village", func(u user) *art.Picture {
		u.cameraToBackdrop()
		u.onlyView(1040, 600)
		u.lookAt(0, -4.75, 2)
		return u.sceneView()
	}},
	{"height", "terraces", func(u user) *art.Picture {
		u.arrange(1280, 740, "Palette")
		u.keys("u")
		u.lookAt(0, -3.125, 2)
		u.moveTo(u.cell(9, 14))
		return u.workspace()
	}},
	{"collision", "platformer", func(u user) *art.Picture {
		u.cameraToBackdrop()
		u.arrange(1200, 520, "Palette")
		u.script("Editor.Select(\"Level\")\nSceneView.ShowCollisions = True\nSceneView.ShowGrid = False")
		u.lookAt(16, -13, 3)
		return u.sceneView()
	}},
	{"objects", "meadow", func(u user) *art.Picture {
		u.arrange(1200, 520, "Palette", "Inspector")
		u.script(placeObjects)
		u.lookAt(14, -8.5, 2)
		return u.workspace()
	}},
	{"types", "meadow", func(u user) *art.Picture {
		u.script(`
Project.DefineEnum("Direction", ["North", "East", "South", "West"])
Project.DefineEnum("Skills", ["Swims", "Climbs"], flags = True)
Project.DefineClass("Loot", ["gold: int = 5"])
Project.DefineClass("Guard", ["hp: int 1..10 = 3", "facing: Direction = South", "skills: Skills", "friend: object", "route: path", "drop: Loot"])`)
		u.do("Types…")
		u.click("Guard")
		return u.dialog()
	}},
	{"worlds", "meadow", func(u user) *art.Picture {
		u.arrange(800, 600)
		// The meadow is cut into four levels, each of which keeps the trees that stand on it.
		u.script(`
for name in ["Coins", "Crates", "Hero", "Lever", "Main Camera", "Edges"]:
    Find(name).Destroy()
World.FromScene()
whole = World.Levels[0]
World.MoveLevel(whole, (0, 100))
for name, x, y, width, height in [("village", 0, 0, 23, 15), ("river", 23, 3, 17, 10), ("woods", 4, 15, 19, 9), ("lake", 23, 13, 13, 11)]:
    level = World.DuplicateLevel(whole, name, at = (100, 0))
    for tree in level.Find("Trees").Children:
        across, up = tree.Position
        if not (x + 1 < across - 100 and across - 100 < x + width - 1 and y + 2 < -up and -up < y + height):
            tree.Destroy()
    World.ResizeLevel(level, width, height, x, y)
    World.MoveLevel(level, (x, -y))
World.DeleteLevel(whole)
World.EditLevel(World.Levels[0])
World.Overview = True`)
		u.lookAt(20, -12, 1)
		return u.workspace()
	}},
	{"tiled", "meadow", func(u user) *art.Picture {
		u.script(placeObjects + "\nEditor.Save(\"meadow.tmx\")")
		u.reopen("meadow.tmx")
		u.arrange(1200, 620, "Palette", "Hierarchy", "Layers", "Inspector")
		u.script(`Editor.Select("Door")`)
		u.lookAt(14, -9, 2)
		return u.workspace()
	}},
}

// placeObjects gives the meadow a guard with a route and two linked doors, and leaves the guard selected.
const placeObjects = `
Project.DefineClass("Door", ["to: object"])
Project.DefineClass("Guard", ["hp: int 1..10 = 3", "route: path"])
Project.SetShape("Guard", "Ellipse")
Project.SetColor("Guard", "#FF5C5C")
Project.SetColor("Door", "#FFD866")
Objects.Class = "Door"
house, garden = Objects.Place((10.5, -7.5)), Objects.Place((18.5, -8.5))
Objects.Link(house, garden)
Objects.Link(garden, house)
Objects.Class = "Guard"
guard = Objects.Place((7.5, -9.5))
Objects.DrawPath(guard, "route", [(7.5, -12.5), (15.5, -12.5), (15.5, -10.5)])
Objects.ShowNames = True
Editor.Select(guard)`

// markThePond follows docs/first-map.md as far as the pond's autotile.
func (u user) markThePond() {
	u.script("Editor.NewScene()\nEditor.NewMap(fixedSize = True)")
	u.click("Sample Art")
	u.keys("ctrl+shift+t")
	u.click("Autotiles")
	u.drag(1, u.sheetTile(11), u.sheetTile(29))
	u.xdo("keydown", "ctrl")
	u.drag(1, u.sheetTile(30), u.sheetTile(39))
	u.xdo("keyup", "ctrl")
}

// pickScatterBrush makes a wide brush of the flowers, which are the first tiles of the props sheet.
func (u user) pickScatterBrush() {
	u.drag(1, u.paletteTile(0, 8), u.paletteTile(4, 8))
	u.keys("shift+d")
	u.script("SceneView.BrushSize = 5")
}
