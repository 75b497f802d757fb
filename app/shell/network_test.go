package shell

import (
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/bindings"
	"tilewright/app/network"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
)

// otherPlayer is a second editor on the window's scene, which plays only while the user waits for something.
type otherPlayer struct {
	network.Network
	user user
	game *play.Game
}

func newOtherPlayer(u user) otherPlayer {
	ed, err := editor.New(u.dir)
	u.must(err)
	u.must(ed.Open(field.Path(u.path("level.scene.json"))))
	o := otherPlayer{bindings.Network(ed), u, ed.Game}
	u.must(o.SetPatience(600))
	u.Cleanup(o.Leave)
	return o
}

// until counts the window's frames and not seconds, so that a slow machine only makes it slower.
func (o otherPlayer) until(what string, holds func() bool) {
	o.user.Helper()
	const mostFrames = 3000
	for frames := 0; !holds(); frames++ {
		if frames == mostFrames {
			o.user.Fatalf("never saw %s: %s", what, o.Status())
		}
		_, _ = o.game.Advance(time.Second) // Its end is seen in its status.
		running.Call(func() {})
	}
}

// paste takes one frame, where typing takes one for each letter.
func (u user) paste(text string) {
	u.Helper()
	running.Call(func() { glfw.SetClipboardString(text) })
	u.keys("ctrl+v")
}

func TestHostingAndJoiningFromTheGameMenu(t *testing.T) {
	u := openGame(t)
	here, other := bindings.Network(running.Editor), newOtherPlayer(u)
	u.must(inEditor(func() error { running.network.port = "0"; return here.SetPatience(600) }))
	u.click("Game menu", "Host…")
	u.keys("Return")
	u.click("Copy Code")
	u.must(other.BeginJoin(inEditor(here.Address), inEditor(glfw.GetClipboardString), 0))
	other.until("a second player", func() bool { return len(inEditor(here.Players)) == 2 })
	u.box("Player 2")
	u.keys("F6", "Right")
	other.until("the hero move", func() bool { return inEditor(heroX) > 0 })
	assertEqual(u, "paused", false, running.Editor.Game.Paused)

	// The guest can be no more than a window of guesses ahead of a host that has stopped.
	running.Call(func() {
		running.waitForDesktop(func() { // As when the window is hidden or dragged.
			for far := other.game.Time.Steps() + 2*network.Window; other.game.Time.Steps() <= far && other.Active(); time.Sleep(time.Millisecond) {
				_, _ = other.game.Advance(time.Second)
			}
		})
	})
	assertEqual(u, "the guest to be in after the window was held up", true, other.Active)
	hosted := inEditor(running.Editor.Front)
	u.must(inEditor(running.Editor.NewTab))
	far := other.game.Time.Steps() + 2*network.Window
	other.until("the game go on behind another tab", func() bool { return other.game.Time.Steps() > far })
	running.Call(func() { running.closeTab(hosted) })
	other.until("the game end with its tab", func() bool { return !other.Active() })
	assertEqual(u, "the guest's status", "The network game ended: the host left.", other.Status)

	u.open("level.scene.json")
	other = newOtherPlayer(u)
	u.must(other.Host(":0"))
	u.click("Game menu", "Join…", "Address")
	u.paste(other.Address())
	u.keys("Tab")
	u.paste(other.Code())
	u.keys("Return")
	other.until("it get in", func() bool { return len(inEditor(here.Players)) == 2 })
	assertEqual(u, "its number", 2, here.Player)
	u.click("Leave game")
	other.until("it leave", func() bool { return len(other.Players()) == 1 })
	u.keys("F8")
	assertEqual(u, "playing", false, running.Editor.Game.Playing)
}
