package files

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/field"
)

// Dialog asks for a file to open or to write. It is drawn by ImGui, so it is the same on
// every system and needs no toolkit.
type Dialog struct {
	open, saving bool
	title        string
	extensions   []string
	then         func(field.Path)

	places    []place
	dir, name string
	entries   []entry
	problem   string
	// warnedOf is the file that the user has been told is already there, or the folder that they have been told is not.
	warnedOf string
	// warnedVerb names the button that goes ahead all the same.
	warnedVerb string
	focus      bool
	// listed are the entries that match what is typed. cursor is the one that Enter takes; with none, it takes the text.
	listed []entry
	cursor ui.Cursor
}

type entry struct {
	name   string
	folder bool
}

// AskToOpen asks for a file that exists, starting in a folder.
func (d *Dialog) AskToOpen(title, dir string, extensions []string, then func(field.Path)) {
	*d = Dialog{open: true, title: title, extensions: extensions, then: then, places: places()}
	d.enter(dir)
}

// AskToSave asks for a file to write. A name with none of the extensions gets the first.
func (d *Dialog) AskToSave(title, suggested string, extensions []string, then func(field.Path)) {
	d.AskToOpen(title, filepath.Dir(suggested), extensions, then)
	d.saving, d.name = true, filepath.Base(suggested)
}

