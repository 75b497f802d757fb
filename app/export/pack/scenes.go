package pack

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/level"
	"tilewright/world/game/scripting"
	"tilewright/world/game/travel"
	"tilewright/world/progress"
	"tilewright/world/scene"
)

// sceneExtensions end the names of the files that a game can go to.
var sceneExtensions = []string{format.SceneExtension, ".world", ".ldtk", ".tmx", ".tmj"}

// reachableScenes collects the scenes that a game can go to.
type reachableScenes struct {
	// known has each file that is packed or waits in the queue, and the first scene's levels.
	known map[field.Path]bool
	queue []*format.File
	// linked has the files that links lead to. It is false for one that only properties link to: that file is packed only if
	// the game has a Door.
	linked map[field.Path]bool
	// unplaced lists the files whose world has not been looked for yet. In a game that has a Carried, a level's whole
	// world is packed, since the player could walk into the other levels.
	unplaced []field.Path
}

func (r *reachableScenes) startAt(first *scene.Scene) {
	r.known, r.linked = map[field.Path]bool{first.File: true}, map[field.Path]bool{}
	for _, l := range level.All(first) {
		r.known[l.File] = true
	}
	if first.File != "" {
		r.unplaced = []field.Path{first.File}
	}
}

// queueScene opens a scene, a map or a world, for addReachable to pack.
func (p *packer) queueScene(source field.Path) error {
	source, _ = source.SplitLevel()
	if p.known[source] {
		return nil
	}
	p.known[source] = true
	file, err := format.OpenWhole(p.ctx, p.files, source)
	if err == nil {
		file.Scene.File = source
		p.queue, p.unplaced = append(p.queue, file), append(p.unplaced, source)
	}
	return err
}

// packScene packs the files that a scene needs, and returns the scene as the game gets it.
func (p *packer) packScene(s *scene.Scene, title string) field.Value {
	entities := scene.DescribeAll(s.Roots(), scene.Form{Dir: s.Dir, Omit: func(c scene.Component, f *field.Field) bool { return progress.Err(p.ctx) != nil || p.omit(c, f) }})
	entities = p.packEntities(entities, s.Dir, title)
	p.includeMentioned()
	return field.Object().With("format", field.NumberOf(scene.Format)).With("tilesets", p.embeddedTilesets()).With("entities", entities)
}

// addReachable packs the types, and every scene that those already packed lead to, until none is new.
func (p *packer) addReachable() {
	all := p.types
	for before := -1; before != len(p.included)+len(p.known) && progress.Err(p.ctx) == nil; {
		before = len(p.included) + len(p.known)
		p.types = p.packTypes(all)
		p.includeMentioned()
		p.followLinks()
		for p.uses[travel.CarriedType] != "" && len(p.unplaced) > 0 {
			source := p.unplaced[0]
			p.unplaced = p.unplaced[1:]
			p.addWorldOf(source)
		}
		for len(p.queue) > 0 {
			file := p.queue[0]
			p.queue, before = p.queue[1:], -1
			all = all.WithMissing(file.Scene.Types())
			p.addScene(file)
		}
	}
	seen := map[string]bool{}
	p.notes = slices.DeleteFunc(p.notes, func(note string) (repeated bool) {
		repeated, seen[note] = seen[note], true
		return repeated
	})
}

// followLinks queues the files that links lead to. The game's check notes any link that leads nowhere.
func (p *packer) followLinks() {
	for _, source := range slices.Sorted(maps.Keys(p.linked)) {
		if (p.linked[source] || p.uses[travel.DoorType] != "") && p.exists(source) {
			p.addError(p.title, p.require(source, format.SceneExtension))
		}
	}
}

// addScene packs a scene other than the first.
func (p *packer) addScene(file *format.File) {
	first, edited, embedded := p.scene, p.editedTilesets, p.embedded
	defer func() { p.scene, p.editedTilesets, p.embedded = first, edited, embedded }()
	s := file.Scene
	title, packed := p.displayName(s.File), format.PackedName(s.File)
	p.scene, p.editedTilesets, p.embedded = s, append(s.Art.Unsaved(), s.Art.Embedded()...), map[field.Path]*art.Tileset{}
	// What is packed once for each scene is forgotten: embedded tilesets, and scripts, whose paths start from the scene's folder.
	forget := func(names []field.Path) {
		for _, name := range names {
			delete(p.included, name)
			delete(p.required, name)
		}
	}
	forget(slices.Concat(s.Art.Embedded(), first.Art.Embedded()))
	defer forget(s.Art.Embedded())
	if s.Dir != first.Dir {
		forget(slices.DeleteFunc(slices.Collect(maps.Keys(p.included)), func(name field.Path) bool { return !name.Is(scripting.Extension) }))
	}
	if p.zipName(packed) == p.sceneName {
		p.addError(title, fmt.Errorf("%s would be packed under this name too; rename one", p.title))
		return
	}
	p.addFile(packed, disk.FormatJSON(p.packScene(s, title)))
	for _, problem := range file.Check(title) {
		p.notes = append(p.notes, problem.Error())
	}
}

