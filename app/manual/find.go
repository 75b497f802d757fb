// Package manual finds the Markdown manual that came with the program, and turns it into HTML pages that a browser
// can show with no network.
package manual

import (
	"fmt"
	"os"
	"path/filepath"

	"tilewright/world/disk"
)

// Contents is the manual's first page, which links to all the others. A page is named by its path from the manual's
// folder, such as docs/painting.md.
const Contents = "README.md"

// folderVariable names the environment variable that says where the manual is, for a program that was moved away from it.
const folderVariable = "TILEWRIGHT_MANUAL"

// Find returns the folder that holds the running program's README.md and docs.
func Find() (string, error) {
	if chosen := os.Getenv(folderVariable); chosen != "" {
		if !holdsManual(chosen) {
			return "", fmt.Errorf("the manual was not found: %s is set to %s, but that folder does not hold Tilewright's README.md and docs folder", folderVariable, chosen)
		}
		return chosen, nil
	}
	program, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("the manual was not found: %w", err)
	}
	return FindFor(disk.ResolveLinks(program))
}

// FindFor returns the folder that holds the README.md and docs that came with a program.
func FindFor(program string) (string, error) {
	dir := filepath.Dir(program)
	for _, folder := range []string{
		dir, // The archives for Windows have everything in one folder.
		filepath.Join(dir, "..", "share", "doc", "tilewright"),
		filepath.Join(dir, "..", "Resources"), // A macOS app keeps it here.
		filepath.Join(dir, ".."),              // A checkout has the program in bin.
	} {
		if holdsManual(folder) {
			return folder, nil
		}
	}
	return "", fmt.Errorf("the manual was not found: copy Tilewright's README.md and docs folder into %s, or set %s to the folder that holds them", dir, folderVariable)
}

// holdsManual looks for a page as well as the README, since most projects have a README and a docs folder.
func holdsManual(folder string) bool {
	for _, page := range []string{Contents, "docs/reference.md"} {
		if _, err := os.Stat(filepath.Join(folder, page)); err != nil {
			return false
		}
	}
	return true
}
