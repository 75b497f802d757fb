package export

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/klauspost/compress/gzip"

	"tilewright/app/export/archive"
	"tilewright/app/version"
	"tilewright/world/disk"
	"tilewright/world/project"
)

// runtimeProgram is a program that can play a game's archive.
type runtimeProgram struct {
	path    string
	program []byte
	target  project.Target
	// hasEditor is set for the editor itself, which can be a runtime too.
	hasEditor bool
	notes     []string
}

// webRuntime is the name of the browser's runtime, which is WebAssembly. It is compressed, since plain hosts do not do
// that. It does not end in .gz, because some hosts would then tell the browser to undo the compression first.
const webRuntime = "web.wasm.gzip"

var errHeadless = errors.New("is a headless build, which opens no window; the runtime must be a build that does")

// runtimeFolders lists where the runtimes that came with this program may be.
func runtimeFolders(self string) []string {
	if chosen := os.Getenv("TILEWRIGHT_RUNTIMES"); chosen != "" {
		return []string{chosen}
	}
	dir := filepath.Dir(self)
	return []string{filepath.Join(dir, "runtimes"), filepath.Join(dir, "..", "lib", "tilewright", "runtimes"), filepath.Join(dir, "..", "Resources", "runtimes")}
}

// runtimeNames lists what a target's runtime may be called, the best first.
func runtimeNames(target project.Target) []string {
	return map[project.Target][]string{
		project.Linux:   {"linux-" + runtime.GOARCH, "linux-amd64"},
		project.Windows: {"windows-amd64.exe"},
		project.MacOS:   {"darwin-" + runtime.GOARCH, "darwin-arm64", "darwin-amd64"},
		project.Web:     {webRuntime},
	}[target]
}

// chooseRuntime returns the given runtime if it will do, or with none finds one. mapEditor says where the game has a Map
// Editor, if it has one. That shows the editor's own panels, so such a game runs on the editor.
func chooseRuntime(given *runtimeProgram, target project.Target, mapEditor string) (*runtimeProgram, error) {
	needsEditor := fmt.Errorf("%s: a game with a Map Editor runs on the editor itself; name the editor for %s as the runtime", mapEditor, TargetNames[target])
	if given != nil {
		if mapEditor != "" && !given.hasEditor {
			return nil, needsEditor
		}
		return given, nil
	}
	self, _ := os.Executable() // With no path, nothing is found.
	self = disk.ResolveLinks(self)
	for _, folder := range runtimeFolders(self) {
		for _, name := range runtimeNames(target) {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil && mapEditor == "" {
				return inspectRuntime(filepath.Join(folder, name))
			}
		}
	}
	for _, path := range []string{self, filepath.Join(filepath.Dir(self), "tilewright"+strings.TrimSuffix(Extension(ThisSystem), ".app"))} {
		if editor, err := inspectRuntime(path); err == nil && editor.target == target {
			if mapEditor != "" {
				editor.notes = append(editor.notes, mapEditor+": the game has a Map Editor, so it holds the whole editor, and is larger")
			}
			return editor, nil
		}
	}
	if mapEditor != "" {
		return nil, needsEditor
	}
	return nil, fmt.Errorf("tilewright: no runtime for %s came with this program; take %s from a package that has it, and name it as the runtime or put it in %s",
		TargetNames[target], runtimeNames(target)[0], runtimeFolders(self)[0])
}

// inspectRuntime checks that a program can play this release's games, without running it.
func inspectRuntime(path string) (*runtimeProgram, error) {
	program, err := disk.OS.ReadFile(path)
	if err != nil {
		return nil, err
	}
	found := &runtimeProgram{path: path, program: program}
	settings := map[string]string{}
	if info, err := buildinfo.Read(bytes.NewReader(program)); err == nil {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
		found.target, found.hasEditor = targetOfSystem[settings["GOOS"]], !strings.Contains(settings["-tags"], "gameonly")
	} else if program = unzippedWasm(program); program != nil {
		found.target = project.Web
	}
	switch {
	case isGame(path):
		err = errors.New("is an exported game, and not a runtime")
	case found.target == "" || !bytes.Contains(program, []byte(archive.Comment)):
		err = errors.New("is not a build of Tilewright " + version.Number)
	case found.target == project.Web:
	case settings["CGO_ENABLED"] != "1":
		err = errHeadless
	case settings["-trimpath"] != "true":
		found.notes = []string{filepath.Base(path) + " was built without -trimpath, so it holds the names of the folders that it was built in; ./build.sh leaves them out"}
	}
	return found, disk.WithPath(path, err)
}

// unzippedWasm returns the WebAssembly in a gzip file, or nil.
func unzippedWasm(file []byte) []byte {
	const mostBytes = 256 << 20
	reader, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	if module, err := io.ReadAll(io.LimitReader(reader, mostBytes)); err == nil && bytes.HasPrefix(module, []byte("\x00asm")) {
		return module
	}
	return nil
}
