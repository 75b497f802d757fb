package play_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Load makes each step take longer, as collision does.
type Load struct {
	scene.Base

	Microseconds int `help:"How long it takes."`
}

var _ = scene.Register[Load]("Test", "Takes time.")

func (l *Load) Update(*play.Game) error {
	for until := time.Now().Add(time.Duration(l.Microseconds) * time.Microsecond); time.Now().Before(until); {
		continue
	}
	return nil
}

func crowd(b *testing.B, side, count int, components string) *editor.Editor {
	ed := wt.Open(b, `{"name": "Level", "components": {"Tilemap": {}, "Load": {}}}`)
	wt.OK(b, ed.Tilemap().FillRect(0, 0, side, side, 1, tile.AsDrawn))
	list, one := field.ListOf(), wt.JSON(`{"name": "E", "components": {`+components+`}}`)
	for range count {
		list.Items = append(list.Items, one)
	}
	wt.Must(ed.Scene.Build(nil, list, scene.Source{}))
	return ed
}

func heapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkRewind plays ten minutes, then goes back from the end again and again. The slow case takes three minutes.
func BenchmarkRewind(b *testing.B) {
	const steady, falling = `"Body": {"Velocity": [1, 2]}`, `"Body": {"Velocity": [1, 2], "Gravity": 1}`
	for _, c := range []struct {
		name, body string
		side, load int
	}{{"Steady1024", steady, 1024, 0}, {"Steady4096", steady, 4096, 0}, {"Falling1024", falling, 1024, 0}, {"Colliders1024", steady + `, "Collider": {}`, 1024, 0}, {"Slow1024", falling, 1024, 3800}} {
		b.Run(c.name, func(b *testing.B) {
			if c.load > 0 && testing.Short() {
				b.Skip("takes three minutes")
			}
			ed := crowd(b, c.side, 10_000, c.body)
			wt.On[*Load](ed, "Level").Microseconds = c.load
			for i, e := range ed.Scene.Roots()[1:] { // Apart and above the map, so that colliders do not begin inside anything.
				e.SetPosition(fixed.V(float64(i%100*3), float64(2+i/100*3)))
			}
			g, r, before := ed.Game, rand.New(rand.NewPCG(1, 1)), heapMB()
			wt.OK(b, g.Start())
			began := time.Now()
			wt.OK(b, g.Step(play.HistorySteps))
			step, history := time.Since(began).Seconds()*1000/play.HistorySteps, heapMB()-before
			var worst [2]time.Duration
			for b.Loop() {
				for i := range 40 {
					began := time.Now()
					wt.OK(b, g.Rewind(r.IntN([]int{play.HistorySteps / 10, play.HistorySteps}[i%2])))
					worst[i%2] = max(worst[i%2], time.Since(began))
					wt.OK(b, g.Seek(play.HistorySteps))
				}
			}
			oldest, _, _ := g.Timeline()
			wt.Equal(b, oldest, 0)
			b.ReportMetric(step, "ms/step")
			b.ReportMetric(history, "history-MB")
			b.ReportMetric(worst[0].Seconds()*1000, "worst-recent-ms")
			b.ReportMetric(worst[1].Seconds()*1000, "worst-old-ms")
		})
	}
}

// BenchmarkKeyframe runs a step of 10,000 falling bodies and makes a keyframe of it, and reports the memory that the keyframe keeps.
func BenchmarkKeyframe(b *testing.B) {
	g := crowd(b, 64, 10_000, `"Body": {"Velocity": [1, 2], "Gravity": 1}`).Game
	wt.OK(b, g.Start())
	wt.OK(b, g.Step(2))
	before := heapMB()
	for b.Loop() {
		g.Checkpoint().Commit()
		wt.OK(b, g.Step(1))
	}
	b.ReportMetric((heapMB()-before)/float64(b.N), "MB/keyframe")
	runtime.KeepAlive(g)
}

func BenchmarkIdleStep(b *testing.B) {
	for name, components := range map[string]string{
		"SpritesAndText": `"Sprite": {}, "Text": {"Output": "Count"}, "Inventory": {}`, "StillBodies": `"Body": {}`,
		"StillCrates": `"Body": {}, "Collider": {}`, "Logic": `"Switch": {}, "Counter": {}`, "Coins": `"Collider": {"Trigger": true}`,
	} {
		for _, count := range []int{0, 10_000} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				g := crowd(b, 64, count, components).Game
				for i, e := range g.Scene().Roots() {
					e.SetPosition(fixed.V(float64(i%100*2), float64(i/100*2)))
				}
				wt.OK(b, g.Start())
				wt.OK(b, g.Step(3))
				for b.Loop() {
					wt.OK(b, g.Step(1))
				}
			})
		}
	}
}
