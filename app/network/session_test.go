package network

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func (m machine) hero(player int) *scene.Entity { return m.Scene.Find(fmt.Sprint("Hero ", player)) }

func TestEachPlayerMovesAndSeesTheirOwn(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 2)
		wt.OK(t, p.machines[1].Game.Hold("Right", "Jump"))
		wt.OK(t, p.machines[2].Game.Hold("Left"))
		p.agree()
		p.agree()
		x := func(player int) fixed.Num { return p.host().hero(player).Position().X }
		if x(1) != 0 || x(2) < 10*fixed.One || x(3) > -10*fixed.One {
			t.Fatal(x(1), x(2), x(3))
		}
		for i, m := range p.machines {
			wt.Equal(t, stage.WindowViewport(m.Scene, image.Pt(640, 360)).View.Box().Center(), m.hero(i+1).Position())
			wt.Equal(t, m.logged("jump 2"), 1)
			wt.Equal(t, m.Game.Input.Players(), []int{1, 2, 3})
		}
	})
}

func TestWrongGuessesPrintAndRaiseNothing(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 0)
		slow := newProxy(t, p.host().Address(), 10*time.Millisecond, 5*time.Millisecond)
		guest, lefts := p.join(newMachine(t), slow.address()), 0
		spawner := wt.On[*play.PlayerSpawner](p.host().Editor, "Players")
		scene.Watch(spawner, spawner.Type().Field("Left"), func(scene.Component, field.Value) error { lefts++; return nil })
		p.agree()
		for range 5 {
			for _, held := range [][]string{{"Jump"}, nil} {
				wt.OK(t, guest.Game.Hold(held...))
				wt.OK(t, p.host().Game.Hold(held...))
				p.agree()
			}
		}
		guest.Leave()
		p.until("the guest has gone", func() bool { return len(p.host().Players()) == 1 })
		p.agree()
		for _, m := range p.machines {
			wt.Equal(t, []int{m.logged("jump 1"), m.logged("jump 2")}, []int{5, 5})
		}
		wt.Equal(t, lefts, 1)
		if p.host().Rollbacks() == 0 {
			t.Fatal("nothing was guessed wrong")
		}
		for _, secret := range []string{p.host().Code(), string(p.host().state().session.code), "hero.star", "Jump"} {
			slow.mutex.Lock()
			if bytes.Contains(slow.seen, []byte(secret)) {
				t.Errorf("%s passed in clear", secret)
			}
			slow.mutex.Unlock()
		}
	})
}

func TestOrdersArriveOnceThroughCuts(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 0)
		flaky := newProxy(t, p.host().Address(), 2*time.Millisecond, time.Millisecond)
		guest, want := p.join(newMachine(t), flaky.address()), ""
		for letter := byte('a'); letter <= 'z'; letter++ {
			wt.OK(t, guest.Game.Send(play.Order{To: guest.Scene.IDOf("Players"), Data: bytes.Repeat([]byte{letter}, 1+int(letter%2)*play.MaxOrderBytes/2)}))
			want += "2" + string(letter)
		}
		got := func() string { return wt.On[*Mailbox](p.host().Editor, "Players").Got }
		for cut := 1; cut <= 4; cut++ {
			p.until("orders arrive", func() bool { return len(got()) >= 8*cut && guest.logged("Joined") == cut })
			flaky.cut()
		}
		p.until("all arrive", func() bool { return len(got()) >= len(want) && guest.logged("Joined") == 5 })
		p.agree()
		wt.Equal(t, got(), want)
		wt.Equal(t, guest.Player(), 2)
	})
}

func TestAGuestWhoJoinsWhileWaitingStillGivesInput(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 0)
		slow := newProxy(t, p.host().Address(), 20*time.Millisecond, 0)
		guest := newMachine(t)
		wt.OK(t, guest.BeginJoin(slow.address(), p.host().Code(), 0))
		p.machines = append(p.machines, guest)
		p.await("it has run as far as it may", func(m machine) int { return Window * (m.Player() - 1) }, func() bool { return guest.Activity() == "" })
		p.agree()
	})
}

