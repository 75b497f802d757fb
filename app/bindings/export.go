package bindings

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"tilewright/app/export"
	"tilewright/app/export/pack"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Export is the script global of that name. The Export dialog changes the project through it too.
type Export struct{ editor *editor.Editor }

// ExportOf returns an editor's Export.
func ExportOf(ed *editor.Editor) *Export { return &Export{ed} }

var _ = field.Declare[*Export]("Export", "Makes games that run without Tilewright. Its settings are kept in the project.",
	field.Method("Game(path, runtime=None, target='')", "Writes the scene as it now stands, with the files that it uses, as a game, and lists those files. The target is linux, windows, macos or web; with none, the path's extension decides."),
	field.Method("Files()", "Lists the files that Game would pack."),
	field.Method("Target", "The target that the Export dialog starts with."),
	field.Method("Title", "The title of the game's window or page. With none, the game is named after its scene."),
	field.Method("Icon", "The image for the game's icon, or None."),
	field.Method("WindowSize", "The size of the game's window, such as 1280x720. With none, it takes most of the screen."),
	field.Method("Listed", "The files, folders and patterns such as foes/*.png that are packed besides what scenes and scripts name, from the project folder."),
	field.Method("Unlisted()", "The files that scripts have used since Start and that an export would lack, from the project folder."),
)

// Game exports the scene in front, and lists the files that it packed. Notes go to the log.
func (x *Export) Game(path, runtimePath field.Path, target string) ([]string, error) {
	o := export.Options{Out: string(path), Runtime: string(runtimePath)}
	if err := o.Target.UnmarshalText([]byte(target)); err != nil {
		return nil, err
	}
	made, err := WriteExport(x.editor.Scene.WorkContext(), x.editor, o)
	if err != nil {
		return nil, err
	}
	x.editor.Log.Warn(made.Notes)
	return made.Names(), nil
}

// Files lists the files that Game would pack.
func (x *Export) Files() ([]string, error) {
	listed, err := export.List(Game(x.editor), "")
	if err != nil {
		return nil, err
	}
	return listed.Names(), nil
}

func (x *Export) settings() project.GameExport { return x.editor.Project.Settings.Export }
func (x *Export) folder() field.Context        { return field.Context{Dir: x.editor.Project.Dir} }

// change makes one undo step of a change to the settings, unless it fails or changes nothing.
func (x *Export) change(change func(*project.GameExport) error) error {
	next := *x.editor.Project.Settings
	err := change(&next.Export)
	if err == nil && !reflect.DeepEqual(next.Export, x.settings()) {
		scene.Assign(x.editor.Scene, "Change Export Settings", &x.editor.Project.Settings, &next)
	}
	return err
}

// Target is the project's, or else this system.
func (x *Export) Target() string { return string(cmp.Or(x.settings().Target, export.ThisSystem)) }

// SetTarget sets Target.
func (x *Export) SetTarget(target string) error {
	if target == x.Target() {
		return nil
	}
	return x.change(func(e *project.GameExport) error { return e.Target.UnmarshalText([]byte(target)) })
}

// Title is "" for a game that is named after its scene.
func (x *Export) Title() string { return x.settings().Title }

// SetTitle sets Title.
func (x *Export) SetTitle(title string) error {
	return x.change(func(e *project.GameExport) error {
		e.Title = strings.Join(strings.Fields(title), " ")
		return nil
	})
}

// Icon is "" for Tilewright's own.
func (x *Export) Icon() field.Path {
	icon, _ := x.folder().Resolve(x.settings().Icon) // Only a confined context fails.
	return icon
}

// SetIcon refuses a file that is not an image.
func (x *Export) SetIcon(icon field.Path) error {
	return x.change(func(e *project.GameExport) (err error) {
		e.Icon = x.folder().Relative(icon)
		if icon != "" {
			_, err = x.editor.Scene.Art.Image(icon)
		}
		return err
	})
}

// WindowSize is "" for a window that takes most of the screen.
func (x *Export) WindowSize() string { return x.settings().WindowSize.String() }

// SetWindowSize sets WindowSize.
func (x *Export) SetWindowSize(size string) error {
	return x.change(func(e *project.GameExport) error { return e.WindowSize.UnmarshalText([]byte(size)) })
}

// Listed is the project's list of files to pack.
func (x *Export) Listed() []string { return x.settings().Files }

// SetListed drops empty and repeated entries.
func (x *Export) SetListed(entries []string) error {
	return x.change(func(e *project.GameExport) error {
		e.Files = nil
		for _, entry := range entries {
			path, err := field.Context{Dir: x.editor.Project.Dir, Within: x.editor.Project.Dir}.Resolve(entry)
			if err != nil {
				return err
			}
			if entry = x.folder().Relative(path); entry != "" && !slices.Contains(e.Files, entry) {
				e.Files = append(e.Files, entry)
			}
		}
		return nil
	})
}

// Unlisted lists the files that the latest run of the game used, and that an export would lack.
func (x *Export) Unlisted() ([]string, error) { return x.NewlyUnlisted(new(pack.Watcher)) }

// NewlyUnlisted is Unlisted without the files that a watcher has reported before.
func (x *Export) NewlyUnlisted(w *pack.Watcher) (names []string, err error) {
	files, err := w.Unlisted(Game(x.editor))
	for _, file := range files {
		names = append(names, x.folder().Relative(file))
	}
	return names, err
}
