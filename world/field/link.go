package field

import "regexp"

// Link names an entity in another file. As text it is the file's path, a # and the anchor: cave.scene.json#way-out-3fa2.
type Link struct {
	File Path
	// Anchor is the key that the entity has in that file, which no rename changes. With none, the link is to the level
	// that the file holds.
	Anchor string
}

// Linker is implemented by Entities that can refer to the entities of other files.
type Linker interface {
	// LinkID returns the id that stands for a link. The linked entity has that id once its file is loaded.
	LinkID(Link) EntityID
	// UnresolvedLink returns the link that an id stands for, if no entity has that id at present.
	UnresolvedLink(EntityID) (Link, bool)
}

var linkPattern = regexp.MustCompile(`(?i)^(.+\.(?:json|tmx|tmj|xml|world))#([\w-]*)$`)

var levelPattern = regexp.MustCompile(`(?i)^(.+\.(?:json|ldtk|world))#([^/\\]+)$`)

// SplitLevel takes apart the path of a level that has no file of its own, such as game.ldtk#Cave. Any other path is
// returned as it is, with "".
func (p Path) SplitLevel() (file Path, level string) {
	if parts := levelPattern.FindStringSubmatch(string(p)); parts != nil {
		return Path(parts[1]), parts[2]
	}
	return p, ""
}

// ParseLink returns the id for a value that is the text of a link.
func (c Context) ParseLink(v Value) (EntityID, bool) {
	linker, links := c.Entities.(Linker)
	if !links || v.Shape != TextShape {
		return 0, false
	}
	parts := linkPattern.FindStringSubmatch(v.Text)
	if parts == nil {
		return 0, false
	}
	path, err := c.Resolve(parts[1])
	if err != nil {
		return 0, false
	}
	return linker.LinkID(Link{path, parts[2]}), true
}

// FormatLink returns the text of the link for an id whose entity is in another file.
func (c Context) FormatLink(id EntityID) (string, bool) {
	linkTo := c.LinkTo
	if linker, links := c.Entities.(Linker); links && linkTo == nil && c.Renumber == nil {
		linkTo = linker.UnresolvedLink
	}
	if linkTo == nil || id == 0 {
		return "", false
	}
	link, linked := linkTo(id)
	if !linked {
		return "", false
	}
	return c.Relative(link.File) + "#" + link.Anchor, true
}

// entityFrom reads an entity, its name or a link to it.
func entityFrom(v Value, c Context) (EntityID, error) {
	if id, linked := c.ParseLink(v); linked {
		return id, nil
	}
	return v.AsEntity(c.Entities)
}
