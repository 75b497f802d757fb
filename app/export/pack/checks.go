package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/project"
)

// findMachinePaths records an error for each line of packed text, such as a script's comment, that holds the path of the
// user's home folder or of the project.
func (p *packer) findMachinePaths() {
	home, _ := os.UserHomeDir() // A user with no home folder has no such path to give away.
	var folders []*regexp.Regexp
	for _, dir := range []string{home, p.project.Dir} {
		dir = strings.Trim(filepath.ToSlash(dir[len(filepath.VolumeName(dir)):]), "/")
		if dir != "" {
			folders = append(folders, regexp.MustCompile(`(?:\A|[^\w/\\-])([/\\]+`+strings.ReplaceAll(regexp.QuoteMeta(dir), "/", `[/\\]+`)+`[/\\])`))
		}
	}
	baseNames := [][]byte{[]byte(filepath.Base(home)), []byte(filepath.Base(p.project.Dir))}
	for _, name := range p.names() {
		file := p.entries[name]
		if art.IsPNG(file.data) {
			continue
		}
		for line := range bytes.Lines(file.data) {
			if !bytes.Contains(line, baseNames[0]) && !bytes.Contains(line, baseNames[1]) { // This test is far quicker than the patterns.
				continue
			}
			if slices.ContainsFunc(folders, func(folder *regexp.Regexp) bool { return folder.Match(line) }) {
				p.addError(p.displayName(file.source), fmt.Errorf("would give away the name of a folder on this machine, in %.120q", bytes.TrimSpace(line)))
			}
		}
	}
}

// checkNames refuses file names that the game's operating system does not allow, or cannot tell apart.
func (p *packer) checkNames(target project.Target) error {
	folded := map[string]entry{}
	for _, name := range p.names() {
		file := p.entries[name]
		other, clashes := folded[strings.ToLower(name)]
		folded[strings.ToLower(name)] = file
		switch {
		case !fs.ValidPath(name), target == project.Windows && strings.ContainsAny(name, `<>:"|?*\`):
			p.addError(p.displayName(file.source), errors.New("the game's system does not allow this name; rename the file"))
		case clashes && target != project.Linux && !slices.Equal(other.data, file.data):
			p.addError(p.displayName(file.source), fmt.Errorf("the game's system cannot tell this name from %s; rename one", p.displayName(other.source)))
		}
	}
	return errors.Join(p.errs...)
}
