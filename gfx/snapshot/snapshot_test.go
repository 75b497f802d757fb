package snapshot

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"tilewright/gfx/render/rendertest"
	"tilewright/world/art"
	"tilewright/world/field"
)

func TestBandsMakeTheSamePNGAsOneView(t *testing.T) {
	m := rendertest.Map{Size: image.Pt(30, 40), Layers: 2, Sprites: 10, Fields: map[string]string{"TileHeight": "2"}}.Build(t)
	for _, scale := range []float64{1, 2, .5} {
		whole, err := Whole(m.Scene(), nil, scale)
		if least := int(41 * rendertest.TileSide * scale); err != nil || whole.Size.Y < least {
			t.Fatalf("the view is %v (%v); the top row's tall tiles need %d rows", whole.Size, err, least)
		}
		var file bytes.Buffer
		if err := WritePNG(&file, m.Scene(), whole); err != nil {
			t.Fatal(err)
		}
		decoded, err := png.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		if gap, at := rendertest.MaxDifference(View(m.Scene(), whole, field.Color{}), art.FromImage(decoded)); gap > 0 {
			t.Errorf("at scale %v, pixel %v is off by %d", scale, at, gap)
		}
	}
	if _, err := Whole(m.Scene(), nil, 1000); err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Errorf("a huge picture gave %v", err)
	}
}
