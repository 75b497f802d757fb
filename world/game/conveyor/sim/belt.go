// Package sim moves items along belts, in integers.
//
// Belts are cut into runs at merges, splitters and changes of speed. A run holds its items as
// readings of one odometer, so a step costs the same however many ride on it, and nothing once
// they have all stopped. Where the runs are cut, and which are asleep, never affects play.
package sim

import (
	"image"
	"strings"

	"tilewright/physics/grid"
)

// Lengths along a belt.
const (
	Cell = 60_000
	Half = Cell / 2
)

// Way is where a belt carries to.
type Way uint8

// The ways, clockwise.
const (
	Right Way = iota
	Down
	Left
	Up
	ways
)

// Step is the next cell this way, with rows counting down.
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
	// Speed is the length that it carries in a step, or 0 for the network's.
	Speed int
	// Filter names the items that a splitter sends onto it.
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
	// Along is how far past the cell's middle, from -Half up to Half, going Way.
	Along int
	Way   Way
	// Tunnel is beneath an under cell.
	Tunnel bool
}

// Item is something on a belt.
type Item struct {
	Name string
	Spot
	// told means that its arrival at an end has been reported.
	told bool
}

// Name stands for an item's name.
type Name uint32

type names struct {
	texts  []string
	byText map[string]Name
}

// NameOf gives the same Name for the same text, for the life of the network.
func (n *names) NameOf(text string) Name {
	name, known := n.byText[text]
	if !known {
		if n.byText == nil {
			n.byText = map[string]Name{}
		}
		name, n.texts = Name(len(n.texts)), append(n.texts, text)
		n.byText[text] = name
	}
	return name
}
