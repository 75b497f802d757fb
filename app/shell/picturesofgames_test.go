//go:build pictures

package shell

import (
	"image"

	"tilewright/app/bindings"
	"tilewright/physics/fixed"
	"tilewright/world/art"
)

// gamePictures are for the pages about making games.
var gamePictures = []picture{
	{"first-game", "meadow", func(u user) *art.Picture {
		u.arrange(1280, 620, "Hierarchy", "Inspector")
		u.script(buildFirstGame)
		u.play(`
def drag(*points):
    for point in points:
        Game.PointAt(point)
        Game.Hold("Select")
        Game.Step(2)
    Game.Hold()
    Game.Step(2)
drag((-9.5, 0.5), (-1.5, 0.5))
drag((0.5, 0.5), (9.5, 0.5), (9.5, -2.5))
Game.PointAt((99, 99))
Game.Step(1500)
Editor.Select("Furnace")`)
		u.fold("Sprite")
		return u.wholeWindow()
	}},
	{"adventure", "adventure", func(u user) *art.Picture {
		const width, height = 640, 360
		sheet := art.NewPicture(image.Pt(2*width, 2*height))
		u.script("Find(\"Opening\").Destroy()\nEditor.Save()") // Its words would cover the village.
		u.onlyView(width, height)
		for i, part := range []struct{ file, script string }{
			{"main.scene.json", "Game.Step(90)"},
			{"adventure.scene.json", "Game.Step(60)"},
			{"house.scene.json", askTheElder},
			{"dungeon.scene.json", meetTheKing},
		} {
			u.reopen(part.file)
			u.play(part.script)
			sheet.Paste(u.sceneView(), image.Pt(i%2*width, i/2*height))
			u.script("Game.Stop()")
		}
		return sheet
	}},
	{"play", "platformer", func(u user) *art.Picture {
		u.onlyView(960, 480)
		u.play(runAndJump + "Game.Step(60)\nGame.Rewind(60)")
		return u.wholeWindow()
	}},
	{"movement", "platformer", func(u user) *art.Picture {
		u.arrange(1130, 600, "Inspector")
		u.play(runAndJump + `Editor.Select("Hero")`)
		u.fold("Sprite", "Collider")
		return u.workspace()
	}},
	{"grid-movers", "tactics", func(u user) *art.Picture {
		u.onlyView(960, 540)
		u.play(`
Game.PointAt(Find("Blue Soldier").Position)
Game.Step(5)
Game.Hold("Select")
Game.Step(2)
Game.Hold()
Game.Step(10)`)
		return u.sceneView()
	}},
	{"pathfinding", "dungeon", func(u user) *art.Picture {
		u.cameraToBackdrop()
		u.onlyView(832, 448)
		u.script(`
skeleton = Find("Skeleton")
skeleton.Position = (15.5, -11.5)
Find("Crates").Destroy()
skeleton.RemoveComponent("GridPatrol")
chaser = skeleton.GetComponent("Chaser")
chaser.Range, chaser.NeedsSight = 0, False
SceneView.FullLight = True
Editor.Select(skeleton)`)
		u.lookAt(13, -7, 2)
		return u.sceneView()
	}},
	{"fights", "adventure", func(u user) *art.Picture {
		u.reopen("dungeon.scene.json")
		u.onlyView(960, 540)
		u.script(`
hero = Find("Hero")
hero.Position = (17.5, -18.5)
hero.GetComponent("Attack").Needs = ""
hero.GetComponent("Attack").SwingColor = "#FFFFFFE6"
hero.GetComponent("Sprite").Clips = []
hero.GetComponent("Sprite").Image = "art/knight.png"
Find("Slimes").Destroy()
for at in [(19.6, -18.5), (21, -16.8), (20.8, -20.2)]:
    Instantiate("prefabs/skeleton.prefab.json", at = at)`)
		u.play(`
Game.Hold("Right")
Game.Step(4)
Game.Hold("Attack")
Game.Step(5)`)
		return u.sceneView().Part(image.Rect(200, 80, 760, 460))
	}},
	{"logic", "meadow", func(u user) *art.Picture {
		u.arrange(1130, 590, "Inspector")
		u.play(`
Game.Hold("Right")
Game.Step(75)
Editor.Select("Score")`)
		return u.workspace()
	}},
	{"lights", "dungeon", func(u user) *art.Picture {
		u.onlyView(832, 448)
		u.lookAt(13, -7, 2)
		return u.sceneView()
	}},
	{"effects", "meadow", func(u user) *art.Picture {
		u.onlyView(720, 320)
		u.script(`
Find("Main Camera").Destroy()
Spawn("Fire", at = (20.5, -16.8)).AddComponent("Particles", Count = 0, Rate = 120, Life = 1, Area = (0.7, 0.1), Speed = 2.2, Spread = 25,
    Size = 0.4, EndScale = 0.3, Color = "#FFE066", EndColor = "#E02810C0")
Spawn("Fountain", at = (25, -17.5)).AddComponent("Particles", Count = 0, Rate = 200, Life = 1.5, Speed = 8, Spread = 22, Gravity = 11,
    Variation = 0.25, Size = 0.15, EndColor = "#BFE6FFC0")
Spawn("Turned", at = (16.5, -15)).AddComponent("Sprite", Image = "crate.png", Rotation = 30)
Spawn("Stretched", at = (16.8, -18)).AddComponent("Sprite", Image = "crate.png", Scale = (1.8, 0.8))`)
		u.play("Game.Step(150)")
		u.do("Game View")
		u.lookAt(22.5, -16.5, 3)
		return u.sceneView()
	}},
	{"text", "meadow", func(u user) *art.Picture {
		u.script("Editor.NewScene()")
		u.onlyView(640, 260)
		u.script(`
Spawn("Pixel", at = (0, 3)).AddComponent("Text", Text = "Pixel: Żółć, déjà vu ♥ ★ →", Typeface = "Pixel")
for y, words in [(1, "Smooth: Ελληνικά, Кириллица"), (-1, "مرحبا بالعالم · שלום עולם"), (-3, "नमस्ते दुनिया · สวัสดี · 你好")]:
    Spawn("Smooth", at = (0, y)).AddComponent("Text", Text = words, Size = 1.25, Resolution = 40)`)
		u.lookAt(0, 0, 2)
		return u.sceneView()
	}},
	{"sound", "platformer", func(u user) *art.Picture {
		u.cameraToBackdrop()
		u.arrange(1000, 460, "Inspector")
		u.script(`Editor.Select("Jump Sound")`)
		u.lookAt(11.5, -13.5, 2)
		return u.workspace()
	}},
	{"screens", "platformer", func(u user) *art.Picture {
		u.reopen("main.scene.json")
		u.onlyView(848, 480)
		u.play("Game.Step(60)")
		return u.sceneView()
	}},
	{"scenes", "adventure", func(u user) *art.Picture {
		u.reopen("house.scene.json")
		u.hide("Screens")
		u.arrange(1000, 580, "Inspector")
		u.script(`Editor.Select("Door")`)
		u.lookAt(6, -4.5, 3)
		return u.workspace()
	}},
	{"sequences", "adventure", func(u user) *art.Picture {
		u.reopen("house.scene.json")
		u.arrange(1244, 650, "Inspector")
		u.play(askTheElder + `Editor.Select("Elder")`)
		u.scroll("Inspector", 40)
		return u.workspace()
	}},
	{"rooms", "base", func(u user) *art.Picture {
		u.onlyView(1024, 576)
		u.play("Game.PointAt((99, 99))\nGame.Step(30)")
		return u.sceneView()
	}},
	{"conveyors", "factory", func(u user) *art.Picture {
		u.hide("Workers")
		u.onlyView(1056, 300)
		u.play("Game.PointAt((99, 99))\nGame.Step(480)")
		u.do("Game View")
		u.lookAt(12, -5.5, 3)
		return u.sceneView()
	}},
	{"lines", "factory", func(u user) *art.Picture {
		u.hide("Workers")
		u.onlyView(1248, 720)
		u.play(`
Game.Step(300)
Game.PointAt((9.5, -11.5))
Game.Step(2)
Game.Hold("Select")
for point in [(9.5, -11.5), (14.5, -11.5), (14.5, -12.5)]:
    Game.PointAt(point)
    Game.Step(2)`)
		return u.sceneView().Part(factoryCorner)
	}},
	{"placing", "factory", func(u user) *art.Picture {
		u.hide("Workers")
		u.onlyView(1248, 720)
		u.play(`
def press(action):
    Game.Hold(action)
    Game.Step(2)
    Game.Hold()
    Game.Step(2)
Game.PointAt((3.5, -9.5))
press("Machine")
press("Select")
press("Next Machine")
Game.PointAt((6.5, -9.5))
Game.Step(300)`)
		return u.sceneView().Part(factoryCorner)
	}},
	{"map-editor", "sandbox", func(u user) *art.Picture {
		u.onlyView(960, 540)
		u.play(`Game.Step(5)
Find("Islet").GetComponent("MapEditor").Open()
Game.Paused = False`)
		return u.workspace()
	}},
	{"network", "factory", func(u user) *art.Picture {
		u.arrange(1130, 600, "Inspector")
		u.script(`Editor.Save("level.scene.json")`) // The other player opens a file of this name.
		u.script(`Editor.Select("Belt Tool")`)
		u.fold("Text")
		here, other := bindings.Network(running.Editor), newOtherPlayer(u)
		u.must(inEditor(func() error { running.network.port = "0"; return here.SetPatience(600) }))
		u.click("Game menu", "Host…")
		u.keys("Return")
		u.box("Copy Code")
		u.moveTo(u.point(fixed.V(5.5, -11.5)))
		u.must(other.BeginJoin(inEditor(here.Address), inEditor(here.Code), 0))
		other.until("a second player", func() bool { return len(inEditor(here.Players)) == 2 })
		for _, x := range []float64{9.5, 14.5} {
			other.game.PointAt(fixed.V(x, -11.5))
			u.must(other.game.Hold("Select"))
			later := other.game.Time.Steps() + 90
			other.until("its drag", func() bool { return other.game.Time.Steps() > later })
		}
		return u.workspace()
	}},
}