func TestOneWhoLeavesComesBackToTheirOwn(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 2)
		second, third := p.machines[1], p.machines[2]
		p.agree()
		hero := p.host().hero(3).ID()
		second.Leave()
		third.Leave()
		p.until("both have gone", func() bool { return !p.host().hero(2).Enabled() && !p.host().hero(3).Enabled() })
		wt.OK(t, third.Game.Step(5)) // It plays on alone.
		p.join(third, p.host().Address())
		p.agree()
		wt.Equal(t, third.Player(), 3)
		if e := p.host().hero(3); e.ID() != hero || !e.Enabled() {
			t.Fatal("player 3 did not get their hero back")
		}
		p.host().Leave()
		p.until("the game ends", func() bool { return !third.Active() })
		wt.Equal(t, third.Status(), "The network game ended: the host left.")
		wt.OK(t, third.Game.Stop(false))
		wt.Equal(t, wt.Text(third.Scene), wt.Text(newMachine(t).Scene))
	})
}

func TestEightPlayAndANinthIsToldSo(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, play.MaxPlayers)
		p.agree()
		wt.Equal(t, len(p.host().Game.Input.Players()), play.MaxPlayers)
		wt.Equal(t, p.machines[play.MaxPlayers].Status(), "Could not join: the game is full, with 8 players.")
	})
}

func TestAMismatchIsTracedAndMended(t *testing.T) {
	for name, c := range map[string]struct {
		meddle func(*scene.Scene)
		says   string
	}{
		"a field": {func(s *scene.Scene) {
			score := scene.Get[*logic.Counter](s.Find("Score"))
			scene.Modify(score, func() { score.Value = 9 })
		}, "in the Counter of Score (id 2)."},
		"a position": {func(s *scene.Scene) { s.Find("Score").SetPosition(fixed.V(1, 1)) }, "in the position, name or presence of Score (id 2)."},
	} {
		t.Run(name, func(t *testing.T) {
			inVirtualTime(t, func(t *testing.T) {
				p := newPlayerGroup(t, 2)
				p.agree()
				guest, step := p.machines[1], p.host().clock()+3*Window
				guest.Game.OnProfile = func(play.StepProfile) { // It stands for code that is not the same on every machine.
					if guest.clock() == step && guest.Mismatch() == "" {
						c.meddle(guest.Scene)
					}
				}
				p.until("it joins again", func() bool { return guest.logged("Joined") == 2 })
				p.agree()
				wt.Equal(t, guest.Mismatch(), fmt.Sprintf("This game first differed from the host's at step %d, %s", step, c.says))
				wt.Equal(t, p.host().Mismatch(), strings.Replace(guest.Mismatch(), "This", "Player 2's", 1))
				wt.Equal(t, p.machines[2].logged("Joined"), 1)
			})
		})
	}
}

func TestNothingFromOutsideChangesTheGame(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 1)
		for _, m := range p.machines {
			wt.Fails(t, scene.Set(wt.On[*logic.Counter](m.Editor, "Score"), "Value", field.NumberOf(3)), "cannot be edited")
			wt.Fails(t, m.Game.Rewind(1), "cannot be paused, rewound")
			wt.Fails(t, m.Game.Time.SetScale(2), "another speed")
			wt.Fails(t, m.Host(""), "already")
		}
		guest := p.machines[1]
		guest.Scene.Find("Score").Destroy()
		p.host().Game.SetPaused(true)
		p.agree()
		wt.Equal(t, []int{guest.logged("cannot be edited"), p.host().logged("cannot be paused")}, []int{1, 1})
		wt.Equal(t, guest.Mismatch(), "")
	})
}

func TestInputThatFailsAStepDropsOnlyItsPlayer(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 2)
		wt.OK(t, p.machines[1].Game.Hold("Command"))
		p.until("it is dropped", func() bool { return !p.machines[1].Active() })
		p.agree()
		wt.Equal(t, p.host().Players(), []int{1, 3})
		wt.Equal(t, p.machines[2].Mismatch(), "")
		if status := p.machines[1].Status(); !strings.Contains(status, "made a step fail") || !strings.Contains(status, "tripped") {
			t.Fatal(status)
		}
	})
}

