package shell

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/app/network"
	"tilewright/app/script"
	"tilewright/world/editor"
	"tilewright/world/field"
)

// otherPlayer is a second editor on the window's scene, which plays only when it is served.
func otherPlayer(u user) (n network.Network, serve func()) {
	ed, err := editor.New(u.dir)
	u.must(err)
	u.must(ed.Open(field.Path(u.path("level.scene.json"))))
	script.Connect(ed)
	n = network.Of(ed)
	u.must(n.SetPatience(600))
	u.Cleanup(n.Leave)
	return n, func() { _ = n.Run(.02) } // Its end is seen in its status.
}

func TestHostingAndJoiningFromTheGameMenu(t *testing.T) {
	u := atPlay(t)
	here := network.Of(running.Editor)
	other, serve := otherPlayer(u)
	u.must(look(func() error { return here.SetPatience(600) }))
	u.click("Game menu", "Host…", "Port")
	u.typeText("0")
	u.keys("Return")
	u.click("Copy Code")
	u.must(other.Join(look(here.Address), look(glfw.GetClipboardString), 0))
	u.eventually("a second player", func() bool { serve(); return len(look(here.Players)) == 2 })
	u.box("Player 2")
	u.keys("F6", "Right")
	u.eventually("the hero moves", func() bool { serve(); return look(heroX) > 0 })
	want(u, "paused", false, running.Editor.Game.Paused)
	u.click("Leave game")
	u.eventually("the game ends for the guest", func() bool { serve(); return !other.Active() })
	u.keys("F8")

	other, serve = otherPlayer(u)
	u.must(other.Host(":0"))
	u.click("Game menu", "Join…", "Address")
	u.typeText(other.Address())
	u.keys("Tab")
	u.typeText(other.Code())
	u.keys("Return")
	u.eventually("it is in", func() bool { serve(); return len(look(here.Players)) == 2 })
	want(u, "its number", 2, here.Player)
	u.keys("F8")
	want(u, "a network game after Stop", false, here.Active)
}
