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
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// Tiled does not join autotiles or pick random variants. So a map is written with the pieces that are displayed, and
// the tiles that were painted are stored in the metadata.

// resolveAutotiles works out the cells to write for each layer. An autotile piece that is not a whole tile of any
// sheet gets one of the highest tile numbers, in an extra tileset of pieces.
func (w *writer) resolveAutotiles() error {
	numbers := map[tile.Cell]int{}
	for i := range w.painted {
		p := &w.painted[i]
		still, differs := p.layer.Still()
		p.cells = p.layer.Cells()
		if !differs {
			continue
		}
		p.cells = tile.NewGrid(p.cells.Size())
		var reader display.Reader
		var packed bytes.Buffer
		var line []byte
		packer, painted, changed := zlib.NewWriter(&packed), make([]tile.Cell, p.cells.Size().X), false
		for y := range p.cells.Size().Y {
			p.layer.Cells().ReadRow(y, painted)
			row := reader.Read(&still, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: len(painted)}, 0)
			line = line[:0]
			for x, shown := range row {
				if shown == tile.Empty && painted[x] != tile.Empty {
					return fmt.Errorf("%s has a dual grid, whose pieces lie between Tiled's cells; Save As .scene.json", p.layer.Entity().Name())
				}
				var pair uint64
				if written := tile.Of(shown.Tile(), shown.Turn()); written != painted[x] {
					pair, changed = uint64(written)<<32|uint64(painted[x]), true
				}
				line = binary.LittleEndian.AppendUint64(line, pair)
				if shown.Storable() {
					continue
				}
				piece := tile.Of(shown.Tile(), tile.AsDrawn).WithPiece(shown.Piece())
				if _, known := numbers[piece]; !known {
					w.pieces = append(w.pieces, piece)
					numbers[piece] = tile.Count - len(w.pieces)
				}
				row[x] = tile.Of(numbers[piece], shown.Turn())
			}
			p.cells.Write(image.Pt(0, y), row)
			_, _ = packer.Write(line) // A buffer takes every write.
		}
		_ = packer.Close()
		if changed {
			w.metadataOf(p.node).Add(paintedKey, field.Object().With("box", numbersOf(w.origin.X, w.origin.Y, len(painted), p.cells.Size().Y)).
				With("pairs", field.TextOf(base64.StdEncoding.EncodeToString(packed.Bytes()))))
		}
	}
	slices.Reverse(w.pieces)
	return w.checkPieces()
}

// checkPieces makes sure that the pieces all have one size, and that their numbers do not overlap the last tileset's.
func (w *writer) checkPieces() error {
	appearance := w.root.Appearance()
	last := appearance.Tilesets[len(appearance.Tilesets)-1]
	if len(w.pieces) > 0 && (last.First+last.Count > tile.Count-len(w.pieces) ||
		slices.ContainsFunc(w.pieces, func(piece tile.Cell) bool { return appearance.Box(piece) != appearance.Box(w.pieces[0]) })) {
		return fmt.Errorf("the %d autotile pieces do not fit one tileset; Save As .scene.json", len(w.pieces))
	}
	return nil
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
			if painted := tile.Cell(pair); pair>>32 != 0 && cells.At(at) == tile.Cell(pair>>32) && painted.Tile() < tile.Count {
				cells.Write(at, []tile.Cell{tile.Of(painted.Tile(), painted.Turn())})
			}
		}
	}
	if err != nil {
		return layer.errorf("the %s property's painted tiles are damaged: %v", MetadataProperty, err)
	}
	return nil
}

// separatePieceTileset removes the extra tileset of pieces from the map's tilesets. Each of its gids is read as the
// autotile that the piece belongs to.
func (r *reader) separatePieceTileset() {
	r.sets = slices.DeleteFunc(r.sets, func(set tileset) bool {
		kinds := r.metadata[r.root].Get(piecesKey).Get(relative(r.dir, set.name)).Items
		s := gidRange{firstGID: set.firstGID(), capacity: len(kinds)}
		for _, kind := range kinds {
			s.tiles = append(s.tiles, min(max(int(kind.Number), 0), tile.Count-1))
		}
		if len(kinds) > 0 {
			r.pieces = append(r.pieces, s)
		}
		return len(kinds) > 0
	})
}
