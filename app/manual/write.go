package manual

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/disk"
)

// Prepare brings the HTML copy of the manual in the user's cache folder up to date, and returns the address of one page.
func Prepare(page string) (address string, err error) {
	source, err := Find()
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(source, page)); err != nil {
		return "", fmt.Errorf("the manual in %s has no page %s; it may belong to another version of Tilewright", source, page)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to put the manual's pages in: %w", err)
	}
	out := filepath.Join(cache, "tilewright", "manual")
	if err := Write(os.DirFS(source), out); err != nil {
		return "", fmt.Errorf("the manual's pages could not be made: %w", err)
	}
	return fileAddress(filepath.Join(out, writtenName(page))), nil
}

// Write puts the whole manual in a folder: each Markdown page as HTML, and the pictures as they are.
func Write(source fs.FS, out string) error {
	names, err := listFiles(source)
	if err != nil {
		return err
	}
	for _, name := range names {
		content, err := fs.ReadFile(source, name)
		if errors.Is(err, fs.ErrNotExist) { // The manual can be read without its changelog or licence.
			continue
		}
		if err == nil && path.Ext(name) == ".md" {
			content, err = toHTML(name, content)
		}
		if err == nil {
			err = writeIfChanged(filepath.Join(out, writtenName(name)), content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// topFiles are the parts of the manual that are outside docs. The rest of that folder may be a whole checkout.
var topFiles = []string{Contents, "CHANGELOG.md", licence}

const licence = "LICENSE"

func listFiles(source fs.FS) ([]string, error) {
	names := slices.Clone(topFiles)
	err := fs.WalkDir(source, "docs", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// writtenName is what one of the manual's files is called in the HTML copy.
func writtenName(name string) string {
	if path.Base(name) == licence { // A browser would download a file whose name has no ending.
		return name + ".txt"
	}
	if stem, isPage := strings.CutSuffix(name, ".md"); isPage {
		return stem + ".html"
	}
	return name
}

// writeIfChanged leaves a file that is already right alone, because a browser may be reading it.
func writeIfChanged(file string, content []byte) error {
	if disk.Holds(file, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, content, 0o600)
}

func fileAddress(file string) string {
	// A path on Windows starts with its drive, and needs a slash before that.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	return address.String()
}
