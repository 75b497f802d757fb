package scripting

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/zeebo/xxh3"
	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// dice is the whole state of a run of random numbers: the next is a hash of these two.
type dice struct{ seed, rolls int }

// random draws from the running Script's own dice, which rewind, or else from the editor script's.
type random struct{ env *Env }

var _ = field.Declare[random]("Random", "Random numbers that are the same in every run. Each Script has its own, and they rewind.",
	field.Method("Seed(seed)", "Starts the numbers again from a seed."),
	field.Method("Float(low=0, high=1)", "A float from low up to, but not including, high."),
	field.Method("Int(low, high)", "An int from low to high, both included."),
	field.Method("Chance(part)", "True this part of the time, from 0 to 1."),
	field.Method("Pick(items)", "One of a list's items."),
	field.Method("Shuffled(items)", "A list's items in a random order, as a new list."),
)

func (r random) Seed(seed int) {
	if r.env.host == nil {
		r.env.dice = dice{seed: seed}
		return
	}
	s := r.env.host.running
	scene.Modify(s, func() { s.Seed, s.Rolls = seed, 0 })
}

func (r random) roll() uint64 {
	var now dice
	var stream uint64
	if r.env.host == nil {
		now = r.env.dice
		r.env.dice.rolls++
	} else {
		s := r.env.host.running
		now = (dice{s.Seed, s.Rolls})
		if s.Seed == 0 {
			stream = uint64(s.Entity().ID())
		}
		scene.Modify(s, func() { s.Rolls++ })
	}
	var key [16]byte
	binary.LittleEndian.PutUint64(key[:], uint64(now.seed)<<32|stream)
	binary.LittleEndian.PutUint64(key[8:], uint64(now.rolls))
	return xxh3.Hash(key[:])
}

func (r random) below(count int) int {
	high, _ := bits.Mul64(r.roll(), uint64(count))
	return int(high)
}

func (r random) Float(low, high float64) float64 {
	return maths{}.Lerp(low, high, float64(r.roll()>>11)/(1<<53))
}

func (r random) Int(low, high int) (int, error) {
	if high < low {
		return 0, fmt.Errorf("no number is from %d to %d", low, high)
	}
	return low + r.below(high-low+1), nil
}

func (r random) Chance(part float64) bool { return r.Float(0, 1) < part }

func (r random) Pick(items starlark.Indexable) (starlark.Value, error) {
	if items.Len() == 0 {
		return nil, errors.New("the list is empty")
	}
	return items.Index(r.below(items.Len())), nil
}

func (r random) Shuffled(items []starlark.Value) []starlark.Value {
	for i := len(items) - 1; i > 0; i-- {
		j := r.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
	return items
}
