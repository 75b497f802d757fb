# Money, the three tools, and the count of boxes a minute.

BELT_PRICE = 5
CROSSING_PRICE = 20
BOX_PRICE = 8
BRIDGE_TILE = 13
MINUTE = 60 * 60

def tool(name):
    return Find(name).GetComponent("LineTool")

def belts():
    return Find("Belts").GetComponent("Conveyor")

def money():
    return Find("Money").GetComponent("Counter")

def Start(self):
    self.State["step"] = 0
    self.State["shipped"] = []
    tool("Crossing Tool").CanLay = is_plain_belt
    tool("Take Up Tool").CanLay = is_belt

def is_plain_belt(cell):
    return belts().KindAt(cell.Cell) == ConveyorCellKind.Belt

def is_belt(cell):
    return belts().WayAt(cell.Cell) != None

def Update(self):
    self.State["step"] += 1
    self.State["shipped"] = [step for step in self.State["shipped"] if step > self.State["step"] - MINUTE]
    Find("Throughput").GetComponent("Counter").Value = len(self.State["shipped"])
    tool("Belt Tool").MaxCells = money().Value // BELT_PRICE
    tool("Crossing Tool").MaxCells = money().Value // CROSSING_PRICE
    for name in ("Belt Tool", "Crossing Tool", "Take Up Tool"):
        Find(name).GetComponent("Text").Color = "#FFD866" if tool(name).Controllable else "#9A97B0"

def OnMessage(self, message, value):
    if message == "shipped":
        self.State["shipped"].append(self.State["step"])
        money().Add(BOX_PRICE)
    if message not in ("belts", "crossings", "take up"):
        return
    cells = [cell.Cell for cell in value or []]
    if message == "belts":
        money().Add(-BELT_PRICE * len(cells))
    elif message == "crossings":
        money().Add(-CROSSING_PRICE * len(cells))
        for cell in cells:
            belts().Lay(cell, belts().WayAt(cell), ConveyorCellKind.Crossing)
    elif message == "take up":
        money().Add(BELT_PRICE * len(tool("Belt Tool").TakeUp(cells)))
    for cell in cells:
        crossing = belts().KindAt(cell) == ConveyorCellKind.Crossing
        Find("Bridges").GetComponent("Tilemap").SetTile(cell, BRIDGE_TILE if crossing else -1)
