package level

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// WorldExtension ends the name of a world's file, which has the form that Tiled gives it.
const WorldExtension = ".world"

// MaxLevels is the most levels in a world.
const MaxLevels = 16384

// DefaultUnit is how many of a world file's pixels make a world unit. In a world that has Tiled maps, the unit is the
// width of the first map's cells instead.
const DefaultUnit = 16

// OwnMember is the member of a world's file, and of each of its entries, that holds what Tiled has no place for.
const OwnMember = "tilewright"

// FileExtensions end the names of the files that can be levels.
var FileExtensions = []string{".tmx", ".tmj", ".json", ".xml"}

// Pixels is a position or a size in a world's file, where y counts down.
type Pixels struct{ X, Y float64 }

// InWorld converts to world units, with y up.
func (p Pixels) InWorld(unit int) fixed.Vec {
	limited := func(pixels float64) float64 { return min(max(pixels/float64(unit), -fixed.Limit), fixed.Limit) }
	return fixed.V(limited(p.X), limited(-p.Y))
}

// Entry is what a world's file says of one level.
type Entry struct {
	File     field.Path
	At, Size Pixels
	// Item is the level's item in the file's list, or null if a pattern found the level.
	Item field.Value
	// Repeats are the indices of the list's later items for the same file, which is opened only once.
	Repeats []int
}

// Name is the level's name.
func (e Entry) Name() string {
	if own := e.Item.Get(OwnMember); own.Has("name") {
		return own.Get("name").Text
	}
	return NameOf(e.File)
}

// Depth is the level's depth.
func (e Entry) Depth() int { return int(e.Item.Get(OwnMember).Get("depth").Number) }

// Box is where the level is, in world units of some pixels each.
func (e Entry) Box(unit int) fixed.Box {
	corner := e.At.InWorld(unit)
	return fixed.Around(corner, corner.Add(e.Size.InWorld(unit)))
}

// Layout is the levels of a world, as its file lists them.
type Layout []Entry

// ReadLayout reads a world's file, and none of its levels.
func ReadLayout(files disk.FS, absolute string) (Layout, error) {
	world, err := files.ReadJSON(absolute)
	if err != nil {
		return nil, err
	}
	layout, err := ParseLayout(files, world.Value, filepath.Dir(absolute))
	return layout, world.Locate(err)
}

// FindWorld returns the world that lists a level's file, and its layout. It looks in the level's folder, and in those
// above it that are inside top. The path is "" if there is no such world.
func FindWorld(files disk.FS, file field.Path, top string) (field.Path, Layout) {
	for dir := filepath.Dir(string(file)); ; dir = filepath.Dir(dir) {
		found, _ := files.ReadDir(dir) // A folder that cannot be read has no world to offer.
		for _, each := range found {
			path := field.Path(filepath.Join(dir, each.Name()))
			if !path.Is(WorldExtension) {
				continue
			}
			if layout, _ := ReadLayout(files, string(path)); layout.Entry(file) != nil { // A broken world lists nothing.
				return path, layout
			}
		}
		if dir == filepath.Dir(dir) || !files.Inside(top, filepath.Dir(dir)) {
			return "", nil
		}
	}
}

// Entry returns the entry for a file, or nil.
func (layout Layout) Entry(file field.Path) *Entry {
	if i := slices.IndexFunc(layout, func(e Entry) bool { return e.File == file }); i >= 0 {
		return &layout[i]
	}
	return nil
}

// At returns the last entry at a depth whose Box holds a point, or nil.
func (layout Layout) At(point fixed.Vec, depth, unit int) *Entry {
	for i, e := range slices.Backward(layout) {
		if e.Depth() == depth && e.Box(unit).Contains(point) {
			return &layout[i]
		}
	}
	return nil
}

// pixelsIn reads two numbers that may be left out.
func pixelsIn(v field.Value, x, y string, otherwise Pixels) (_ Pixels, err error) {
	pair := [2]float64{otherwise.X, otherwise.Y}
	for i, key := range []string{x, y} {
		if v.Has(key) && err == nil {
			if pair[i], err = v.Get(key).AsFloat(); err != nil {
				err = fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	return Pixels{pair[0], pair[1]}, err
}

// ParseLayout reads a world's list of levels, and then finds the files in its folder that match its patterns.
func ParseLayout(files disk.FS, world field.Value, dir string) (layout Layout, err error) {
	empty := world.Shape == field.ObjectShape && len(world.Without("onlyShowAdjacentMaps").Keys) == 0
	if !empty && !world.Has("maps") && !world.Has("patterns") && world.Get("type").Text != "world" {
		return nil, world.Errorf(`a world needs "maps" or "patterns"`)
	}
	indexOf := map[field.Path]int{}
	add := func(e Entry) {
		if _, seen := indexOf[e.File]; !seen && e.File != "" {
			indexOf[e.File] = len(layout)
			layout = append(layout, e)
		}
	}
	for i, item := range world.Get("maps").Items {
		if item.Get("fileName").Text == "" {
			return nil, item.Errorf(`a map needs a "fileName"`)
		}
		at, err := pixelsIn(item, "x", "y", Pixels{})
		if err != nil {
			return nil, err
		}
		size, _ := pixelsIn(item, "width", "height", Pixels{})                // Loading the level gives its true size.
		file, _ := field.Context{Dir: dir}.Resolve(item.Get("fileName").Text) // Only a confined context fails.
		if first, seen := indexOf[file]; seen {
			layout[first].Repeats = append(layout[first].Repeats, i)
		}
		add(Entry{File: file, At: at, Size: size, Item: item})
	}
	for _, pattern := range world.Get("patterns").Items {
		if err := findByPattern(files, pattern, dir, add); err != nil {
			return nil, err
		}
	}
	if len(layout) > MaxLevels {
		return nil, world.Errorf("a world has at most %d levels", MaxLevels)
	}
	return layout, nil
}

func findByPattern(files disk.FS, pattern field.Value, dir string, add func(Entry)) error {
	matcher, err := regexp.Compile(pattern.Get("regexp").Text)
	if err == nil && matcher.NumSubexp() != 2 {
		err = errors.New("a pattern needs two groups in ( ), for x and y")
	}
	listed, unread := files.ReadDir(dir)
	if err = cmp.Or(err, unread); err != nil {
		return pattern.WrapError(err)
	}
	stride, badStride := pixelsIn(pattern, "multiplierX", "multiplierY", Pixels{1, 1})
	offset, badOffset := pixelsIn(pattern, "offsetX", "offsetY", Pixels{})
	if err = cmp.Or(badStride, badOffset); err != nil {
		return err
	}
	size, _ := pixelsIn(pattern, "mapWidth", "mapHeight", stride) // Loading the level gives its true size.
	along := func(digits string, stride float64) float64 {
		steps, _ := strconv.Atoi(digits) // As in Tiled, what is not a number is 0.
		return float64(steps) * stride
	}
	for _, found := range listed {
		// A pattern need not match to the end, and must not bring in backups or pictures.
		file := field.Path(filepath.Join(dir, found.Name()))
		if parts := matcher.FindStringSubmatch(found.Name()); parts != nil && file.Is(FileExtensions...) {
			add(Entry{File: file, At: Pixels{along(parts[1], stride.X) + offset.X, along(parts[2], stride.Y) + offset.Y}, Size: size})
		}
	}
	return nil
}
