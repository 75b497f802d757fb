//go:build cgo

package cli

import (
	"fmt"
	"image"

	"tilewright/app/network"
	"tilewright/app/player"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
)

func (c *playCommand) Run(to streams) error {
	ed, err := editor.New(".")
	if err != nil {
		return err
	}
	if err := ed.OpenLevel(field.Path(c.File), c.Level); err != nil {
		return err
	}
	ed.Log.Echo = func(line play.LogLine) { _, _ = fmt.Fprintln(to.out, line.Text) }
	if err := c.connect(ed); err != nil {
		return err
	}
	defer network.Of(ed).Leave()
	return player.Play(ed, image.Point(c.Size))
}
