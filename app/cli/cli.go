// Package cli is the command line. Main parses it with kong, into the struct named commands: each of its fields is a
// command, with a Run method. An exported game has a command line of its own, in package desktop.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"tilewright/app/sysfonts"
	"tilewright/app/version"
	"tilewright/world/stage/text"
)

// The exit codes.
const (
	exitOK = iota
	exitFailure
	exitUsage
	exitInterrupted = 130
)

type commands struct {
	versionFlag
	Edit      editCommand      `cmd:"" default:"withargs" help:"Open the editor. This is what runs when no command is given."`
	Play      playCommand      `cmd:"" help:"Run the game alone, in a window."`
	Export    exportCommand    `cmd:"" help:"Make a game for Linux, Windows, macOS or the web, which runs without Tilewright."`
	Render    renderCommand    `cmd:"" help:"Draw a whole map to a PNG."`
	Convert   convertCommand   `cmd:"" help:"Convert between formats, by extension."`
	Check     checkCommand     `cmd:"" help:"Report missing images, bad fields and script errors."`
	Merge     mergeCommand     `cmd:"" help:"Merge two people's edits to a scene, a prefab or a Tiled map."`
	Diff      diffCommand      `cmd:"" help:"List what changed between two versions of a scene, a prefab or a Tiled map."`
	GitSetup  gitSetupCommand  `cmd:"" help:"Make a git repository merge scenes and maps with Tilewright."`
	Script    scriptCommand    `cmd:"" help:"Run an editor script with no window."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Serve agents on standard input and output, by the Model Context Protocol."`
	Reference referenceCommand `cmd:"" help:"Print every component, field and command, as Markdown."`
	Stubs     stubsCommand     `cmd:"" help:"Print every name that scripts can use as a Python stub file, for completion in a text editor."`
	Example   exampleCommand   `cmd:"" help:"Write a bundled example project into a folder, or list them."`
	Bench     benchCommand     `cmd:"" help:"Time the product."`
}

type versionFlag struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// streams are the standard output and standard error that a command prints to.
type streams struct{ out, errs io.Writer }

// usageError means that a command was called wrongly, as opposed to being given a bad file.
type usageError struct{ error }

// exitRequest is an exit code that the parser panics with after --help or --version. It would otherwise call os.Exit.
type exitRequest int

// Main runs a command line and gives its exit code. In an exported game, the command line is the game's.
func Main(args []string, stdout, stderr io.Writer) int {
	to := streams{stdout, stderr}
	text.UseSystemFonts(sysfonts.System())
	if code, isGame := runExportedGame(args, to); isGame {
		return code
	}
	return to.run(editorParser(to), args)
}

func editorParser(to streams) *kong.Kong {
	return to.parser(new(commands), "tilewright", kong.Description("A tilemap editor and 2D runtime."), kong.PostBuild(addExamples),
		kong.Vars{"version": "tilewright " + version.Number + " (" + runtime.GOOS + "/" + runtime.GOARCH + buildKind + ")"})
}

func (s streams) parser(grammar any, name string, options ...kong.Option) *kong.Kong {
	return kong.Must(grammar, append(options, kong.Name(name), kong.Writers(s.out, s.errs), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(code int) { panic(exitRequest(code)) }))...)
}

// run parses and runs a command line, prints any error, and returns the exit code.
func (s streams) run(parser *kong.Kong, args []string) (code int) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case exitRequest:
			code = int(stop)
		default:
			panic(stop)
		}
	}()
	parsed, err := parser.Parse(args)
	if err != nil {
		err = usageError{err}
	} else {
		err = resolveFolders(parsed)
	}
	if err == nil {
		err = parsed.Run(s)
	}
	if usage, ok := errors.AsType[usageError](err); ok {
		_, _ = fmt.Fprintf(s.errs, "%s: %v (see %[1]s --help)\n", parser.Model.Name, usage)
		return exitUsage
	}
	if err != nil {
		_, _ = fmt.Fprintln(s.errs, err)
		if command := parsed.Selected().Name; command == "edit" || command == "play" {
			showIfUnseen(s, err)
		}
		return exitFailure
	}
	return exitOK
}

// helpExamples lists the example command lines that --help shows for each command, without the program's name. The key "" is
// for the program as a whole.
var helpExamples = map[string][]string{
	"":             {"", "level.tmx", "example platformer demo", "play demo", "export demo -o game", "render --help"},
	"edit":         {"", "level.scene.json --size 1600x900", "world.ldtk --level Cave"},
	"play":         {"play level.scene.json", "play level.scene.json --size 1280x720", "play level.scene.json --host 0.0.0.0:7373", "play level.scene.json --join 192.168.1.20:7373 --code CODE"},
	"export":       {"export level.scene.json -o game", "export level.scene.json -o game.exe", "export level.scene.json -o site --target web", "export level.tmx --list"},
	"render":       {"render level.tmx -o level.png", "render world.ldtk --level Cave -o cave.png --scale 0.5"},
	"convert":      {"convert level.tmx level.scene.json", "convert level.scene.json out/level.tmj"},
	"check":        {"check level.scene.json cave.tmx", "check build.star"},
	"merge":        {"merge base.tmx ours.tmx theirs.tmx"},
	"diff":         {"diff old.scene.json level.scene.json", "diff old.tmx level.tmx -o changes.png"},
	"git-setup":    {"git-setup"},
	"script":       {"script build.star", "script test.star level.scene.json -- easy 3"},
	"mcp":          {"mcp level.scene.json", "mcp --attach"},
	"reference":    {"reference"},
	"stubs":        {"stubs -o __builtins__.pyi"},
	"example":      {"example", "example factory my-factory"},
	"bench":        {"bench frames level.tmx"},
	"bench frames": {"bench frames level.tmx --view far --frames 600", "bench frames level.tmx --sprite hero.png --sprites 10000"},
}

func addExamples(k *kong.Kong) error {
	return kong.Visit(k.Model, func(visited kong.Visitable, next kong.Next) error {
		switch node := visited.(type) {
		case *kong.Application:
			node.Detail = examplesOf("")
		case *kong.Node:
			node.Detail = examplesOf(node.Path())
		}
		return next(nil)
	})
}

func examplesOf(command string) string {
	text := "Examples:\n"
	for _, example := range helpExamples[command] {
		text += "\n\t" + strings.TrimSpace("tilewright "+example)
	}
	return text
}
