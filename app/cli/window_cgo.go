//go:build cgo

package cli

import (
	"context"
	"fmt"
	"image"

	"tilewright/app/bench"
	"tilewright/app/network"
	"tilewright/app/player"
	"tilewright/app/runtime"
	"tilewright/app/saves"
	"tilewright/app/shell"
	"tilewright/world/disk"
	"tilewright/world/format"
	"tilewright/world/play"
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

func (c *playCommand) Run(to streams) error {
	game, err := c.open()
	if err != nil {
		return err
	}
	game.Log = &play.Log{Echo: func(line play.LogLine) { _, _ = fmt.Fprintln(to.out, line.Text) }}
	game.OpenSaves = saves.Open
	session := network.New(game)
	if err := c.connect(session); err != nil {
		return err
	}
	defer session.Leave()
	return player.Play(game, image.Point(c.Size))
}

func (c *playCommand) open() (*runtime.Game, error) {
	if c.archive != nil {
		return runtime.Open(context.Background(), c.archive, c.archive.Scene, "")
	}
	file, err := format.OpenLevel(context.Background(), c.File, c.Level)
	if err != nil {
		return nil, err
	}
	return runtime.New(file, c.File)
}
