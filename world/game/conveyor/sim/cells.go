package sim

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"
	"strings"

	"tilewright/physics/grid"
)

// Cell is the length of one cell, in the units that all positions and speeds count in.
const (
	Cell = 60_000
	Half = Cell / 2
)

// Way is the direction that a belt carries items in.
type Way uint8

// The ways, clockwise.
const (
	Right Way = iota
	Down
	Left
	Up
	ways
)

// Step is the offset to the next cell in this direction, with rows counting down.
func (w Way) Step() image.Point { return grid.SideNeighbors[(w+1)%ways] }

// Back is the opposite way.
func (w Way) Back() Way { return (w + 2) % ways }

func (w Way) across(other Way) bool { return (w^other)&1 == 1 }

func (w Way) String() string { return [...]string{"right", "down", "left", "up"}[w] }

// Kind is what a cell of belt does.
type Kind uint8

// The kinds.
const (
	Plain Kind = iota
	Crossing
	Split
	Under
)

// Options names the kinds for scripts and the Inspector.
func (Kind) Options() []string { return []string{"Belt", "Crossing", "Split", "Under"} }

// Belt is one cell of belt.
type Belt struct {
	Way  Way
	Kind Kind
	// Speed is the length that the belt moves in a step, or 0 to use the network's speed.
	Speed int
	// Filter names the items that a splitter may send onto this belt.
	Filter []string
}

// Matches says whether an item has a name, or starts with that name and a space.
func Matches(name, item string) bool {
	return name == item ||
		len(item) >= len(name) && (len(item) == len(name) || item[len(name)] == ' ') && strings.EqualFold(item[:len(name)], name)
}

// Spot is a place on a belt.
type Spot struct {
	Cell image.Point
	// Along is the distance past the cell's middle in the direction Way, from -Half up to Half.
	Along int
	Way   Way
	// Tunnel means that the spot is in the tunnel beneath an Under cell.
	Tunnel bool
}

// Item is something on a belt.
type Item struct {
	Name string
	Spot
	// reported means that Arrivals has already listed the item.
	reported bool
}

// Name is a small number that stands for an item's name.
type Name uint32

// names gives each distinct item name a number.
type names struct {
	texts  []string
	byText map[string]Name
}

// NameOf returns the same Name for the same text, for the life of the network.
func (n *names) NameOf(text string) Name {
	name, known := n.byText[text]
	if !known {
		name = Name(len(n.texts))
		n.texts = append(n.texts, text)
		n.byText[text] = name
	}
	return name
}

const (
	chunkShift = 4
	chunkSide  = 1 << chunkShift
)

type chunk [chunkSide * chunkSide]*cell

// cell is a belt with its pieces. It never changes after the edit that made it, since the history shares it.
type cell struct {
	Belt
	pieces   []piece
	junction *junction
	// edit is the number of the edit that made the cell.
	edit int
}

// cells is the grid of belts, stored in chunks.
type cells struct {
	chunks map[image.Point]*chunk
	count  int
	// speeds counts the cells that have each Speed other than 0.
	speeds  map[int]int
	fastest int

	// changed lists the most recently changed cells. Each one raised version by 1.
	changed []image.Point
	version uint64
}

func chunkOf(p image.Point) (image.Point, int) {
	return image.Pt(p.X>>chunkShift, p.Y>>chunkShift), p.Y&(chunkSide-1)<<chunkShift | p.X&(chunkSide-1)
}

func (g *cells) at(p image.Point) *cell {
	key, i := chunkOf(p)
	if c := g.chunks[key]; c != nil {
		return c[i]
	}
	return nil
}

