Field("Speed: float 0..20 = 4", "Tiles a second.")
Field("Lives: int 1..9 = 3")
Field("Target: object")
Field("Route: list of int")

def Start(self):
    print(self.Speed, self.Lives, self.Target.Name, self.Route)
