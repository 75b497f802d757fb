//go:build cgo

package cli

import (
	"image"

	"tilewright/app/bench"
	"tilewright/world/disk"
)

func (c *framesCommand) Run(to streams) error {
	result, err := bench.Frames{File: c.File, View: c.View, Sprite: c.Sprite, Shot: c.Shot, Sprites: c.Sprites, Count: c.Frames, Size: image.Point(c.Size)}.Run()
	if err != nil {
		return err
	}
	report, err := disk.Encode(result)
	if err == nil {
		_, err = to.out.Write(disk.FormatJSON(report))
	}
	return err
}
