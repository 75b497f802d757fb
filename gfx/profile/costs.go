package profile

import (
	"cmp"
	"slices"
	"time"

	"tilewright/world/play"
	"tilewright/world/scene"
)

// System is the cost of one part of the game over some steps.
type System struct {
	Name string
	// Milliseconds and Calls are averages per step.
	Milliseconds, Calls float64
	WorstMilliseconds   float64
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// Systems sums up the parts of some steps, the most expensive first.
func Systems(steps []play.StepProfile) (all []System) {
	for _, step := range steps {
		for _, part := range step.Parts {
			i := slices.IndexFunc(all, func(s System) bool { return s.Name == part.Name })
			if i < 0 {
				i = len(all)
				all = append(all, System{Name: part.Name})
			}
			all[i].Milliseconds += milliseconds(part.Took) / float64(len(steps))
			all[i].Calls += float64(part.Calls)
			all[i].WorstMilliseconds = max(all[i].WorstMilliseconds, milliseconds(part.Took))
		}
	}
	for i := range all {
		all[i].Calls /= float64(len(steps))
	}
	slices.SortStableFunc(all, func(a, b System) int { return cmp.Compare(b.Milliseconds, a.Milliseconds) })
	return all
}

// Script is the cost of one function of a script file over some steps.
type Script struct {
	File, Function string
	// Milliseconds and Calls are averages per step, over all entities.
	Milliseconds, Calls float64
	WorstMilliseconds   float64
	// Entities has the few on which the function took longest, the slowest first.
	Entities []ScriptedEntity
}

// ScriptedEntity is the cost of a function on one entity. It counts only the steps in which that entity was among the slowest.
type ScriptedEntity struct {
	Name                            string
	Milliseconds, WorstMilliseconds float64

	id scene.ID
}

// In returns the entity, or nil if it is no longer in a scene.
func (e ScriptedEntity) In(s *scene.Scene) *scene.Entity { return s.Entity(e.id) }

// Scripts sums up the scripts of some steps, the most expensive function first.
func Scripts(steps []play.StepProfile) (all []Script) {
	type use struct {
		script int
		entity scene.ID
	}
	count, places := float64(len(steps)), map[use]int{}
	for _, step := range steps {
		for _, entry := range step.Scripts {
			i := slices.IndexFunc(all, func(s Script) bool { return s.Function == entry.Function && s.File == entry.File })
			if i < 0 {
				i, all = len(all), append(all, Script{File: entry.File, Function: entry.Function})
			}
			script := &all[i]
			script.Milliseconds += milliseconds(entry.Took) / count
			script.Calls += float64(entry.Calls)
			script.WorstMilliseconds = max(script.WorstMilliseconds, milliseconds(entry.Took))
			for _, call := range entry.Slowest {
				place, known := places[use{i, call.Entity}]
				if !known {
					place, script.Entities = len(script.Entities), append(script.Entities, ScriptedEntity{Name: call.Name, id: call.Entity})
					places[use{i, call.Entity}] = place
				}
				on := &script.Entities[place]
				on.Milliseconds += milliseconds(call.Took) / count
				on.WorstMilliseconds = max(on.WorstMilliseconds, milliseconds(call.Took))
			}
		}
	}
	for i := range all {
		script := &all[i]
		slices.SortStableFunc(script.Entities, func(a, b ScriptedEntity) int { return cmp.Compare(b.Milliseconds, a.Milliseconds) })
		script.Calls, script.Entities = script.Calls/count, script.Entities[:min(len(script.Entities), play.SlowestCalls)]
	}
	slices.SortStableFunc(all, func(a, b Script) int { return cmp.Compare(b.Milliseconds, a.Milliseconds) })
	return all
}
