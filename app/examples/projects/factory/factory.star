# Money, the four tools, and the count of boxes a minute.

BELT_PRICE = 5
CROSSING_PRICE = 20
BOX_PRICE = 8
BRIDGE_TILE = 13
MINUTE = 60 * 60
MACHINES = [("Hopper", 60), ("Furnace", 40), ("Assembler", 80), ("Packer", 50)]

def tool(name):
    return Find(name).GetComponent("LineTool")

def belts():
    return Find("Belts").GetComponent("Conveyor")

def money():
    return Find("Money").GetComponent("Counter")

def Start(self):
    self.State["step"] = 0
    self.State["shipped"] = []
    self.State["machine"] = 0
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
        highlight(name, tool(name).Controllable)
    placer = Find("Machine Tool").GetComponent("Placer")
    highlight("Machine Tool", placer.Controllable)
    Find("Help").GetComponent("Text").Text = "Scroll  ·  Right-click sells" if placer.Controllable else "Drag between machines"
    if placer.Controllable and Input.Pressed("Next Machine"):
        pick_machine(self, placer, 1)
    if placer.Controllable and Input.Pressed("Previous Machine"):
        pick_machine(self, placer, -1)

def highlight(name, on):
    Find(name).GetComponent("Text").Color = "#FFD866" if on else "#9A97B0"

def pick_machine(self, placer, by):
    self.State["machine"] = (self.State["machine"] + by) % len(MACHINES)
    name, price = MACHINES[self.State["machine"]]
    placer.Prefab = name.lower() + ".prefab.json"
    placer.Cost = price
    Find("Machine Tool").GetComponent("Text").Text = "4  %s  $%d" % (name, price)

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
