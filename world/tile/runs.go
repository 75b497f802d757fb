package tile

import (
	"regexp"
	"strings"
)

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

func (runs Runs) String() string {
	parts := make([]string, len(runs))
	for i, run := range runs {
		parts[i] = run.String()
	}
	return strings.Join(parts, ", ")
}

// Renumber passes each run's first tile through a function. Its frames stay side by side.
func (runs *Runs) Renumber(renumber func(int) int) {
	var moved Runs
	for _, run := range *runs {
		first := renumber(run.First)
		moved = append(moved, Run{Range{first, min(first+run.Len(), Count) - 1}, run.Rate})
	}
	*runs = moved
}
