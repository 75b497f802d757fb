package sound_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/sound"
	"tilewright/world/play"
)

func startRinger(t *testing.T) game {
	dir := newFolder(t)
	wt.Write(t, dir, "ringer.star", `
def Update(self):
    if Input.Pressed("Use"):
        Sound.Play("a.wav")
    if Input.Pressed("Jump"):
        Music.Play("b.wav", loop = False)
`)
	g := open(t, dir, entity("Ringer", `"Script": {"File": "ringer.star"}`), effect("Bell", `"File": "c.wav", "PlayOn": "Script"`))
	wt.OK(t, g.Game.Start())
	return g
}

func TestReplaysMakeNoSound(t *testing.T) {
	for seed := range uint64(5) {
		g, r := startRinger(t), rand.New(rand.NewPCG(seed, 1))
		var want []string
		for range 150 {
			switch r.IntN(6) {
			case 0:
				wt.OK(t, g.Game.Rewind(r.IntN(min(g.Scene.Steps, 200)+1)))
				g.then(nil) // A step with nothing held, so that the next press is a new one.
			case 1:
				g.then(wt.On[*sound.SoundEffect](g.Editor, "Bell").Play())
				want = append(want, "c")
			case 2, 3:
				pick := r.IntN(2)
				g.then(g.Game.Hold([]string{"Use", "Jump"}[pick]))
				g.then(g.Game.Hold())
				want = append(want, []string{"a", "b"}[pick])
			default:
				wt.OK(t, g.Game.Step(r.IntN(60)))
			}
		}
		g.hasHeard(strings.Join(want, " "))
	}
}

// link leaves a Lockstep to the test.
type link struct{ *play.Lockstep }

func (*link) Advance(time.Duration) (int, error) { return 0, nil }
func (*link) Step(int) error                     { return nil }
func (*link) Refuse(error)                       {}
func (l *link) Leave()                           { l.Close() }

func TestARollbackNeverSoundsTwice(t *testing.T) {
	// A run has a letter for each step: u presses Use, and j Jump. Each run is rolled back before the next.
	for name, c := range map[string]struct {
		runs []string
		want string
	}{
		"the same":            {[]string{"..u...", "..u...", "..u..."}, "a"},
		"shifted":             {[]string{"..u...", "....u.", "u....."}, "a"},
		"missed at first":     {[]string{"......", "..u...", "..u..."}, "a"},
		"one more":            {[]string{"u.....", "u..u.."}, "a a"},
		"a quick pair":        {[]string{"u.u...", "u.u..."}, "a a"},
		"lost and back":       {[]string{"..u...", "......", "..u..."}, "a"},
		"music":               {[]string{".j....", "...j.."}, "b"},
		"another, much later": {[]string{"u", strings.Repeat(".", 40) + "u"}, "a a"},
	} {
		t.Run(name, func(t *testing.T) {
			g, l := startRinger(t), new(link)
			l.Lockstep = wt.Must(g.Game.Attach(l))
			keys, taken := map[sound.Key]bool{}, 0
			for _, run := range c.runs {
				l.Back(0)
				for _, letter := range run {
					wt.OK(t, l.Run(&play.Frame{{Present: true, Held: map[rune][]string{'u': {"Use"}, 'j': {"Jump"}}[letter]}}))
					taken += len(sound.TakeEffects(g.Game))
					for key := range sound.Ongoing(g.Game) {
						keys[key] = true
					}
				}
			}
			for l.Final() < g.Scene.Steps {
				for _, call := range l.Finish() {
					wt.OK(t, call())
				}
			}
			g.hasHeard(c.want)
			wt.Equal(t, taken+len(keys), len(strings.Fields(c.want)))
		})
	}
}
