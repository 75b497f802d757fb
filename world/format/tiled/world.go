package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// WorldExtension ends the name of a file that lays several maps out side by side.
const WorldExtension = ".world"

// MaxWorldMaps is the most maps in a world.
const MaxWorldMaps = 4096

// WorldMap holds one of a world's maps.
type WorldMap struct {
	scene.Base

	File field.Path `files:".tmx .tmj .json" help:"The Tiled map that all inside this entity is saved to, when the scene is saved as a .world."`
}

// WorldMapType describes the component, for the list of components.
var WorldMapType = scene.Define[WorldMap]("Level", "One of the maps of a Tiled world, with a file of its own.")

// IgnoresID implements scene.IDIndependent.
func (*WorldMap) IgnoresID() {}

// ExcludeFromHash implements play.Unhashed.
func (*WorldMap) ExcludeFromHash() {}

// isEmpty says that the map is not in the scene, as when its file was missing. A save leaves that file alone.
func (m *WorldMap) isEmpty() bool { return len(m.Entity().Children()) == 0 }

// Problems implements scene.ProblemChecker.
func (m *WorldMap) Problems() []scene.Problem {
	if !m.isEmpty() || m.File == "" {
		return nil
	}
	files, cause := m.Scene().Loader.FS, " is not open. Save the world, and open it again"
	if _, err := files.Stat(string(m.File)); err != nil {
		cause = " is missing" + files.CaseHint(string(m.File)) + ". Put it back, or set File to where it is now"
	}
	return []scene.Problem{{Field: "File", Cause: relative(m.Scene().Dir, m.File) + cause}}
}

// defaultUnit is the number of pixels in a world unit, for a world with no open map.
const defaultUnit = 16

// worldEntry is a map's file and position in a world.
type worldEntry struct {
	path field.Path
	at   pixels
	// entry is the map's item in the file's list, or null if a pattern found the map.
	entry field.Value
	// repeats are the indices of the file's later entries for the same map, which is opened only once.
	repeats []int
}

