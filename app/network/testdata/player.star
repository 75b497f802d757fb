# One of four players. Args: a seed, and for a guest the address and the code.
LAST = 10000
Random.Seed(int(Editor.Args[0]))
level = FindAll("Tilemap")[0]
rare = ["Command", "Rotate"] + (["Belt", "Crossing", "Take Up"] if Find("Belts") else [])

def fidget():
    Game.PointAt(level.CellCenter((Random.Int(1, level.Width - 2), Random.Int(1, level.Height - 2))))
    Game.Hold(Random.Pick([[], [], ["Select"], ["Select"], [Random.Pick(rare)]]))

def wait_for(players):
    while len(Network.Players) != players:
        Network.Wait(0.02)

before = [m.Tiles for m in FindAll("Tilemap")]
hosting = len(Editor.Args) == 1
if hosting:
    # Steps run far faster than real time, so a round trip lasts many of them.
    Network.Delay = 240
    Network.Patience = 120
    Network.Host(":0")
    print("at", Network.Address, Network.Code)
    wait_for(3)
else:
    Network.Join(Editor.Args[1], Editor.Args[2])
first, seat = Time.Steps, Network.Player

while Time.Steps < LAST:
    if Random.Chance(0.03):
        fidget()
    Game.Step()
    if hosting and Time.Steps % 1000 == 0:
        # The waits keep a busy machine from finishing before the joins and the cuts have happened.
        if Time.Steps in (4000, 6000, 9000):
            wait_for(4)
        print("step", Time.Steps)
        while Time.Steps in (4000, 6000) and len(Network.Players) == 4:
            Network.Wait(0.01)
Network.Confirm()

tiles = [m.Tiles for m in FindAll("Tilemap")]
print("done", Time.Steps, Game.Hash(), len(Input.Players), first, Network.Rollbacks, seat == Network.Player, Network.Mismatch == "", tiles != before)
if hosting:
    wait_for(1)
Network.Leave()
