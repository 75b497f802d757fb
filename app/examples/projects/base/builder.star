# Puts walls and doors where the mouse says. The Wall Rooms on Base does the rest.
WALL, DOOR, NOTHING = 16, 8, -1

def Update(self):
    walls = Find("Walls").GetComponent("Tilemap")
    cell = walls.CellAt(Input.Pointer)
    self.Position = walls.CellCenter(cell)
    if Input.Pressed("Command"):
        lay(walls, cell, WALL if walls.GetTile(cell) == DOOR else DOOR)
    if Input.Pressed("Select"):
        # A drag that starts on a wall takes walls down.
        self.State["tile"] = WALL if walls.GetTile(cell) == NOTHING else NOTHING
        self.State["last"] = cell
        lay(walls, cell, self.State["tile"])
    if Input.Held("Select") and "last" in self.State:
        # A quick drag skips cells, and would leave gaps.
        x, y = self.State["last"]
        while (x, y) != cell:
            if abs(cell[0] - x) > abs(cell[1] - y):
                x += 1 if cell[0] > x else -1
            else:
                y += 1 if cell[1] > y else -1
            lay(walls, (x, y), self.State["tile"])
        self.State["last"] = cell

def lay(walls, cell, tile):
    on_map = 0 <= cell[0] and cell[0] < walls.Width and 0 <= cell[1] and cell[1] < walls.Height
    if on_map and cell != walls.CellAt(Find("Furnace").Position):
        walls.SetTile(cell, tile)
