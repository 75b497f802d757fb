package export

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tilewright/world/art"
)

// findMachinePaths refuses a game in which some text, such as a script's comment, has the user's or the project's folder.
func (p *pack) findMachinePaths() {
	home, _ := os.UserHomeDir() // With none, there is none to give away.
	var folders []*regexp.Regexp
	for _, dir := range []string{home, p.project.Dir} {
		if dir = strings.Trim(filepath.ToSlash(dir[len(filepath.VolumeName(dir)):]), "/"); dir != "" {
			folders = append(folders, regexp.MustCompile(`(?:\A|[^\w/\\-])([/\\]+`+strings.ReplaceAll(regexp.QuoteMeta(dir), "/", `[/\\]+`)+`[/\\])`))
		}
	}
	last := [][]byte{[]byte(filepath.Base(home)), []byte(filepath.Base(p.project.Dir))}
	for _, name := range p.names() {
		file := p.entries[name]
		if art.IsPNG(file.data) {
			continue
		}
		for line := range bytes.Lines(file.data) {
			if !bytes.Contains(line, last[0]) && !bytes.Contains(line, last[1]) { // Far quicker than the patterns.
				continue
			}
			for _, folder := range folders {
				if folder.Match(line) {
					p.fault(p.shown(file.source), fmt.Errorf("would give away the name of a folder on this machine, in %.120q", bytes.TrimSpace(line)))
					break
				}
			}
		}
	}
}