func (d *Dialog) enter(dir string) {
	d.dir, d.entries, d.focus = dir, nil, true
	d.problem, d.warnedOf = "", ""
	for _, found := range entriesOf(dir) {
		info, err := os.Stat(filepath.Join(dir, found.Name())) // Follows links.
		if folder := err == nil && info.IsDir(); folder || d.lists(field.Path(found.Name())) {
			d.entries = append(d.entries, entry{found.Name(), folder})
		}
	}
	foldersFirst := map[bool]int{true: 0, false: 1}
	slices.SortFunc(d.entries, func(a, b entry) int {
		return cmp.Or(foldersFirst[a.folder]-foldersFirst[b.folder], strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	d.listed, d.cursor = d.entries, ui.Cursor{Index: -1}
}

// followKeys narrows the list to what is typed in the name box, the last item, and lets Up and Down pick from it.
func (d *Dialog) followKeys(edited bool) {
	if edited {
		d.problem, d.warnedOf = "", ""
		d.listed = slices.DeleteFunc(slices.Clone(d.entries), func(e entry) bool { return !ui.Matches(e.name, d.name) })
		d.listed = ui.BestFirst(d.listed, d.name, func(e entry) string { return e.name })
	}
	// The typed text is the first result, so that Enter never takes a file that the user did not go to.
	if cursor := ui.SearchCursor(len(d.listed) + 1); cursor.Index >= 0 && cursor.Moved {
		d.cursor = ui.Cursor{Index: cursor.Index - 1, Moved: cursor.Index > 0}
	} else {
		d.cursor.Moved = false
	}
}

// lists reports whether the dialog shows a file. Tileset files are left out: their names end like those of Tiled's
// JSON maps, but they cannot be opened.
func (d *Dialog) lists(name field.Path) bool {
	return name.Is(d.extensions...) && !name.Is(".tileset.json")
}

// typed returns the full path for what is typed in the name box.
func (d *Dialog) typed() string {
	name := strings.Trim(strings.TrimSpace(d.name), `"`)
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		return filepath.Join(home, name[1:])
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(d.dir, name)
}

func (d *Dialog) accept() {
	if d.cursor.Index >= 0 {
		d.name, d.cursor.Index = d.listed[d.cursor.Index].name, -1
	}
	path := d.typed()
	isApp := d.saving && slices.Contains(d.extensions, ".app") && field.Path(path).Is(".app") // macOS shows such a folder as a file.
	if info, err := os.Stat(path); err == nil && info.IsDir() && !isApp {
		d.name = ""
		d.enter(path)
		return
	}
	if d.saving && !field.Path(path).Is(d.extensions...) {
		path += d.extensions[0]
	}
	folder := filepath.Dir(path)
	_, missing := os.Stat(path)
	_, noFolder := os.Stat(folder)
	if d.warnedOf == folder {
		noFolder = os.MkdirAll(folder, 0o777)
	}
	d.focus = true
	switch {
	case noFolder != nil && d.warnedOf == folder:
		d.problem = "The folder cannot be created: " + noFolder.Error()
	case noFolder != nil && d.saving:
		d.problem, d.warnedOf, d.warnedVerb = "There is no folder "+folder+". Create it?", folder, "Create"
	case noFolder != nil:
		d.problem = "There is no folder " + folder
	case !d.saving && missing != nil:
		d.problem = "There is no file " + filepath.Base(path)
	case d.saving && missing == nil && d.warnedOf != path:
		d.problem, d.warnedOf, d.warnedVerb = filepath.Base(path)+" is already there. Replace it?", path, "Replace"
	default:
		d.open = false
		d.then(field.Path(path))
	}
}

// Draw draws the dialog if it is open.
func (d *Dialog) Draw() {
	if d.then == nil {
		return
	}
	ui.Modal(d.title, &d.open, ui.Px(630), func() {
		d.placeButtons()
		d.location()
		ui.SunkenBox("entries", ui.V(0, min(ui.Px(280), imgui.MainViewport().Size().Y/2.5)), 0, 0, d.list)
		if d.focus && !imgui.IsAnyMouseDown() {
			d.focus = false
			imgui.SetKeyboardFocusHere()
		}
		d.followKeys(form.TextBox("file name", "A name or a whole path. Up and Down pick from the list.", &d.name, -1, 0))
		if d.problem != "" {
			ui.Wrapped(ui.Caution, d.problem)
		} else {
			ui.Wrapped(ui.DimInk, strings.Join(d.extensions, "  "))
		}
		verb := "Open"
		if d.warnedOf != "" {
			verb = d.warnedVerb
		} else if d.saving {
			verb = "Save"
		}
		if ui.Confirm(&d.open, verb) {
			d.accept()
		}
	})
}

func (d *Dialog) placeButtons() {
	for i, p := range d.places {
		ui.FlowAfterFirst(i, ui.ChipWidth(p.name))
		if ui.Chip(fmt.Sprint("place ", i), p.name, false, p.path) {
			d.enter(p.path)
		}
	}
}

// location draws the current folder as a button for each of the last few parts of its path.
func (d *Dialog) location() {
	if ui.IconButton("up", ui.UpIcon, false, "Go up a folder.") {
		d.enter(filepath.Dir(d.dir))
	}
	var parts []string
	const maxParts = 4
	for at := d.dir; len(parts) < maxParts; at = filepath.Dir(at) {
		parts = append(parts, at)
		if at == filepath.Dir(at) {
			break
		}
	}
	for i, part := range slices.Backward(parts) {
		ui.Flow(ui.ChipWidth(filepath.Base(part)))
		if ui.Chip(fmt.Sprint(i), filepath.Base(part), i == 0, part) {
			d.enter(part)
		}
	}
}

func (d *Dialog) list() {
	entries := d.listed
	if len(d.entries) == 0 {
		ui.Dim("Nothing of this kind here.")
	} else if len(entries) == 0 {
		ui.Dim("No file here matches that name.")
	}
	d.cursor.Reveal(1, ui.RowHeight())
	ui.Clipped(len(entries), -1, func(i int) {
		e, icon := entries[i], ui.FolderIcon
		if !e.folder {
			icon = IconOf(field.Path(e.name))
		}
		if !ui.Row(fmt.Sprint(i), icon, e.name, i == d.cursor.Index || d.cursor.Index < 0 && e.name == d.name, imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsNoAutoClosePopups) {
			return
		}
		d.cursor.Index = -1
		double := imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
		if e.folder && double {
			d.enter(filepath.Join(d.dir, e.name))
		} else if !e.folder {
			d.name, d.problem, d.warnedOf = e.name, "", ""
			if double {
				d.accept()
			}
		}
	})
}
