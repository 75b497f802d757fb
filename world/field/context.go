package field

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Entities looks up entities for the fields that refer to one.
type Entities interface {
	IDOf(name string) EntityID
	NameOf(id EntityID) (name string, ok bool)
}

// Context holds what is needed to read and write values that refer to files or entities.
type Context struct {
	// Dir is the folder that paths are relative to. With none they are absolute.
	Dir      string
	Entities Entities
	// Within, if set, is a folder that paths may not leave.
	Within string
	// NoLinks means that the paths are not the operating system's, so Inside has no links to follow.
	NoLinks bool
	// Redirect, if set, is given each path that is resolved, and returns the path to use in its place.
	Redirect func(Path) Path
	// Renumber, if set, gives the number to write for an entity's id, or 0 to write none.
	Renumber func(EntityID) EntityID
	// LinkTo, if set, gives the link to write for an entity that is in another file.
	LinkTo func(EntityID) (Link, bool)
}

// Resolve turns a path as written into a Path.
func (c Context) Resolve(written string) (Path, error) {
	written = strings.TrimSpace(written)
	if written == "" {
		return "", nil
	}
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Dir, path)
	}
	if c.Within != "" && !c.Inside(c.Within, path) {
		return "", fmt.Errorf("%s is outside the project folder", written)
	}
	path = filepath.Clean(path)
	if c.Redirect != nil {
		return c.Redirect(Path(path)), nil
	}
	return Path(path), nil
}

// Relative writes a Path as users see it.
func (c Context) Relative(path Path) string {
	if relative, err := filepath.Rel(c.Dir, string(path)); err == nil && path != "" {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(string(path))
}

// Inside says whether a path, with links followed, is in or under a folder.
func Inside(folder, path string) bool { return Context{}.Inside(folder, path) }

// Inside is the function Inside, but follows no links if NoLinks is set.
func (c Context) Inside(folder, path string) bool {
	if !c.NoLinks {
		folder, path = followLinks(folder), followLinks(path)
	}
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// followLinks resolves the symbolic links in as much of a path as exists.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(followLinks(parent), filepath.Base(path))
	}
	return path
}
