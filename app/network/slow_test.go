package network

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/play"
)

// overASlowLink connects four players of an example, with the default delay and 100 ± 30 ms each way.
func overASlowLink(t testing.TB, example string) *playerGroup {
	p := &playerGroup{TB: t}
	var link *proxy
	for i := range 4 {
		ed := openExample(t, example)
		m := machine{ed, networkOf(ed)}
		t.Cleanup(m.Leave)
		p.machines = append(p.machines, m)
		if i == 0 {
			wt.OK(t, m.Host(":0"))
			link = newProxy(t, m.Address(), 100*time.Millisecond, 30*time.Millisecond)
		} else {
			wt.OK(t, m.BeginJoin(link.address(), p.host().Code(), 0))
		}
	}
	for len(p.host().Game.Input.Players()) < 4 {
		p.playFor(time.Second, nil)
	}
	return p
}

// playFor plays as windows do, at 60 frames a second, and gives the slowest game's steps a second and the fewest rollbacks.
// With r, every player's input keeps changing.
func (p *playerGroup) playFor(length time.Duration, r *rand.Rand) (speed float64, rollbacks int) {
	var steps, wrong []int
	for _, m := range p.machines {
		steps, wrong = append(steps, -m.clock()), append(wrong, -m.Rollbacks())
	}
	hands, began := make([]play.Frame, len(p.machines)), time.Now()
	for last := began; last.Sub(began) < length; {
		time.Sleep(time.Until(last.Add(stepTime)))
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		for i, m := range p.machines {
			if r != nil {
				randomizeInput(m.Editor, &hands[i], 1, r)
				m.Game.PointAt(hands[i][0].Pointer)
				wt.OK(p, m.Game.Hold(hands[i][0].Held...))
			}
			wt.Must(m.Game.Advance(elapsed))
			if !m.Active() {
				p.Fatal(m.Status())
			}
		}
	}
	for i, m := range p.machines {
		steps[i], wrong[i] = steps[i]+m.clock(), wrong[i]+m.Rollbacks()
	}
	return float64(slices.Min(steps)) / time.Since(began).Seconds(), slices.Min(wrong)
}

func TestASlowLinkKeepsTheGamesSpeedThroughManyRollbacks(t *testing.T) {
	for _, example := range []string{"factory", "base"} {
		t.Run(example, func(t *testing.T) {
			inVirtualTime(t, func(t *testing.T) {
				p := overASlowLink(t, example)
				speed, rollbacks := p.playFor(4*time.Second, rand.New(rand.NewPCG(6, 6)))
				t.Log(speed, "steps a second, and", rollbacks, "rollbacks")
				if speed < 59 || rollbacks < 40 {
					t.Error("want 60 steps a second, and at least 40 rollbacks on every machine")
				}
				p.agree()
				for _, m := range p.machines {
					wt.Equal(t, m.Mismatch(), "")
					wt.Equal(t, m.logged("waiting")+m.logged("again"), 0)
				}
			})
		})
	}
}

// BenchmarkSlowLink is the same on loopback, by the wall clock, with all four games on one thread.
func BenchmarkSlowLink(b *testing.B) {
	for _, example := range []string{"factory", "base"} {
		b.Run(example, func(b *testing.B) {
			p := overASlowLink(b, example)
			for b.Loop() {
				speed, rollbacks := p.playFor(10*time.Second, rand.New(rand.NewPCG(6, 6)))
				b.ReportMetric(speed, "steps/s")
				b.ReportMetric(float64(rollbacks), "rollbacks")
			}
			p.agree()
			wt.Equal(b, p.host().Mismatch(), "")
		})
	}
}
