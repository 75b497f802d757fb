package play

import (
	"slices"
	"time"
)

// StepProfile says how one step's time was spent.
type StepProfile struct {
	Step int
	// Replay is true for a step that a rewind ran again.
	Replay bool
	Began  time.Time
	// Parts are in the order in which they first ran.
	Parts []ProfileEntry
}

// ProfileEntry is the time taken by one system, or by all the components of one kind.
type ProfileEntry struct {
	Name  string
	Took  time.Duration
	Calls int
}

// Took is the whole step's time.
func (p StepProfile) Took() (sum time.Duration) {
	for _, part := range p.Parts {
		sum += part.Took
	}
	return sum
}

// stopwatch measures a StepProfile. It is nil when nobody is profiling, so that no clock is read.
type stopwatch struct {
	StepProfile
	since time.Time
	// running is the index of the entry that is being timed.
	running int
}

// startProfile starts timing a step, with the reading of input as its first part.
func (g *Game) startProfile(replay bool) {
	now := time.Now()
	g.stopwatch = &stopwatch{StepProfile: StepProfile{g.scene.Clock, replay, now, []ProfileEntry{{Name: "Input", Calls: 1}}}, since: now}
}

// switchTo counts the time from now on toward the entry with a name.
func (w *stopwatch) switchTo(name string) {
	if w == nil {
		return
	}
	if w.Parts[w.running].Name != name {
		w.lap()
		w.running = slices.IndexFunc(w.Parts, func(p ProfileEntry) bool { return p.Name == name })
		if w.running < 0 {
			w.running, w.Parts = len(w.Parts), append(w.Parts, ProfileEntry{Name: name})
		}
	}
	w.Parts[w.running].Calls++
}

// lap adds the time since the last lap to the entry that is being timed.
func (w *stopwatch) lap() {
	now := time.Now()
	w.Parts[w.running].Took += now.Sub(w.since)
	w.since = now
}

func (g *Game) reportProfile() {
	g.stopwatch.lap()
	g.OnProfile(g.stopwatch.StepProfile)
	g.stopwatch = nil
}
