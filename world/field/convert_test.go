package field

import (
	"slices"
	"testing"
)

func TestRowsAsPeoplePasteThem(t *testing.T) {
	for text, want := range map[string]Rows{
		"01\n23":           {"01", "23"},
		"01\r\n23\r\n\r\n": {"01", "23"},
		"01\r23\r":         {"01", "23"},
		"\n01\n\n23":       {"", "01", "", "23"},
		"\n\n":             nil,
	} {
		if got, err := TextOf(text).AsRows(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q reads as %q (%v), want %q", text, got, err, want)
		}
	}
}
