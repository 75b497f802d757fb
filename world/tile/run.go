package tile

import (
	"fmt"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
)

// StepsPerSecond is how many fixed steps the game takes in a second.
const StepsPerSecond = 60

// Run is frames side by side and how many of them play a second, written "16-19 @6".
type Run struct {
	Range
	Rate fixed.Num
}

// defaultRate is for a run that gives none.
const defaultRate = 8 * fixed.One

// ParseRun reads one run.
func ParseRun(text string) (Run, error) {
	frames, rate, hasRate := strings.Cut(text, "@")
	list, err := ParseList(frames)
	if err != nil {
		return Run{}, err
	}
	if len(list) != 1 {
		return Run{}, fmt.Errorf("%q is not a run such as 16-19 @6", strings.TrimSpace(text))
	}
	run := Run{list[0], defaultRate}
	if hasRate {
		perSecond, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(strings.ToLower(rate)), "fps")), 64)
		if err != nil || !(perSecond >= 0.001 && perSecond <= 1000) {
			return Run{}, fmt.Errorf("%q after @ is not a number of frames a second, from 0.001 to 1000", strings.TrimSpace(rate))
		}
		run.Rate = fixed.FromFloat(perSecond)
	}
	return run, nil
}

func (r Run) String() string { return fmt.Sprintf("%v @%v", r.Range, r.Rate) }

// Len is the number of tiles in the range.
func (r Range) Len() int { return r.Last - r.First + 1 }

// Played is how many frames have gone by after some steps.
func (r Run) Played(steps int) int {
	return (r.Rate * fixed.Num(max(steps, 0)) / StepsPerSecond).Floor()
}
