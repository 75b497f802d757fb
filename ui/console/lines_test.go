package console

import (
	"slices"
	"testing"

	"tilewright/world/play"
)

func TestEntriesBreakIntoRows(t *testing.T) {
	for text, want := range map[string][]string{
		"":                {""},
		"a\n\nb\n":        {"a", "", "b"},
		"12345678":        {"12345678"},
		"12345678\n9":     {"12345678", "9"},
		"hello big world": {"hello ", "big worl", "d"},
		"一二三四五六七八九":       {"一二三四五六七八", "九"},
	} {
		var log play.Log
		var l lines
		log.Print(text)
		l.update(&log, 8)
		var got []string
		for _, r := range l.rows {
			got = append(got, r.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q breaks into %q, want %q", text, got, want)
		}
	}
}
