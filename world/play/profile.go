package play

import (
	"cmp"
	"slices"
	"time"

	"tilewright/world/scene"
)

// StepProfile says how one step's time was spent.
type StepProfile struct {
	Step int
	// Replay is true for a step that a rewind ran again.
	Replay bool
	Began  time.Time
	// Parts are in the order in which they first ran.
	Parts []ProfileEntry
	// Scripts has an entry for each function that was called from Go. Their times are in Parts too.
	Scripts []ScriptEntry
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
	// inScripts is the time that has been counted toward scripts.
	inScripts time.Duration
}

// startProfile starts timing a step, with the reading of input as its first part.
func (g *Game) startProfile(replay bool) {
	now := time.Now()
	g.stopwatch = &stopwatch{StepProfile: StepProfile{Step: g.scene.Steps, Replay: replay, Began: now, Parts: []ProfileEntry{{Name: "Input", Calls: 1}}}, since: now}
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

// ScriptEntry is the time taken by one function of one script file, on all entities.
type ScriptEntry struct {
	File, Function string
	Took           time.Duration
	Calls          int
	// Slowest has the few longest calls, the longest first.
	Slowest []ScriptCall
}

// SlowestCalls is the most calls that a ScriptEntry keeps.
const SlowestCalls = 5

// ScriptCall is the time that a function took on one entity.
type ScriptCall struct {
	Entity scene.ID
	Name   string
	Took   time.Duration
}

// Profiling reports whether the step that is running is being timed.
func (g *Game) Profiling() bool { return g.stopwatch != nil }

// TimeScript times a call of a script's function until done is called, while Profiling. The time leaves out other scripts
// that run meanwhile, as when it sends them a message.
func (g *Game) TimeScript(file, function string, on *scene.Entity) (done func()) {
	w, began := g.stopwatch, time.Now()
	before := w.inScripts
	return func() {
		call := ScriptCall{on.ID(), on.Name(), time.Since(began) - (w.inScripts - before)}
		i := slices.IndexFunc(w.Scripts, func(s ScriptEntry) bool { return s.Function == function && s.File == file })
		if i < 0 {
			i, w.Scripts = len(w.Scripts), append(w.Scripts, ScriptEntry{File: file, Function: function})
		}
		entry := &w.Scripts[i]
		entry.Took, entry.Calls, w.inScripts = entry.Took+call.Took, entry.Calls+1, w.inScripts+call.Took
		if place, _ := slices.BinarySearchFunc(entry.Slowest, call, func(a, b ScriptCall) int { return cmp.Compare(b.Took, a.Took) }); place < SlowestCalls {
			entry.Slowest = slices.Insert(entry.Slowest[:min(len(entry.Slowest), SlowestCalls-1)], place, call)
		}
	}
}