// swap puts a cell, or nil, at a place and returns what was there.
func (g *cells) swap(p image.Point, c *cell) (old *cell) {
	key, i := chunkOf(p)
	in := g.chunks[key]
	if in == nil {
		in = new(chunk)
		g.chunks[key] = in
	}
	old, in[i] = in[i], c
	g.countCell(c, 1)
	g.countCell(old, -1)
	const maxListed = 1 << 14
	if len(g.changed) == maxListed {
		g.changed = slices.Delete(g.changed, 0, maxListed/2)
	}
	g.changed, g.version = append(g.changed, p), g.version+1
	return old
}

// countCell adds a cell to the counts, or with by = -1 takes it out.
func (g *cells) countCell(c *cell, by int) {
	if c == nil {
		return
	}
	g.count += by
	if c.Speed == 0 {
		return
	}
	g.fastest = max(g.fastest, c.Speed)
	if g.speeds[c.Speed] += by; g.speeds[c.Speed] == 0 {
		delete(g.speeds, c.Speed)
		g.fastest = 0
		for speed := range g.speeds {
			g.fastest = max(g.fastest, speed)
		}
	}
}

// Version changes whenever a belt does, by undo and rewind too.
func (g *cells) Version() uint64 { return g.version }

// ChangedSince lists the cells that may have changed since a version. The list is valid until the next edit. The
// result is false if there were too many changes to list.
func (g *cells) ChangedSince(version uint64) ([]image.Point, bool) {
	if version > g.version || g.version-version > uint64(len(g.changed)) {
		return nil, false
	}
	return g.changed[len(g.changed)-int(g.version-version):], true
}

// BeltAt is the belt on a cell, if there is one.
func (g *cells) BeltAt(p image.Point) (Belt, bool) {
	if c := g.at(p); c != nil {
		return c.Belt, true
	}
	return Belt{}, false
}

// HasOwnSpeeds says whether any belt has a Speed.
func (g *cells) HasOwnSpeeds() bool { return len(g.speeds) > 0 }

// OwnSpeeds yields each distinct Speed other than 0, in no set order.
func (g *cells) OwnSpeeds() iter.Seq[int] { return maps.Keys(g.speeds) }

// BeltCount is how many cells have a belt.
func (g *cells) BeltCount() int { return g.count }

// Everywhere is a box that holds every cell.
var Everywhere = image.Rect(-1<<30, -1<<30, 1<<30, 1<<30)

func byRow(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// chunksIn lists the chunks that touch a box, by rows.
func (g *cells) chunksIn(box image.Rectangle) (keys []image.Point) {
	first, _ := chunkOf(box.Min)
	last, _ := chunkOf(box.Max.Sub(image.Pt(1, 1)))
	if box = (image.Rectangle{first, last.Add(image.Pt(1, 1))}); box.Dx()*box.Dy() > len(g.chunks) {
		for key := range g.chunks {
			if key.In(box) {
				keys = append(keys, key)
			}
		}
		slices.SortFunc(keys, byRow)
		return keys
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if g.chunks[image.Pt(x, y)] != nil {
				keys = append(keys, image.Pt(x, y))
			}
		}
	}
	return keys
}

// in yields the cells within a box, row by row.
func (g *cells) in(box image.Rectangle) iter.Seq2[image.Point, *cell] {
	return func(yield func(image.Point, *cell) bool) {
		for keys := g.chunksIn(box); len(keys) > 0; {
			count := 1
			for count < len(keys) && keys[count].Y == keys[0].Y {
				count++
			}
			for y := range chunkSide {
				for _, key := range keys[:count] {
					for x, c := range g.chunks[key][y*chunkSide:][:chunkSide] {
						if p := key.Mul(chunkSide).Add(image.Pt(x, y)); c != nil && p.In(box) && !yield(p, c) {
							return
						}
					}
				}
			}
			keys = keys[count:]
		}
	}
}

// Belts yields the belts within a box, row by row.
func (g *cells) Belts(box image.Rectangle) iter.Seq2[image.Point, Belt] {
	return func(yield func(image.Point, Belt) bool) {
		for p, c := range g.in(box) {
			if !yield(p, c.Belt) {
				return
			}
		}
	}
}
