package brush

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// Mode is how the brush's tiles go on the cells.
type Mode uint8

// The modes. Random gives each cell one of the tiles by weight, and Scatter does so for only some cells.
const (
	Plain Mode = iota
	Random
	Scatter
)

// Options implements field.Chooser.
func (Mode) Options() []string { return []string{"Plain", "Random", "Scatter"} }

func (m Mode) String() string { return m.Options()[m] }

// MaxWeight is the most that a tile can weigh.
const MaxWeight = 1000

// Weight is how often a map's tile comes up in the Random and Scatter modes. It is the weight that was set on the
// brush, or else the one in the tileset, or else 1.
func (b *Brush) Weight(m *tilemap.Tilemap, number int) float64 {
	if weight, set := b.weights[number]; set {
		return weight
	}
	if weight := m.Appearance().Info(number).Weight; weight != nil {
		return max(*weight, 0)
	}
	return 1
}

// SetWeight says how often a tile comes up beside the others. With 0 it never does.
func (b *Brush) SetWeight(number int, weight float64) error {
	if !(weight >= 0 && weight <= MaxWeight) {
		return fmt.Errorf("a weight is from 0 to %d, not %v", MaxWeight, weight)
	}
	b.followRenumbering()
	weights := map[int]float64{}
	maps.Copy(weights, b.weights)
	weights[number], b.weights = weight, weights
	b.version++
	return nil
}

func renumberedWeights(weights map[int]float64, renumber func(int) int) map[int]float64 {
	moved := map[int]float64{}
	for _, number := range slices.Sorted(maps.Keys(weights)) {
		moved[renumber(number)] = weights[number]
	}
	return moved
}

// Tiles lists the brush's tiles, each once.
func (b *Brush) Tiles() []int { return distinct(b.picked.Stamp) }

func distinct(stamp tile.Stamp) (numbers []int) {
	var seen [1 << 16]bool
	for _, cell := range stamp.Cells {
		if cell != tile.Empty && !seen[cell.Tile()] {
			seen[cell.Tile()], numbers = true, append(numbers, cell.Tile())
		}
	}
	return numbers
}

// SetTiles paints with a row of tiles, for Random and Scatter to choose from.
func (b *Brush) SetTiles(numbers []int) {
	stamp := tile.Stamp{Size: image.Pt(len(numbers), 1)}
	for _, number := range numbers {
		stamp.Cells = append(stamp.Cells, tile.Plain(number))
	}
	b.SetStamp(stamp)
}

// ToggleTile adds a tile to the brush's tiles, or takes it out. A Plain brush becomes Random.
func (b *Brush) ToggleTile(number int) {
	numbers := b.Tiles()
	if i := slices.Index(numbers, number); i >= 0 {
		numbers = slices.Delete(numbers, i, i+1)
	} else {
		numbers = append(numbers, number)
	}
	b.SetTiles(numbers)
	b.Mode = max(b.Mode, Random)
}

// weightedTiles caches the stamp's distinct cells and the chance of each.
type weightedTiles struct {
	weightedTilesKey
	odds *tile.Odds
	// choices lists the cells for each of the stamp's layers. Each list ends with an empty cell, for Scatter's gaps.
	choices [][]tile.Cell
}

type weightedTilesKey struct {
	look    *display.Appearance
	version int
	percent int
}

// randomOp covers an area with random tiles from one of the stamp's layers. Every layer makes the same choice in each
// cell, so stacked tiles stay together.
func (b *Brush) randomOp(m *tilemap.Tilemap, layer int, area tile.Area) paintOp {
	key := weightedTilesKey{m.Appearance(), b.version, 100}
	if b.Mode == Scatter {
		key.percent = min(max(b.Density, 0), 100)
	}
	if key != b.weightedTiles.weightedTilesKey {
		b.weighTiles(m, key)
	}
	choices := b.weightedTiles.choices[layer]
	// Cells are counted from the Origin, so that growing the map does not change what the preview showed.
	source := tile.Moved(&tile.RandomSource{Odds: b.weightedTiles.odds, Choices: choices, Seed: b.Seed}, Origin(m).Mul(-1))
	if key.percent == 100 && len(choices) > 1 {
		choices = choices[:len(choices)-1]
	}
	return paintOp{area: area, stamp: tile.Stamp{Size: image.Pt(len(choices), 1), Cells: choices}, source: source}
}

// weighTiles fills the weightedTiles cache. Cells that are alike on every layer count as one choice.
func (b *Brush) weighTiles(m *tilemap.Tilemap, key weightedTilesKey) {
	layers := b.stamp.parts()
	b.weightedTiles = weightedTiles{weightedTilesKey: key, choices: make([][]tile.Cell, len(layers))}
	var weights []float64
	seen := map[uint64]bool{}
	for i, top := range b.stamp.Cells {
		var code uint64
		for _, layer := range layers {
			code = tile.Mix(code) + uint64(layer.Cells[i])
		}
		if top == tile.Empty || seen[code] || len(weights) == len(tile.Odds{})-1 {
			continue
		}
		seen[code] = true
		weight := b.Weight(m, top.Tile())
		if b.terrain != "" || b.prefab != "" { // The tile only stands for those.
			weight = 1
		}
		if weight > 0 {
			weights = append(weights, weight)
			for j, layer := range layers {
				b.weightedTiles.choices[j] = append(b.weightedTiles.choices[j], layer.Cells[i])
			}
		}
	}
	for j := range layers {
		b.weightedTiles.choices[j] = append(b.weightedTiles.choices[j], tile.Empty)
	}
	b.weightedTiles.odds = tile.NewOdds(weights, float64(key.percent)/100)
}

// nextSeed makes the next random tiles differ from those just painted.
func (b *Brush) nextSeed() {
	if b.Mode != Plain {
		b.Seed++
	}
}
