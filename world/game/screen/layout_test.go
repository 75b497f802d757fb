package screen_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/screen"
	"tilewright/world/logic"
	"tilewright/world/stage"
)

func TestABoxKeepsToItsAnchor(t *testing.T) {
	for layout, want := range map[string]image.Rectangle{
		`"Anchor": "TopLeft"`:                                  image.Rect(0, 0, 40, 20),
		`"Anchor": "Top", "Margin": 5`:                         image.Rect(140, 5, 180, 25),
		`"Anchor": "Center"`:                                   image.Rect(140, 80, 180, 100),
		`"Anchor": "BottomRight", "Margin": 5`:                 image.Rect(275, 155, 315, 175),
		`"Anchor": "Bottom", "Stretch": "Across", "Margin": 2`: image.Rect(2, 158, 318, 178),
		`"Anchor": "Right", "Stretch": "Down"`:                 image.Rect(280, 0, 320, 180),
		`"Stretch": "Both"`:                                    image.Rect(0, 0, 320, 180),
	} {
		b := newBoard(t, entity("HUD", `"Screen": {}`, entity("Box", `"Layout": {"Size": [40, 20], `+layout+`}`)))
		if got := b.box("Box"); got != want {
			t.Errorf("%s is at %v, not %v", layout, got, want)
		}
	}
}

func TestAScreenPixelIsAWholeNumberOfTheWindows(t *testing.T) {
	b := newBoard(t)
	for size, want := range map[image.Point]float64{{320, 180}: 1, {1000, 600}: 3, {3840, 2160}: 12, {160, 90}: .5} {
		var c stage.Canvas
		c.LayOverView(b.Scene, size)
		wt.Equal(t, c.Scale, want)
	}
}

func TestLinedUpBoxesFollowEachOtherAndFitTheirPanel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		gap, padding, isRow := r.IntN(6), r.IntN(6), r.IntN(2) == 0
		var sizes []image.Point
		var children []string
		for i := range 1 + r.IntN(5) {
			sizes = append(sizes, image.Pt(1+r.IntN(25), 1+r.IntN(25)))
			children = append(children, entity(fmt.Sprint("Box ", i), fmt.Sprintf(`"Layout": {"Anchor": "TopLeft", "Size": [%d, %d]}`, sizes[i].X, sizes[i].Y)))
		}
		list := fmt.Sprintf(`"Layout": {"Anchor": "TopLeft", "Arrange": %q, "Gap": %d}, "Panel": {"Padding": [%d, %[3]d]}`, map[bool]string{true: "Row", false: "Column"}[isRow], gap, padding)
		b := newBoard(t, entity("HUD", `"Screen": {}`, entity("List", list, children...)))
		at, all := image.Pt(padding, padding), image.Rectangle{}
		for i, size := range sizes {
			want := image.Rectangle{Max: size}.Add(at)
			wt.Equal(t, b.box(fmt.Sprint("Box ", i)), want)
			if all = all.Union(want); isRow {
				at.X += size.X + gap
			} else {
				at.Y += size.Y + gap
			}
		}
		wt.Equal(t, b.box("List"), all.Inset(-padding))
	}
}

func TestALabelWrapsInItsBoxAndShowsOutputs(t *testing.T) {
	label := func(name, layout, text string) string {
		return entity(name, `"Layout": {`+layout+`}, "Label": {"Text": "`+text+`"}`)
	}
	const long = "one two three four five six"
	b := newBoard(t, entity("HUD", `"Screen": {}`, label("Wide", "", long), label("Narrow", `"Size": [50, 0]`, long), label("Score", "", "{Value} and {Game:gold}, 100%")))
	wide, narrow := b.box("Wide"), b.box("Narrow")
	if narrow.Dx() != 50 || wide.Dx() <= 100 || narrow.Dy() < 2*wide.Dy() {
		t.Errorf("the text takes %v with room, and %v in 50 pixels", wide.Size(), narrow.Size())
	}
	b.Run(1)
	wt.OK(t, errors.Join(wt.On[*logic.Counter](b.Editor, "Yeses").Add(3), b.Game.SetValue("gold", field.NumberOf(7))))
	wt.Equal(t, wt.On[*screen.Label](b.Editor, "Score").Shown(), "3 and 7, 100%")
}

