package merge_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/worldtest"
	"tilewright/world/format"
	"tilewright/world/format/merge"
	"tilewright/world/game/conflict"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// tilesInWorld is the naive form of a layer: each tile by its place in the world.
func tilesInWorld(s *scene.Scene) map[fixed.Vec]int {
	m, tiles := layer(s, "Level"), map[fixed.Vec]int{}
	for at := range tile.Each(tile.Box{Max: m.Size()}) {
		if m.GetTile(at) != tile.None {
			tiles[m.CellCenter(at)] = 1 + m.GetTile(at)
		}
	}
	return tiles
}

func TestRandomPaintingMergesAsItWouldCellByCell(t *testing.T) {
	for seed := range uint64(27) {
		r := rand.New(rand.NewPCG(seed, 0))
		strokes := func(count int) edit {
			return func(s *scene.Scene) {
				m := layer(s, "Level")
				worldtest.Must(m.Grow(image.Rect(-r.IntN(4), -r.IntN(4), m.Width()+r.IntN(30), m.Height()+r.IntN(3))))
				for range count {
					must(m.FillRect(r.IntN(m.Width()), r.IntN(m.Height()), 1+r.IntN(3), 1+r.IntN(2), r.IntN(5)-1, tile.AsDrawn))
				}
			}
		}
		p := newProject(t, formats[seed%3], level)
		p.branch("base", all(set("Level", "Tilemap", "Shape", []string{`"Square"`, `"Hex"`, `"Isometric"`}[seed/3%3]), strokes(30)))
		p.branch("ours", strokes(r.IntN(25)))
		p.branch("theirs", strokes(r.IntN(25)))
		read := func(name string) map[fixed.Vec]int {
			return tilesInWorld(worldtest.Must(format.Open(p.path(name))).Scene)
		}
		base, ours, theirs := read("base"), read("ours"), read("theirs")
		oracle := func(winner, other map[fixed.Vec]int) map[fixed.Vec]int {
			want := map[fixed.Vec]int{}
			for _, side := range []map[fixed.Vec]int{winner, other} {
				for at := range side {
					if want[at] = winner[at]; winner[at] == base[at] {
						want[at] = other[at]
					}
					if want[at] == 0 {
						delete(want, at)
					}
				}
			}
			return want
		}
		merged, _ := p.mergeFiles()
		worldtest.Equal(t, tilesInWorld(merged.Scene), oracle(ours, theirs))
		for _, c := range conflict.All(merged.Scene) {
			worldtest.OK(t, c.TakeTheirs())
		}
		worldtest.Equal(t, tilesInWorld(merged.Scene), oracle(theirs, ours))
		if t.Failed() {
			t.Fatal("seed", seed)
		}
	}
}

// BenchmarkMerge merges a few strokes on each side of a large map.
func BenchmarkMerge(b *testing.B) {
	for _, extension := range formats {
		b.Run(extension, func(b *testing.B) {
			p, r := newProject(b, extension, level), rand.New(rand.NewPCG(1, 0))
			p.branch("base", all(resize(0, 0, 1024, 1024), func(s *scene.Scene) {
				for at := range tile.Each(tile.Box{Max: image.Pt(1024, 1024)}) {
					paint("Level", at.X, at.Y, r.IntN(16))(s)
				}
			}))
			p.branch("ours", paint("Props", 1, 1, 1))
			p.branch("theirs", paint("Props", 900, 900, 2))
			for b.Loop() {
				worldtest.Must(merge.Files(b.Context(), p.path("base"), p.path("ours"), p.path("theirs"), p.path("ours")))
			}
		})
	}
}
