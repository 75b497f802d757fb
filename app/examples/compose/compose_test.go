package main

import (
	"path/filepath"
	"testing"

	"tilewright/world/disk"
	"tilewright/world/game/sound/soundfile"
)

func TestTheExamplesSoundsAreThoseOfTheScores(t *testing.T) {
	for example, list := range scores {
		for _, s := range list {
			t.Run(example+"/"+s.file, func(t *testing.T) {
				want, err := s.render()
				if err != nil {
					t.Fatal(err)
				}
				stream, fileRate, err := soundfile.Open(disk.OS, filepath.Join("../projects", example, "sounds", s.file), nil)
				if err != nil {
					t.Fatal(err)
				}
				got := make([][2]float64, len(want)+1)
				if count, _ := stream.Stream(got); count != len(want) || int(fileRate) != s.quality.rate {
					t.Fatalf("the file has %d samples at %d a second, and the score %d; run compose again", count, fileRate, len(want))
				}
				var signal, difference float64
				for i, sample := range want {
					signal += sample * sample
					difference += (got[i][0] - sample) * (got[i][0] - sample)
				}
				if difference > signal/20 { // MP3 keeps only what can be heard.
					t.Errorf("the file differs from the score by %.0f%% of its power; run compose again", 100*difference/signal)
				}
			})
		}
	}
}

func TestMistakesInAScoreAreNamed(t *testing.T) {
	for says, parts := range map[string][]part{
		`"H4" is not a note`: {{sine, .5, 0, "C4 H4"}},
		"part 2 has 2 beats, which do not divide the whole of 3": {{sine, .1, 0, "C4:3"}, {sine, .1, 0, "C4 -"}},
	} {
		if _, err := (score{quality: full, beat: .01, parts: parts}).render(); err == nil || err.Error() != says {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}
