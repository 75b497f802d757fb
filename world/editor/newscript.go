package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// NewScriptPath returns the file that NewScript would make for a name, or says why it would refuse.
func (ed *Editor) NewScriptPath(name string) (field.Path, error) {
	name = strings.TrimSpace(name)
	if !field.Path(name).Is(scripting.Extension) {
		name += scripting.Extension
	}
	path, err := field.Context{Dir: ed.Scene.Dir, Within: ed.Project.Dir}.Resolve(name)
	if err != nil {
		return "", err
	}
	parts := strings.Split(field.Context{Dir: ed.Project.Dir}.Relative(path), "/")
	_, statErr := os.Lstat(string(path))
	switch {
	case len(parts[len(parts)-1]) == len(scripting.Extension):
		return "", errors.New("a script needs a name")
	case slices.ContainsFunc(parts, func(part string) bool { return disk.SafeName(part) != part }):
		return "", fmt.Errorf("%s has a character that some systems do not allow in a file's name", name)
	case statErr == nil || disk.FindOtherCase(string(path)) != "":
		return "", fmt.Errorf("%s is already there; choose another name", name)
	case !errors.Is(statErr, fs.ErrNotExist):
		return "", disk.WithPath(name, statErr)
	}
	return path, nil
}

// FreeScriptName suggests a name for a new script on an entity, which may be nil.
func (ed *Editor) FreeScriptName(on *scene.Entity) string {
	stem := "script"
	if on != nil && strings.TrimSpace(on.Name()) != "" {
		stem = strings.ToLower(strings.Join(strings.Fields(disk.SafeName(on.Name())), "_"))
	}
	name := stem + scripting.Extension
	for n := 2; disk.ChecksumOf(filepath.Join(ed.Scene.Dir, name)) != 0; n++ {
		name = fmt.Sprint(stem, n, scripting.Extension)
	}
	return name
}

// NewScript writes a script from the template, and never replaces a file. An entity, if one is given, gets it as the
// File of its Script; that is an undo step, though the file stays.
func (ed *Editor) NewScript(name string, on *scene.Entity) (field.Path, error) {
	path, err := ed.NewScriptPath(name)
	if err != nil {
		return "", err
	}
	if err := createFile(string(path), scripting.Template); err != nil {
		return "", disk.WithPath(name, err)
	}
	if on == nil {
		return path, nil
	}
	return path, ed.Scene.Do("New Script", func() error {
		script := on.Attach(scripting.Type)
		if err := scene.Set(script, "Fields", field.ListOf()); err != nil { // The values were for the former file.
			return err
		}
		return scene.Set(script, "File", field.TextOf(string(path)))
	})
}

// createFile fails if the file is there, even if another program made it a moment ago.
func createFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