func TestABarIsAsFullAsItsNumber(t *testing.T) {
	red := field.Color{R: 255, A: 255}
	const icon = 11
	for _, c := range []struct {
		bar         string
		value, full int
	}{
		{`"Max": 100`, 25, 16},
		{`"Max": 100`, 0, 0},
		{`"Max": 100`, -5, 0},
		{`"Max": 100`, 500, 64},
		{`"Max": 1000`, 1, 1},
		{`"Max": 1000`, 999, 63},
		{`"Max": 5, "Style": "Icons"`, 2, 2 * icon},
		{`"Max": 6, "Style": "Icons", "PerIcon": 2`, 3, icon + 6},
		{`"Style": "Icons"`, 4, 4 * icon},
	} {
		b := newBoard(t, entity("HUD", `"Screen": {}`, entity("Bar", `"Layout": {}, "Bar": {"Output": "Value", "Color": "#FF0000", `+c.bar+`}`)))
		wt.Set(t, wt.On[*logic.Counter](b.Editor, "Yeses"), "Value", fmt.Sprint(c.value))
		if got := b.widthIn("Bar", red); got != c.full {
			t.Errorf("%s at %d has %d full pixels, not %d", c.bar, c.value, got, c.full)
		}
	}
}

func TestABarWithANegativeNumberAndNoMaxStaysInItsBox(t *testing.T) {
	b := newBoard(t, entity("HUD", `"Screen": {}`, entity("Bar", `"Layout": {}, "Bar": {"Output": "Value", "EmptyColor": "#0000FF"}`)))
	wt.Set(t, wt.On[*logic.Counter](b.Editor, "Yeses"), "Value", "-5")
	if got, want := b.widthIn("Bar", field.Color{B: 255, A: 255}), b.box("Bar").Dx(); got != want {
		t.Errorf("the empty part is %d pixels wide, in a bar of %d", got, want)
	}
}

func TestAPanelsImageCoversItsBoxOnceAndKeepsItsCorners(t *testing.T) {
	for _, repeat := range []bool{false, true} {
		b := newBoard(t, entity("HUD", `"Screen": {}`, entity("Box", fmt.Sprintf(`"Layout": {"Size": [101, 53]}, "Panel": {"Image": "tiles.png", "Corner": 4, "Repeat": %v}`, repeat))))
		box, area, covered := b.box("Box"), 0, image.Rectangle{}
		for _, quad := range b.quads("Box")[1:] {
			area, covered = area+quad.Box.Dx()*quad.Box.Dy(), covered.Union(quad.Box)
			if (repeat || quad.Box.Min == box.Min || quad.Box.Max == box.Max) && quad.Box.Size() != quad.From.Size() {
				t.Errorf("%v is stretched over %v", quad.From, quad.Box)
			}
		}
		wt.Equal(t, covered, box)
		wt.Equal(t, area, 101*53)
	}
}

func TestAnImageFitsItsBox(t *testing.T) {
	for fit, want := range map[string][2]image.Point{ // The size on the screen, and that of the part shown.
		"Inside": {{64, 32}, {32, 16}}, "Cover": {{70, 70}, {16, 16}}, "Stretch": {{70, 70}, {32, 16}},
	} {
		b := newBoard(t, entity("HUD", `"Screen": {}`, entity("Logo", `"Layout": {"Size": [70, 70]}, "Image": {"Image": "tiles.png", "Columns": 1, "Rows": 1, "Fit": "`+fit+`"}`)))
		quad := b.quads("Logo")[1]
		wt.Equal(t, [2]image.Point{quad.Box.Size(), quad.From.Size()}, want)
	}
}

func TestCheckNamesWhatCannotWork(t *testing.T) {
	onScreen := func(components string) string { return entity("HUD", `"Screen": {}`, entity("Part", components)) }
	for says, part := range map[string]string{
		"no font has a glyph for 'ก' (U+0E01)": onScreen(`"Layout": {}, "Label": {"Text": "aก"}`),
		"gone.ttf":                             onScreen(`"Layout": {}, "Label": {"Font": "gone.ttf"}`),
		"no frame 9":                           onScreen(`"Layout": {}, "Image": {"Image": "tiles.png", "Frame": 9}`),
		"an entity that has a Screen":          entity("HUD", `"Screen": {}`, button("Go", `"Does": "ShowScreen"`)),
		"choose the scene":                     entity("HUD", `"Screen": {}`, button("Go", `"Does": "GoToScene"`)),
		"only inside":                          entity("Loose", `"Layout": {}`),
		"Paws":                                 entity("Menu", `"Screen": {"Action": "Paws"}`),
	} {
		wt.Fails(t, errors.Join(newBoard(t, part).Check()...), says)
	}
}

func BenchmarkLayingOutAMenu(b *testing.B) {
	var buttons []string
	for i := range 10 {
		buttons = append(buttons, button(fmt.Sprint("Button ", i), ""))
	}
	board := newBoard(b, entity("Menu", `"Screen": {"Menu": true}`, column("List", buttons...)))
	var c stage.Canvas
	for b.Loop() {
		c.LayOverView(board.Scene, window)
	}
}
