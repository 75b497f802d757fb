package scripting

// Template is the text of a new script. Its type comments tell a text editor what self is.
const Template = `# A field shows in the Inspector, and each entity has its own value.
Field("Speed: float 0..20 = 4", "How many tiles it moves in a second.")

def Start(self):  # type: (Script) -> None
    # Keep what changes during play in State, which rewinds.
    self.State["steps"] = 0

def Update(self):  # type: (Script) -> None
    self.State["steps"] += 1
    x, y = self.Position
    self.Position = (x + Input.Way[0] * self.Speed * Time.Delta, y)
`
