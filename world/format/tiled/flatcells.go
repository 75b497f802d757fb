package tiled

import (
	"bytes"
	"image"
	"slices"
	"strconv"
)

// Block is a box of one layer's cells: all of them or, in an infinite map, a chunk.
type Block struct {
	Box image.Rectangle
	// data is the layer's data element, and text is the block's encoded cells.
	data *node
	text []byte
}

// Blocks lists the blocks of a tile layer.
func (e Element) Blocks() (all []Block) {
	for block, box := range blocks(e.node) {
		all = append(all, Block{box, e.node.child("data"), bytes.Trim(block.body, "[] \t\r\n")})
	}
	return all
}

// Text is the block's gids as the layer's data element says: in base64, or else with commas between them.
func (b Block) Text() []byte { return b.text }

// EachRow calls visit with the gids of each row, from the top. The slice is used again for the next row.
func (b Block) EachRow(visit func(y int, gids []uint32)) error {
	var unpack unpacker
	defer unpack.close()
	source, err := gidReader(&csvReader{textReader{text: b.text}}), error(nil)
	if b.data.get("encoding") == "base64" {
		source, err = unpack.open(b.data, b.text)
	}
	gids := make([]uint32, b.Box.Dx())
	for y := b.Box.Min.Y; y < b.Box.Max.Y && err == nil; y++ {
		if err = source.read(gids); err == nil {
			visit(y, gids)
		}
	}
	return err
}

// Cells is the box of all the map's cells.
func (f *Flat) Cells() image.Rectangle {
	return image.Rectangle{Max: f.writer.root.Size()}.Add(f.writer.origin)
}

// renumber closes the gaps and overlaps between the tilesets' gids, as Tiled does whenever it writes a map.
func (f *Flat) renumber() error {
	if !f.numberTilesets() {
		return nil
	}
	// A map may use tiles past the end of a tileset, which then keeps room for them.
	err := f.replaceGIDs(func(gid uint32) uint32 {
		set, id := f.inFile(gid)
		set.span = max(set.span, id+1)
		return gid
	}, false)
	if err != nil || !f.numberTilesets() {
		return err
	}
	return f.replaceGIDs(func(gid uint32) uint32 {
		set, id := f.inFile(gid)
		return gid&^gidMask | uint32(set.FirstGID+id)
	}, false)
}

// numberTilesets gives each tileset the first gid after the one before it, and says whether the file's are different.
func (f *Flat) numberTilesets() (differs bool) {
	next := 1
	for _, set := range f.Tilesets {
		set.FirstGID, next = next, next+set.span
		differs = differs || set.FirstGID != set.node.integer("firstgid")
	}
	return differs
}

// inFile finds a tile by the gid that it has before renumbering.
func (f *Flat) inFile(gid uint32) (set *FlatTileset, id int) {
	after, _ := slices.BinarySearchFunc(f.Tilesets, int(gid&gidMask)+1, func(set *FlatTileset, gid int) int { return set.node.integer("firstgid") - gid })
	set = f.Tilesets[max(after-1, 0)]
	return set, int(gid&gidMask) - set.node.integer("firstgid")
}

// replaceGIDs passes every gid in the map through a function. A layer that changes is left as plain numbers, and with
// plain so is every other.
func (f *Flat) replaceGIDs(replace func(gid uint32) uint32, plain bool) error {
	for layer := range f.node.allLayers {
		for _, object := range layer.findAll(objectTag) {
			if object.gid()&gidMask != 0 {
				object.set("gid", decimal(float64(replace(object.gid())), 0))
			}
		}
		var texts [][]byte
		changed := plain && layer.child("data").get("encoding") == "base64"
		for _, block := range (Element{layer}).Blocks() {
			var text []byte
			err := block.EachRow(func(_ int, gids []uint32) {
				for _, gid := range gids {
					if was := gid; gid != 0 {
						gid = replace(gid)
						changed = changed || gid != was
					}
					text = append(strconv.AppendUint(text, uint64(gid), 10), ',')
				}
				text = append(text, '\n')
			})
			if err != nil {
				return err
			}
			texts = append(texts, bytes.TrimSuffix(text, []byte(",\n")))
		}
		if changed {
			for block := range blocks(layer) {
				block.body, texts = texts[0], texts[1:]
			}
			layer.child("data").attrs = nil
		}
	}
	return nil
}
