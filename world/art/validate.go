package art

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// Limits on a tileset, set above real use.
const (
	MaxFrameMilliseconds = 3_600_000
	MaxWeight            = 1_000_000
	MaxCornerDistance    = 1000 // in tiles
)

func checkTiles(numbers ...int) error {
	for _, number := range numbers {
		if number < 0 || number >= tile.Count {
			return fmt.Errorf("a tile must be from 0 to %d, not %d", tile.Count-1, number)
		}
	}
	return nil
}

func checkChoice[T interface {
	~uint8
	field.Chooser
}](name string, choice T) error {
	if int(choice) >= len(choice.Options()) {
		return fmt.Errorf("there is no %s %d", name, choice)
	}
	return nil
}

// validateTiles checks all that the tileset says about its tiles. Whether those are on the image is for Sheet.Problems.
func (t *Tileset) validateTiles() error {
	for i, run := range t.Runs {
		if err := run.validate(); err != nil {
			return fmt.Errorf("run %d: %w", i+1, err)
		}
	}
	for i, set := range t.Terrains {
		if err := set.validate(); err != nil {
			return fmt.Errorf("terrain set %d: %w", i+1, err)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(t.Tiles)) {
		if err := cmp.Or(checkTiles(number), t.Tiles[number].validate()); err != nil {
			return fmt.Errorf("tile %d: %w", number, err)
		}
	}
	return cmp.Or(checkChoice("layout", t.Layout), t.validateGrown(), validateOrder("moved", t.Moved), validateOrder("arranged", t.Arranged))
}

func (r Run) validate() error {
	if err := checkChoice("kind", r.Kind); err != nil {
		return err
	}
	if wanted := len(r.Kind.Order()); len(r.Pieces) != wanted {
		return fmt.Errorf("a %s run has %d pieces, not %d", r.Kind.Options()[r.Kind], wanted, len(r.Pieces))
	}
	return checkTiles(r.Tiles()...)
}

func (s TerrainSet) validate() error {
	for _, terrain := range s.Terrains {
		if _, err := field.ParseColor(terrain.Color); err != nil && terrain.Color != "" {
			return err
		}
	}
	numbers := slices.Sorted(maps.Keys(s.Marks))
	for _, number := range numbers {
		for _, mark := range s.Marks[number] {
			if mark < 0 || mark > len(s.Terrains) {
				return fmt.Errorf("tile %d is marked with terrain %d, but there are %d", number, mark, len(s.Terrains))
			}
		}
	}
	return cmp.Or(checkChoice("kind", s.Kind), checkTiles(numbers...))
}

func (info TileInfo) validate() error {
	for _, frame := range info.Frames {
		if frame.Milliseconds < 0 || frame.Milliseconds > MaxFrameMilliseconds {
			return fmt.Errorf("a frame lasts from 0 to %d ms, not %d", MaxFrameMilliseconds, frame.Milliseconds)
		}
	}
	if w := info.Weight; w != nil && !(*w >= 0 && *w <= MaxWeight) {
		return fmt.Errorf("a weight is from 0 to %d, not %v", MaxWeight, *w)
	}
	for _, corner := range slices.Concat(info.Shapes...) {
		if !(max(corner[0], -corner[0], corner[1], -corner[1]) <= MaxCornerDistance) {
			return fmt.Errorf("a shape's corner is at most %d tiles away, not at %v", MaxCornerDistance, corner)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(info.Values)) {
		if kind := info.Values[name].Kind(); !slices.Contains([]byte(`0"tf`), byte(kind)) {
			return fmt.Errorf("the value %q must be a number, a text, true or false", name)
		}
	}
	return cmp.Or(checkChoice("collision type", info.Collision), checkTiles(info.named()...))
}

// named lists the other tiles that a tile's information names.
func (info TileInfo) named() []int {
	numbers := slices.Concat(info.Variants, info.Joins)
	for _, frame := range info.Frames {
		numbers = append(numbers, frame.Tile)
	}
	return numbers
}

// Has says whether the sheet has all these tiles.
func (s *Sheet) Has(numbers ...int) bool {
	return !slices.ContainsFunc(numbers, func(number int) bool { return number < 0 || number >= len(s.Tiles) })
}

// Check returns an error for the first of some tiles that the sheet lacks. If the tileset file could not be read, the
// error says that instead.
func (s *Sheet) Check(numbers ...int) error {
	for _, number := range numbers {
		if !s.Has(number) {
			return cmp.Or(s.entry.Err, fmt.Errorf("%s has tiles 0 to %d, not %d", s.Title(), len(s.Tiles)-1, number))
		}
	}
	return nil
}

// Problems says which of the tileset's runs, frames, variants and joins have no effect, and why, and whether its size is unexplained.
func (s *Sheet) Problems() (causes []string) {
	if resize, open := s.library.ResizeOf(s.Path()); open {
		causes = append(causes, resize.Error())
	}
	check := func(what string, which int, numbers []int) {
		if !s.Has(numbers...) {
			causes = append(causes, fmt.Sprintf("%s %d of %s uses tile %d, past its last tile, %d", what, which, s.Title(), slices.Max(numbers), len(s.Tiles)-1))
		}
	}
	for i, run := range s.Tileset.Runs {
		check("run", i+1, run.Tiles())
	}
	for _, number := range slices.Sorted(maps.Keys(s.Tileset.Tiles)) {
		check("tile", number, s.Tileset.Tiles[number].named())
	}
	return causes
}
