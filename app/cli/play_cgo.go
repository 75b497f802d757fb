//go:build cgo

package cli

import (
	"context"
	"fmt"
	"image"

	"tilewright/app/network"
	"tilewright/app/player"
	"tilewright/app/runtime"
	"tilewright/world/format"
	"tilewright/world/play"
)

func (c *playCommand) Run(to streams) error {
	game, err := c.open()
	if err != nil {
		return err
	}
	game.Log = &play.Log{Echo: func(line play.LogLine) { _, _ = fmt.Fprintln(to.out, line.Text) }}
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
