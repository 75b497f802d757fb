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

// runtimeProgram is a build of tilewright that a game's zip is appended to. system is its GOOS.
type runtimeProgram struct {
	path, system string
	notes        []string
}

var errHeadless = errors.New("is a headless build, which opens no window; the runtime must be a build that does")

// findRuntime inspects the runtime that the user named. With none, it takes this program or, if this is the headless build,
// the tilewright beside it.
func findRuntime(given string) (runtimeProgram, error) {
	if given != "" {
		return inspectRuntime(given)
	}
	self, err := os.Executable()
	if err != nil {
		return runtimeProgram{}, err
	}
	found, err := inspectRuntime(self)
	if errors.Is(err, errHeadless) {
		found, err = inspectRuntime(filepath.Join(filepath.Dir(disk.ResolveLinks(self)), "tilewright"+Suffix))
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errHeadless) {
		err = errors.New("tilewright: the headless build opens no window, and no build that does is beside it; name one with --runtime")
	}
	return found, err
}

// inspectRuntime checks that a program is a window build of this release, without running it.
func inspectRuntime(path string) (runtimeProgram, error) {
	program, err := disk.OS.ReadFile(path)
	if err != nil {
		return runtimeProgram{}, err
	}
	settings := map[string]string{}
	if info, err := buildinfo.Read(bytes.NewReader(program)); err == nil {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	found := runtimeProgram{path: path, system: settings["GOOS"]}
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
