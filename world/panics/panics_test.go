package panics

import (
	"io"
	"runtime"
	"strings"
	"testing"
)

func brokenPart() { panic("broken") }

func TestAPanicBecomesAnErrorWithItsOwnStack(t *testing.T) {
	for name, work := range map[string]func(){
		"directly":     brokenPart,
		"in one job":   func() { Parallel(1, 1, func(_, _ int) { brokenPart() }) },
		"in many jobs": func() { Parallel(64, 8, func(_, _ int) { brokenPart() }) },
		"in another worker": func() {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
			started := make(chan struct{})
			Parallel(2, 2, func(worker, _ int) {
				if worker == 1 {
					close(started)
					brokenPart()
				}
				<-started
			})
		},
		"two deep in": func() { Parallel(2, 2, func(_, _ int) { Parallel(2, 2, func(_, _ int) { brokenPart() }) }) },
	} {
		err := Catch(func() error { work(); return nil })
		if err == nil || !strings.HasPrefix(err.Error(), "internal error: broken\n") || !strings.Contains(err.Error(), "panics.brokenPart") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := Catch(func() error { return io.EOF }); err != io.EOF {
		t.Errorf("an error became %v", err)
	}
}
