//go:build cgo

package cli

import (
	"fmt"
	"image"

	"tilewright/app/bench"
	"tilewright/app/player"
	"tilewright/app/script"
	"tilewright/app/shell"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
)

func (c *editCommand) Run() error {
	editor, err := shell.Open(c.File, c.Level, image.Point(c.Size))
	if err == nil {
		editor.Run()
	}
	return err
}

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

func (c *framesCommand) Run(to streams) error {
	result, err := bench.Frames{File: c.File, Level: c.Level, View: c.View, Sprite: c.Sprite, Shot: c.Shot, Sprites: c.Sprites, Lights: c.Lights, Count: c.Frames, Size: image.Point(c.Size)}.Run()
	if err != nil {
		return err
	}
	report, err := disk.Encode(result)
	if err == nil {
		_, err = to.out.Write(disk.FormatJSON(report))
	}
	return err
}
