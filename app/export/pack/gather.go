package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"tilewright/app/runtime"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/scripting"
	"tilewright/world/progress"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage/text"
)

// In a game's zip, the project's files are under game/NAME. Each folder outside the project becomes outside/NUMBER, so
// that its real name is not given away.
const (
	projectFolder = "game"
	outsideFolder = "outside"
)

// packer collects the files of a game. It starts from the scene and follows the file names that it finds.
type packer struct {
	// scene is the one that is being packed.
	scene   *scene.Scene
	project *project.Project
	files   disk.FS
	// title is the name of the scene's file, for errors.
	title string
	// name is the game's name.
	name string
	ctx  context.Context
	// library reads images and tilesets afresh, without the scene's cache.
	library *art.Library
	// editedTilesets are those whose current state is only in the open scene: unsaved, or embedded in the scene's file.
	editedTilesets []field.Path
	unsavedPrefabs field.Value

	// entries holds the packed files, by their names in the zip.
	entries    map[string]entry
	totalBytes int64
	// embedded holds the tilesets that are written into the scene's own file.
	embedded map[field.Path]*art.Tileset
	// outsideFolders gives the zip's folder for each folder outside the project.
	outsideFolders map[string]string
	// included holds the result of each call of include, and required the files that require has reported on.
	included map[field.Path]error
	required map[field.Path]bool
	// types are those of the project and of all the scenes. In the end they have paths that work in the zip.
	types *types.Set
	// omit says which fields are left out of scenes.
	omit func(scene.Component, *field.Field) bool
	// sceneName is the name of the scene in the zip.
	sceneName string
	// mentioned has the files whose names appear in a text, which only a script could open. They are packed if hasScript is set.
	mentioned map[field.Path]bool
	hasScript bool
	// listed names the files that were packed because the project lists them.
	listed []string
	uses   map[*scene.Type]string
	reachableScenes
	// shown has the texts that may need a fallback font.
	shown map[shownText]bool

	// errs are reasons why the game cannot be exported. notes are warnings that do not stop it.
	errs  []error
	notes []string
}

// entry is a packed file: where it came from, and its content as the game gets it.
type entry struct {
	source field.Path
	data   []byte
}

// ErrPlaying is the error of exporting a game that has been started.
var ErrPlaying = errors.New("stop the game before exporting, because playing has changed the scene")

// gather packs a game for export, and checks that the result is fit to give away.
func gather(ctx context.Context, game *runtime.Game) (*packer, error) {
	if game.Playing() {
		return nil, ErrPlaying
	}
	p := collect(ctx, game, func(scene.Component, *field.Field) bool { return false })
	name := p.nameForSaves()
	p.addProject(name)
	if name != "" {
		p.addIdentity()
	}
	p.findMachinePaths()
	p.addFallbackFonts()
	if err := progress.Err(ctx); err != nil {
		return nil, err
	}
	for _, problem := range game.File.Check(p.title) {
		p.notes = append(p.notes, problem.Error())
	}
	return p, errors.Join(p.errs...)
}

// collect packs as much of a game as it can, and leaves the failures in errs. Fields for which omit returns true are left
// out of the scene.
func collect(ctx context.Context, game *runtime.Game, omit func(scene.Component, *field.Field) bool) *packer {
	s := game.Scene()
	p := &packer{
		scene: s, project: game.Project(), files: s.Loader.FS, title: game.Title(), name: NameOf(game.Path), ctx: ctx,
		library: s.Loader.NewLibrary(), editedTilesets: append(s.Art.Unsaved(), s.Art.Embedded()...), unsavedPrefabs: s.Prefabs.Unsaved(),
		entries: map[string]entry{}, embedded: map[field.Path]*art.Tileset{}, outsideFolders: map[string]string{},
		included: map[field.Path]error{}, required: map[field.Path]bool{}, shown: map[shownText]bool{},
		mentioned: map[field.Path]bool{}, uses: map[*scene.Type]string{},
	}
	p.addError(p.title, game.File.LoadAll())
	progress.Begin(ctx, "Gathering files", 0)
	scenePath := field.Path(filepath.Join(s.Dir, p.name+format.SceneExtension))
	p.sceneName, p.omit, p.types = p.zipName(scenePath), omit, s.Types()
	p.startAt(s)
	file := p.packScene(s, p.title)
	if s.File != "" && s.File != scenePath {
		file.Add(format.PackedFromKey, field.TextOf(filepath.Base(string(s.File))))
	}
	p.addFile(scenePath, disk.FormatJSON(file))
	p.addListed()
	p.addReachable()
	return p
}

// addProject packs the project file. A project with none gets one too, since it marks the project's folder in the zip.
func (p *packer) addProject(gameName string) {
	settings := *p.project.Settings
	settings.Name, settings.Unknown, settings.Renames, settings.Types = gameName, nil, nil, p.types
	// The list as it was typed may name folders that are not in the game, and the exports of maps name others.
	settings.MapExports, settings.Export.Target, settings.Export.Files = nil, "", p.listed
	if icon := p.inProject(settings.Export.Icon); icon != "" {
		p.addError(project.FileName+": the game's icon", p.withDisplayName(p.addImage(icon)))
		settings.Export.Icon = field.Context{Dir: p.packedDir(p.project.Dir)}.Relative(p.packedPath(icon))
	}
	file, err := settings.Encode(p.packedDir(p.project.Dir))
	p.addError(project.FileName, err)
	p.addFile(field.Path(p.project.Path()), disk.FormatJSON(file))
}

func (p *packer) addIdentity() {
	identity, err := p.project.ReadIdentity(p.files)
	p.addError(p.title, p.withDisplayName(err))
	if identity.ID != "" {
		p.addFile(field.Path(p.project.IdentityPath()), disk.FormatJSON(identity.Encode()))
	}
}

