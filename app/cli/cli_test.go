package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tilewright/world/art"
	"tilewright/world/disk"
)

func TestMain(m *testing.M) {
	main := func() { os.Exit(Main(os.Args[1:], os.Stdout, os.Stderr)) }
	testscript.Main(m, map[string]func(){"tilewright": main, "game": main})
}

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Condition: func(name string) (bool, error) {
		if name != "headless" {
			return false, errors.New("no such condition")
		}
		return buildKind != "", nil
	}, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits CODE ARGS runs the program and checks its exit code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			code := 0
			if failed, ok := errors.AsType[*exec.ExitError](ts.Exec("tilewright", args[1:]...)); ok {
				code = failed.ExitCode()
			}
			if fmt.Sprint(code) != args[0] {
				ts.Fatalf("exit code %d, want %s", code, args[0])
			}
		},
		// picture FILE prints a picture's size and the colour of its top left pixel.
		"picture": func(ts *testscript.TestScript, _ bool, args []string) {
			p, err := art.Load(disk.OS, ts.MkAbs(args[0]))
			ts.Check(err)
			_, _ = fmt.Fprintf(ts.Stdout(), "%dx%d %v\n", p.Size.X, p.Size.Y, art.Unpremultiply(p.Pix[0]))
		},
	}})
}