// addWorldOf packs the world that lists a level, if one does, as a plain list of its levels, and queues those.
func (p *packer) addWorldOf(source field.Path) {
	world, layout := level.FindWorld(p.files, source, p.project.Dir)
	if _, packed := p.entries[p.zipName(world)]; world == "" || packed {
		return
	}
	list, context := field.ListOf(), field.Context{Dir: p.packedDir(filepath.Dir(string(world)))}
	for _, e := range layout {
		if !p.known[e.File] && !p.exists(e.File) {
			continue
		}
		p.addError(p.displayName(world), p.require(e.File, format.SceneExtension))
		list.Items = append(list.Items, field.Object().With("fileName", field.TextOf(context.Relative(p.packedPath(e.File)))).
			With("x", field.NumberOf(e.At.X)).With("y", field.NumberOf(e.At.Y)).With("width", field.NumberOf(e.Size.X)).With("height", field.NumberOf(e.Size.Y)).
			With(level.OwnMember, field.Object().With("depth", field.NumberOf(e.Depth()))))
	}
	p.unplaced = slices.DeleteFunc(p.unplaced, func(file field.Path) bool { return layout.Entry(file) != nil })
	p.addFile(world, disk.FormatJSON(field.Object().With("maps", list)))
}

// requireScene packs the scene that a script's text names as Game.Load would take it, from the project folder. It reports
// whether there is such a file.
func (p *packer) requireScene(literal scripting.Literal) bool {
	source, err := field.Context{Dir: p.project.Dir, Within: p.project.Dir, NoLinks: !p.files.IsOS()}.Resolve(literal.Text)
	if err != nil || !p.known[source] && !p.exists(source) {
		return false
	}
	if err := p.require(source, format.SceneExtension); err != nil {
		p.errs = append(p.errs, literal.Errorf("%s", err))
	}
	return true
}

var wordSave = regexp.MustCompile(`(?i)\bsave\b`)

// mentionsSaving looks for the word "save". The expression alone would take seconds on a large map, so it only checks
// where those letters start.
func mentionsSaving(text []byte) bool {
	const lowerCase = 0x20
	for i := range len(text) - 3 {
		if text[i]|lowerCase == 's' && text[i+1]|lowerCase == 'a' && text[i+2]|lowerCase == 'v' && wordSave.Match(text[max(i-1, 0):min(i+5, len(text))]) {
			return true
		}
	}
	return false
}

// nameForSaves is the name that the game needs for its folder of saved games, or "" if it saves none. Otherwise that folder
// would be named after the first scene, which many games have in common.
func (p *packer) nameForSaves() string {
	if home, _ := os.UserHomeDir(); p.project.Settings.Name != "" || p.project.Dir == home { // The home folder has the user's name.
		return p.project.Settings.Name
	}
	for _, file := range p.entries {
		if file.source.Is(format.SceneExtension, scene.PrefabExtension, scripting.Extension) && mentionsSaving(file.data) {
			return p.project.GameName()
		}
	}
	return ""
}

// linkList is a field.Linker that notes the links in one value, and leaves the scene's own as they are.
type linkList struct {
	*scene.Scene
	links []field.Link
}

// firstLinkID is above the id of any entity.
const firstLinkID = 1 << 30

func (l *linkList) lastID() scene.ID { return firstLinkID + scene.ID(len(l.links)) - 1 }

func (l *linkList) LinkID(link field.Link) scene.ID {
	l.links = append(l.links, link)
	return l.lastID()
}

func (l *linkList) UnresolvedLink(id scene.ID) (field.Link, bool) {
	if id < firstLinkID || id > l.lastID() {
		return field.Link{}, false
	}
	return l.links[id-firstLinkID], true
}

func (l *linkList) leadsTo(file field.Path) bool {
	return slices.ContainsFunc(l.links, func(link field.Link) bool { return link.File == file })
}
