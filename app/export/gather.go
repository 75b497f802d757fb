package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tilewright/app/runtime"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/scripting"
	"tilewright/world/progress"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// A game's zip has the project's folder under the game's name, and a numbered one for each folder outside it.
const (
	projectFolder = "game"
	outsideFolder = "outside"
)

// pack is a game's files. It starts from the scene and follows names: no folder is ever taken whole.
type pack struct {
	scene   *scene.Scene
	project *project.Project
	files   disk.FS
	// title is the name of the scene's file, for errors.
	title string
	name  string
	ctx   context.Context
	// library is the export's own, so that it sees the disk as it now is.
	library        *art.Library
	ownTilesets    []field.Path
	unsavedPrefabs field.Value

	entries map[string]entry
	bytes   int64
	// embedded are the tilesets that go in the scene's own file.
	embedded  map[field.Path]*art.Tileset
	outside   map[string]string
	followed  map[field.Path]error
	required  map[field.Path]bool
	sceneName string
	mentions

	faults []error
	notes  []string
}

type entry struct {
	source field.Path
	data   []byte
}

// ErrPlaying is why a scene in play is not exported.
var ErrPlaying = errors.New("stop the game before exporting: the scene is as play has left it")

func gather(ctx context.Context, game *runtime.Game) (*pack, error) {
	if game.Playing() {
		return nil, ErrPlaying
	}
	p := collect(ctx, game, func(scene.Component, *field.Field) bool { return false })
	p.findMachinePaths()
	if err := progress.Err(ctx); err != nil {
		return nil, err
	}
	for _, problem := range game.File.Check(p.title) {
		p.notes = append(p.notes, problem.Error())
	}
	return p, errors.Join(p.faults...)
}

// collect packs all that it can of a scene, less some fields. What it cannot is in the faults.
func collect(ctx context.Context, game *runtime.Game, omit func(scene.Component, *field.Field) bool) *pack {
	s := game.Scene()
	p := &pack{
		scene: s, project: game.Project(), files: s.Loader.FS, title: game.Title(), name: NameOf(game.Path), ctx: ctx,
		library: s.Loader.NewLibrary(), ownTilesets: append(s.Art.Unsaved(), s.Art.Embedded()...), unsavedPrefabs: s.Prefabs.Unsaved(),
		entries: map[string]entry{}, embedded: map[field.Path]*art.Tileset{}, outside: map[string]string{},
		followed: map[field.Path]error{}, required: map[field.Path]bool{},
		mentions: mentions{words: map[string]bool{}, said: map[field.Path]bool{}, endings: map[string]bool{}},
	}
	progress.Begin(ctx, "Gathering files", 0)
	own := field.Path(filepath.Join(s.Dir, p.name+format.SceneExtension))
	entities := scene.DescribeAll(s.Roots(), scene.Form{Dir: s.Dir, Omit: func(c scene.Component, f *field.Field) bool { return progress.Err(ctx) != nil || omit(c, f) }})
	entities = p.entities(entities, s.Dir, p.title)
	p.followMentions()
	file := field.Object().With("format", field.NumberOf(scene.Format)).With("tilesets", p.embeddedTilesets()).With("entities", entities)
	p.sceneName = p.place(own)
	p.put(own, disk.FormatJSON(file))
	p.putProject()
	return p
}

// putProject writes one even if the project has none, so that the game looks no further up.
func (p *pack) putProject() {
	settings := *p.project.Settings
	settings.Unknown = nil
	file, err := disk.Encode(settings)
	p.fault(project.FileName, err)
	p.put(field.Path(p.project.Path()), disk.FormatJSON(file))
}

// place is a file's name in the zip.
func (p *pack) place(source field.Path) string {
	if relative, err := filepath.Rel(p.project.Dir, string(source)); err == nil && filepath.IsLocal(relative) {
		return path.Join(projectFolder, p.name, filepath.ToSlash(relative))
	}
	dir, name := filepath.Split(string(source))
	if p.outside[dir] == "" {
		p.outside[dir] = path.Join(outsideFolder, strconv.Itoa(len(p.outside)+1))
	}
	return path.Join(p.outside[dir], name)
}

