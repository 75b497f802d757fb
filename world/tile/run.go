package tile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
)

// StepsPerSecond is how many fixed steps the game takes in a second.
const StepsPerSecond = fixed.StepsPerSecond

// Run is frames side by side and how many of them play a second, written "16-19 @6".
type Run struct {
	Range
	Rate fixed.Num
}

// defaultRate is the frames per second of a run that gives no rate.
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

// Played is how many frames have gone by after some steps.
func (r Run) Played(steps int) int {
	return (r.Rate * fixed.Num(max(steps, 0)) / StepsPerSecond).Floor()
}

// Runs is several runs, written "16-19 @6, 32-33 @2". It is never changed in place.
type Runs []Run

var runText = regexp.MustCompile(`[^@,;\s\x{A0}]*[,;\s\x{A0}]*@\s*[^,;\s\x{A0}]*(?:\s*(?i:fps))?|[^@,;\s\x{A0}]+`)

// ParseRuns reads runs parted by commas, semicolons or spaces.
func ParseRuns(text string) (Runs, error) {
	var runs Runs
	for _, entry := range runText.FindAllString(dash.ReplaceAllString(text, "-"), -1) {
		run, err := ParseRun(entry)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (runs Runs) String() string { return joined(runs) }

// Renumber passes each run's first tile through a function. Its frames stay side by side.
func (runs *Runs) Renumber(renumber func(int) int) {
	var moved Runs
	for _, run := range *runs {
		first := renumber(run.First)
		moved = append(moved, Run{Range{first, min(first+run.Len(), Count) - 1}, run.Rate})
	}
	*runs = moved
}
