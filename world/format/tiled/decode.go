package tiled

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/tile"
)

// gidReader reads the gids of a layer or a chunk, a row at a time, so that they are never all in memory.
type gidReader interface {
	// read fills a row, or gives io.EOF if the gids end before it is full.
	read(row []uint32) error
	// offset is the position reached in the text, or 0 if the text is compressed.
	offset() int
}

// blocks yields the elements that hold a layer's cells, each with its box of cells: the data element, or its chunks.
func blocks(layer *node) iter.Seq2[*node, image.Rectangle] {
	return func(yield func(*node, image.Rectangle) bool) {
		data := layer.child("data")
		if data != nil && len(bytes.TrimSpace(data.body)) > 0 && !yield(data, image.Rectangle{Max: layer.size()}) {
			return
		}
		for _, chunk := range data.findAll("chunk") {
			if !yield(chunk, boxOf(chunk)) {
				return
			}
		}
	}
}

// decodeLayer reads a layer's cells into a grid, whose cell (0, 0) is Tiled's cell at origin. A nil layer has no
// cells.
func decodeLayer(layer *node, numbers *gidDecoder, into *tile.Grid, origin image.Point) error {
	var unpack unpacker
	defer unpack.close()
	for block, box := range blocks(layer) {
		source, err := unpack.open(layer.child("data"), block.body)
		at := block.at
		if err == nil {
			err = decodeBlock(source, numbers, into, box.Sub(origin))
			at = block.bodyAt + int64(source.offset())
		}
		if err != nil {
			return errorAt(at, "layer %.40q: %w", layer.get("name"), err)
		}
	}
	return nil
}

func decodeBlock(source gidReader, numbers *gidDecoder, into *tile.Grid, box image.Rectangle) error {
	gids, cells := make([]uint32, box.Dx()+1), make([]tile.Cell, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		err := source.read(gids[1:])
		if err == io.EOF {
			return fmt.Errorf("the cells end in row %d, short of %d×%d", y-box.Min.Y, box.Dx(), box.Dy())
		}
		if err == nil {
			err = numbers.cells(gids[1:], cells)
		}
		if err != nil {
			return err
		}
		into.Write(image.Pt(box.Min.X, y), cells)
	}
	if err := source.read(gids[:1]); err != io.EOF {
		return cmp.Or(err, fmt.Errorf("there are more cells than %d×%d", box.Dx(), box.Dy()))
	}
	return nil
}

// unpacker opens one block of cells after another. It reuses the zstd decoder, which is costly to make.
type unpacker struct{ zstd *zstd.Decoder }

// maxWindow is the most memory that zstd data may ask for. It is what the highest compression level uses.
const maxWindow = 128 << 20

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
	}
}

func (u *unpacker) open(data *node, body []byte) (gidReader, error) {
	switch encoding := data.get("encoding"); encoding {
	case "":
		return &tagReader{textReader{text: body}}, nil
	case "csv":
		return &csvReader{textReader{text: body}}, nil
	case "base64":
	default:
		return nil, fmt.Errorf("the encoding is csv or base64, not %.40q", encoding)
	}
	var err error
	stream := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Join(bytes.Fields(body), nil)))
	switch compression := data.get("compression"); compression {
	case "":
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zstd":
		if u.zstd == nil {
			u.zstd, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow)) // The options are valid.
		}
		err = u.zstd.Reset(stream)
		stream = u.zstd
	default:
		return nil, fmt.Errorf("the compression is zlib, gzip or zstd, not %.40q", compression)
	}
	if err != nil {
		return nil, fmt.Errorf("the cells are damaged: %w", err)
	}
	return &byteReader{stream: stream}, nil
}

type byteReader struct {
	stream io.Reader
	row    []byte
}

func (*byteReader) offset() int { return 0 }

func (r *byteReader) read(row []uint32) error {
	r.row = slices.Grow(r.row[:0], 4*len(row))[:4*len(row)]
	_, err := io.ReadFull(r.stream, r.row)
	switch {
	case err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF):
		return io.EOF
	case err != nil:
		return fmt.Errorf("the cells are damaged: %w", err)
	}
	for i := range row {
		row[i] = binary.LittleEndian.Uint32(r.row[4*i:])
	}
	return nil
}

type textReader struct {
	text []byte
	at   int
}

func (r *textReader) offset() int { return r.at }

type csvReader struct{ textReader }

