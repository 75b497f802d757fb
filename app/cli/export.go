package cli

import (
	"errors"
	"fmt"

	"tilewright/app/bindings"
	"tilewright/app/export"
	"tilewright/world/project"
)

type exportCommand struct {
	levelFlag
	File    string         `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	Output  string         `short:"o" placeholder:"OUT" help:"The game to write: a program, an .exe, an .app, or for the web a folder, an .html or a .zip. It replaces only an earlier export."`
	Target  project.Target `placeholder:"TARGET" help:"linux, windows, macos or web. If left out, OUT's extension decides, or else the game is for this system."`
	Runtime string         `placeholder:"PATH" help:"The runtime or the editor that the game runs on, in place of those that came with this program."`
	List    bool           `help:"Only list the files that would be packed."`
}

func (c *exportCommand) Validate() error {
	if c.Output == "" && !c.List {
		return errors.New("give the game to write with -o OUT")
	}
	return nil
}

func (c *exportCommand) Run(to streams) error {
	reading, writing, done := to.showProgress(c.File, c.Output)
	defer done()
	ed, err := c.openHeadless(reading, ".", c.File)
	if err != nil {
		return err
	}
	var made export.Result
	if c.List {
		made.Game, err = export.List(bindings.Game(ed), c.Target)
	} else {
		made, err = bindings.WriteExport(writing, ed, export.Options{Out: c.Output, Target: c.Target, Runtime: c.Runtime})
	}
	done()
	if err != nil {
		return err
	}
	for _, file := range made.Files {
		_, err = fmt.Fprintf(to.out, "%9s  %s\n", export.SizeInWords(file.Size), file.Name)
	}
	to.printNotes(c.File, made.Notes)
	if err == nil && !c.List {
		_, err = fmt.Fprintln(to.out, made.Summary())
	}
	return err
}
