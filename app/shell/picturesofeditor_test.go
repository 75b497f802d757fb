//go:build pictures

package shell

import (
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/app/agent"
	"tilewright/world/art"
	"tilewright/world/format/merge"
)

// editorPictures are for the pages about the editor itself, its files and its tools.
var editorPictures = []picture{
	{"panels", "meadow", func(u user) *art.Picture {
		u.hide("Score")
		u.lookAt(17, -10, 2)
		return u.wholeWindow()
	}},
	{"shortcuts", "meadow", func(u user) *art.Picture {
		u.keys("ctrl+p")
		u.typeText("crop")
		return u.dialog()
	}},
	{"prefabs", "meadow", func(u user) *art.Picture {
		u.hide("Score")
		u.arrange(1100, 540, "Hierarchy", "Inspector")
		u.script(`
coin = Find("Coins").Children[2]
coin.GetComponent("Sprite").Tint = "#FF8C8C"
coin.GetComponent("Sprite").Scale = (1.5, 1.5)
Editor.Select(coin)`)
		u.lookAt(24, -12, 2)
		return u.workspace()
	}},
	{"files", "meadow", func(u user) *art.Picture {
		u.hide("Score")
		u.arrange(1100, 520, "Project")
		u.script(`
Art.ExportCSV("ground.csv")
Editor.Save("meadow.tmx")
Editor.Open("meadow.scene.json")
Editor.Select(None)`)
		u.lookAt(20, -7.5, 2)
		return u.workspace()
	}},
	{"safety", "meadow", func(u user) *art.Picture {
		u.script(`Editor.Save("level.scene.json")`) // The editor that crashes opens a file of this name.
		u.crashed("worker")
		u.reopen("level.scene.json")
		running.Call(running.afterOpen)
		u.box("Recover")
		return u.dialog()
	}},
	{"conflict", "meadow", func(u user) *art.Picture {
		u.script(`
Find("Main Camera").Destroy()
level = Find("Meadow").GetComponent("Tilemap")
Editor.Save("base.scene.json")
level.FillRect(8, 8, 4, 2, 51)
Editor.Save("theirs.scene.json")
level.FillRect(8, 8, 4, 2, 56)
Editor.Overwrite("meadow.scene.json")`)
		ours := u.path("meadow.scene.json")
		u.script("Editor.NewScene()")
		_, err := merge.Files(u.Context(), u.path("base.scene.json"), ours, u.path("theirs.scene.json"), ours)
		u.must(err)
		u.reopen("meadow.scene.json")
		u.onlyView(760, 440)
		u.lookAt(12, -10, 2)
		return u.sceneView()
	}},
	{"ldtk", "platformer", func(u user) *art.Picture {
		u.write("hills.ldtk", emptyLDtkProject)
		u.arrange(1100, 540, "Palette")
		u.script(`
def tiles_of(name):
    layer = Find(name).GetComponent("Tilemap")
    return {(x, y): layer.ShownTile(x, y + 6) for x in range(32) for y in range(14)}
layers = {"Ground": tiles_of("Level"), "Props": tiles_of("Decoration")}
Editor.OpenLevel("hills.ldtk", "Hills")
for name, tiles in layers.items():
    for cell, tile in tiles.items():
        Find(name).GetComponent("Tilemap").SetTile(cell, tile)
Editor.Save()
Editor.Select("Ground")`)
		u.lookAt(15, -7, 2)
		u.click("File menu", "Open Level menu")
		return u.wholeWindow()
	}},
	{"engines", "meadow", func(u user) *art.Picture {
		u.script(`Editor.ExportOnSave("meadow.tscn")`)
		u.click("File menu", "Export Map…")
		return u.dialog()
	}},
	{"export", "platformer", func(u user) *art.Picture {
		u.click("Game menu", "Export…")
		return u.dialog()
	}},
	{"scripts", "platformer", func(u user) *art.Picture {
		u.write("slime.star", faultyScript)
		u.arrange(960, 640, "Inspector", "Console")
		u.script(`
slime = Spawn("Slime", at = (9, -13))
slime.AddComponent("Script", File = "slime.star")
slime.AddComponent("Sprite", Image = "slime.png")
Editor.Select(slime)`)
		u.do("Play")
		u.eventually("the script's error", func() bool { return inEditor(running.Editor.Game.Paused) })
		return u.workspace()
	}},
	{"agents", "meadow", func(u user) *art.Picture {
		u.arrange(1000, 520, "History")
		u.asAgent(`Spawn("Treasure", at = (15.5, -10.5)).AddComponent("Sprite", Image = "crate.png")`,
			`Find("Meadow").GetComponent("Tilemap").FillRect(8, 8, 5, 2, 56)`,
			`[Instantiate("coin.prefab.json", at = (x + 0.5, -12.5)) for x in range(9, 17)]`)
		u.script("Editor.Select(None)")
		u.lookAt(14, -9, 2)
		return u.workspace()
	}},
	{"profiler", "meadow", func(u user) *art.Picture {
		u.arrange(1100, 600, "Profiler")
		// Sharp and shrunken sprites cannot share a draw call, so these make the 73 calls that the page speaks of.
		u.script(`
for i in range(36):
    x, y = 8.5 + i % 12 * 2, -10 - i // 12 * 2
    Spawn("Crate", at = (x, y)).AddComponent("Sprite", Image = "crate.png", Order = 20 + 2 * i)
    Spawn("Sapling", at = (x + 1, y)).AddComponent("Sprite", Image = "tree.png", Scale = (0.3, 0.3), Order = 21 + 2 * i)
Editor.Select(None)`)
		u.lookAt(20, -12, 2)
		u.click("Batches")
		u.keys("F10", "F10", "F10", "F10")
		u.pointAway()
		return u.workspace()
	}},
}

