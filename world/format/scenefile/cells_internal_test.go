package scenefile

import (
	"math/rand/v2"
	"testing"
)

func TestCellsAcrossCountsCharacters(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 1)), []rune(".0zÀɏ一\U00020000")
	for range 500 {
		row := make([]rune, random.IntN(40))
		for i := range row {
			row[i] = letters[random.IntN(len(letters))]
		}
		if got := cellsAcross(string(row)); got != len(row) {
			t.Fatalf("%q has %d cells, not %d", string(row), len(row), got)
		}
	}
}
