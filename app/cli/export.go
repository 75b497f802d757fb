package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tilewright/app/bindings"
	"tilewright/app/export"
	"tilewright/app/version"
)

type exportCommand struct {
	levelFlag
	File    string `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	Output  string `short:"o" placeholder:"OUT" help:"The executable to write. It replaces only an earlier export."`
	Runtime string `placeholder:"PATH" help:"The build of tilewright that the game runs on, which may be for another system. With none, this one, or the one beside a headless build."`
	List    bool   `help:"Only list the files that would be packed."`
}

func (c *exportCommand) Validate() error {
	if c.Output == "" && !c.List {
		return errors.New("give the executable to write with -o OUT")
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
		made, err = export.List(bindings.Game(ed))
	} else {
		made, err = bindings.WriteExport(writing, ed, c.Output, c.Runtime)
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

// gameCommand is the command line of an exported game: the play command, on the scene in the game's archive.
type gameCommand struct {
	playCommand
	versionFlag
}

// gameParser parses a gameCommand. It hides the play command's file argument and --level, which the archive settles.
func gameParser(archive *export.Archive, name string, to streams) *kong.Kong {
	about := archive.Name + ", made with Tilewright " + version.Number
	return to.parser(&gameCommand{playCommand: playCommand{archive: archive}}, name, kong.Description(about+"."), kong.Vars{"version": about}, kong.PostBuild(func(k *kong.Kong) error {
		k.Model.Positional = nil
		k.Model.Detail = strings.ReplaceAll(examplesOf("play"), "tilewright play level.scene.json", name)
		k.Model.Flags = slices.DeleteFunc(k.Model.Flags, func(flag *kong.Flag) bool { return flag.Name == "level" })
		return nil
	}))
}
