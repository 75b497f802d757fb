package stage

import (
	"cmp"
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// ScreenDrawer is a component that draws on the screen, over all that is in the world.
type ScreenDrawer interface {
	scene.Component
	// DrawScreen adds the component's quads to a canvas. It must not change the scene.
	DrawScreen(c *Canvas)
	// Stacking orders the screens: a higher one is drawn later. Equal ones go by the Hierarchy.
	Stacking() int
}

// Canvas is what a game's screens draw on. It counts in screen pixels, right and down from its top left. A screen pixel
// is as large as a pixel of the game's art, and in a game's window it is a whole number of the window's pixels.
//
// A canvas differs from one machine to the next, so nothing on it may decide play. See play.ScreenControls.
type Canvas struct {
	Size image.Point
	// Scale is how many of the window's pixels make a screen pixel.
	Scale float64
	// Editing says that the canvas is in the Scene view, and Selected is then the selected entity, or nil.
	Editing  bool
	Selected *scene.Entity
	// Quads are in drawing order.
	Quads []ScreenQuad
}

// ScreenQuad is a box of a canvas, and the part of a picture that is stretched over it.
type ScreenQuad struct {
	Entity *scene.Entity
	Box    image.Rectangle
	// Picture is nil for a quad that only marks a place. An entity's first quad is its whole box.
	Picture *art.Picture
	From    image.Rectangle
	Tint    field.Color
	// Catches says that the quad keeps clicks from the game. The pointer is then over this Part of the entity.
	Catches bool
	Part    int
}

// Fill adds a box of one color.
func (c *Canvas) Fill(e *scene.Entity, box image.Rectangle, color field.Color) {
	c.Draw(e, box, whitePixel, whitePixel.Bounds(), color)
}

// Draw adds a part of a picture, stretched over a box.
func (c *Canvas) Draw(e *scene.Entity, box image.Rectangle, picture *art.Picture, from image.Rectangle, tint field.Color) {
	if !box.Empty() && !from.Empty() && tint.A > 0 {
		c.Quads = append(c.Quads, ScreenQuad{Entity: e, Box: box, Picture: picture, From: from, Tint: tint})
	}
}

// Screens lists the scene's screens from back to front.
func Screens(s *scene.Scene) []ScreenDrawer {
	screens := slices.Clone(scene.All[ScreenDrawer](s))
	slices.SortStableFunc(screens, func(a, b ScreenDrawer) int { return cmp.Compare(a.Stacking(), b.Stacking()) })
	return screens
}

func (c *Canvas) drawScreens(s *scene.Scene) {
	for _, screen := range Screens(s) {
		if screen.Entity().Shown() {
			screen.DrawScreen(c)
		}
	}
}

// screenSize returns the fewest screen pixels that a game's view has across and down. They are the camera's own pixels,
// unless text would be too small or too large to read in those.
func screenSize(s *scene.Scene) image.Point {
	const least, most = 120, 360
	camera := MainCamera(s)
	if camera == nil {
		return image.Pt(512, 288)
	}
	width, height := camera.Size.Floats()
	pixels := height * camera.PixelsPerUnit.Float()
	pixels = pixels * math.Ceil(least/pixels) / math.Ceil(pixels/most)
	return image.Pt(max(int(math.Round(pixels*width/height)), 1), int(math.Round(pixels)))
}

// LayOverView draws the scene's screens so that they fill the game's view, which has some size in the window's pixels.
func (c *Canvas) LayOverView(s *scene.Scene, size image.Point) {
	least := screenSize(s)
	scale := min(float64(size.X)/float64(least.X), float64(size.Y)/float64(least.Y))
	if scale >= 1 {
		scale = math.Floor(scale)
	}
	*c = Canvas{Scale: scale, Quads: c.Quads[:0]}
	if scale > 0 {
		const slack = 1e-6 // For the rounding of the division.
		c.Size = image.Pt(int(math.Ceil(float64(size.X)/scale-slack)), int(math.Ceil(float64(size.Y)/scale-slack)))
		c.drawScreens(s)
	}
}

// DrawFade covers the canvas with the game's fade, if it has one. A menu or a dialogue that was opened in play goes over it,
// so that words can be shown on black, unless the game is leaving the scene.
func (c *Canvas) DrawFade(s *scene.Scene) {
	g := play.Of(s)
	if g == nil || !g.Playing() {
		return
	}
	fade := g.State().Fade
	color := fade.Color
	color.A = uint8(fade.Cover(s.Steps) * fixed.Num(color.A) / fixed.One)
	if color.A == 0 {
		return
	}
	over := slices.IndexFunc(c.Quads, func(quad ScreenQuad) bool { return scene.Above[ScreenDrawer](quad.Entity).Stacking() > 0 })
	if over < 0 || g.Leaving() {
		over = len(c.Quads)
	}
	c.Quads = slices.Insert(c.Quads, over, ScreenQuad{Box: image.Rectangle{Max: c.Size}, Picture: whitePixel, From: whitePixel.Bounds(), Tint: color})
}

// LayInWorld draws the scene's screens as the Scene view shows them, over what the camera sees. It returns the point
// in the world where the canvas has its top left. viewScale is the view's pixels in a world unit.
func (c *Canvas) LayInWorld(s *scene.Scene, selected *scene.Entity, viewScale float64) fixed.Vec {
	corner, pixel := screenInWorld(s)
	*c = Canvas{Size: screenSize(s), Scale: viewScale * pixel.Float(), Editing: true, Selected: selected, Quads: c.Quads[:0]}
	c.drawScreens(s)
	return corner
}

// screenInWorld returns where the Scene view has the top left of the screen, and the size of a screen pixel there.
func screenInWorld(s *scene.Scene) (corner fixed.Vec, pixel fixed.Num) {
	box := fixed.Centered(fixed.Vec{}, fixed.V(32, 18))
	if camera := MainCamera(s); camera != nil {
		box = camera.Box()
	} else if maps := scene.All[*tilemap.Tilemap](s); len(maps) > 0 {
		box = box.Moved(maps[0].Bounds().Center())
	}
	return fixed.Vec{X: box.Min.X, Y: box.Max.Y}, max(box.Size().Y/fixed.Num(screenSize(s).Y), 1)
}

// topAt returns the last quad at a pixel that is wanted, or the zero quad.
func (c *Canvas) topAt(pixel image.Point, wanted func(ScreenQuad) bool) ScreenQuad {
	for _, quad := range slices.Backward(c.Quads) {
		if pixel.In(quad.Box) && wanted(quad) {
			return quad
		}
	}
	return ScreenQuad{}
}

// PointAt puts a game's pointer at a point in the world, and over whatever the screens show there in the game's view.
func PointAt(g *play.Game, v view.View, point fixed.Vec) {
	var c Canvas
	c.LayOverView(g.Scene(), v.Size)
	at := v.ToScreen(point)
	const slack = 1e-3 // The point was rounded on its way into the world.
	pixel := image.Pt(int(math.Floor((at.X()+slack)/c.Scale)), int(math.Floor((at.Y()+slack)/c.Scale)))
	over := c.topAt(pixel, func(quad ScreenQuad) bool { return quad.Catches })
	g.PointAt(point)
	g.PointOver(over.Entity, over.Part)
}

// pickOnScreen returns the entity that the Scene view shows on a screen at a point, or nil.
func (ctx ViewContext) pickOnScreen(s *scene.Scene, point fixed.Vec) *scene.Entity {
	var c Canvas
	corner := c.LayInWorld(s, ctx.Selected, 1)
	_, size := screenInWorld(s)
	pixel := image.Pt(fixed.FloorDiv(point.X-corner.X, size), fixed.FloorDiv(corner.Y-point.Y, size))
	return c.topAt(pixel, func(quad ScreenQuad) bool { return quad.Picture != nil }).Entity
}

// OnScreen reports whether an entity is a screen or is inside one. Its position then counts in screen pixels.
func OnScreen(e *scene.Entity) bool { return scene.Above[ScreenDrawer](e) != nil }

// ScreenBox returns the box in the world where the Scene view shows an entity of a screen, or false if it shows none.
func ScreenBox(e *scene.Entity) (fixed.Box, bool) {
	if !OnScreen(e) {
		return fixed.Box{}, false
	}
	var c Canvas
	c.LayInWorld(e.Scene(), e, 1)
	first := slices.IndexFunc(c.Quads, func(quad ScreenQuad) bool { return quad.Entity == e })
	if first < 0 {
		return fixed.Box{}, false
	}
	corner, size := screenInWorld(e.Scene())
	inWorld := func(p image.Point) fixed.Vec {
		return corner.Add(fixed.Vec{X: size * fixed.Num(p.X), Y: -size * fixed.Num(p.Y)})
	}
	return fixed.Around(inWorld(c.Quads[first].Box.Min), inWorld(c.Quads[first].Box.Max)), true
}

// GizmoOffset returns how far from an entity's position the Scene view shows the arrows that move it.
func GizmoOffset(e *scene.Entity) fixed.Vec {
	if box, ok := ScreenBox(e); ok {
		return box.Center().Sub(e.Position())
	}
	return LiftOf(e)
}

// DraggedBy returns how far an entity's position must change for the Scene view to show it moved by some distance.
func DraggedBy(e *scene.Entity, by fixed.Vec) fixed.Vec {
	if !OnScreen(e) {
		return by
	}
	_, size := screenInWorld(e.Scene())
	return fixed.FromPoint(image.Pt(fixed.FloorDiv(by.X+size/2, size), fixed.FloorDiv(by.Y+size/2, size)))
}

// raiseHeadsUp moves the sprites and texts that are inside the camera in front of all else, since they stay put on the
// screen. One that has an Order below 0, or is behind every map, is a backdrop and stays where it is. A camera on
// something visible, such as the hero, holds things of the world.
func (s *Sorter) raiseHeadsUp(camera *Camera) {
	if camera == nil || len(camera.Entity().Children()) == 0 || scene.Get[Drawer](camera.Entity()) != nil {
		return
	}
	firstMap := max(slices.IndexFunc(s.sorted, func(item *Item) bool { return item.Map != nil }), 0)
	world, raised := s.sorted[:firstMap], s.headsUp[:0]
	for _, item := range s.sorted[firstMap:] {
		if item.Map == nil && item.Order >= 0 && item.Entity.Within(camera.Entity()) {
			raised = append(raised, item)
		} else {
			world = append(world, item)
		}
	}
	s.sorted, s.headsUp = append(world, raised...), raised
}
