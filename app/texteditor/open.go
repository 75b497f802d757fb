// Package texteditor opens a script in the user's own text editor, at a line.
//
// A project has no say in what runs. The program comes from the user's settings or environment, no shell is involved,
// and the file never goes to a general opener such as xdg-open, which chooses a program by what the file holds.
package texteditor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
)

// Open starts a command on a place in a script, and does not wait. If the program later ends in failure, failed is
// called from another goroutine.
func Open(command Command, at Place, failed func(error)) (err error) {
	if at.Path, err = filepath.Abs(at.Path); err != nil { // An absolute path cannot be taken for an option.
		return err
	}
	if err := checkScript(at.Path); err != nil {
		return disk.WithPath(filepath.Base(at.Path), err)
	}
	words, err := command.Arguments(at)
	if err != nil {
		return err
	}
	program := exec.Command(words[0], words[1:]...)
	// Windows runs a batch file through cmd.exe, which has no safe way to quote these.
	if (field.Path(words[0]).Is(".bat", ".cmd") || programName(words[0]) == "cmd") && strings.ContainsAny(at.Path, "\"%!^&|<>\r\n") {
		return fmt.Errorf("%s would misread the name %s; choose the editor's own .exe", filepath.Base(words[0]), at.Path)
	}
	if err := program.Start(); err != nil {
		return err
	}
	go func() {
		if err := program.Wait(); err != nil {
			failed(fmt.Errorf("%s: %w", filepath.Base(words[0]), err))
		}
	}()
	return nil
}

// checkScript refuses anything but a script that exists, since a scene may name any file.
func checkScript(path string) error {
	if !field.Path(path).Is(scripting.Extension) {
		return fmt.Errorf("not a %s file", scripting.Extension)
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("not a file")
	}
	return err
}
