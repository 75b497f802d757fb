package export

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"tilewright/app/version"
	"tilewright/world/disk"
)

// Suffix ends the name of an executable for this system.
var Suffix = map[string]string{"windows": ".exe"}[runtime.GOOS]

// zipComment is the comment of a game's zip. As a constant, it is also in each program that can run that game.
const zipComment = "A game made with Tilewright " + version.Number + "."

// engine is the runtime: the program that a game's files are put after.
type engine struct {
	path, system string
	notes        []string
}

var errHeadless = errors.New("is a headless build, which opens no window; the runtime must be a build that does")

func findRuntime(given string) (engine, error) {
	if given != "" {
		return inspect(given)
	}
	self, err := os.Executable()
	if err != nil {
		return engine{}, err
	}
	found, err := inspect(self)
	if errors.Is(err, errHeadless) {
		found, err = inspect(filepath.Join(filepath.Dir(disk.ResolveLinks(self)), "tilewright"+Suffix))
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errHeadless) {
		err = errors.New("tilewright: the headless build opens no window, and no build that does is beside it; name one with --runtime")
	}
	return found, err
}

func inspect(path string) (engine, error) {
	program, err := disk.OS.ReadFile(path)
	if err != nil {
		return engine{}, err
	}
	settings := map[string]string{}
	if info, err := buildinfo.Read(bytes.NewReader(program)); err == nil {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	found := engine{path: path, system: settings["GOOS"]}
	switch {
	case isGame(path):
		err = errors.New("is an exported game; the runtime must be tilewright itself")
	case found.system == "" || !bytes.Contains(program, []byte(zipComment)):
		err = errors.New("is not a build of Tilewright " + version.Number)
	case settings["CGO_ENABLED"] != "1":
		err = errHeadless
	case settings["-trimpath"] != "true":
		found.notes = []string{filepath.Base(path) + " was built without -trimpath, so it holds the names of the folders that it was built in; ./build.sh leaves them out"}
	}
	return found, disk.WithPath(path, err)
}
