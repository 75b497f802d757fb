package script

import "testing"

func TestScriptsReachLines(t *testing.T) {
	b := newBench(t)
	b.run(`Spawn("Level").AddComponent("Tilemap", Tiles = ["....."] * 3)
belts = Find("Level").AddComponent("Conveyor", Belts = ["0 0 right", "1 0 right"])
joined = LineDrag.Join(LineDrag.Path((1, 0), (2, 2), "DownColumn"), belts.WayAt)
eq([(c.Way, c.Join) for c in joined[:3]], [((0, -1), LineJoin.Continues), ((0, -1), LineJoin.None), ((1, 0), LineJoin.None)])
tool = Spawn("Camera").AddComponent("LineTool", Conveyor = belts)
Game.Start(); eq(tool.Hover, None)
heard = []
tool.Placed.Add(lambda sender, cells: heard.append(cells))
tool.Way = (0, 1); tool.CanLay = lambda c: c.Way == (0, 1)
Game.PointAt((4.5, -1.5)); Game.Hold("Select"); Game.Step(1)
eq((tool.Hover, tool.IsDragging, [c.Fits for c in tool.Cells]), ((4, 1), True, [True]))
Game.Hold(); Game.Step(1)
eq(tool.TakeUp([(4, 1), (4, 2)]), [(4, 1)])
tool.Lay(heard[0]); Game.Step(2); Game.Rewind(1)
eq(belts.WayAt(4, 1), (0, 1))`)
	b.fails(`tool.Way = (1, 1)`, "a way is")
}
