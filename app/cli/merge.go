package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/gfx/snapshot"
	"tilewright/world/disk"
	"tilewright/world/format/merge"
)

// pathFlag is on the commands that git runs on temporary copies of a file.
type pathFlag struct {
	Path string `placeholder:"FILE" help:"The file that these are versions of, if they are copies in another folder. Images and tilesets are looked for from there."`
}

type mergeCommand struct {
	pathFlag
	Base   string `arg:"" help:"The version that both sides started from."`
	Ours   string `arg:"" help:"Our version, which gets the result."`
	Theirs string `arg:"" help:"Their version."`
}

func (c *mergeCommand) Run() error {
	path := cmp.Or(c.Path, c.Ours)
	conflicts, err := merge.Files(context.Background(), c.Base, c.Ours, c.Theirs, path)
	if err != nil {
		return err
	}
	var all []error
	for _, line := range conflicts {
		all = append(all, fmt.Errorf("%s: conflict: %s", path, line))
	}
	if len(all) > 0 {
		all = append(all, fmt.Errorf("%s: our side is kept for now; open the file in Tilewright to choose", path))
	}
	return errors.Join(all...)
}

type diffCommand struct {
	pathFlag
	Old    string `arg:"" help:"A scene, a prefab or a Tiled map."`
	New    string `arg:"" help:"A later version of it."`
	Output string `short:"o" placeholder:"OUT.png" help:"Also draw the two side by side, with the changes framed."`
}

func (c *diffCommand) Validate() error { return checkPNGName(c.Output) }

func (c *diffCommand) Run(to streams) error {
	d, err := merge.Compare(context.Background(), c.Old, c.New, cmp.Or(c.Path, c.New))
	if err != nil {
		return err
	}
	for _, line := range d.Lines {
		if _, err := fmt.Fprintln(to.out, line); err != nil {
			return err
		}
	}
	if c.Output == "" {
		return nil
	}
	if err := d.CheckOutput(c.Output); err != nil {
		return err
	}
	return disk.Write(c.Output, func(w io.Writer) error { return snapshot.WriteComparison(w, d.Old, d.New, d.Outlines) })
}

type gitSetupCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"A folder in the repository."`
}

// mergedPatterns name the files that git hands to the merge command.
var mergedPatterns = []string{"*.scene.json", "*.prefab.json", "*.tmx", "*.tmj"}

func (c *gitSetupCommand) Run(to streams) error {
	top, err := c.git("rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// Git runs these with a shell on every system, and quotes what it puts in place of %P itself.
	program := "'" + strings.ReplaceAll(filepath.ToSlash(self), "'", `'\''`) + "'"
	for _, setting := range [][2]string{
		{"merge.tilewright.name", "Tilewright scenes and maps"},
		{"merge.tilewright.driver", strings.ReplaceAll(program, "%", "%%") + " merge --path=%P %O %A %B"},
		{"difftool.tilewright.cmd", program + ` diff --path="$MERGED" "$LOCAL" "$REMOTE"`},
	} {
		if _, err := c.git("config", setting[0], setting[1]); err != nil {
			return err
		}
	}
	attributes := filepath.Join(top, ".gitattributes")
	if err := addAttributes(attributes); err != nil {
		return err
	}
	_, err = fmt.Fprintf(to.out, "Git now merges %s with Tilewright here.\nCommit %s, and run this once in each other clone.\n", strings.Join(mergedPatterns, ", "), attributes)
	return err
}

func (c *gitSetupCommand) git(args ...string) (string, error) {
	out, err := exec.Command("git", append([]string{"-C", c.Dir}, args...)...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	return string(bytes.TrimRight(out, "\r\n")), disk.WithPath(c.Dir, err)
}

// addAttributes adds the lines that a .gitattributes file lacks, and leaves the rest of it as it is.
func addAttributes(path string) error {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return disk.WithPath(path, err)
	}
	lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' })
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	for _, pattern := range mergedPatterns {
		if line := pattern + " merge=tilewright"; !slices.Contains(lines, line) {
			text = append(text, line+"\n"...)
		}
	}
	return disk.WriteBytes(path, text)
}
