package conveyor_test

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const (
	lines, lineLength = 10_000, 26
	source            = `"Inventory": {"Items": "Ore 99999999"}, "ConveyorPort": {"Kind": "Out", "Items": "Ore"}`
	sink              = `"Inventory": {}, "ConveyorPort": {"Items": "Ore"}`
	fullSink          = `"Inventory": {"Items": "Ore 1"}, "ConveyorPort": {"Items": "Ore", "Holds": 1}`
)

func (f factory) addMachines(machines []string) {
	list := field.ListOf()
	for _, text := range machines {
		list.Items = append(list.Items, wt.JSON(text))
	}
	wt.Must(f.Scene().Build(nil, list, scene.Source{}))
}

// openLines is playing, with so many items to a cell, packed, and four a second through each port.
func openLines(b *testing.B, perCell int, end string) factory {
	f, gap := build(b, fmt.Sprintf(`"Spacing": %v, "Speed": %v`, 1/float64(perCell), 4/float64(perCell))), sim.Cell/perCell
	var machines []string
	var items []sim.Item
	for i := range lines {
		start := at(i%20*30, i/20)
		wt.OK(b, f.LayPath([]image.Point{start, start.Add(at(lineLength-1, 0))}, image.Point{}, 0))
		machines = append(machines, machine("Mine", start.X, start.Y, source), machine("Bin", start.X+lineLength, start.Y, end))
		for j := range (lineLength - 1) * perCell {
			along := j*gap + i%15*gap/15 + sim.Half // Out of step with its neighbours.
			items = append(items, sim.Item{Name: "Ore", Spot: sim.Spot{Cell: start.Add(at(along/sim.Cell, 0)), Along: along%sim.Cell - sim.Half}})
		}
	}
	f.addMachines(machines)
	f.Network().SetItems(items)
	f.step(360)
	runtime.GC()
	return f
}

func timeSteps(b *testing.B, f factory) {
	timeEach(b, func() { wt.OK(b, f.ed.Game.Step(1)) })
	b.ReportMetric(float64(f.ItemCount()), "items")
}

// timeEach also reports the median, which keyframes and a busy machine leave alone.
func timeEach(b *testing.B, work func()) {
	b.ReportAllocs()
	took := make([]time.Duration, 0, 1<<16)
	for b.Loop() {
		began := time.Now()
		work()
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
}

func BenchmarkMillion(b *testing.B)         { timeSteps(b, openLines(b, 4, sink)) }
func BenchmarkTenMillion(b *testing.B)      { timeSteps(b, openLines(b, 40, sink)) }
func BenchmarkMillionBackedUp(b *testing.B) { timeSteps(b, openLines(b, 4, fullSink)) }

// BenchmarkMillionHistory plays on until history is full, and weighs the heap along the way.
func BenchmarkMillionHistory(b *testing.B) {
	f := openLines(b, 4, sink)
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	before, most := heap(), 0.0
	for b.Loop() {
		for range 12 {
			f.step(play.HistorySteps / 10)
			most = max(most, heap())
		}
	}
	oldest, now, _ := f.ed.Game.Timeline()
	b.ReportMetric(before, "first-MB")
	b.ReportMetric(most, "most-MB")
	b.ReportMetric(heap(), "last-MB")
	b.ReportMetric(float64(now-oldest), "steps-kept")
	runtime.KeepAlive(f)
}

// BenchmarkMillionItemByItem is the least that moving each item can cost: flat arrays, with no ports or history.
func BenchmarkMillionItemByItem(b *testing.B) {
	const gap, pace, count = sim.Cell / 4, 1000, 100
	all := make([]int32, lines*count)
	for i := range all {
		all[i] = int32(count-i%count) * gap
	}
	timeEach(b, func() {
		for i := range lines {
			line, limit := all[i*count:][:count], int32(1<<30)
			for j, position := range line {
				line[j] = max(min(position+pace, limit), position)
				limit = line[j] - gap
			}
		}
	})
}

func BenchmarkLayOneCell(b *testing.B) {
	f := openLines(b, 4, sink)
	for _, name := range []string{"Playing", "Editing"} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				wt.OK(b, f.Lay(at(i%20*30+9, i%499), []image.Point{down, right}[i/9980%2], conveyor.Plain))
				f.Network()
			}
		})
		wt.OK(b, f.ed.Game.Stop(false))
		f.Network()
	}
}

// BenchmarkDense has 2,500 blocks of two lines, each of which splits into the other. A block has
// 18 cells, two splitters, two merges and four ports.
func BenchmarkDense(b *testing.B) {
	f := build(b, `"Spacing": 0.25`)
	var machines []string
	for i := range 2500 {
		corner := at(i%50*10, i/50*4)
		for row, way := range []image.Point{down, up} {
			start := corner.Add(at(0, 2*row))
			wt.OK(b, f.LayPath([]image.Point{start, start.Add(at(7, 0))}, image.Point{}, 0))
			wt.OK(b, f.Lay(start.Add(at(2+3*row, 0)), right, conveyor.Split))
			wt.OK(b, f.Lay(corner.Add(at(2+3*row, 1)), way, conveyor.Plain))
			machines = append(machines, machine("Mine", start.X, start.Y, source), machine("Bin", start.X+8, start.Y, sink))
		}
	}
	f.addMachines(machines)
	f.step(900)
	timeSteps(b, f)
}

func BenchmarkFiguresInView(b *testing.B) {
	f, count := openLines(b, 4, sink), 0
	for _, side := range []float64{24, 76} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				count = 0
				f.Drawables(fixed.Box{Min: fixed.V(0, -side), Max: fixed.V(side, 0)}, func(stage.Drawable, fixed.Num) { count++ })
			}
			b.ReportMetric(float64(count), "figures")
		})
	}
}
