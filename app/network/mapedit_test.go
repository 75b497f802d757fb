package network

import (
	"context"
	"image"
	"testing"

	"tilewright/app/script"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
)

func TestPlayersBuildOneMapTogether(t *testing.T) {
	inVirtualTime(t, func(t *testing.T) {
		sandbox := func() machine { ed := openExample(t, "sandbox"); return machine{ed, networkOf(ed)} }
		host, guest := sandbox(), sandbox()
		p := &playerGroup{t, []machine{host}}
		wt.OK(t, host.SetPatience(600))
		wt.OK(t, host.Host(":0"))
		defer host.Leave()
		defer guest.Leave()
		edit := func(m machine, call string) {
			t.Helper()
			wt.OK(t, script.NewSession(m.Editor, "Test").Run(context.Background(), "FindAll('MapEditor')[0]."+call))
			p.agree()
		}
		collision := func(m machine) string { return mapedit.Of(m.Game).CollisionOf(1).String() }
		p.agree()
		first := collision(host)
		edit(host, "SetCollision(1, 'Fence')")

		p.join(guest, host.Address())
		p.agree()
		wt.Equal(t, collision(guest), "Fence")
		edit(guest, "PaintRect(2, 2, 3, 2, 1, layer = FindAll('MapEditor')[0].Layers[0])")
		wt.Equal(t, mapedit.Of(host.Game).TileMap().GetTile(image.Pt(3, 3)), 1)

		guest.Leave()
		edit(host, "Undo()")
		p.join(guest, host.Address())
		p.agree()
		wt.Equal(t, collision(guest), first)
		wt.Equal(t, first != "Fence" && guest.Mismatch() == "", true)
	})
}