// packTypes packs the classes' prefabs, and returns the types with paths that work in the zip.
func (p *packer) packTypes(set *types.Set) *types.Set {
	for _, class := range set.Classes {
		if class.Prefab != "" {
			p.addError("class "+class.Name, p.require(class.Prefab, scene.PrefabExtension))
		}
	}
	encoded := set.Encode(field.Context{Dir: p.project.Dir})
	p.noteTexts(encoded)
	packed, err := types.Decode(encoded, field.Context{Dir: p.project.Dir, Redirect: func(source field.Path) field.Path {
		p.mentioned[source] = true // A script may open it.
		return p.packedPath(source)
	}})
	p.addError(project.FileName, err)
	return cmp.Or(packed, set)
}

// zipName is the name that a source file has in the zip.
func (p *packer) zipName(source field.Path) string {
	if relative, err := filepath.Rel(p.project.Dir, string(source)); err == nil && filepath.IsLocal(relative) {
		return path.Join(projectFolder, p.name, filepath.ToSlash(relative))
	}
	dir, name := filepath.Split(string(source))
	if p.outsideFolders[dir] == "" {
		p.outsideFolders[dir] = path.Join(outsideFolder, strconv.Itoa(len(p.outsideFolders)+1))
	}
	return path.Join(p.outsideFolders[dir], name)
}

// packedPath is zipName as an absolute path, with the zip as the root folder. Paths between packed files are worked out from
// it.
func (p *packer) packedPath(source field.Path) field.Path {
	if source == "" {
		return ""
	}
	return field.Path(filepath.Join(filepath.VolumeName(p.project.Dir)+string(filepath.Separator), p.zipName(source)))
}

// packedDir is packedPath for a folder.
func (p *packer) packedDir(dir string) string {
	return filepath.Dir(string(p.packedPath(field.Path(filepath.Join(dir, "file")))))
}

// displayName is a file's path from the project's folder, for messages.
func (p *packer) displayName(source field.Path) string {
	return field.Context{Dir: p.project.Dir}.Relative(source)
}

func (p *packer) addFile(source field.Path, data []byte) {
	if p.totalBytes > disk.MaxFileBytes {
		return
	}
	p.totalBytes += int64(len(data))
	if p.totalBytes > disk.MaxFileBytes {
		p.addError(p.title, fmt.Errorf("the game would be %w", disk.ErrTooLarge))
	}
	p.entries[p.zipName(source)] = entry{source, data}
	_ = progress.Advance(p.ctx, len(data)) // The caller of collect checks for cancellation.
}

// addError records an error, if there is one, at a place such as "level.scene.json: Hero: Sprite: Image".
func (p *packer) addError(where string, err error) {
	if err != nil {
		p.errs = append(p.errs, fmt.Errorf("%s: %w", where, err))
	}
}

// gameExtension returns the one of gameExtensions that a name ends in, or "" if a game has no use for such a file.
func gameExtension(name field.Path) string {
	name, _ = name.SplitLevel()
	for _, ending := range gameExtensions {
		if name.Is(ending) {
			return ending
		}
	}
	return ""
}

var gameExtensions = slices.Concat([]string{scene.PrefabExtension, scripting.Extension}, sceneExtensions, art.TilesetExtensions, field.SoundExtensions, text.Extensions)

// include packs a file and everything that it names. The extension says how to read it: as a scene, a prefab, a script, a sound
// or a font, or else as a tileset or an image. The error is about this file itself; errors in the files that it names go to errs.
func (p *packer) include(source field.Path, extension string) error {
	if err, seen := p.included[source]; seen || progress.Err(p.ctx) != nil {
		return err
	}
	p.included[source] = nil
	var err error
	switch {
	case slices.Contains(sceneExtensions, extension):
		err = p.queueScene(source)
	case extension == scene.PrefabExtension:
		err = p.addPrefab(source)
	case extension == scripting.Extension:
		err = p.addScript(source)
	case slices.Contains(field.SoundExtensions, extension):
		err = p.addSound(source)
	case slices.Contains(text.Extensions, extension):
		err = p.addFont(source)
	default:
		err = p.addTileset(source)
	}
	p.included[source] = p.withDisplayName(err)
	return p.included[source]
}

// require is like include, but returns an error only the first time, since thousands of entities may share one file.
func (p *packer) require(source field.Path, extension string) error {
	if p.required[source] {
		return nil
	}
	p.required[source] = true
	return p.include(source, extension)
}

// withDisplayName replaces the absolute path in a file's error with its displayName.
func (p *packer) withDisplayName(err error) error {
	if fault, ok := errors.AsType[*disk.FileError](err); ok && filepath.IsAbs(fault.Path) {
		return &disk.FileError{Path: p.displayName(field.Path(fault.Path)), Line: fault.Line, Column: fault.Column, Err: fault.Err}
	}
	return err
}

func (p *packer) addPrefab(source field.Path) error {
	data := p.unsavedPrefabs.Get(string(source))
	if data.Shape == field.NullShape {
		file, err := p.files.ReadJSON(string(source))
		if err := cmp.Or(err, file.CheckFormat(scene.Format)); err != nil {
			return err
		}
		data = file.Value
	}
	p.addFile(source, disk.FormatJSON(p.packEntity(data, filepath.Dir(string(source)), p.displayName(source))))
	return nil
}

func (p *packer) addSound(source field.Path) error {
	data, err := p.files.ReadFile(string(source))
	if err == nil {
		p.addFile(source, withoutTags(data))
	}
	return err
}

func (p *packer) names() []string { return slices.Sorted(maps.Keys(p.entries)) }
