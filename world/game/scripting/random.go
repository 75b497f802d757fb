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

// randomState is the whole state of a sequence of random numbers. The next number is a hash of the seed and the count
// so far.
type randomState struct{ seed, rolls int }

// random is the global Random. In play it uses the running Script's Seed and Rolls, which rewind; an editor script's
// state is in its Env.
type random struct{ env *Env }

var _ = field.Declare[random]("Random", "Random numbers that are the same in every run. Each Script has its own, and they rewind.",
	field.Method("Seed(seed)", "Starts the numbers again from a seed. For a different game each time, pass Time.Steps when the player first clicks."),
	field.Method("Float(low=0, high=1)", "A float from low up to, but not including, high."),
	field.Method("Int(low, high)", "An int from low to high, both included."),
	field.Method("Chance(part)", "Returns True at random, with this probability from 0 to 1."),
	field.Method("Pick(items)", "Returns a random item from a list."),
	field.Method("Shuffled(items)", "A list's items in a random order, as a new list."),
)

func (r random) Seed(seed int) {
	if r.env.host == nil {
		r.env.random = randomState{seed: seed}
		return
	}
	s := r.env.host.running
	scene.Modify(s, func() { s.Seed, s.Rolls = seed, 0 })
}

// next returns the sequence's next number. A Script whose Seed is 0 mixes in its entity's id, so that entities differ.
func (r random) next() uint64 {
	var now randomState
	var stream uint64
	if r.env.host == nil {
		now = r.env.random
		r.env.random.rolls++
	} else {
		s := r.env.host.running
		now = randomState{s.Seed, s.Rolls}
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

// intBelow returns a number from 0 to count-1.
func (r random) intBelow(count int) int {
	high, _ := bits.Mul64(r.next(), uint64(count))
	return int(high)
}

func (r random) Float(low, high float64) float64 {
	return mathFunctions{}.Lerp(low, high, float64(r.next()>>11)/(1<<53))
}

func (r random) Int(low, high int) (int, error) {
	if high < low {
		return 0, fmt.Errorf("no number is from %d to %d", low, high)
	}
	return low + r.intBelow(high-low+1), nil
}

func (r random) Chance(part float64) bool { return r.Float(0, 1) < part }

func (r random) Pick(items starlark.Indexable) (starlark.Value, error) {
	if items.Len() == 0 {
		return nil, errors.New("the list is empty")
	}
	return items.Index(r.intBelow(items.Len())), nil
}

func (r random) Shuffled(items []starlark.Value) []starlark.Value {
	for i := len(items) - 1; i > 0; i-- {
		j := r.intBelow(i + 1)
		items[i], items[j] = items[j], items[i]
	}
	return items
}
