package layerfiles

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/art"
	"tilewright/world/art/pngfile"
	"tilewright/world/format/tiled"
)

// stamp is a picture that is drawn with its top left corner at a pixel.
type stamp struct {
	picture *art.Picture
	at      image.Point
}

func (s stamp) box() image.Rectangle { return s.picture.Bounds().Add(s.at) }

// firstPicture is what a tile shows when its animation starts.
func firstPicture(t *tiled.FlatTile) *art.Picture {
	if frames := t.Frames(); len(frames) > 0 {
		return frames[0].Tile.Picture()
	}
	return t.Picture()
}

// cellStamps places a layer's tiles, in the order in which they are drawn.
func (x *exporter) cellStamps(gids []uint32) (stamps []stamp) {
	// drawn is a gid's picture, and its corner's offset from the middle of a cell.
	type drawn struct {
		picture *art.Picture
		corner  f64.Vec2
	}
	known := map[uint32]drawn{}
	for _, cell := range x.drawOrder(gids) {
		gid := gids[cell.Y*x.Cells().Dx()+cell.X]
		tile, seen := known[gid]
		if !seen {
			placed, size := x.InCell(gid), x.TileOf(gid).Size()
			tile.corner = placed.Corner(size)
			placed = placed.Then(tiled.Move(-tile.corner[0], -tile.corner[1]))
			tile.picture = placed.Draw(firstPicture(x.TileOf(gid)), placed.Bounds(size))
			known[gid] = tile
		}
		center := x.CellCenter(cell.Add(x.Cells().Min))
		stamps = append(stamps, stamp{tile.picture, tiled.Nearest(f64.Vec2{center[0] + tile.corner[0], center[1] + tile.corner[1]})})
	}
	return stamps
}

// drawOrder lists the cells that have tiles, from the back to the front.
func (x *exporter) drawOrder(gids []uint32) (cells []image.Point) {
	size, order := x.Cells().Size(), ""
	inRows := slices.Contains([]string{"", "orthogonal", "oblique"}, x.Text("orientation"))
	if inRows {
		order = x.Text("renderorder")
	}
	leftward, upward := strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	for cell := range art.Points(image.Rectangle{Max: size}) {
		if leftward {
			cell.X = size.X - 1 - cell.X
		}
		if upward {
			cell.Y = size.Y - 1 - cell.Y
		}
		if gids[cell.Y*size.X+cell.X] != 0 {
			cells = append(cells, cell)
		}
	}
	if !inRows {
		slices.SortFunc(cells, func(a, b image.Point) int {
			first, second := x.CellCenter(a.Add(x.Cells().Min)), x.CellCenter(b.Add(x.Cells().Min))
			return cmp.Or(cmp.Compare(first[1], second[1]), cmp.Compare(first[0], second[0]))
		})
	}
	return cells
}

// objectStamps places the tiles of a layer's visible objects, in the order in which they are drawn.
func (x *exporter) objectStamps(layer tiled.Element) (stamps []stamp) {
	objects := layer.All("object")
	if layer.Text("draworder") != "index" {
		slices.SortStableFunc(objects, func(a, b tiled.Element) int { return cmp.Compare(x.Position(a)[1], x.Position(b)[1]) })
	}
	for _, object := range objects {
		tile := x.TileOf(object.GID())
		if tile == nil || !object.Flag("visible", true) {
			continue
		}
		at := x.Position(object)
		placed := x.AroundObject(object).Then(tiled.Rotation(object.Number("rotation", 0))).Then(tiled.Move(at[0], at[1]))
		if box := placed.Bounds(tile.Size()); max(box.Dx(), box.Dy()) <= art.MaxImageSide {
			stamps = append(stamps, stamp{placed.Draw(firstPicture(tile), box), box.Min})
		} else {
			x.Note("The object %.40q is more than %d pixels across, so it is not in its layer's picture.", object.Text("name"), art.MaxImageSide)
		}
	}
	return stamps
}

// bandRows is how many rows of a picture are in memory at once.
const bandRows = 16

// writePicture stages a PNG that covers a box and all the stamps, and returns what it covers.
func (x *exporter) writePicture(path string, stamps []stamp, box image.Rectangle) (image.Rectangle, error) {
	for _, s := range stamps {
		box = box.Union(s.box())
	}
	if max(box.Dx(), box.Dy()) > pngfile.MaxSide || box.Empty() {
		return box, fmt.Errorf("a layer's picture would be %d×%d pixels, and must be from 1 to %d a side", box.Dx(), box.Dy(), pngfile.MaxSide)
	}
	bands := make([][]int32, (box.Dy()+bandRows-1)/bandRows) // Each lists the stamps that touch it.
	for i, s := range stamps {
		covered := s.box().Sub(box.Min)
		for band := covered.Min.Y / bandRows; band*bandRows < covered.Max.Y && !covered.Empty(); band++ {
			bands[band] = append(bands[band], int32(i))
		}
	}
	canvas := art.NewPicture(image.Pt(box.Dx(), bandRows))
	return box, x.tx.Write(path, func(out io.Writer) error {
		return pngfile.Write(out, box.Size(), art.Unpremultiply, func(y int) *art.Picture {
			clear(canvas.Pix)
			for _, i := range bands[y/bandRows] {
				drawOver(canvas, stamps[i].picture, stamps[i].at.Sub(box.Min).Sub(image.Pt(0, y)))
			}
			return canvas.Part(image.Rect(0, 0, box.Dx(), min(bandRows, box.Dy()-y)))
		})
	})
}

// drawOver blends a picture over a canvas that is wide enough for it.
func drawOver(canvas, picture *art.Picture, at image.Point) {
	for y := max(at.Y, 0); y < min(at.Y+picture.Size.Y, canvas.Size.Y); y++ {
		row := canvas.Row(y)[at.X:]
		for x, pixel := range picture.Row(y - at.Y) {
			if row[x] != 0 {
				pixel = art.Over(pixel, row[x])
			}
			row[x] = pixel
		}
	}
}