func TestOtherFilesAreNamed(t *testing.T) {
	p := newPlayerGroup(t, 0)
	for says, change := range map[string]func(dir string){
		"hero.star differs":           func(dir string) { wt.Write(t, dir, "hero.star", heroScript+"\n# more\n") },
		"hero.prefab.json is missing": func(dir string) { wt.OK(t, os.Remove(filepath.Join(dir, "hero.prefab.json"))) },
		"test.scene.json differs": func(dir string) {
			wt.Write(t, dir, "test.scene.json", `{"entities": [{"name": "More"}, `+lobbyScene+`]}`)
		},
		"tilewright.project.json differs": func(dir string) {
			wt.Write(t, dir, "tilewright.project.json", `{"format": 1, "layers": ["Default"]}`)
		},
		"Player 2 at": func(dir string) { // As another system's checkout has it.
			wt.Write(t, dir, "hero.star", "\uFEFF"+strings.ReplaceAll(heroScript, "\n", "\r\n"))
			wt.Write(t, dir, "test.scene.json", `{"entities": [  `+lobbyScene+`]}`)
			wt.Write(t, dir, "notes.star", "# Nothing names this.")
		},
	} {
		m := newMachine(t)
		change(m.Scene.Dir)
		p.join(m, p.host().Address())
		if !strings.Contains(m.Status(), says) || m.Game.Playing() != m.Active() {
			t.Errorf("want %q, got %q", says, m.Status())
		}
	}
	unsaved := newMachine(t)
	unsaved.Scene.Find("Score").SetName("Points")
	wt.Fails(t, unsaved.Host(""), "save the scene first")
}

func TestTheManifestHoldsEveryFileOfAnExample(t *testing.T) {
	for _, name := range []string{"factory", "base", "meadow", "platformer", "overworld"} {
		ed := openExample(t, name)
		files, _, err := manifestOf(networkOf(ed).game())
		wt.OK(t, err)
		var got, want []string
		for _, f := range files[1:] {
			got = append(got, f.name)
		}
		for _, pattern := range []string{"*.*", "*/*.*"} {
			want = append(want, wt.Must(fs.Glob(os.DirFS(ed.Scene.Dir), pattern))...)
		}
		want = slices.DeleteFunc(want, func(name string) bool { return name == "main.scene.json" }) // Nothing leads back to the title.
		want = append(want, project.FileName)
		slices.Sort(want)
		wt.Equal(t, got, slices.Compact(want))
	}
}

func TestAddressesAndCodesAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"": "127.0.0.1:7373", "7000": "127.0.0.1:7000", ":7000": "127.0.0.1:7000", "0.0.0.0": "0.0.0.0:7373",
		" den.local:80 ": "den.local:80", "::1": "[::1]:7373", "[::1]:9": "[::1]:9", "den:99999": "", "http://den": "",
	} {
		got, _ := fullAddress(typed)
		wt.Equal(t, got, want)
	}
	wt.Equal(t, wt.Must(parseCode(" abcd-efgh 10k8-2345\n")).String(), "ABCD-EFGH-IOKB-2345")
	_, err := parseCode("ABCD")
	wt.Fails(t, err, "16 letters")

	own := func() ([]net.Addr, error) {
		return []net.Addr{&net.IPNet{IP: net.IPv4(127, 0, 0, 1)}, &net.IPNet{IP: net.IPv4(192, 168, 1, 20)}}, nil
	}
	wt.Equal(t, []string{publicHost("0.0.0.0", own), publicHost("den", own)}, []string{"192.168.1.20", "den"})

	m := newMachine(t)
	wt.OK(t, m.Host(""))
	if at := m.state().session.role.(*host).server.listener.Addr().(*net.TCPAddr); !at.IP.IsLoopback() {
		t.Fatal(at)
	}
}

func TestAGuestKeepsLevelWithTheHost(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		p := newPlayerGroup(t, 1)
		g := p.machines[1].state().session.role.(*guest)
		p.agree()
		speedWith := func(hostAhead int) float64 {
			g.lastUpdate.clock, g.lastUpdateAt = g.clock()+hostAhead, time.Now()
			g.conn.ping.Store(0)
			speed, _ := g.pace()
			return speed
		}
		if behind, ahead := speedWith(10), speedWith(-3*Window); behind <= 1 || ahead >= 1 {
			t.Fatal(behind, ahead)
		}
	})
}
