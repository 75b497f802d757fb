package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// encoder writes one layer's cells.
type encoder struct {
	*gidEncoder
	cells *tile.Grid
	data  *node
	json  bool
	// origin is Tiled's coordinates for the grid's cell (0, 0).
	origin image.Point

	// spacing is used for the blocks that have no old text to follow.
	spacing spacing

	row    []tile.Cell
	unpack unpacker
	packer packer
	// turns lists x, y and turn for each cell whose turn has no gid.
	turns []int
}

type packer interface {
	io.WriteCloser
	Reset(io.Writer)
}

// gidEncoder turns cells into gids.
type gidEncoder struct {
	// byTile and csvByTile are indexed by a tile's number plus one, so that index 0 is the empty cell.
	byTile    []uint32
	csvByTile []csvGID
	flags     [tile.TurnCount]uint32
	exact     [tile.TurnCount]bool
	// byFlags is the turn for each value of the flip bits.
	byFlags [16]tile.Turn
}

// csvGID is the text of a gid and a comma. Its fixed size lets the processor copy it in one move.
type csvGID struct {
	text   [15]byte
	length uint8
}

func newGIDEncoder(byTile []uint32, hex bool) *gidEncoder {
	g := &gidEncoder{byTile: byTile, csvByTile: make([]csvGID, len(byTile)), byFlags: TurnsOf(hex)}
	g.flags, g.exact = FlagsOf(hex)
	for i, gid := range byTile {
		s := &g.csvByTile[i]
		s.length = uint8(len(append(strconv.AppendUint(s.text[:0], uint64(gid), 10), ',')))
	}
	return g
}

func (g *gidEncoder) of(cell tile.Cell) uint32 { return g.byTile[cell.Tile()+1] | g.flags[cell.Turn()] }

func (e *encoder) read(box image.Rectangle, y int) []tile.Cell {
	e.row = slices.Grow(e.row[:0], box.Dx())[:box.Dx()]
	e.cells.Read(grid.Row{Start: image.Pt(box.Min.X, y).Sub(e.origin), Step: image.Pt(1, 0), Count: box.Dx()}, e.row)
	return e.row
}

// rows yields the rows of a box, and notes in e.turns the turns that no gid can express.
func (e *encoder) rows(box image.Rectangle) iter.Seq[[]tile.Cell] {
	return func(yield func([]tile.Cell) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := e.read(box, y)
			for x, cell := range row {
				if !e.exact[cell.Turn()] {
					e.turns = append(e.turns, box.Min.X+x, y, int(cell.Turn()))
				}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// block encodes a box of cells as the text of a data or chunk element.
func (e *encoder) block(box image.Rectangle) []byte {
	switch encoding := e.data.get("encoding"); {
	case encoding == "base64":
		return e.base64(box, e.spacing, nil)
	case e.json:
		return append(slices.Insert(e.spacing.respace(e.csv(box)), 0, '['), ']')
	case encoding == "csv":
		return e.spacing.respace(e.csv(box))
	}
	var text []byte
	for row := range e.rows(box) {
		for _, cell := range row {
			text = append(text, "\n   <tile"...)
			if cell != tile.Empty {
				text = append(strconv.AppendUint(append(text, ` gid="`...), uint64(e.of(cell)), 10), '"')
			}
			text = append(text, "/>"...)
		}
	}
	return append(text, "\n  "...)
}

func (e *encoder) csv(box image.Rectangle) (text []byte) {
	const widest = len(csvGID{}.text)
	var line []byte
	for row := range e.rows(box) {
		first := line == nil
		line = append(slices.Grow(line[:0], widest*(len(row)+1)), '\n')
		for _, cell := range row {
			if cell.Turn() != tile.AsDrawn {
				line = append(strconv.AppendUint(line, uint64(e.of(cell)), 10), ',')
				continue
			}
			s, end := &e.csvByTile[cell.Tile()+1], len(line)
			*(*[widest]byte)(line[end : end+widest]) = s.text
			line = line[:end+int(s.length)]
		}
		if first { // The other rows will be much like it.
			text = slices.Grow(text, len(line)*box.Dy()*9/8)
		}
		text = append(text, line...)
	}
	return bytes.TrimSuffix(text, []byte(","))
}

// base64 encodes and compresses a box of cells. The map unusual holds, by index in the box, gids to write in place of
// the usual gid for that cell.
func (e *encoder) base64(box image.Rectangle, around spacing, unusual map[int]uint32) []byte {
	var packed bytes.Buffer
	out := io.Writer(&packed)
	if e.packer == nil {
		switch e.data.get("compression") {
		case "zlib":
			e.packer = zlib.NewWriter(out)
		case "gzip":
			e.packer = gzip.NewWriter(out)
		case "zstd":
			e.packer, _ = zstd.NewWriter(out, zstd.WithEncoderConcurrency(1)) // The option is valid.
		}
	}
	if e.packer != nil {
		e.packer.Reset(out)
		out = e.packer
	}
	var line []byte
	start := 0
	for row := range e.rows(box) {
		line = line[:0]
		for _, cell := range row {
			line = binary.LittleEndian.AppendUint32(line, e.of(cell))
		}
		for x := 0; x < len(row) && len(unusual) > 0; x++ {
			if gid, found := unusual[start+x]; found {
				binary.LittleEndian.PutUint32(line[4*x:], gid)
			}
		}
		start += len(row)
		_, _ = out.Write(line) // A buffer takes every write.
	}
	if e.packer != nil {
		_ = e.packer.Close()
	}
	return append(base64.StdEncoding.AppendEncode([]byte(around.lead), packed.Bytes()), around.trail...)
}
