package screen_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/screen"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// window shows the board's camera, of 320×180 pixels, at twice its size.
var window = image.Pt(640, 360)

type board struct{ wt.Board }

// newBoard has a hero that walks, a camera, and a counter of the message "yes".
func newBoard(t testing.TB, entities ...string) board {
	t.Helper()
	b := board{wt.NewBoard(t, wt.Shapes["square"], strings.Repeat(strings.Repeat("0", 20)+" ", 12))}
	b.Put("Hero", 3, 3, `"Collider": {"Size": [0.5, 0.5]}, "TopDownMovement": {}, "Health": {"Max": 5}`)
	b.Put("Camera", 10, 6, `"Camera": {"Size": [20, 11.25]}`)
	b.Put("Yeses", 0, 0, `"Counter": {"Counts": "yes"}`)
	wt.OK(t, b.Scene.Do("Add", func() error {
		_, err := b.Scene.Build(nil, wt.JSON(`[`+strings.Join(entities, ", ")+`]`), scene.Source{Context: b.Scene.Context()})
		return err
	}))
	return b
}

func entity(name, components string, children ...string) string {
	return fmt.Sprintf(`{"name": %q, "components": {%s}, "children": [%s]}`, name, components, strings.Join(children, ", "))
}

func button(name, fields string) string {
	return entity(name, `"Layout": {"Size": [40, 12]}, "Panel": {}, "Label": {"Text": "x"}, "Button": {`+fields+`}`)
}

func column(name string, children ...string) string {
	return entity(name, `"Layout": {"Arrange": "Column"}`, children...)
}

func (b board) canvas() *stage.Canvas {
	var c stage.Canvas
	c.LayOverView(b.Scene, window)
	return &c
}

func (b board) quads(name string) (quads []stage.ScreenQuad) {
	for _, quad := range b.canvas().Quads {
		if quad.Entity.Name() == name {
			quads = append(quads, quad)
		}
	}
	return quads
}

func (b board) box(name string) image.Rectangle {
	b.T.Helper()
	quads := b.quads(name)
	if quads == nil {
		b.T.Fatalf("%s is not on the screen", name)
	}
	return quads[0].Box
}

// pointAt moves the pointer to the middle of a box of the screen.
func (b board) pointAt(box image.Rectangle) {
	v, middle := stage.WindowViewport(b.Scene, window).View, box.Min.Add(box.Max)
	stage.PointAt(b.Game, v, v.ToWorld(float64(middle.X), float64(middle.Y)))
}

func (b board) press(actions ...string) {
	b.T.Helper()
	for _, action := range actions {
		b.Run(1, action)
		b.Run(1)
	}
}

func (b board) screen(name string) *screen.Screen { return wt.On[*screen.Screen](b.Editor, name) }
func (b board) yeses() int                        { return wt.On[*logic.Counter](b.Editor, "Yeses").Value }
func (b board) heroAt() fixed.Vec                 { return b.Scene.Find("Hero").Position() }

// widthIn adds up the widths of an entity's quads that have some tint.
func (b board) widthIn(name string, tint field.Color) (width int) {
	for _, quad := range b.quads(name) {
		if quad.Tint == tint {
			width += quad.Box.Dx()
		}
	}
	return width
}