// factoryCorner is the free floor and the tools at the bottom left of the factory, in a view of 1248×720.
var factoryCorner = image.Rect(0, 390, 840, 720)

// runAndJump leaves the platformer's hero in the air.
const runAndJump = `
Game.Hold("Right")
Game.Step(95)
Game.Hold("Right", "Jump")
Game.Step(16)
`

// askTheElder talks to the adventure's elder until he asks his question.
const askTheElder = `
Find("Hero").Teleport((5.5, -5.25))
Game.Hold("Up")
Game.Step(20)
for _ in range(2):
    Game.Hold("Use")
    Game.Step(2)
    Game.Hold()
    Game.Step(240)
`

// meetTheKing walks into the throne room and hears the king out, which starts the fight.
const meetTheKing = `
Find("Hero").Teleport((19, -8))
for _ in range(4):
    Game.Hold()
    Game.Step(200)
    Game.Hold("Use")
    Game.Step(2)
    if Find("King Bar").Enabled:
        break
Game.Step(20)
`

// buildFirstGame follows the steps of docs/first-game.md.
const buildFirstGame = `
Editor.NewScene()
Editor.NewMap(hero = False)
SceneView.PaintFill((0, 0))
belts = Spawn("Conveyor")
belts.AddComponent("Conveyor", ItemImages = ["Ore: #C9A66B", "Plate: #FFFFFF"])
def machine(name, at, tint, recipe, **port):
    made = Spawn(name, at = at)
    made.AddComponent("Sprite", Tint = tint)
    if recipe:
        made.AddComponent("Inventory")
        made.AddComponent("Recipe", **recipe)
    made.AddComponent("ConveyorPort", **port)
    made.AddComponent("Collider")
    return made
machine("Mine", (-10.5, 0.5), "#555C6B", {"Makes": "Ore"}, Kind = "Out", Items = "Ore")
furnace = machine("Furnace", (-0.5, 0.5), "#D9604C", {"Takes": "Ore 2", "Makes": "Plate"}, Kind = "In", Items = "Ore", Holds = 4)
Spawn("Conveyor Port", parent = furnace).AddComponent("ConveyorPort", Kind = "Out", Items = "Plate")
machine("Shop", (9.5, -3.5), "#F0B95B", None, Kind = "In", Items = "Plate", Message = "Sold")
Spawn("Text", at = (0, 7.5)).AddComponent("Text", Text = "${Value} of ${Goal}")
banner = Spawn("Banner", at = (0, 4))
banner.AddComponent("Text", Text = "You win!")
camera = Create.With("Camera")
camera.Position = (0, 0)
camera.AddComponent("Counter", Value = 100, Counts = "Sold", Amount = 10, Goal = 200, Message = "Won")
camera.AddComponent("LineTool", Conveyor = belts, Cost = 3, TakesUp = True)
camera.AddComponent("Switch", TurnedOnBy = "Won", Target = banner)
Editor.Save("level.scene.json")`
