//go:build cgo

package desktop

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tilewright/app/export/archive"
	"tilewright/app/network"
	"tilewright/app/version"
	"tilewright/app/window/alert"
)

// request is an exported game's command line.
type request struct {
	Options
	version, notices bool
}

// flags declares the game's flags with package flag. The editor uses kong, but kong calls methods by name, which would make
// the linker keep every method in the runtime. See field.MethodNamed.
func (r *request) flags() *flag.FlagSet {
	flags, choice := flag.NewFlagSet("", flag.ContinueOnError), &r.Network
	flags.SetOutput(io.Discard)
	flags.Func("size", "The window's size in pixels, as `WxH`.", func(text string) error { return r.Size.UnmarshalText([]byte(text)) })
	flags.BoolFunc("host", "Let others join. With no address, only this machine can; --host 0.0.0.0:7373 listens on every network.", func(address string) error {
		choice.Hosting, choice.Address = true, strings.TrimSuffix(address, "true") // The flag alone gives "true".
		return nil
	})
	flags.Func("delay", "With --host, the `STEPS` between input and its effect: 3 unless given.", func(text string) error {
		steps, err := strconv.Atoi(text)
		choice.Delay = &steps
		return errors.Unwrap(err)
	})
	flags.StringVar(&choice.Join, "join", "", "Join the game that is hosted at `ADDR`, such as 192.168.1.20:7373.")
	flags.StringVar(&choice.Code, "code", "", "With --join, the `CODE` that the host's game shows.")
	flags.IntVar(&choice.Player, "player", 0, "With --join, be player `N`, from 2 to 8, as after a crash.")
	flags.BoolVar(&r.version, "version", false, "Print the version.")
	flags.BoolVar(&r.notices, "notices", false, "Print the licenses of the work that the game holds.")
	return flags
}

func (r *request) parse(args []string) error {
	if i := slices.Index(args, "--host"); i >= 0 && i+1 < len(args) && network.IsAddress(args[i+1]) {
		args = slices.Replace(slices.Clone(args), i, i+2, "--host="+args[i+1])
	}
	flags := r.flags()
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return errors.New("unexpected argument " + flags.Arg(0))
	}
	return r.Network.Validate()
}

func (r *request) printHelp(to io.Writer, program string) {
	_, _ = fmt.Fprintf(to, "Usage: %s [flags]\n\nF11 and Alt+Enter give full screen.\n\nFlags:\n", program)
	r.flags().VisitAll(func(f *flag.Flag) {
		value, help := flag.UnquoteUsage(f)
		_, _ = fmt.Fprintf(to, "  --%-14s%s\n", f.Name+" "+value, help)
	})
}

// Main runs an exported game's command line, and returns the exit code. The flags are added to some options.
func Main(files *archive.Archive, args []string, o Options, errs io.Writer) int {
	r, program := request{Options: o}, filepath.Base(os.Args[0])
	switch err := r.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		r.printHelp(o.Out, program)
		return 0
	case err != nil:
		_, _ = fmt.Fprintf(errs, "%s: %v (see %[1]s --help)\n", program, err)
		return 2
	}
	title := program
	game, err := files.Game()
	if err == nil {
		title = game.WindowTitle()
	}
	switch {
	case err != nil:
	case r.version:
		_, err = fmt.Fprintf(o.Out, "%s, made with Tilewright %s\n", title, version.Number)
	case r.notices:
		var text []byte
		if text, err = fs.ReadFile(files, archive.NoticesFile); err == nil {
			_, err = o.Out.Write(text)
		}
	default:
		err = Play(game, r.Options)
	}
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(errs, err)
	alert.ShowIfUnseen(errs, title, err.Error())
	return 1
}
