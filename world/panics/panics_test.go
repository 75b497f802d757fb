package panics

import (
	"io"
	"strings"
	"testing"
)

func brokenPart() { panic("broken") }

func TestAPanicBecomesAnErrorWithItsOwnStack(t *testing.T) {
	for name, work := range map[string]func(){
		"directly":    brokenPart,
		"in a group":  func() { var g Group; g.Go(brokenPart); g.Run(func() {}) },
		"beside one":  func() { var g Group; g.Go(func() {}); g.Run(brokenPart) },
		"two deep in": func() { var g Group; g.Go(func() { var inner Group; inner.Go(brokenPart); inner.Wait() }); g.Wait() },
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
