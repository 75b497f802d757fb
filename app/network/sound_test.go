package network

import (
	"path/filepath"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/sound"
)

func TestEveryoneHearsEachSoundOnceAndALateGuestTheMusic(t *testing.T) {
	withSound := func(t *testing.T) machine {
		m := newMachine(t)
		wt.Sound(t, m.Scene.Dir, "jump.wav", 1)
		wt.Sound(t, m.Scene.Dir, "theme.wav", 1)
		wt.Write(t, m.Scene.Dir, "hero.star", "def Update(self):\n    Music.Play('theme.wav')\n    if Input.Pressed('Jump'):\n        Sound.Play('jump.wav')\n")
		return m
	}
	inVirtualTime(t, func(t *testing.T) {
		p := &playerGroup{t, []machine{withSound(t)}}
		wt.OK(t, p.host().SetPatience(600))
		wt.OK(t, p.host().Host(":0"))
		p.until("two seconds have passed", func() bool { return p.host().clock() > 120 })
		guest := p.join(withSound(t), newProxy(t, p.host().Address(), 10*time.Millisecond, 5*time.Millisecond).address())
		p.agree()
		for range 5 {
			for _, held := range [][]string{{"Jump"}, nil} {
				wt.OK(t, guest.Game.Hold(held...))
				wt.OK(t, p.host().Game.Hold(held...))
				p.agree()
			}
		}
		if p.host().Rollbacks() == 0 {
			t.Fatal("nothing was guessed wrong")
		}
		for _, m := range p.machines {
			jumps := 0
			for _, file := range sound.Heard(m.Game) {
				if filepath.Base(string(file)) == "jump.wav" {
					jumps++
				}
			}
			ongoing := sound.Ongoing(m.Game)
			wt.Equal(t, []int{jumps, len(ongoing)}, []int{10, 1})
			for _, music := range ongoing {
				if string(music.File) != filepath.Join(m.Scene.Dir, "theme.wav") || music.Played < 2 {
					t.Errorf("the music is %+v", music)
				}
			}
		}
	})
}
