package bitset

import (
	"slices"
	"testing"
)

func TestAllSeesNumbersAddedAheadOfIt(t *testing.T) {
	var s Set
	s.Fill(200)
	for i := range 200 {
		if i != 3 && i != 63 && i != 199 {
			s.Remove(i)
		}
	}
	var got []int
	for i := range s.All() {
		got = append(got, i)
		s.Add(0)
		s.Add(64)
	}
	if want := []int{3, 63, 64, 199}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
