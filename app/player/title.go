package player

import (
	"strings"

	"tilewright/app/network"
	"tilewright/app/window"
	"tilewright/world/editor"
	"tilewright/world/format"
)

func nameOf(ed *editor.Editor) string { return strings.TrimSuffix(ed.Title(), format.SceneExtension) }

// caption keeps a network game's status in the window's title.
type caption struct{ status string }

func (c *caption) show(w *window.Window, ed *editor.Editor) {
	if status := network.Of(ed).Status(); status != c.status {
		c.status = status
		w.SetTitle(nameOf(ed) + " · " + status)
	}
}
