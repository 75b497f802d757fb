package script_test

import (
	"fmt"
	"testing"

	"tilewright/app/script"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
)

// BenchmarkGrowth runs jobs at one size and at ten times that size. None should take much over ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for name, job := range map[string]struct {
		size   int
		source string
	}{
		"Messages": {1000, `
for i in range(N):
    mill = Spawn("Mill")
    mill.AddComponent("Inventory")
    mill.AddComponent("Counter", Counts = "sold")
    mill.AddComponent("Recipe", Makes = ["Flour 1"], Holds = 0, Message = "ground")
Game.Start()
Game.Step(120)`},
		"Maps": {200, `
for i in range(N):
    x, y = i % 50 * 9, -(i // 50) * 9
    Spawn("Island", at = (x, y)).AddComponent("Tilemap", PlaceholderColors = ["#6C7"], Tiles = ["......"] * 5 + ["000000"])
    crab = Spawn("Crab", at = (x + 2, y - 2))
    crab.AddComponent("Collider")
    crab.AddComponent("Body", Gravity = 20)
    crab.AddComponent("Patrol")
Game.Start()
Game.Step(60)`},
		"Duplicates": {600, `
arrow = Spawn("Arrow")
Game.Start()
for i in range(N):
    arrow.Duplicate()`},
		"Belts": {1000, `
floor = Spawn("Floor")
floor.AddComponent("Tilemap", PlaceholderColors = ["#888"], Solid = False, Tiles = ["0" * 300] * 300)
belts = floor.AddComponent("Conveyor")
for i in range(N):
    belts.Lay((i % 300, i // 300), (1, 0))`},
		"Scripts": {1000, `
for i in range(N):
    Spawn("Bee").AddComponent("Script", File = "bee.star")
Game.Start()
Game.Step(100)`},
	} {
		for _, size := range []int{job.size, 10 * job.size} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				dir := b.TempDir()
				wt.Write(b, dir, "bee.star", beeScript)
				path := wt.Write(b, dir, "job.star", fmt.Sprint("N = ", size, job.source))
				for b.Loop() {
					wt.OK(b, script.NewSession(wt.Must(editor.New(dir)), "Job").RunFile(b.Context(), string(path)))
				}
			})
		}
	}
}

const beeScript = `
def Start(self):
    self.State = {"heading": 1, "age": 0}

def Update(self):
    memory = self.State
    memory["age"] += 1
    if memory["age"] % 30 == 0:
        memory["heading"] *= -1
    x, y = self.Position
    self.Position = (x, y + memory["heading"] * Time.Delta)
`
