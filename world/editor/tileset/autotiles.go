package tileset

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/art/detect"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var autotileMembers = []*field.Member{
	field.Method("Runs", "The autotiles marked on the sheet, each with a Kind and Pieces."),
	field.Method("MarkRun(tiles, kind)", "Makes a Sides, Blob or DualGrid autotile from some tiles, detecting which piece each one is from its pixels. Returns its index in Runs."),
	field.Method("MarkRunAt(tile, kind)", "Like MarkRun, but takes only the first tile. It uses the tiles that follow in order, or the usual block with that tile at its top left if that fits better."),
	field.Method("RecognizeRun(tiles)", "Like MarkRun, but also detects the kind of autotile from the pixels."),
	field.Method("SetPiece(run, piece, tile)", "Gives one piece of a run another tile."),
	field.Method("InvertRun(run)", "Makes a DualGrid run paint the other of its two grounds."),
	field.Method("RemoveRun(run)", "Makes a run's tiles plain again."),
	field.Method("SetJoins(tile, others)", "Makes an autotile join other tiles too, as a wall joins its door."),
	field.Method("SetVariants(tile, others)", "Lets a cell painted with a tile show one of some others instead."),
	field.Method("SetWeight(tiles, weight)", "How often tiles are picked among their variants, or among terrain pieces that fit alike. 1 is usual."),
}

// Runs lists the autotiles marked on the sheet. A run is the tiles, or pieces, that one autotile chooses from.
func (t *Tileset) Runs() []art.Run { return t.Sheet().Tileset.Runs }

// RunOf is the index of the run that a tile is a piece of, or -1.
func (t *Tileset) RunOf(number int) int {
	return slices.IndexFunc(t.Runs(), func(run art.Run) bool { return slices.Contains(run.Tiles(), number) })
}

// maxPieces is well above the largest published autotile template, and keeps comparing the pieces quick.
const maxPieces = 256

func (t *Tileset) candidates(tiles tile.List) (numbers []int, pictures []*art.Picture, err error) {
	numbers, sheet := slices.Collect(tiles.All()), t.Sheet()
	if len(numbers) < 2 || len(numbers) > maxPieces {
		return nil, nil, fmt.Errorf("an autotile is made from 2 to %d tiles, not %d", maxPieces, len(numbers))
	}
	if layout := sheet.Layout; layout.Quartered() {
		return nil, nil, fmt.Errorf("the tiles of an %s sheet are autotiles already", layout.Options()[layout])
	}
	for _, number := range numbers {
		pictures = append(pictures, sheet.Tile(number))
	}
	return numbers, pictures, nil
}

// RecognizeRun is MarkRun with the likeliest kind.
func (t *Tileset) RecognizeRun(tiles tile.List) (int, error) {
	_, pictures, err := t.candidates(tiles)
	if err != nil {
		return 0, err
	}
	return t.MarkRun(tiles, detect.Kind(pictures))
}

// usualBlocks are the sizes of the published templates of each kind.
var usualBlocks = [...][]image.Point{art.Sides: {{4, 4}}, art.Blob: {{7, 7}, {8, 6}, {12, 4}, {11, 5}}, art.DualGrid: {{4, 4}}}

// MarkRunAt makes an autotile that starts at a tile.
func (t *Tileset) MarkRunAt(first int, kind art.RunKind) (int, error) {
	sheet := t.Sheet()
	tried := []tile.List{{{First: first, Last: first + len(kind.Order()) - 1}}}
	for _, size := range usualBlocks[kind] {
		corner := sheet.PlaceOf(first)
		if corner.X+size.X <= sheet.Columns {
			tried = append(tried, t.Block(image.Rectangle{Min: corner, Max: corner.Add(size)}))
		}
	}
	best, most := tried[0], 0
	for _, tiles := range tried {
		if numbers, pictures, err := t.candidates(tiles); err == nil && sheet.Has(numbers...) {
			if _, distinct := detect.Pieces(pictures, kind); distinct > most {
				best, most = tiles, distinct
			}
		}
	}
	return t.MarkRun(best, kind)
}

// Block lists the tiles in a box of the sheet's columns and rows, in reading order.
func (t *Tileset) Block(box image.Rectangle) (tiles tile.List) {
	sheet := t.Sheet()
	for place := range art.Points(box) {
		tiles = append(tiles, Single(sheet.TileAt(place))...)
	}
	return tiles
}

// MarkRun makes an autotile of some tiles, in place of any that used one of them, and gives its index. If that changes
// an autotile's kind, it goes on painting the same ground, in the same cells.
func (t *Tileset) MarkRun(tiles tile.List, kind art.RunKind) (index int, err error) {
	numbers, pictures, err := t.candidates(tiles)
	if err != nil {
		return 0, err
	}
	overlaps := func(run art.Run) bool { return slices.ContainsFunc(run.Tiles(), tiles.Has) }
	run, joins := art.Run{Kind: kind}, []int(nil)
	old := slices.IndexFunc(t.Runs(), func(run art.Run) bool { return run.Kind != kind && tiles.Has(run.Middle()) })
	if old >= 0 {
		was := t.Runs()[old]
		run.Pieces = detect.PiecesPainting(t.Sheet().Tile(was.Middle()), pictures, kind)
		run.Former, joins = was.Tiles(), t.Info(was.Pieces[0]).Joins
	} else {
		run.Pieces, _ = detect.Pieces(pictures, kind)
	}
	for i, picked := range run.Pieces {
		run.Pieces[i] = numbers[picked]
	}
	slices.Sort(run.Former)
	run.Former = slices.DeleteFunc(slices.Compact(run.Former), func(number int) bool { return slices.Contains(run.Pieces, number) })
	err = t.edit("Mark Autotile", numbers, func(data *art.Tileset) error {
		if joins != nil {
			*data = *data.WithTiles(run.Pieces[:1], func(info *art.TileInfo) { info.Joins = joins })
		}
		others := slices.DeleteFunc(slices.Clone(data.Runs), overlaps)
		index = len(others)
		data.Runs = append(others, run)
		return nil
	})
	return index, err
}

