//go:build cgo

package cli

import (
	"image"

	"tilewright/app/bench"
	"tilewright/app/shell"
	"tilewright/world/disk"
)

const buildKind = ""

func (c *editCommand) Run() error {
	editor, err := shell.Open(c.File, c.Level, image.Point(c.Size))
	if err == nil {
		editor.Run()
	}
	return err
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
