package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"tilewright/app/examples"
	"tilewright/gfx/snapshot"
	"tilewright/world/disk"
	"tilewright/world/format"
)

// note passes on what a file holds that was not used.
func (s streams) note(path string, notes []string) {
	for _, note := range notes {
		_, _ = fmt.Fprintf(s.errs, "%s: note: %s\n", path, note)
	}
}

type renderCommand struct {
	File   string  `arg:"" help:"A scene or a Tiled map."`
	Output string  `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Scale  float64 `default:"1" help:"A multiple of the art's own pixel size."`
}

func (c *renderCommand) Validate() error {
	if !(c.Scale > 0) || math.IsInf(c.Scale, 0) {
		return errors.New("--scale must be above 0")
	}
	if c.Output != "" && !strings.EqualFold(filepath.Ext(c.Output), ".png") {
		return errors.New("the output's name must end in .png")
	}
	return nil
}

func (c *renderCommand) Run(to streams) error {
	file, err := format.Open(c.File)
	if err != nil {
		return err
	}
	whole, err := snapshot.Whole(file.Scene, file.Frame, c.Scale)
	if err != nil {
		return disk.Blame(c.File, err)
	}
	if err := disk.Write(c.Output, func(w io.Writer) error { return snapshot.WritePNG(w, file.Scene, whole) }); err != nil {
		return err
	}
	to.note(c.File, file.Notes)
	// The picture is written, with what is missing marked, but a build must not pass on it.
	return errors.Join(file.MissingArt(c.File)...)
}

type convertCommand struct {
	In  string `arg:"" help:"A scene or a Tiled map."`
	Out string `arg:"" help:"The file to write: .scene.json, .tmx or .tmj. Paths in it are made relative to it."`
}

func (c *convertCommand) Run() error {
	file, err := format.Open(c.In)
	if err != nil {
		return err
	}
	return file.Save(c.Out)
}

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"Scenes or Tiled maps."`
}

func (c *checkCommand) Run() error {
	var faults []error
	for _, path := range c.Files {
		if file, err := format.Open(path); err != nil {
			faults = append(faults, err)
		} else {
			faults = append(faults, file.Check(path)...)
		}
	}
	return errors.Join(faults...)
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
