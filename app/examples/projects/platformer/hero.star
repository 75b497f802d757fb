# A slime's sting sends the hero back to the start.

def Start(self):
    self.State["start"] = self.Position

def OnMessage(self, message, value):
    if message == "Stung":
        self.Position = self.State["start"]
