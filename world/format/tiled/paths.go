package tiled

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"tilewright/world/field"
)

// A special path is not relative to any local folder. It names one of Tiled's built-in files (":/automap-tiles.tsx"),
// an extension's file ("ext:a.tsx"), a URL, or a file on a Windows drive or share. A scene treats it as a missing file
// beside the map, and a save writes it unchanged, wherever the map is saved.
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

// startsFrom says whether a written path must be rewritten when it moves from dir to another folder. An empty dir
// means that every path was made absolute.
func startsFrom(dir, written string) bool {
	if filepath.IsAbs(written) {
		return dir == ""
	}
	return !specialPath.MatchString(written) && !strings.HasPrefix(written, "/")
}

// pathText returns a path as a map in a folder writes it.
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

// pathAttrs lists, by tag, the attributes that hold paths.
var pathAttrs = map[string][]string{"tileset": {"source", nameAttr}, "image": {"source"}, "object": {"template"}, "export": {"target"}}

// paths yields each element in a tree that names a file, with the name of the attribute that does.
func (n *node) paths(yield func(*node, string) bool) {
	for inside := range n.tree {
		names := pathAttrs[inside.tag]
		if (inside.tag == "property" || inside.tag == "item") && inside.get("type") == "file" {
			names = []string{"value"}
		}
		for _, name := range names {
			if inside.get(name) != "" && !yield(inside, name) {
				return
			}
		}
	}
}

// respellPaths spells each path as the old map in the same folder did. A path that has been through the clipboard, a
// journal or a scene file has lost its spelling, such as being absolute or having backslashes.
func (w *writer) respellPaths(m *node) {
	if w.old == nil || filepath.Dir(w.old.path) != w.dir {
		return
	}
	written, spellings := map[string]bool{}, map[field.Path]string{}
	for n, name := range w.old.root.paths {
		if text := n.get(name); !written[text] {
			written[text], spellings[resolve(w.dir, text)] = true, text
		}
	}
	for n, name := range m.paths {
		if text := n.get(name); !written[text] {
			n.set(name, cmp.Or(spellings[resolve(w.dir, text)], text))
		}
	}
}
