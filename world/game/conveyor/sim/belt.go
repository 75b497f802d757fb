package sim

import (
	"image"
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
