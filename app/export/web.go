package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/app/export/archive"
	"tilewright/app/export/pack"
	"tilewright/app/packaging"
	"tilewright/app/runtime"
	"tilewright/world/disk"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// IndexPage is the name of a web game's page, unless the export is given another.
const IndexPage = "index.html"

// goLoader is Go's own script for starting WebAssembly. It must come from the Go that built the runtime, so it lies beside that.
const goLoader = "wasm_exec.js"

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// notInBrowser lists the components that a browser cannot run, with the reasons.
var notInBrowser = []struct {
	component *scene.Type
	why       string
}{
	{play.PlayerSpawnerType, "a browser cannot host or join a network game"},
	{play.OwnerType, "a browser cannot host or join a network game"},
	{mapedit.Type, "the map editor's panels do not run in a browser"},
}

func checkBrowserCanRun(game *pack.Game) (err error) {
	for _, refused := range notInBrowser {
		if where := game.Uses[refused.component]; where != "" {
			err = errors.Join(err, fmt.Errorf("%s: %s: %s; remove the component, or export for a desktop", where, refused.component.Name, refused.why))
		}
	}
	return err
}

// Website returns the files of a game for the web, by name, and writes nothing.
func Website(ctx context.Context, game *runtime.Game) (files map[string][]byte, notes []string, err error) {
	b, err := newBuild(ctx, game, project.Web, nil)
	if err != nil {
		return nil, nil, err
	}
	files, err = b.webFiles(IndexPage)
	return files, b.Notes, err
}

func (b build) webFiles(pageName string) (map[string][]byte, error) {
	loader, err := disk.OS.ReadFile(filepath.Join(filepath.Dir(b.runtime.path), goLoader))
	var game, icon, html bytes.Buffer
	err = cmp.Or(err, b.archiveAfter(nil).write(&game), png.Encode(&icon, packaging.IconOf(b.icon, 192)))
	files := map[string][]byte{
		webRuntime: b.runtime.program, goLoader: loader, archive.FileName: game.Bytes(), "icon.png": icon.Bytes(), archive.NoticesFile: packaging.Notices,
	}
	// A browser may keep an earlier export's files, so the page asks for each by its content.
	link := func(name string) string { return fmt.Sprintf("%s?%x", name, xxh3.Hash(files[name])) }
	err = cmp.Or(err, page.Execute(&html, pageData{
		Title: b.title, Runtime: link(webRuntime), Loader: link(goLoader), Game: link(archive.FileName), Icon: link("icon.png"),
		Bytes: len(b.runtime.program) + game.Len(), Touch: touchControlsOf(b.settings.Controls),
	}))
	files[pageName] = html.Bytes()
	return files, err
}

// pageData fills in page.html.
type pageData struct {
	Title, Runtime, Loader, Game, Icon string
	// Bytes is how much the loading bar waits for.
	Bytes int
	Touch touchControls
}

// touchControls give, for the actions that a touch screen offers, a key or pad button that does each.
type touchControls struct {
	// Ways are those of the direction pad, by the action's name.
	Ways    map[string]string
	Buttons []project.Action
}

// touchControlsOf leaves out the actions that only the mouse does, since a tap on the game is a click.
func touchControlsOf(controls project.Controls) touchControls {
	touch := touchControls{Ways: map[string]string{}}
	for _, action := range controls {
		action.Bindings = slices.DeleteFunc(slices.Clone(action.Bindings), func(button string) bool { return strings.HasPrefix(button, "Mouse ") })
		switch {
		case len(action.Bindings) == 0:
		case slices.Contains([]string{"Left", "Right", "Up", "Down"}, action.Name):
			touch.Ways[action.Name] = action.Bindings[0]
		default:
			touch.Buttons = append(touch.Buttons, action)
		}
	}
	return touch
}

// website lays out a game for the web. out is a folder, a page in one, or a zip.
func (b build) website(out string) (files output, archivePath string, err error) {
	folder, pageName := out, IndexPage
	if isPage(out) {
		folder, pageName = filepath.Split(out)
	}
	contents, err := b.webFiles(pageName)
	if extensionOf(out) == ".zip" {
		return output{out: {write: func(w io.Writer) error { return writeZip(w, contents) }}}, out, err
	}
	files = output{}
	for name, data := range contents {
		files[filepath.Join(folder, name)] = fileOf(data)
	}
	return files, filepath.Join(folder, archive.FileName), err
}

func isPage(path string) bool { return extensionOf(path) == ".html" || extensionOf(path) == ".htm" }

// startsGame says whether a page is an export's. A folder that holds an export may also hold pages that the user wrote.
func startsGame(page string) bool {
	text, _ := disk.OS.ReadFile(page) // A page that cannot be read is not replaced.
	return bytes.Contains(text, []byte(goLoader))
}

func writeZip(w io.Writer, files map[string][]byte) error {
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := archive.AddTo(out, name, files[name]); err != nil {
			return err
		}
	}
	return cmp.Or(out.SetComment(archive.Comment), out.Close()) // The comment lets a later export replace it.
}
