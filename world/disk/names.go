package disk

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// ResolveLinks returns the file that a path leads to through symbolic links, or the path itself if that fails.
func ResolveLinks(path string) string {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	return path
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// sameName compares names as Windows and macOS do.
func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// FindSameFile returns the first of some files that writing to a path would replace, or "". It follows links. It also
// ignores letter case on every system, since two such names become one file on Windows and macOS.
func FindSameFile(path string, files []string) string {
	if !exists(path) {
		path = FindOtherCase(path)
	}
	written, err := os.Stat(path)
	if err != nil {
		return ""
	}
	for _, file := range files {
		used, err := os.Stat(file)
		if err != nil && sameName(filepath.Base(file), filepath.Base(path)) {
			used, err = os.Stat(FindOtherCase(file))
		}
		if err == nil && os.SameFile(used, written) {
			return file
		}
	}
	return ""
}

// FindOtherCase takes the path of a missing file, and returns an existing path that differs from it only in letter
// case, or "".
func FindOtherCase(path string) string {
	if path == "" || exists(path) {
		return ""
	}
	return cmp.Or(caseVariants(filepath.Clean(path))...)
}

// caseVariants lists the existing paths that equal a path but for letter case. An exact match comes first.
func caseVariants(path string) (found []string) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if folder == path || name == ".." {
		return []string{path}
	}
	folders := []string{folder}
	if !exists(folder) {
		folders = caseVariants(folder)
	}
	const most = 16 // Links back to a folder, in several cases, would otherwise multiply at each step.
	for _, folder := range folders[:min(len(folders), most)] {
		entries, _ := os.ReadDir(folder) // What cannot be listed suggests nothing.
		for _, entry := range entries {
			if entry.Name() == name {
				found = slices.Insert(found, 0, filepath.Join(folder, name))
			} else if sameName(entry.Name(), name) {
				found = append(found, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return found
}

// CaseHint returns words to add to an error about a missing file, if the file exists in another letter case. They give
// the real path from the first part that differs. Otherwise, and always for an fs.FS, it returns "".
func (f FS) CaseHint(path string) string {
	if !f.IsOS() {
		return ""
	}
	there := FindOtherCase(path)
	if there == "" {
		return ""
	}
	asked, parts := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/"), strings.Split(filepath.ToSlash(there), "/")
	for len(parts) > 1 && len(asked) > 1 && parts[0] == asked[0] {
		asked, parts = asked[1:], parts[1:]
	}
	return fmt.Sprintf(" (there is %s: letter case matters here)", strings.Join(parts, "/"))
}

// missingFile adds a CaseHint to the system's error for a missing file. The hint lists folders, so it is worked out
// only if the error is shown: many files are looked for that need not exist.
type missingFile struct {
	error
	hint func() string
}

func (m *missingFile) Error() string { return m.error.Error() + m.hint() }
func (m *missingFile) Unwrap() error { return m.error }
