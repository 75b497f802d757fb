package scenefile

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"reflect"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// Limits on a scene's file, set above real use.
const (
	// MaxCells is the most columns × rows × layers, empty ones too, over all maps.
	MaxCells int64 = 1 << 32
	// MaxLayers is the most layers in one map.
	MaxLayers = 4096
	// maxMembers is the most members in an entity, its components or one component.
	maxMembers = 256
	// maxListed is the most tiles in one tile list, counting repeats.
	maxListed = 4 * tile.Count
	// maxSlicedTiles is the most tiles that the Columns and Rows fields in a scene may slice its images into.
	maxSlicedTiles = 32 * tile.Count
	// maxTilesets is the most tilesets in one map. Each starts at a multiple of a hundred tile numbers.
	maxTilesets = tile.Count/100 + 1
)

func cellsIn(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// cost is what some entities would take to build.
type cost struct {
	entities int
	// cells counts the cells of complete maps. size and layers cover the tilemaps that have no image, which will turn
	// out to be layers of a map further up the tree.
	cells  int64
	size   image.Point
	layers int
}

func (w *cost) add(more cost) {
	w.entities, w.cells, w.layers = w.entities+more.entities, w.cells+more.cells, w.layers+more.layers
	w.size = image.Pt(max(w.size.X, more.size.X), max(w.size.Y, more.size.Y))
}

// asWholeMap counts the pending layers as one complete map.
func (w cost) asWholeMap() cost {
	return cost{entities: w.entities, cells: w.cells + cellsIn(w.size)*int64(w.layers)}
}

func (w cost) check() error {
	switch {
	case w.entities > scene.MaxEntities:
		return fmt.Errorf("a scene holds at most %d entities, counting those in prefabs", scene.MaxEntities)
	case w.layers > MaxLayers:
		return fmt.Errorf("a map has at most %d layers", MaxLayers)
	case w.asWholeMap().cells > MaxCells:
		return fmt.Errorf("a scene has at most %d cells, as columns × rows × layers", MaxCells)
	}
	return nil
}

// estimator works out the cost of entities without building them. It ignores malformed data, which building reports.
type estimator struct {
	files   disk.FS
	prefabs map[prefabUse]cost
	// prefabCost is the cost of the prefabs themselves, each of which is built once.
	prefabCost cost
	// slicings holds each way of slicing an image that has been seen, and tileCount is the tiles in all of them.
	slicings  map[tilesets.Ref]bool
	tileCount int
}

type prefabUse struct {
	path  field.Path
	inMap bool
}

// checkLimits refuses entities that would take far more memory or time than their text.
func checkLimits(files disk.FS, entities field.Value, dir string) error {
	s := estimator{files: files, prefabs: map[prefabUse]cost{}, slicings: map[tilesets.Ref]bool{}}
	_, err := s.list(entities, field.Context{Dir: dir}, false, 0)
	return err
}

func (s *estimator) list(entities field.Value, context field.Context, inMap bool, depth int) (all cost, _ error) {
	for _, data := range entities.Items {
		one, err := s.entity(data, context, inMap, depth)
		if err != nil {
			return all, err
		}
		all.add(one)
		if err := all.check(); err != nil {
			return all, data.WrapError(err)
		}
	}
	return all, nil
}

func (s *estimator) entity(data field.Value, context field.Context, inMap bool, depth int) (w cost, err error) {
	components := member(data, "components")
	for _, object := range append([]field.Value{data, components}, components.Items...) {
		if len(object.Keys) > maxMembers {
			return w, object.Errorf("an entity or a component has at most %d members", maxMembers)
		}
	}
	for name, fields := range components.Members {
		if err := s.component(name, fields, context); err != nil {
			return w, err
		}
	}
	path, _ := context.Resolve(member(data, "prefab").Text) // Only a confined context fails.
	fields, isOwn := member(components, "Tilemap"), path == "" && member(data, "part").Shape == field.NullShape
	isTilemap := fields.Shape != field.NullShape
	if w, err = s.list(member(data, "children"), context, inMap || isTilemap, depth); err != nil {
		return w, err
	}
	if path != "" {
		original, err := s.prefab(prefabUse{path, inMap || isTilemap}, depth)
		if err != nil {
			return w, data.WrapError(err)
		}
		w.add(original)
	}
	if isOwn {
		w.entities++
	}
	if isTilemap {
		rows, _ := member(fields, "Tiles").AsRows()
		turns, _ := member(fields, "Turns").AsRows()
		w.add(cost{size: sizeOf(turns)})
		if size := sizeOf(rows); isOwn {
			w.add(cost{size: size, layers: 1})
		} else { // The prefab has counted the layer.
			w.add(cost{size: size, cells: cellsIn(size)})
		}
	}
	err = data.WrapError(w.check())
	if !inMap || member(fields, "Image").Text != "" {
		w = w.asWholeMap()
	}
	return w, err
}

func (s *estimator) prefab(use prefabUse, depth int) (cost, error) {
	if known, ok := s.prefabs[use]; ok || depth > scene.MaxDepth {
		return known, nil
	}
	s.prefabs[use] = cost{}
	file, err := s.files.ReadJSON(string(use.path))
	if err != nil {
		return cost{}, nil // Copies of a broken prefab are built empty, and cost nothing.
	}
	if err := file.CheckFormat(scene.Format); err != nil && file.Shape == field.ObjectShape {
		return cost{}, err
	}
	w, err := s.entity(file.Value, field.Context{Dir: filepath.Dir(file.Path)}, use.inMap, depth+1)
	s.prefabCost.add(w.asWholeMap())
	if err == nil {
		err = s.prefabCost.check()
	}
	if err != nil {
		return w, errors.New(file.Locate(err).Error()) // Not wrapped, so that the position in the scene's file is added too.
	}
	s.prefabs[use] = w
	return w, nil
}

// component checks the limits on fields in which a few characters can stand for many tiles.
func (s *estimator) component(name string, fields field.Value, context field.Context) error {
	t := field.Named(scene.Types(), name, func(t *scene.Type) string { return t.Name })
	if t == nil {
		return nil
	}
	for name, value := range fields.Members {
		if f := t.Field(name); f != nil && (f.Kind == field.TileListKind || f.Kind == field.RunsKind) && countListedTiles(f, value) > maxListed {
			return value.Errorf("%s lists more than %d tiles, counting repeats", f.Name, maxListed)
		}
	}
	if t != tilemap.Type {
		return nil
	}
	var refs tilesets.Refs
	more := member(fields, "MoreTilesets")
	_ = refs.Decode(more, context)
	if len(refs) >= maxTilesets {
		return more.Errorf("a map has at most %d tilesets", maxTilesets)
	}
	first, _ := context.Resolve(member(fields, "Image").Text)
	columns, _ := member(fields, "Columns").AsInt()
	rows, _ := member(fields, "Rows").AsInt()
	for _, ref := range append(refs, tilesets.Ref{Name: first, Columns: columns, Rows: rows}) {
		if !s.slicings[ref] {
			s.slicings[ref] = true
			s.tileCount += min(max(ref.Columns, 1)*max(ref.Rows, 1), tile.Count)
		}
	}
	if s.tileCount > maxSlicedTiles {
		return fields.Errorf("a scene's Columns and Rows cut its images into at most %d tiles", maxSlicedTiles)
	}
	return nil
}

func countListedTiles(f *field.Field, value field.Value) (count int) {
	parsed, _ := f.Parse(value, field.Context{})
	list, _ := reflect.TypeAssert[tile.List](parsed)
	for _, r := range list {
		count += r.Len()
	}
	runs, _ := reflect.TypeAssert[tile.Runs](parsed)
	for _, run := range runs {
		count += run.Len()
	}
	return count
}

// CheckPrefab holds a prefab to a scene's limits, without building it.
func CheckPrefab(files disk.FS, prefab disk.JSON) error {
	return checkLimits(files, field.ListOf(prefab.Value), filepath.Dir(prefab.Path))
}

// CheckEntities holds entities from outside a scene file, such as pasted ones, to a scene's limits, without building
// them.
func CheckEntities(files disk.FS, entities field.Value, dir string) error {
	if entities.Shape != field.ListShape || len(entities.Items) == 0 {
		return errors.New("there are no entities in it")
	}
	return checkLimits(files, entities, dir)
}
