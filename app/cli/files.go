package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"tilewright/app/examples"
	"tilewright/app/runtime"
	"tilewright/gfx/snapshot"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/csvfile"
	"tilewright/world/game/scripting"
	"tilewright/world/tilemap/artfiles"
)

// printNotes prints remarks about a file, such as what it holds that was not used.
func (s streams) printNotes(path string, notes []string) {
	for _, note := range notes {
		_, _ = fmt.Fprintf(s.errs, "%s: note: %s\n", path, note)
	}
}

// levelFlag is on every command that opens a file.
type levelFlag struct {
	Level string `placeholder:"NAME" help:"The level to open in an LDtk project. Give a world's name to open all its levels. The default is the first level."`
}

// checkLevel refuses --level without a file.
func (f levelFlag) checkLevel(file string) error {
	if f.Level != "" && file == "" {
		return errors.New("--level needs an LDtk project")
	}
	return nil
}

type renderCommand struct {
	levelFlag
	File   string  `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	Output string  `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Scale  float64 `default:"1" help:"How much to scale the picture. 1 is the art's own size."`
}

func (c *renderCommand) Validate() error {
	if !(c.Scale > 0) || math.IsInf(c.Scale, 0) {
		return errors.New("--scale must be above 0")
	}
	return checkPNGName(c.Output)
}

// checkPNGName refuses an output that is given and is not named as a PNG.
func checkPNGName(output string) error {
	if output != "" && !field.Path(output).Is(".png") {
		return errors.New("the output's name must end in .png")
	}
	return nil
}

func (c *renderCommand) Run(to streams) error {
	reading, writing, done := to.showProgress(c.File, c.Output)
	defer done()
	file, err := format.OpenLevel(reading, c.File, c.Level)
	if err != nil {
		return err
	}
	if err := file.CheckOutput(c.Output); err != nil {
		return err
	}
	whole, err := snapshot.Whole(file.Scene, file.Frame, c.Scale)
	if err != nil {
		return disk.WithPath(c.File, err)
	}
	if err := disk.WriteContext(writing, c.Output, func(w io.Writer) error { return snapshot.WritePNG(w, file.Scene, whole) }); err != nil {
		return err
	}
	done()
	to.printNotes(c.File, file.Notes)
	// Missing art is marked in the picture, and is still an error, so that a build script notices.
	return errors.Join(file.MissingArt(c.File)...)
}

type convertCommand struct {
	levelFlag
	In  string `arg:"" help:"A scene, a Tiled map, an LDtk project or a CSV file."`
	Out string `arg:"" help:"The file to write: .scene.json, .tmx, .tmj, .lua for LÖVE, .tscn for Godot 4, .phaser.json for Phaser, .layers.json for a PNG and a CSV file of each layer, or .csv for those alone. Paths in it are made relative to it."`

	EmbedTilesets bool `help:"Copy tilesets that have files of their own into a .lua export, as LÖVE's map libraries need."`
}

func (c *convertCommand) Run(to streams) error {
	reading, writing, done := to.showProgress(c.In, c.Out)
	defer done()
	var read disk.Checksum
	inPlace := disk.FindSameFile(c.Out, []string{c.In}) != ""
	if inPlace {
		read = disk.ChecksumOf(c.In)
	}
	file, err := format.OpenLevel(reading, c.In, c.Level)
	if err != nil {
		return err
	}
	for _, resize := range artfiles.Resizes(file.Scene) {
		to.printNotes(c.In, []string{resize.Error()})
	}
	if file.Source() != "" {
		to.printNotes(c.In, file.Notes)
	}
	oldNotes := len(file.Notes)
	err = disk.TransactContext(writing, func(tx *disk.Transaction) error {
		tx.Check(func() error {
			if inPlace && disk.ChecksumOf(c.In) != read {
				return disk.WithPath(c.In, disk.ErrChangedMeanwhile)
			}
			return nil
		})
		if format.IsExport(c.Out) {
			notes, err := file.Export(tx, format.Export{Path: c.Out, EmbedTilesets: c.EmbedTilesets})
			tx.OnCommit(func() { file.Notes = append(file.Notes, notes...) })
			return err
		}
		return file.Convert(tx, c.Out)
	})
	to.printNotes(c.Out, append(file.Notes[oldNotes:], file.Unseen...))
	return err
}

type checkCommand struct {
	levelFlag
	Files []string `arg:"" name:"file" help:"Scenes, Tiled maps, LDtk projects or scripts. A folder stands for all the scenes and maps in it."`
}

func (c *checkCommand) Run(to streams) error {
	var faults []error
	for _, given := range c.Files {
		paths, err := allScenesAt(given)
		faults = append(faults, err)
		for _, path := range paths {
			faults = append(faults, c.check(to, path))
		}
	}
	return errors.Join(faults...)
}

func (c *checkCommand) check(to streams, path string) error {
	if field.Path(path).Is(scripting.Extension) {
		return checkScript(path)
	}
	file, err := format.OpenLevel(context.Background(), path, c.Level)
	if err != nil {
		return err
	}
	if field.Path(path).Is(csvfile.Extension) {
		to.printNotes(path, file.Notes)
	}
	// The checks need the game, which ties the scene to its project's actions and physics layers.
	if _, err := runtime.New(file, path); err != nil {
		return err
	}
	return errors.Join(file.Check(path)...)
}

type exampleCommand struct {
	Name string `arg:"" optional:"" help:"The example."`
	Dir  string `arg:"" optional:"" help:"The folder to write it into."`
}

func (c *exampleCommand) Run(to streams) error {
	if c.Name == "" {
		for _, example := range examples.All {
			if _, err := fmt.Fprintf(to.out, "%-12s %s\n", example.Name, example.About); err != nil {
				return err
			}
		}
		return nil
	}
	example, err := examples.Named(c.Name)
	if err != nil {
		return usageError{err}
	}
	if c.Dir == "" {
		return usageError{errors.New("give a folder to write the example into")}
	}
	if err := example.Write(c.Dir); err != nil {
		return err
	}
	_, err = fmt.Fprintln(to.out, example.SceneIn(c.Dir))
	return err
}