// pairIn reads two numbers that may be left out.
func pairIn(v field.Value, x, y string, otherwise float64) (_ pixels, err error) {
	pair := [2]float64{otherwise, otherwise}
	for i, key := range []string{x, y} {
		if v.Has(key) && err == nil {
			if pair[i], err = v.Get(key).AsFloat(); err != nil {
				err = fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	return pixels{pair[0], pair[1]}, err
}

// readWorldEntries reads a world's list of maps, and then finds the maps that match its patterns.
func readWorldEntries(fsys disk.FS, world field.Value, dir string) (all []worldEntry, err error) {
	empty := world.Shape == field.ObjectShape && len(world.Without("onlyShowAdjacentMaps").Keys) == 0
	if !empty && !world.Has("maps") && !world.Has("patterns") && world.Get("type").Text != "world" {
		return nil, world.Errorf(`a world needs "maps" or "patterns"`)
	}
	indexOf := map[field.Path]int{}
	add := func(l worldEntry) {
		if _, seen := indexOf[l.path]; !seen && l.path != "" {
			indexOf[l.path] = len(all)
			all = append(all, l)
		}
	}
	for i, entry := range world.Get("maps").Items {
		if entry.Get("fileName").Text == "" {
			return nil, entry.Errorf(`a map needs a "fileName"`)
		}
		at, err := pairIn(entry, "x", "y", 0)
		if err != nil {
			return nil, err
		}
		path := resolve(dir, entry.Get("fileName").Text)
		if first, seen := indexOf[path]; seen {
			all[first].repeats = append(all[first].repeats, i)
		}
		add(worldEntry{path: path, at: at, entry: entry})
	}
	for _, pattern := range world.Get("patterns").Items {
		matcher, err := regexp.Compile(pattern.Get("regexp").Text)
		if err == nil && matcher.NumSubexp() != 2 {
			err = errors.New("a pattern needs two groups in ( ), for x and y")
		}
		files, unread := fsys.ReadDir(dir)
		if err = cmp.Or(err, unread); err != nil {
			return nil, pattern.WrapError(err)
		}
		stride, badStride := pairIn(pattern, "multiplierX", "multiplierY", 1)
		offset, badOffset := pairIn(pattern, "offsetX", "offsetY", 0)
		if err = cmp.Or(badStride, badOffset); err != nil {
			return nil, err
		}
		along := func(digits string, stride float64) float64 {
			steps, _ := strconv.Atoi(digits) // As in Tiled, what is not a number is 0.
			return float64(steps) * stride
		}
		for _, found := range files {
			// A pattern need not match to the end, and must not bring in backups or pictures.
			if parts := matcher.FindStringSubmatch(found.Name()); parts != nil && field.Path(found.Name()).Is(".tmx", ".tmj", ".json", ".xml") {
				add(worldEntry{path: resolve(dir, found.Name()), at: pixels{along(parts[1], stride.x), along(parts[2], stride.y)}.add(offset)})
			}
		}
	}
	if len(all) > MaxWorldMaps {
		return nil, world.Errorf("a world has at most %d maps", MaxWorldMaps)
	}
	return all, nil
}

// ReadWorld builds all the maps of a world in an empty scene, from the text of the world's file.
func ReadWorld(s *scene.Scene, path string, text []byte) (*Map, error) {
	world, err := disk.ParseJSON(path, text)
	if err != nil {
		return nil, err
	}
	all, err := readWorldEntries(s.Loader.FS, world.Value, s.Dir)
	if err != nil {
		return nil, world.Locate(err)
	}
	opened, unit := &Map{Scene: s}, 0
	for _, l := range all {
		s.Reserve(highestStoredID(s.Loader.FS, l.path))
	}
	missing := map[*scene.Entity]pixels{}
	for _, l := range all {
		worldMap, err := newWorldMap(s, l.path)
		if err != nil {
			return nil, disk.WithPath(path, err)
		}
		if len(l.repeats) > 0 {
			opened.Notes = append(opened.Notes, fmt.Sprintf("The world lists %s %d times. It is shown at the first place, and the others are kept.", relative(s.Dir, l.path), len(l.repeats)+1))
		}
		if _, err := s.Loader.FS.Stat(string(l.path)); errors.Is(err, fs.ErrNotExist) {
			missing[worldMap] = l.at
			opened.Notes = append(opened.Notes, fmt.Sprintf("The map %s is missing%s. The world keeps its place.", relative(s.Dir, l.path), s.Loader.FS.CaseHint(string(l.path))))
			continue
		}
		r, err := readInto(worldMap, l.path, unit)
		if err != nil {
			return nil, err
		}
		r.attachClasses()
		first := unit == 0
		unit = cmp.Or(unit, r.unit)
		shift := worldPoint(l.at, unit).Sub(r.bindings[0].entity.Position().Add(r.toWorld(r.screenOrigin())))
		r.worldMap.SetPosition(shift)
		frame := r.frame.Moved(shift)
		if !first {
			frame = opened.Frame.Union(frame)
		}
		opened.Frame = frame
		opened.Notes = append(opened.Notes, r.notes()...)
	}
	for worldMap, at := range missing {
		worldMap.SetPosition(worldPoint(at, cmp.Or(unit, defaultUnit)))
	}
	if err := applyWorldMetadata(s, all); err != nil {
		return nil, world.Locate(err)
	}
	markOpened(s, openedFile{path: filepath.Join(s.Dir, filepath.Base(path)), worldText: text})
	return opened, nil
}

func worldPoint(p pixels, unit int) fixed.Vec {
	return fixed.Vec{X: bounded(p.x / float64(unit)), Y: bounded(-p.y / float64(unit))}
}

// newWorldMap makes an entity with a World Map component.
func newWorldMap(s *scene.Scene, path field.Path) (*scene.Entity, error) {
	worldMap, err := s.Spawn(defaultWorldMapName(path), nil)
	if err == nil {
		_, err = worldMap.AddComponent(WorldMapType.Name, field.Object().With("File", field.TextOf(string(path))))
	}
	return worldMap, err
}

// readInto reads a map into a World Map. The unit is the number of pixels in a world unit, or 0 to use the map's cell
// width.
func readInto(worldMap *scene.Entity, path field.Path, unit int) (*reader, error) {
	root, text, err := readDocument(worldMap.Scene().Loader.FS, path, "map")
	if err != nil {
		return nil, err
	}
	r := newReader(worldMap.Scene(), root, text, filepath.Dir(string(path)))
	r.worldMap, r.unit = worldMap, unit
	if err := r.read(); err != nil {
		return nil, disk.Locate(string(path), text, err)
	}
	r.rememberFile(string(path), text)
	return r, nil
}

// splitWorldMaps sorts a scene's top entities into the World Maps and the rest, and checks that they can be saved as a
// world.
func splitWorldMaps(s *scene.Scene) (worldMaps []*WorldMap, rest []*scene.Entity, err error) {
	for e := range s.Entities() {
		worldMap := scene.Get[*WorldMap](e)
		switch {
		case worldMap == nil && e.Parent() == nil:
			rest = append(rest, e)
		case worldMap == nil:
		case e.Parent() != nil:
			return nil, nil, fmt.Errorf("%s is a World Map, and must be at the top of the Hierarchy", e.Name())
		case !worldMap.File.Is(".tmx", ".tmj", ".json", ".xml") || slices.ContainsFunc(worldMaps, func(other *WorldMap) bool { return other.File == worldMap.File }):
			return nil, nil, fmt.Errorf("%s needs a .tmx or .tmj File of its own in its World Map", e.Name())
		default:
			worldMaps = append(worldMaps, worldMap)
		}
	}
	if len(worldMaps) == 0 && len(rest) > 0 {
		err = errors.New("a world needs an entity with a World Map, and the scene has none; Save As .scene.json")
	}
	return worldMaps, rest, err
}