// asAgent attaches to the editor as an agent does, and runs each script in a call of its own.
func (u user) asAgent(scripts ...string) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(agent.Attach(serverIn, serverOut)) }()
	client := mcp.NewClient(&mcp.Implementation{Name: "pictures"}, nil)
	session, err := client.Connect(u.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	u.must(err)
	defer func() { _ = session.Close() }()
	for _, source := range scripts {
		result, err := session.CallTool(u.Context(), &mcp.CallToolParams{Name: "script_run", Arguments: map[string]string{"source": source}})
		u.must(err)
		if result.IsError {
			u.Fatal(result.Content[0])
		}
	}
}

// faultyScript fails after half a second, because its Target is not set.
const faultyScript = `Field("Speed: float 0..20 = 4")
Field("Target: object")

def Start(self):
    self.State["steps"] = 0
    self.State["mood"] = "calm"

def Update(self):
    self.State["steps"] += 1
    if self.State["steps"] == 30:
        self.Position = self.Target.Position
`

// emptyLDtkProject has three levels and the platformer's tileset. The examples hold no LDtk project.
const emptyLDtkProject = `{"jsonVersion": "1.5.3", "nextUid": 20, "worldLayout": "Free", "defaultGridSize": 16,
"defs": {
	"tilesets": [{"identifier": "Tiles", "uid": 1, "relPath": "tiles.png", "pxWid": 128, "pxHei": 128, "tileGridSize": 16}],
	"layers": [
		{"identifier": "Props", "type": "Tiles", "uid": 2, "gridSize": 16, "displayOpacity": 1, "tilesetDefUid": 1},
		{"identifier": "Ground", "type": "Tiles", "uid": 3, "gridSize": 16, "displayOpacity": 1, "tilesetDefUid": 1}]},
"levels": [
	{"identifier": "Hills", "iid": "hills", "uid": 10, "pxWid": 512, "pxHei": 224, "__bgColor": "#A8DCF0", "layerInstances": [
		{"__identifier": "Props", "__type": "Tiles", "__cWid": 32, "__cHei": 14, "__gridSize": 16, "__opacity": 1,
			"__tilesetDefUid": 1, "iid": "props", "layerDefUid": 2, "visible": true, "gridTiles": []},
		{"__identifier": "Ground", "__type": "Tiles", "__cWid": 32, "__cHei": 14, "__gridSize": 16, "__opacity": 1,
			"__tilesetDefUid": 1, "iid": "ground", "layerDefUid": 3, "visible": true, "gridTiles": []}]},
	{"identifier": "Cave", "iid": "cave", "uid": 11, "worldX": 512, "pxWid": 256, "pxHei": 224, "layerInstances": []},
	{"identifier": "Castle", "iid": "castle", "uid": 12, "worldX": 768, "pxWid": 256, "pxHei": 224, "layerInstances": []}]}`
