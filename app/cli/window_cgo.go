//go:build cgo

package cli

import (
	"context"
	"image"

	"tilewright/app/bench"
	"tilewright/app/export/archive"
	"tilewright/app/player/desktop"
	"tilewright/app/player/mapeditor"
	"tilewright/app/runtime"
	"tilewright/app/shell"
	"tilewright/app/window/alert"
	"tilewright/world/disk"
	"tilewright/world/format"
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
	result, err := bench.Frames{File: c.File, Level: c.Level, View: c.View, Path: c.Path, Sprite: c.Sprite, Shot: c.Shot, Sprites: c.Sprites, Lights: c.Lights, Count: c.Frames, Size: image.Point(c.Size)}.Run()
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
	file, err := format.OpenLevel(context.Background(), c.File, c.Level)
	if err != nil {
		return err
	}
	game, err := runtime.New(file, c.File)
	if err != nil {
		return err
	}
	return desktop.Play(game, desktop.Options{Size: c.Size, Network: c.choice(), Out: to.out, NewOverlay: mapeditor.New})
}

// runExportedGame runs the game that this program was exported with, if there is one. A game that has a Map Editor
// uses the editor's own program as its runtime.
func runExportedGame(args []string, to streams) (code int, isGame bool) {
	files := archive.OfThisProgram()
	if files == nil {
		return 0, false
	}
	return desktop.Main(files, args, desktop.Options{Out: to.out, NewOverlay: mapeditor.New}, to.errs), true
}

func showIfUnseen(to streams, err error) { alert.ShowIfUnseen(to.errs, "Tilewright", err.Error()) }
