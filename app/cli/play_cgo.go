//go:build cgo

package cli

import (
	"fmt"
	"image"

	"tilewright/app/player"
	"tilewright/app/script"
	"tilewright/world/editor"
	"tilewright/world/field"
)

func (c *playCommand) Run(to streams) error {
	ed, err := editor.New(".")
	if err != nil {
		return err
	}
	if err := ed.OpenLevel(field.Path(c.File), c.Level); err != nil {
		return err
	}
	ed.Log.Echo = func(line editor.Line) { _, _ = fmt.Fprintln(to.out, line.Text) }
	script.Connect(ed)
	return player.Play(ed, image.Point(c.Size))
}
