package player

import (
	"tilewright/app/network"
	"tilewright/app/window"
	"tilewright/world/editor"
)

// caption keeps a network game's status in the window's title.
type caption struct{ status string }

func (c *caption) show(w *window.Window, ed *editor.Editor) {
	if status := network.Of(ed).Status(); status != c.status {
		c.status = status
		w.SetTitle(ed.Title() + " · " + status)
	}
}
