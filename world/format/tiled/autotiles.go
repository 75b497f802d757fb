package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format/tiled/bake"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// Tiled does not join autotiles or pick random variants. So a map is written with the pieces that are displayed, and
// the tiles that were painted are stored in the metadata.

// resolveAutotiles works out the cells to write for each layer. Each RPG Maker piece gets one of the highest tile
// numbers, which stands for its place in an extra tileset of pieces.
func (w *writer) resolveAutotiles(m *node) error {
	w.paintedAs = make([]tile.Cell, tile.Count)
	quartered, numbers := make([]bool, tile.Count+1), map[tile.Cell]int{}
	for _, set := range w.look.Tilesets {
		for i := 0; i < set.Count && set.First+i < tile.Count && set.Sheet != nil && set.Sheet.Quartered(); i++ {
			quartered[set.First+i+1] = set.Sheet.Tile(i) != nil
		}
	}
	written := func(shown tile.Cell) tile.Cell {
		if !quartered[shown.Tile()+1] {
			return tile.Of(shown.Tile(), shown.Turn())
		}
		piece := tile.Plain(shown.Tile()).WithPiece(uint8(art.Neighbors(shown.Piece()).Tidy()))
		if numbers[piece] == 0 {
			w.pieces = append(w.pieces, piece)
			numbers[piece] = tile.Count - len(w.pieces)
		}
		return tile.Of(numbers[piece], shown.Turn())
	}
	for i := range len(w.painted) {
		p := &w.painted[i]
		still, differs := p.layer.Still()
		p.cells = p.layer.Cells()
		if differs && !p.cells.Used().Empty() {
			w.resolveLayer(p, &still, written)
			w.addDualLayers(m, *p, dualGrids(&still))
		}
	}
	if last := w.look.Tilesets[len(w.look.Tilesets)-1]; len(w.pieces) > 0 && last.First+last.Count > tile.Count-len(w.pieces) {
		return fmt.Errorf("the tilesets leave no tile numbers for the %d autotile pieces; Save As .scene.json", len(w.pieces))
	}
	return nil
}

// resolveLayer replaces a layer's cells with those that it shows, and stores the painted ones where they differ.
func (w *writer) resolveLayer(p *paintedLayer, still *display.Layer, written func(shown tile.Cell) tile.Cell) {
	size := p.cells.Size()
	p.cells = tile.NewGrid(size)
	var reader display.Reader
	var packed bytes.Buffer
	var line []byte
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // The level is valid.
	painted, changed := make([]tile.Cell, size.X), false
	for y := range size.Y {
		still.Cells.ReadRow(y, painted)
		row := reader.Read(still, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: size.X}, 0)
		line = line[:0]
		for x, shown := range row {
			var pair uint64
			if plain := tile.Of(shown.Tile(), shown.Turn()); plain != painted[x] {
				pair, changed = uint64(plain)<<32|uint64(painted[x]), true
				if plain != tile.Empty {
					w.paintedAs[plain.Tile()] = painted[x]
				}
			}
			line, row[x] = binary.LittleEndian.AppendUint64(line, pair), written(shown)
		}
		p.cells.Write(image.Pt(0, y), row)
		_, _ = packer.Write(line) // A buffer takes every write.
	}
	_ = packer.Close()
	if changed {
		w.metadataOf(p.node).Add(paintedKey, field.Object().With("box", numbersOf(w.origin.X, w.origin.Y, size.X, size.Y)).
			With("pairs", field.TextOf(base64.StdEncoding.EncodeToString(packed.Bytes()))))
	}
}

// pieceSets lists an extra tileset for each RPG Maker sheet whose pieces are in use.
func (w *writer) pieceSets() (sets []outputTileset) {
	for _, set := range w.look.Tilesets {
		pieces := map[int]int{}
		for i, piece := range w.pieces {
			if set.Has(piece.Tile()) {
				pieces[bake.PieceIndex(set.Sheet, piece.Tile()-set.First, art.Neighbors(piece.Piece()), 0)] = tile.Count - 1 - i
			}
		}
		if len(pieces) > 0 {
			sets = append(sets, outputTileset{Tileset: set, pieces: pieces})
		}
	}
	return sets
}

