package snapshot_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/format"
)

// The sizes and places are those that tmxrasterizer 1.8 gives.
func TestOddIsometricCellsAreFramedAsInTiled(t *testing.T) {
	for _, c := range []struct {
		cells, cell, size image.Point
		// middles are those of the first two tiles.
		middles []image.Point
	}{
		{image.Pt(4, 5), image.Pt(29, 15), image.Pt(130, 67), []image.Point{{72, 8}, {86, 15}}},
		{image.Pt(5, 4), image.Pt(29, 16), image.Pt(130, 72), []image.Point{{58, 8}, {72, 16}}},
		{image.Pt(4, 5), image.Pt(30, 15), image.Pt(135, 67), []image.Point{{75, 8}, {90, 15}}},
	} {
		dir, dot, out := t.TempDir(), art.NewPicture(c.cell), new(bytes.Buffer)
		dot.Row(c.cell.Y / 2)[c.cell.X/2] = 0xFFFFFFFF
		wt.OK(t, png.Encode(out, dot))
		wt.OK(t, os.WriteFile(filepath.Join(dir, "a.png"), out.Bytes(), 0o666))
		text := fmt.Sprintf(`<map orientation="isometric" width="%[1]d" height="%[2]d" tilewidth="%[3]d" tileheight="%[4]d">
			<tileset firstgid="1" tilewidth="%[3]d" tileheight="%[4]d"><image source="a.png"/></tileset>
			<layer width="%[1]d" height="%[2]d"><data encoding="csv">1,1%[5]s</data></layer></map>`, c.cells.X, c.cells.Y, c.cell.X, c.cell.Y, strings.Repeat(",0", 18))
		wt.OK(t, os.WriteFile(filepath.Join(dir, "m.tmx"), []byte(text), 0o666))
		file := wt.Must(format.Open(filepath.Join(dir, "m.tmx")))
		out.Reset()
		wt.OK(t, snapshot.WritePNG(out, file.Scene, wt.Must(snapshot.Whole(file.Scene, file.Frame, 1))))
		drawn := art.FromImage(wt.Must(png.Decode(out)))
		var middles []image.Point
		for i, pixel := range drawn.Pix {
			if pixel != 0 {
				middles = append(middles, image.Pt(i%drawn.Stride, i/drawn.Stride))
			}
		}
		wt.Equal(t, drawn.Size, c.size)
		wt.Equal(t, middles, c.middles)
	}
}
