package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/app/agent"
	"tilewright/app/reference"
	"tilewright/app/saves"
	"tilewright/app/script"
	"tilewright/app/settings"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/play"
	"tilewright/world/project"
)

type scriptCommand struct {
	levelFlag
	// Words are taken as they came and split by Run, because the parser would drop the "--" among them.
	Words []string `arg:"" passthrough:"partial" name:"file.star [scene] [-- args]" help:"The script, the scene to run it on, and what it gets as Editor.Args. With no scene it starts on an empty one."`
}

func (c scriptCommand) Run(to streams) error {
	files, args := c.Words, []string(nil)
	if at := slices.Index(files, "--"); at >= 0 {
		files, args = files[:at], files[at+1:]
	}
	for i, word := range files { // The parser leaves a flag that follows the script among the words.
		name, joined := strings.CutPrefix(word, "--level=")
		if joined {
			c.Level, files = name, slices.Concat(files[:i], files[i+1:])
			break
		} else if word == "--level" && i+1 < len(files) {
			c.Level, files = files[i+1], slices.Concat(files[:i], files[i+2:])
			break
		}
	}
	if len(files) == 0 || len(files) > 2 {
		return usageError{fmt.Errorf("script takes FILE.star [SCENE] [-- ARGS], not %q", files)}
	}
	scene := ""
	if len(files) == 2 {
		scene = files[1]
	}
	ed, err := c.openHeadless(context.Background(), filepath.Dir(files[0]), scene)
	if err != nil {
		return err
	}
	for _, line := range ed.Log.Lines { // These lines were logged while the scene was opened.
		to.printNotes(ed.Title(), []string{line.Text})
	}
	ed.Args = args
	ed.Log.Echo = func(line play.LogLine) {
		stream := to.errs
		if line.Level == play.Info {
			stream = to.out
		}
		_, _ = fmt.Fprintln(stream, line.Text)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // A second interrupt ends even a call that does not return.
	session := script.NewSession(ed, "Script")
	session.Budget = script.Budget{}
	err = session.RunFile(ctx, files[0])
	for _, fault := range ed.Scene.Art.Unreadable() {
		ed.Log.Add(play.Warning, fault.Error())
	}
	return disk.WithPath(files[0], err)
}

// openHeadless makes an editor with no window. It opens the scene file or, if that is "", an empty scene in dir.
func (f levelFlag) openHeadless(ctx context.Context, dir, scene string) (*editor.Editor, error) {
	if err := f.checkLevel(scene); err != nil {
		return nil, usageError{err}
	}
	if scene != "" {
		dir = filepath.Dir(scene)
	}
	ed, err := editor.New(dir)
	if err != nil {
		return nil, err
	}
	ed.KeepSavesWith(saves.Open)
	ed.JournalFolder, _ = settings.Journals() // A user with no config folder has no other editor open to conflict with.
	if scene != "" {
		err = ed.Scene.During(ctx, func() error { return ed.OpenLevel(field.Path(scene), f.Level) })
	}
	return ed, err
}

type referenceCommand struct{}

func (referenceCommand) Run(to streams) error {
	_, err := io.WriteString(to.out, reference.Markdown())
	return err
}

type stubsCommand struct {
	Output string `short:"o" placeholder:"OUT.pyi" help:"The file to write, in place of standard output."`
}

func (c stubsCommand) Run(to streams) error {
	if c.Output == "" {
		_, err := io.WriteString(to.out, reference.Stubs())
		return err
	}
	if !field.Path(c.Output).Is(".pyi") {
		return usageError{fmt.Errorf("%s: a stub file's name must end in .pyi", c.Output)}
	}
	return disk.WriteBytes(c.Output, []byte(reference.Stubs()))
}

// checkScript lists the mistakes in a script, with the types of the project that it is in. With no project file, the
// project is the working folder if that holds the script, since a script in a subfolder may load those above it.
func checkScript(path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(absolute)
	_, missing := os.Stat(filepath.Join(project.Root(disk.OS, dir), project.FileName))
	if working, err := os.Getwd(); err == nil && missing != nil && field.Inside(working, dir) {
		dir = working
	}
	ed, err := editor.New(dir)
	if err != nil {
		return err
	}
	return errors.Join(scripting.Check(ed.Scene, field.Path(absolute))...)
}

type mcpCommand struct {
	levelFlag
	Scene  string `arg:"" optional:"" help:"The scene to work on. If left out, it starts an empty scene in this folder."`
	Attach bool   `help:"Drive the editor that was opened last."`
}

func (c mcpCommand) Run(to streams) error {
	if c.Attach && c.Scene != "" {
		return usageError{errors.New("mcp --attach works on the open editor's scene, so it takes no file")}
	}
	if c.Attach {
		return agent.Attach(os.Stdin, to.out)
	}
	ed, err := c.openHeadless(context.Background(), ".", c.Scene)
	if err != nil {
		return err
	}
	return agent.Serve(context.Background(), ed, os.Stdin, to.out)
}