// pieceTileset makes the element for a sheet's pieces. Those in use have their autotile's values and collision, and
// water has its frames.
func (w *writer) pieceTileset(set *outputTileset) *node {
	sheet := set.Sheet
	n := w.bakedTileset(w.baker().Pieces(sheet, w.look.Box(tile.Plain(set.First)).Size()), sheet.Title()+"-pieces", sheet.Tileset)
	wanted, marks := &art.Tileset{Tiles: map[int]art.TileInfo{}}, map[int]collisionMark{}
	for index, number := range set.pieces {
		piece := w.pieces[tile.Count-1-number]
		kind, joined := piece.Tile()-set.First, art.Neighbors(piece.Piece())
		own := sheet.Tileset.Tiles[kind]
		info, mark := art.TileInfo{Values: own.Values, Shapes: own.Shapes}, w.markOf(number, piece.Tile(), joined, false)
		for _, frame := range sheet.Layout.Frames(kind) {
			info.Frames = append(info.Frames, art.Frame{Tile: bake.PieceIndex(sheet, kind, joined, frame), Milliseconds: art.WaterMilliseconds})
		}
		mark.kind = own.Collision
		wanted.Tiles[index], marks[index] = info, mark
	}
	w.updateTiles(n, wanted, marks)
	return n
}

// restorePainted puts the painted tiles back in the cells that still hold the piece that was written for them.
func (r *reader) restorePainted(layer *node, cells *tile.Grid) error {
	metadata := r.metadata[layer].Get(paintedKey)
	box := metadata.Get("box").Items
	if len(box) != 4 {
		return nil
	}
	corner, size := image.Pt(int(box[0].Number), int(box[1].Number)), image.Pt(int(box[2].Number), int(box[3].Number))
	if err := checkBox(layer, image.Rectangle{Min: corner, Max: corner.Add(size)}); err != nil {
		return err
	}
	pairs, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(metadata.Get("pairs").Text)))
	line := make([]byte, 8*size.X)
	for y := 0; y < size.Y && err == nil; y++ {
		_, err = io.ReadFull(pairs, line)
		for x := 0; x < size.X && err == nil; x++ {
			at, pair := corner.Add(image.Pt(x, y)).Sub(r.origin), binary.LittleEndian.Uint64(line[8*x:])
			if painted := tile.Cell(pair); (pair>>32 != 0 || pair != 0 && r.hasDualGrid[layer]) && cells.At(at) == tile.Cell(pair>>32) && painted.Tile() < tile.Count {
				cells.Write(at, []tile.Cell{tile.Of(painted.Tile(), painted.Turn())})
			}
		}
	}
	if err != nil {
		return layer.errorf("the %s property's painted tiles are damaged: %v", MetadataProperty, err)
	}
	return nil
}

// separatePieceTileset removes the extra tilesets of pieces from the map's tilesets. Each of its gids is read as the
// autotile that the piece belongs to.
func (r *reader) separatePieceTileset() {
	r.sets = slices.DeleteFunc(r.sets, func(set tileset) bool {
		kinds := r.metadata[r.root].Get(piecesKey).Get(relative(r.dir, set.name)).Items
		s := gidRange{firstGID: set.firstGID()}
		for _, kind := range kinds {
			s.tiles = append(s.tiles, int(kind.Number))
		}
		if sheet := r.metadata[r.root].Get(autotilesKey).Get(relative(r.dir, set.name)).Items; len(sheet) == 2 {
			for id := range set.def.Columns * set.def.Rows {
				s.tiles = append(s.tiles, int(sheet[0].Number)+id/bake.PiecesPerKind%max(int(sheet[1].Number), 1))
			}
		}
		for i, number := range s.tiles {
			s.tiles[i] = min(max(number, 0), tile.Count-1)
		}
		s.capacity = len(s.tiles)
		if s.capacity > 0 {
			r.pieces = append(r.pieces, s)
		}
		return s.capacity > 0
	})
}
