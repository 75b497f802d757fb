# Every machine runs this. What its Out port gives picks the recipe.

# Product: (what it takes, how many, steps of work)
RECIPES = {
    "Ore": (None, 0, 30),
    "Ingot": ("Ore", 1, 60),
    "Gear": ("Ingot", 2, 50),
    "Box": ("Gear", 1, 45),
}

def Start(self):
    self.State["left"] = 0

def Update(self):
    parts = {child.Name: child for child in self.Children}
    ports = [parts[name].GetComponent("ConveyorPort") for name in ("In", "Out") if name in parts]
    work(self, ports[-1].Items)
    parts["Body"].GetComponent("Sprite").Play("Work" if self.State["left"] else "Idle")
    parts["Lamp"].GetComponent("Sprite").Frame = 1 if any([port.Blocked for port in ports]) else 0

def work(self, product):
    store = self.GetComponent("Inventory")
    needs, count, steps = RECIPES[product]
    if self.State["left"] == 1:
        store.Add(product, 1)
    self.State["left"] = max(self.State["left"] - 1, 0)
    if self.State["left"] == 0 and store.Count(product) < 2:
        if not needs or store.Remove(needs, count):
            self.State["left"] = steps
