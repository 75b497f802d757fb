package sequence

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"tilewright/world/field"
)

// Place is where a step is, or is to go: its index in the top list, and then, for each list further in, the index of
// the branch and the index in that.
type Place []int

// Inside is the place of a step in one of the branches of the step here.
func (p Place) Inside(branch, index int) Place { return append(slices.Clip(p), branch, index) }

// Index is the index in the step's own list.
func (p Place) Index() int { return p[len(p)-1] }

// Beside is the place some steps further down the same list.
func (p Place) Beside(by int) Place { return append(slices.Clone(p[:len(p)-1]), p.Index()+by) }

// Within reports whether the place is another, or is inside the step there.
func (p Place) Within(other Place) bool {
	return len(p) >= len(other) && slices.Equal(p[:len(other)], other)
}

// At is the step at a place, or nil if there is none. It must not be written to.
func (steps Steps) At(p Place) *Step {
	if len(p) == 0 || p[0] < 0 || p[0] >= len(steps) {
		return nil
	}
	step := &steps[p[0]]
	switch {
	case len(p) == 1:
		return step
	case p[1] >= len(step.Branches):
		return nil
	}
	return step.Branches[p[1]].Steps.At(p[2:])
}

// All yields every step with its place, each before those inside it.
func (steps Steps) All() iter.Seq2[Place, *Step] {
	return func(yield func(Place, *Step) bool) { steps.walk(nil, yield) }
}

func (steps Steps) walk(list Place, yield func(Place, *Step) bool) bool {
	for i := range steps {
		place := append(slices.Clip(list), i)
		if !yield(place, &steps[i]) {
			return false
		}
		for b, branch := range steps[i].Branches {
			if !branch.Steps.walk(append(slices.Clip(place), b), yield) {
				return false
			}
		}
	}
	return true
}

// Describe names a place for a message, as in "step 2, Else, step 1 (Give)".
func (steps Steps) Describe(p Place) string {
	var words []string
	for i := 0; i < len(p); i += 2 {
		words = append(words, fmt.Sprint("step ", p[i]+1))
		if i+1 < len(p) {
			words = append(words, steps.At(p[:i+1]).BranchName(p[i+1]))
		}
	}
	return fmt.Sprintf("%s (%s)", strings.Join(words, ", "), steps.At(p).Kind)
}

// BranchName is Then, Else, or an option's number.
func (s *Step) BranchName(branch int) string {
	if s.Kind == If {
		return [...]string{thenKey, elseKey}[branch]
	}
	return fmt.Sprint("option ", branch+1)
}

// NewAt makes a step to go at a place. Words get the speaker and the portrait of the last words before them.
func (steps Steps) NewAt(p Place, kind Kind) Step {
	made := New(kind)
	for place, step := range steps.All() {
		if kind.speaks() && step.Kind.speaks() && slices.Compare(place, p) < 0 {
			made.Name, made.File = step.Name, step.File
		}
	}
	return made
}

// Splice returns a copy of the list in which some steps at a place are replaced by others.
func (steps Steps) Splice(p Place, removed int, added ...Step) Steps {
	if len(p) == 1 {
		return slices.Concat(steps[:p[0]], added, steps[p[0]+removed:])
	}
	step := steps[p[0]]
	step.Branches = slices.Clone(step.Branches)
	step.Branches[p[1]].Steps = step.Branches[p[1]].Steps.Splice(p[2:], removed, added...)
	return steps.Splice(p[:1], 1, step)
}

// Moved returns a copy of the list in which a step comes before what is now at another place, and the step's new
// place. A step cannot go inside itself.
func (steps Steps) Moved(from, to Place) (Steps, Place) {
	if to.Within(from) {
		return steps, from
	}
	to = slices.Clone(to)
	if last := len(from) - 1; to.Within(from[:last]) && to[last] > from[last] { // Taking the step out shifts what follows it.
		to[last]--
	}
	return steps.Splice(from, 1).Splice(to, 0, *steps.At(from)), to
}

// rewritten returns a copy of the list in which a function has changed every step.
func (steps Steps) rewritten(change func(*Step)) Steps {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		change(step)
		step.Branches = slices.Clone(step.Branches)
		for b := range step.Branches {
			step.Branches[b].Steps = step.Branches[b].Steps.rewritten(change)
		}
	}
	return steps
}

// WithFiles returns the steps with some of the files that they name replaced by others.
func (steps Steps) WithFiles(replacements map[field.Path]field.Path) Steps {
	return steps.rewritten(func(step *Step) { step.File = cmp.Or(replacements[step.File], step.File) })
}
