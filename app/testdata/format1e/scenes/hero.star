def OnMessage(self, message, value):
    if message == "rest":
        self.State["notes"] = [1, 2.0, (3, 4), {"friend": value}]
        Game.Paused = True
        Game.Save("1")
    elif message == "SceneEntered" and value == "village.scene.json" and self.State:
        notes = self.State["notes"]
        print(notes[:3] + [{"friend": notes[3]["friend"].Name}])
