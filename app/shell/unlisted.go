package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/bindings"
	"tilewright/app/export/pack"
	"tilewright/ui"
	"tilewright/world/play"
)

// unlistedNotice tells the user, during play, of the files that scripts use and that an export would lack.
type unlistedNotice struct {
	ui.Floating
	// game is the one that is watched, while playing is set.
	game    *play.Game
	playing bool
	watcher pack.Watcher
	files   []string
}

func (n *unlistedNotice) follow(c *ui.Context) {
	game := c.Editor.Game
	if game != n.game || game.Playing() && !n.playing {
		*n = unlistedNotice{game: game}
	}
	n.playing = game.Playing()
	if !n.playing || game.Link() != nil {
		return
	}
	found, err := bindings.ExportOf(c.Editor).NewlyUnlisted(&n.watcher)
	c.Report(err)
	for _, name := range found {
		c.Editor.Log.Add(play.Warning, "An export would lack "+name+", since a script builds its name. List it in Game → Export…")
		n.Visible, n.files = true, append(n.files, name)
	}
}

// Draw implements ui.Panel.
func (n *unlistedNotice) Draw(c *ui.Context) {
	n.follow(c)
	if !n.Visible {
		return
	}
	drawInCorner(&n.Floating, "Missing from exports", imgui.CondAlways, func() {
		ui.Wrapped(ui.DimInk, "A script puts these file names together as it runs, so an export cannot tell that the game needs the files.")
		textBox("unlisted", func() { paragraphs(ui.Ink, n.files) })
		if ui.Button("Pack Them Too", ui.V(-1, 0), "Adds them to the project's list of files to export.") {
			x := bindings.ExportOf(c.Editor)
			c.Report(x.SetListed(slices.Concat(x.Listed(), n.files)))
			n.Visible, n.files = false, nil
		}
	})
}
