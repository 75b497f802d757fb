package export

import (
	"archive/zip"
	"bytes"
	"context"
	"debug/pe"
	"encoding/xml"
	"image"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"

	"tilewright/app/export/archive"
	"tilewright/app/export/exporttest"
	"tilewright/app/runtime"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/format"
	"tilewright/world/project"
)

func openGame(path string) *runtime.Game {
	return wt.Must(runtime.New(wt.Must(format.Open(path)), path))
}

// gameWith is a game of one entity, with a title and an icon.
func gameWith(t *testing.T, components string) *runtime.Game {
	dir := t.TempDir()
	wt.Image(t, dir, "art/icon.png", 16, 8)
	wt.Write(t, dir, "a.star", "def Start(self): self.Entity.AddComponent('Player Spawner')")
	wt.Write(t, dir, project.FileName, `{"export": {"title": "Fish & <Chips>", "icon": "art/icon.png", "windowSize": "640x360"}}`)
	return openGame(string(wt.Write(t, dir, "a.scene.json", `{"entities": [{"name": "Imp", "components": {`+components+`}}]}`)))
}

func filesIn(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func failure[T any](_ T, err error) error { return err }

func TestTheTargetFollowsTheNameAndAMismatchIsRefused(t *testing.T) {
	for _, c := range []struct {
		out             string
		target, runtime project.Target
		want            string
	}{
		{"game", "", "", string(ThisSystem)},
		{"game.v2", "", "", string(ThisSystem)},
		{"Game.EXE", "", "", "windows"},
		{"game.app/", "", "", "macos"},
		{"site/index.html", "", "", "web"},
		{"game.zip", project.Web, "", "web"},
		{"game", "", project.Windows, "windows"},
		{"game.exe", project.Linux, "", "game.exe: a name that ends in .exe is for the target windows, not linux"},
		{"game.exe", "", project.Linux, "is for the target windows, not linux"},
		{"index.html", project.MacOS, "", "is for the target web, not macos"},
		{"game", project.Web, project.Linux, "is a runtime for linux, but the target is web"},
		{"game.apk", "", "", "cannot be exported as a .apk file"},
	} {
		var given *runtimeProgram
		if c.runtime != "" {
			given = &runtimeProgram{target: c.runtime}
		}
		if got, err := chooseTarget(Options{Out: c.out, Target: c.target, Runtime: "runtime"}, given); err != nil {
			wt.Fails(t, err, c.want)
		} else {
			wt.Equal(t, string(got), c.want)
		}
	}
}

func TestAWebGameIsAFolderAPageOrAZip(t *testing.T) {
	exporttest.UseRuntimes(t)
	game, dir := gameWith(t, ""), t.TempDir()
	write := func(name string) error {
		return failure(Write(t.Context(), game, Options{Out: filepath.Join(dir, name), Target: project.Web}))
	}
	wt.Write(t, dir, "site/CNAME", "mine")
	for _, name := range []string{"site", "site", "new/folder/play.html", "a.zip", "a.zip"} {
		wt.OK(t, write(name))
	}
	files := []string{"NOTICES.txt", "game.zip", "icon.png", "index.html", "wasm_exec.js", "web.wasm.gzip"}
	wt.Equal(t, filesIn(filepath.Join(dir, "site")), append([]string{"CNAME"}, files...))
	wt.Equal(t, slices.Contains(filesIn(filepath.Join(dir, "new/folder")), "play.html"), true)
	zipped := wt.Must(zip.OpenReader(filepath.Join(dir, "a.zip")))
	defer func() { _ = zipped.Close() }()
	wt.Equal(t, wt.Must(fs.Glob(zipped, "*")), files)

	wt.Write(t, dir, "blog/index.html", "my own page")
	wt.Write(t, dir, "photos.zip", "my own zip")
	wt.Fails(t, write("blog"), "index.html: is there already and is not an exported game")
	wt.Write(t, dir, "site/about.html", "my own page, beside an export")
	wt.Fails(t, write("site/about.html"), "about.html: is there already")
	wt.Fails(t, write("photos.zip"), "photos.zip: is there already")
	wt.Equal(t, filesIn(filepath.Join(dir, "blog")), []string{"index.html"})
}

func TestACancelledExportLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	wt.Fails(t, failure(output{filepath.Join(dir, "a", "b", "game"): fileOf([]byte("game"))}.write(ctx)), "cancelled")
	wt.Equal(t, len(wt.Must(os.ReadDir(dir))), 0)
}

