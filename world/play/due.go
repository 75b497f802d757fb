package play

// Due is the part of the next step, from 0 to 1, that the wall clock has already gone through.
// It is for drawing between steps, and must never decide play.
func (t *Time) Due() float64 {
	if !t.game.playing || t.game.paused {
		return 0
	}
	return max(t.owed, 0)
}
