package play

import (
	"slices"
	"time"
)

// StepProfile is how one step's time was spent.
type StepProfile struct {
	Step int
	// Replay is true of a step that a rewind ran again.
	Replay bool
	Began  time.Time
	// Parts are in the order that they first ran.
	Parts []ProfileEntry
}

// ProfileEntry is the time that a system, or all components of one kind, took.
type ProfileEntry struct {
	Name  string
	Took  time.Duration
	Calls int
}

// Took is the whole step's time.
func (c StepProfile) Took() (sum time.Duration) {
	for _, part := range c.Parts {
		sum += part.Took
	}
	return sum
}

// stopwatch is a Cost in the making. A nil one, as when nobody listens, reads no clock.
type stopwatch struct {
	StepProfile
	since   time.Time
	running int
}

func startStopwatch(step int, replay bool) *stopwatch {
	now := time.Now()
	return &stopwatch{StepProfile: StepProfile{step, replay, now, []ProfileEntry{{Name: "Input", Calls: 1}}}, since: now}
}

// charge gives the time from now on to a part.
func (w *stopwatch) charge(name string) {
	if w == nil {
		return
	}
	if w.Parts[w.running].Name != name {
		w.lap()
		if w.running = slices.IndexFunc(w.Parts, func(p ProfileEntry) bool { return p.Name == name }); w.running < 0 {
			w.running, w.Parts = len(w.Parts), append(w.Parts, ProfileEntry{Name: name})
		}
	}
	w.Parts[w.running].Calls++
}

func (w *stopwatch) lap() {
	now := time.Now()
	w.Parts[w.running].Took += now.Sub(w.since)
	w.since = now
}

func (g *Game) tellMeter() {
	g.stopwatch.lap()
	g.OnProfile(g.stopwatch.StepProfile)
	g.stopwatch = nil
}