func TestWhatABrowserCannotDoIsRefusedByName(t *testing.T) {
	for components, want := range map[string]string{
		`"PlayerSpawner": {}`:          "a.scene.json: Imp: PlayerSpawner: a browser cannot host or join",
		`"Owner": {}`:                  "Imp: Owner: a browser cannot host",
		`"MapEditor": {}`:              "Imp: MapEditor: the map editor's panels do not run in a browser",
		`"Script": {"File": "a.star"}`: "a.star:1:43: PlayerSpawner: a browser cannot host",
	} {
		wt.Fails(t, failure(List(gameWith(t, components), project.Web)), want)
		wt.Must(List(gameWith(t, components), project.Linux))
	}
}

func TestAGameWithAMapEditorNeedsTheEditor(t *testing.T) {
	small := filepath.Join(exporttest.UseRuntimes(t), runtimeNames(ThisSystem)[0])
	options := Options{Out: filepath.Join(t.TempDir(), "game"), Runtime: small}
	wt.Fails(t, failure(Write(t.Context(), gameWith(t, `"MapEditor": {}`), options)), "Imp: a game with a Map Editor runs on the editor itself")
}

// standIn builds a program that does nothing, as a runtime for a system that cannot be run here.
func standIn(t *testing.T, system string) *runtimeProgram {
	dir := t.TempDir()
	build := exec.Command("go", "build", "-o", "program", string(wt.Write(t, dir, "main.go", "package main\nfunc main() {}")))
	build.Dir, build.Env = dir, append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=0")
	if printed, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return &runtimeProgram{program: wt.Must(os.ReadFile(filepath.Join(dir, "program"))), target: targetOfSystem[system]}
}

func writeWith(t *testing.T, given *runtimeProgram, out string) (marker string) {
	files, marker, err := wt.Must(newBuild(t.Context(), gameWith(t, ""), given.target, given)).layOut(given.target, out)
	wt.OK(t, err)
	wt.Must(files.write(t.Context()))
	packed, done := archive.OpenFile(marker)
	defer done()
	game := wt.Must(packed.Game())
	wt.Equal(t, []string{game.WindowTitle(), game.Project().Settings.Export.WindowSize.String()}, []string{"Fish & <Chips>", "640x360"})
	wt.Equal(t, wt.Must(game.Icon()).Size, image.Pt(16, 8))
	wt.Equal(t, bytes.Contains(wt.Must(fs.ReadFile(packed, archive.NoticesFile)), []byte("Permission is hereby granted")), true)
	return marker
}

func TestAWindowsGameHasItsIconAndNoConsole(t *testing.T) {
	program := bytes.NewReader(wt.Must(os.ReadFile(writeWith(t, standIn(t, "windows"), filepath.Join(t.TempDir(), "game.exe")))))
	wt.Equal(t, wt.Must(pe.NewFile(program)).OptionalHeader.(*pe.OptionalHeader64).Subsystem, pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	wt.Must(wt.Must(winres.LoadFromEXE(program)).GetIcon(winres.Name("GLFW_ICON")))
}

func TestAMacGameIsAnAppWithItsProgramUnchanged(t *testing.T) {
	given, app := &runtimeProgram{program: []byte("a program"), target: project.MacOS}, filepath.Join(t.TempDir(), "Game.app")
	writeWith(t, given, app)
	wt.Equal(t, filesIn(filepath.Join(app, "Contents")), []string{"Info.plist", "MacOS/game", "Resources/NOTICES.txt", "Resources/game.zip", "Resources/icon.icns"})
	wt.Equal(t, wt.Must(os.ReadFile(filepath.Join(app, "Contents/MacOS/game"))), given.program)
	var plist struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	wt.OK(t, xml.Unmarshal(wt.Must(os.ReadFile(filepath.Join(app, "Contents/Info.plist"))), &plist))
	wt.Equal(t, plist.Keys[:3], []string{"CFBundleName", "CFBundleIdentifier", "CFBundleExecutable"})
	wt.Equal(t, plist.Values[:3], []string{"Fish & <Chips>", "tilewright.game-Fish-Chips-", "game"})
}

func TestAPreviewServesOnlyItsOwnFolderOnLoopback(t *testing.T) {
	var preview Preview
	defer preview.Close()
	get := func(url string) string {
		response := wt.Must(http.Get(url))
		defer func() { _ = response.Body.Close() }()
		return strings.TrimSpace(string(wt.Must(io.ReadAll(response.Body))))
	}
	first := wt.Must(preview.Serve(map[string][]byte{IndexPage: []byte("old")}))
	url := wt.Must(preview.Serve(map[string][]byte{IndexPage: []byte("new")}))
	wt.Equal(t, []bool{url == first, strings.HasPrefix(url, "http://127.0.0.1:")}, []bool{true, true})
	wt.Equal(t, []string{get(url), get(url + "../" + IndexPage)}, []string{"new", "404 page not found"})
}
