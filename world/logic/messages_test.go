package logic_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func TestAMessageReachesThoseWhoListenForItNow(t *testing.T) {
	names := []string{"", "ring", " RING ", "knock", "Ärger", "ärger"}
	ed, r := wt.Open(t, strings.Repeat(`{"name": "C", "components": {"Counter": {}}},`, 9)+`{"name": "Other"}`), rand.New(rand.NewPCG(1, 2))
	wt.OK(t, ed.Game.Start())
	for range 2000 {
		counters := scene.AllIncludingOff[*logic.Counter](ed.Scene)
		switch chosen := counters[r.IntN(len(counters))]; r.IntN(12) {
		case 0:
			chosen.Entity().SetEnabled(r.IntN(3) > 0)
		case 1:
			wt.OK(t, ed.Game.Step(2))
			wt.OK(t, ed.Game.Rewind(r.IntN(3)))
		default:
			wt.OK(t, scene.Set(chosen, "Counts", field.TextOf(names[r.IntN(len(names))])))
		}
		message := names[1+r.IntN(len(names)-1)]
		var want, got []int
		for _, c := range counters {
			want = append(want, c.Value+map[bool]int{true: 1}[c.Entity().Active() && logic.MatchesMessage(c.Counts, message)])
		}
		wt.OK(t, ed.Scene.Send(message, field.Value{}))
		for _, c := range counters {
			got = append(got, c.Value)
		}
		wt.Equal(t, got, want)
	}
}
