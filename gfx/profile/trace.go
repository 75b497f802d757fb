package profile

import (
	"encoding/json"
	"io"
	"time"
)

// event is one of Chrome's Trace Event Format. Times are in microseconds.
type event struct {
	Name     string             `json:"name"`
	Phase    string             `json:"ph"`
	At       float64            `json:"ts"`
	Duration float64            `json:"dur"`
	Process  int                `json:"pid"`
	Thread   int                `json:"tid"`
	Args     map[string]float64 `json:"args,omitempty"`
}

const complete, counter = "X", "C"

func (r *Recording) writeTrace(w io.Writer) error {
	events := []event{}
	micro := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	// span gives where it ends, so that parts can be laid end to end.
	span := func(name string, at time.Time, took time.Duration, args map[string]float64) time.Time {
		events = append(events, event{name, complete, micro(at.Sub(r.began)), micro(took), 1, 1, args})
		return at.Add(took)
	}
	for _, f := range r.frames {
		span("Frame", f.Began, f.CPU, nil)
		at := span("Game", f.Began, f.Game, nil)
		span("Draw list", span("Interface", at, f.Interface, nil), f.Scene, nil)
		for name, value := range map[string]float64{"Batches": float64(f.Batches), "Quads": float64(f.Quads), "GPU ms": milliseconds(f.GPU)} {
			events = append(events, event{name, counter, micro(f.Began.Sub(r.began)), 0, 1, 1, map[string]float64{"value": value}})
		}
	}
	for _, step := range r.steps {
		name, at := "Step", step.Began
		if step.Replay {
			name = "Replayed step"
		}
		span(name, at, step.Took(), map[string]float64{"step": float64(step.Step)})
		for _, part := range step.Parts {
			at = span(part.Name, at, part.Took, map[string]float64{"calls": float64(part.Calls)})
		}
	}
	return json.NewEncoder(w).Encode(map[string][]event{"traceEvents": events})
}