func checkIndex(what string, index, count int) error {
	if index < 0 || index >= count {
		return fmt.Errorf("there is no %s %d", what, index)
	}
	return nil
}

// editAt changes one item of a list. It copies the list first, because earlier versions of the tileset share it.
func editAt[T any](what string, list *[]T, index int, change func(*T) error) error {
	if err := checkIndex(what, index, len(*list)); err != nil {
		return err
	}
	*list = slices.Clone(*list)
	return change(&(*list)[index])
}

func removeAt[T any](what string, list *[]T, index int) error {
	return editAt(what, list, index, func(*T) error {
		*list = slices.Delete(*list, index, index+1)
		return nil
	})
}

// SetPiece gives one piece of a run another tile.
func (t *Tileset) SetPiece(run, piece, number int) error {
	if other := t.RunOf(number); other >= 0 && other != run {
		return fmt.Errorf("tile %d is a piece of another autotile", number)
	}
	return t.edit("Set Piece", []int{number}, func(data *art.Tileset) error {
		return editAt("run", &data.Runs, run, func(r *art.Run) error {
			return editAt("piece", &r.Pieces, piece, func(p *int) error { *p = number; return nil })
		})
	})
}

// InvertRun makes a dual-grid run paint the other of its two grounds.
func (t *Tileset) InvertRun(run int) error {
	return t.edit("Invert Autotile", nil, func(data *art.Tileset) error {
		return editAt("run", &data.Runs, run, func(r *art.Run) error {
			if r.Kind != art.DualGrid {
				return errors.New("only a DualGrid run has two grounds")
			}
			var inverted []int
			for _, corners := range r.Kind.Order() {
				inverted = append(inverted, r.Pieces[r.Kind.PieceFor(^corners)])
			}
			r.Pieces = inverted
			return nil
		})
	})
}

// RemoveRun makes a run's tiles plain again.
func (t *Tileset) RemoveRun(run int) error {
	return t.edit("Remove Autotile", nil, func(data *art.Tileset) error { return removeAt("run", &data.Runs, run) })
}

func (t *Tileset) setOthers(label string, number int, others tile.List, list func(*art.TileInfo) *[]int) error {
	numbers := slices.DeleteFunc(slices.Collect(others.All()), func(other int) bool { return other == number })
	if len(numbers) == 0 {
		numbers = nil
	}
	return t.editTiles(label, []int{number}, func(info *art.TileInfo) { *list(info) = numbers }, numbers...)
}

// FirstPiece returns the first piece of the autotile that a tile belongs to, which is where the autotile's joins are
// stored. For any other tile it returns the tile itself.
func (t *Tileset) FirstPiece(number int) int {
	if run := t.RunOf(number); run >= 0 {
		return t.Runs()[run].Pieces[0]
	}
	return number
}

// SetJoins makes an autotile join other tiles too.
func (t *Tileset) SetJoins(number int, others tile.List) error {
	return t.setOthers("Set Joins", t.FirstPiece(number), others, func(info *art.TileInfo) *[]int { return &info.Joins })
}

// SetVariants lets a cell painted with a tile show others instead.
func (t *Tileset) SetVariants(number int, others tile.List) error {
	return t.setOthers("Set Variants", number, others, func(info *art.TileInfo) *[]int { return &info.Variants })
}

// SetWeight says how often tiles are picked.
func (t *Tileset) SetWeight(tiles tile.List, weight float64) error {
	return t.editTiles("Set Weight", slices.Collect(tiles.All()), func(info *art.TileInfo) {
		info.Weight = &weight
		if weight == 1 {
			info.Weight = nil
		}
	})
}

// withWholeRuns adds to a list all the pieces of each autotile that has a piece in it, since painting any piece paints
// the autotile.
func (t *Tileset) withWholeRuns(tiles tile.List) []int {
	numbers := slices.Collect(tiles.All())
	for _, run := range t.Runs() {
		if slices.ContainsFunc(run.Tiles(), tiles.Has) {
			numbers = append(numbers, run.Tiles()...)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// sampleRows is a patch of ground that has every kind of side and corner.
var sampleRows = []string{
	"..........",
	".####...#.",
	".#####....",
	".##.#####.",
	".####..#..",
	"..##.#.#..",
	"..........",
}

// SampleScene returns a small scene with a patch of ground painted in one tile, to show how the tile will look.
func (t *Tileset) SampleScene(number int) (*scene.Scene, error) {
	s, sheet := t.host.Scene().Loader.NewScene(t.host.Scene().Dir), t.Sheet()
	s.Art = t.host.Scene().Art
	e, err := s.Spawn("Patch", nil)
	if err != nil {
		return nil, err
	}
	rows := make([]string, len(sampleRows))
	for i, row := range sampleRows {
		rows[i] = strings.ReplaceAll(row, "#", string(tile.Rune(number)))
	}
	_, err = e.AddComponent(tilemap.Type.Name, field.Object().With("Image", field.TextOf(string(t.Name))).
		With("Columns", field.NumberOf(sheet.Columns)).With("Rows", field.NumberOf(sheet.Rows)).With("Tiles", field.TextsOf(rows)))
	return s, err
}