func (r *csvReader) read(row []uint32) error {
	text, at := r.text, r.at
	for i := range row {
		for at < len(text) && (text[at] <= ' ' || text[at] == ',') {
			at++
		}
		start, gid := at, uint64(0)
		for ; at < len(text) && text[at]-'0' < 10; at++ {
			gid = gid*10 + uint64(text[at]-'0')
		}
		if at == start || at-start > 10 || gid > math.MaxUint32 {
			r.at = start
			if start == len(text) {
				return io.EOF
			}
			return r.refuse(start)
		}
		row[i] = uint32(gid)
		if at < len(text) && text[at] == ',' {
			at++
		} else if at < len(text) && text[at] == '.' { // Scripts that make maps often write 3 as 3.0.
			rest := bytes.TrimLeft(text[at+1:], "0")
			at = len(text) - len(rest)
			if len(rest) > 0 && rest[0] > ' ' && rest[0] != ',' {
				return r.refuse(start)
			}
		}
	}
	r.at = at
	return nil
}

func (r *csvReader) refuse(start int) error {
	r.at = start
	word, _, _ := bytes.Cut(r.text[start:min(start+20, len(r.text))], []byte(","))
	return fmt.Errorf("%q is not a tile's number", bytes.TrimSpace(word))
}

// tagReader reads the oldest encoding, which has a <tile> for each cell.
type tagReader struct{ textReader }

func (r *tagReader) read(row []uint32) error {
	for i := range row {
		before, rest, found := bytes.Cut(r.text[r.at:], []byte("<tile"))
		if !found {
			return io.EOF
		}
		r.at += len(before) + 1
		tag, _, _ := bytes.Cut(rest, []byte(">"))
		_, value, given := bytes.Cut(tag, []byte("gid"))
		gid, err := strconv.ParseUint(string(bytes.Trim(value, "=\"'/ \t\r\n")), 10, 32)
		row[i] = uint32(gid)
		if given && err != nil {
			return fmt.Errorf("%.40q is not a tile's number", value)
		}
	}
	return nil
}

// decodeCells decodes every tile layer. It returns the number of tiles needed by each tileset that has too few, by
// first gid.
func (r *reader) decodeCells() (needed map[int]int, err error) {
	ranges := slices.Clone(r.pieces)
	inScene := r.bindings[0].tilemap().Appearance().Tilesets
	for _, set := range r.spriteSets {
		if !slices.ContainsFunc(r.sets, func(own tileset) bool { return own.ref == set.ref }) {
			ranges = append(ranges, gidRange{firstGID: set.firstGID()})
		}
	}
	for i, set := range r.sets {
		if i >= len(r.sets)-r.objectOnly {
			ranges = append(ranges, gidRange{firstGID: set.firstGID()})
			continue
		}
		at := inScene[i]
		s := gidRange{firstGID: set.firstGID(), first: at.First, capacity: (at.Count + 99) / 100 * 100}
		standsIn := r.metadata[r.root].Get(standInsKey).Has(relative(r.dir, set.name))
		// Placeholder colours go round without end, and a scene's cells may lie past the end of its last tileset.
		if at.Sheet == nil && len(inScene) == 1 || i == len(inScene)-1 && standsIn {
			s.capacity = tile.Count
		}
		s.capacity = min(s.capacity, tile.Count-s.first)
		if s.capacity < at.Count {
			return nil, set.ref.errorf("the tilesets need more than the limit of %d tile numbers", tile.Count)
		}
		if !standsIn && (set.err != nil || at.Sheet != nil && at.Sheet.Err != nil) {
			s.capacity = at.Count // So that the palette has every tile in use. A scene's own tileset keeps its size.
		}
		ranges = append(ranges, s)
	}
	slices.SortStableFunc(ranges, func(a, b gidRange) int { return a.firstGID - b.firstGID })
	numbers, grids := newGIDDecoder(ranges, isHex(r.root)), make([]*tile.Grid, len(r.bindings))
	errs := make([]error, len(r.bindings))
	panics.Parallel(len(r.bindings), len(r.bindings), func(_, i int) {
		if p := r.bindings[i]; p.tilemap() != nil {
			grids[i] = tile.NewGrid(r.cells.Size())
			errs[i] = decodeLayer(p.cellLayer, numbers, grids[i], r.origin)
		}
	})
	err = cmp.Or(errs...) // The first error in the file is reported, whichever was found first.
	for i, p := range r.bindings {
		if grids[i] != nil {
			r.restoreTurns(grids[i], r.metadata[p.cellLayer].Get(turnsKey).Items)
			err = cmp.Or(err, r.restorePainted(p.cellLayer, grids[i]))
			p.tilemap().InitCells(grids[i])
		}
	}
	return numbers.needed, err
}

// restoreTurns applies the turns from the metadata to the cells that have not been turned in Tiled.
func (r *reader) restoreTurns(cells *tile.Grid, turns []field.Value) {
	for i := 0; i+2 < len(turns); i += 3 {
		at := image.Pt(int(turns[i].Number), int(turns[i+1].Number)).Sub(r.origin)
		if cell := cells.At(at); cell != tile.Empty && cell.Turn() == tile.AsDrawn {
			cells.Write(at, []tile.Cell{tile.Of(cell.Tile(), tile.Turn(turns[i+2].Number)%tile.TurnCount)})
		}
	}
}
