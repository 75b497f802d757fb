package network

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tilewright/app/examples"
	"tilewright/app/runtime"
	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// networkOf stands in for package bindings, which these tests cannot import because it imports this package.
func networkOf(ed *editor.Editor) Network {
	return Following(func() *runtime.Game { return &runtime.Game{Game: ed.Game, File: ed.File(), Path: ed.Path()} }, func() {})
}

var _ = field.Offer(networkOf)

func writeExample(t testing.TB, name string) string {
	t.Helper()
	dir, example := t.TempDir(), wt.Must(examples.Named(name))
	wt.OK(t, example.Write(dir))
	return example.SceneIn(dir)
}

func openExample(t testing.TB, name string) *editor.Editor {
	t.Helper()
	ed := wt.Must(editor.New(t.TempDir()))
	wt.OK(t, ed.Open(field.Path(writeExample(t, name))))
	return ed
}

// idle is a link that leaves a Lockstep to the test.
type idle struct{ lockstep *play.Lockstep }

func (*idle) Advance(time.Duration) (int, error) { return 0, nil }
func (*idle) Step(int) error                     { return nil }
func (*idle) Refuse(error)                       {}
func (i *idle) Leave()                           { i.lockstep.Close() }

func inLockstep(t testing.TB, ed *editor.Editor) *play.Lockstep {
	t.Helper()
	link := new(idle)
	wt.OK(t, ed.Game.Start())
	link.lockstep = wt.Must(ed.Game.Attach(link))
	return link.lockstep
}

// randomizeInput changes some players' controls in a frame, as people at the keys and mouse might.
func randomizeInput(ed *editor.Editor, f *play.Frame, players int, r *rand.Rand) {
	box := fixed.Centered(fixed.Vec{}, fixed.V(9, 9))
	if maps := scene.All[*tilemap.Tilemap](ed.Scene); len(maps) > 0 {
		box = maps[0].Bounds()
	}
	actions := append(ed.Project.Settings.Controls.Names(), "Select", "Select", "Select", "Select")
	for i := range players {
		c := &f[i]
		c.Present = true
		if r.IntN(5) == 0 {
			c.Pointer = box.Min.Add(fixed.Vec{X: box.Size().X / 64 * fixed.Num(r.IntN(64)), Y: box.Size().Y / 64 * fixed.Num(r.IntN(64))})
		}
		if r.IntN(9) == 0 {
			c.Held = nil
			for range r.IntN(3) {
				c.Held = append(c.Held, actions[r.IntN(len(actions))])
			}
			slices.Sort(c.Held)
			c.Held = slices.Compact(c.Held)
		}
	}
}

// Mailbox keeps its orders.
type Mailbox struct {
	scene.Base

	Got string `help:"Each order's sender and first byte."`
}

var _ = scene.Register[Mailbox]("Test", "Notes its orders.")

func (m *Mailbox) Update(g *play.Game) error {
	for _, o := range g.Input.Orders(m.Entity()) {
		scene.Touch(m)
		m.Got += string([]byte{'0' + byte(o.From), o.Data[0]})
	}
	return nil
}

const lobbyScene = `{"name": "Players", "components": {"PlayerSpawner": {"Prefab": "hero.prefab.json"}, "Mailbox": {}}},
	{"name": "Score", "components": {"Counter": {}}},
	{"name": "Camera", "components": {"Camera": {"Follow": "Players"}}}`

const heroScript = `
def Update(self):
    self.Position = (self.Position[0] + Input.Way[0], self.Position[1])
    if Input.Pressed("Jump"):
        print("jump", Input.Player)
    if Input.Held("Command"):
        fail("tripped")
`

// machine is one player's editor, in a folder of its own.
type machine struct {
	*editor.Editor
	Network
}

func newMachine(t testing.TB) machine {
	t.Helper()
	dir := t.TempDir()
	wt.Write(t, dir, "hero.prefab.json", `{"name": "Hero", "components": {"Script": {"File": "hero.star"}}}`)
	wt.Write(t, dir, "hero.star", heroScript)
	ed := wt.OpenIn(t, dir, lobbyScene)
	t.Cleanup(func() { // Nobody is left to hear its last words.
		if s := networkOf(ed).state().session; s != nil && s.ended == nil {
			s.Leave()
		}
	})
	return machine{ed, networkOf(ed)}
}

func (m machine) logged(text string) (count int) {
	for _, line := range m.Log.Lines {
		if strings.Contains(line.Text, text) {
			count += line.Count
		}
	}
	return count
}

func (m machine) clock() int { return m.Scene.Steps }

// playerGroup is machines that one goroutine plays in turn. The first hosts.
type playerGroup struct {
	testing.TB
	machines []machine
}

func newPlayerGroup(t testing.TB, guests int) *playerGroup {
	t.Helper()
	p := &playerGroup{t, []machine{newMachine(t)}}
	wt.OK(t, p.host().SetPatience(600))
	wt.OK(t, p.host().Host(":0"))
	for range guests {
		p.join(newMachine(t), p.host().Address())
	}
	return p
}

func (p *playerGroup) host() machine { return p.machines[0] }

func (p *playerGroup) join(m machine, address string) machine {
	p.Helper()
	wt.OK(p, m.BeginJoin(address, p.host().Code(), 0))
	p.machines = append(p.machines, m)
	p.until("it joins", func() bool { return !m.Active() || m.Activity() != "joining" })
	return m
}

func (p *playerGroup) turn(due func(machine) int) {
	p.Helper()
	for _, m := range p.machines {
		if m.Active() {
			_, err := m.state().session.tick(due(m), false)
			wt.OK(p, err)
		}
	}
}

func (p *playerGroup) await(what string, due func(machine) int, holds func() bool) {
	p.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(200 * time.Microsecond) {
		p.turn(due)
		if time.Now().After(deadline) {
			for _, m := range p.machines {
				p.Log(m.clock(), m.Status(), m.Log.Lines)
			}
			p.Fatalf("it never came to be that %s", what)
		}
	}
}

// until plays until something holds.
func (p *playerGroup) until(what string, holds func() bool) {
	p.Helper()
	p.await(what, func(machine) int { return 1 }, holds)
}

// agree plays on to one step, and checks that all who are still in have the same game there.
func (p *playerGroup) agree() {
	p.Helper()
	step := p.host().clock() + 2*Window
	p.await("all agree", func(m machine) int { return step - m.clock() }, func() bool {
		return !slices.ContainsFunc(p.machines, func(m machine) bool {
			s := m.state().session
			return m.Active() && (s.lockstep.Final() < step || !s.hashesCompared())
		})
	})
	for _, m := range p.machines {
		if m.Active() {
			wt.Equal(p, m.Game.Hash(), p.host().Game.Hash())
		}
	}
}
