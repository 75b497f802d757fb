# Each pull of the lever drops a coin somewhere near it.

def Start(self):
    self.GetComponent("Switch").Changed.Add(pulled)

def pulled(self, sender, on):
    self.GetComponent("Sprite").Frame = 1 if on else 0
    x, y = self.Position
    Instantiate("coin.prefab.json", at = (x + Random.Int(1, 4), y - Random.Int(1, 3)))
