package tiled

import (
	"path/filepath"
	"regexp"
	"strings"

	"tilewright/world/field"
)

// A special path starts from no folder here: one of Tiled's built-in files (":/automap-tiles.tsx") or an
// extension's ("ext:a.tsx"), a URL, or a place on a Windows drive or share. A scene takes it for a
// missing file beside the map, and a save writes it as it was, wherever the map goes.
var (
	specialPath = regexp.MustCompile(`^(?::|\\|[A-Za-z][\w+.-]*:)`)
	// specialTail finds a special path that has been joined to a folder.
	specialTail = regexp.MustCompile(`(?:^|/)((?::/|ext:|[A-Za-z][\w+.-]*:/).*)$`)
	// urlScheme finds where joining has cleaned a URL's slashes away.
	urlScheme = regexp.MustCompile(`^([A-Za-z][\w+.-]+):/`)
)

func resolve(dir, written string) field.Path {
	path, _ := field.Context{Dir: dir}.Resolve(written) // Only a confined context fails.
	return path
}

func relative(dir string, path field.Path) string { return field.Context{Dir: dir}.Relative(path) }

// startsFrom says whether a path depends on the folder that it was written for. With no folder, all were made absolute.
func startsFrom(dir, written string) bool {
	if filepath.IsAbs(written) {
		return dir == ""
	}
	return !specialPath.MatchString(written) && !strings.HasPrefix(written, "/")
}

// pathText is how a map in a folder names a file.
func pathText(dir string, path field.Path) string {
	text := relative(dir, path)
	if tail := specialTail.FindStringSubmatch(text); tail != nil {
		return strings.Replace(urlScheme.ReplaceAllString(tail[1], "$1://"), "file://", "file:///", 1)
	}
	return text
}

// samePath says whether two paths are written alike in a map in a folder.
func samePath(dir string, a, b field.Path) bool {
	return a == b || pathText(dir, a) == pathText(dir, b)
}