// moved is place as a Path, as if the zip were unpacked at the top of the drive.
func (p *pack) moved(source field.Path) field.Path {
	if source == "" {
		return ""
	}
	return field.Path(filepath.Join(filepath.VolumeName(p.project.Dir)+string(filepath.Separator), p.place(source)))
}

// movedDir is where a folder's files go.
func (p *pack) movedDir(dir string) string {
	return filepath.Dir(string(p.moved(field.Path(filepath.Join(dir, "file")))))
}

// shown is a file as the user knows it.
func (p *pack) shown(source field.Path) string {
	return field.Context{Dir: p.project.Dir}.Relative(source)
}

func (p *pack) put(source field.Path, data []byte) {
	if p.bytes > disk.MaxFileBytes {
		return
	}
	if p.bytes += int64(len(data)); p.bytes > disk.MaxFileBytes {
		p.fault(p.title, fmt.Errorf("the game would be %w", disk.ErrTooLarge))
	}
	p.entries[p.place(source)] = entry{source, data}
	_ = progress.Advance(p.ctx, len(data)) // gather asks at the end.
}

// fault notes why the game cannot be made, at a place such as "level.scene.json: Hero: Sprite: Image".
func (p *pack) fault(where string, err error) {
	if err != nil {
		p.faults = append(p.faults, fmt.Errorf("%s: %w", where, err))
	}
}

// kindOf is the ending that tells what a game would do with a file, or "" if it has no use for one.
func kindOf(name field.Path) string {
	for _, ending := range gameEndings {
		if name.Is(ending) {
			return ending
		}
	}
	return ""
}

var gameEndings = append([]string{scene.PrefabExtension, scripting.Extension}, art.TilesetExtensions...)

// follow packs a file and all that it names. Any that is not a prefab or a script must be a tileset or an image.
// Its error is about that file itself.
func (p *pack) follow(source field.Path, as string) error {
	if err, seen := p.followed[source]; seen || progress.Err(p.ctx) != nil {
		return err
	}
	p.followed[source] = nil
	var err error
	switch as {
	case scene.PrefabExtension:
		err = p.prefab(source)
	case scripting.Extension:
		err = p.script(source)
	default:
		err = p.tileset(source)
	}
	p.followed[source] = p.shorten(err)
	return p.followed[source]
}

// require is follow, but gives an error only the first time, since thousands of entities may share a file.
func (p *pack) require(source field.Path, as string) error {
	if p.required[source] {
		return nil
	}
	p.required[source] = true
	return p.follow(source, as)
}

// shorten names the file in an error as the user knows it.
func (p *pack) shorten(err error) error {
	if fault, ok := errors.AsType[*disk.FileError](err); ok && filepath.IsAbs(fault.Path) {
		return &disk.FileError{Path: p.shown(field.Path(fault.Path)), Line: fault.Line, Column: fault.Column, Err: fault.Err}
	}
	return err
}

func (p *pack) prefab(source field.Path) error {
	data := p.unsavedPrefabs.Get(string(source))
	if data.Shape == field.NullShape {
		file, err := p.files.ReadJSON(string(source))
		if err = cmp.Or(err, file.CheckFormat(scene.Format)); err != nil {
			return err
		}
		data = file.Value
	}
	p.put(source, disk.FormatJSON(p.entity(data, filepath.Dir(string(source)), p.shown(source))))
	return nil
}

func (p *pack) names() []string { return slices.Sorted(maps.Keys(p.entries)) }

func (p *pack) list() (files []File) {
	for _, name := range p.names() {
		files = append(files, File{p.shown(p.entries[name].source), int64(len(p.entries[name].data))})
	}
	return files
}

// fit checks that a system can hold every file under its name.
func (p *pack) fit(system string) error {
	folded := map[string]entry{}
	for _, name := range p.names() {
		file := p.entries[name]
		twin, clashes := folded[strings.ToLower(name)]
		switch folded[strings.ToLower(name)] = file; {
		case !fs.ValidPath(name), system == "windows" && strings.ContainsAny(name, `<>:"|?*\`):
			p.fault(p.shown(file.source), errors.New("the game's system does not allow this name; rename the file"))
		case clashes && system != "linux" && !slices.Equal(twin.data, file.data):
			p.fault(p.shown(file.source), fmt.Errorf("the game's system cannot tell this name from %s; rename one", p.shown(twin.source)))
		}
	}
	return errors.Join(p.faults...)
}
