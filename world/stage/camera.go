package stage

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Camera decides what the game shows. A scene uses the first one that is enabled, unless a player owns another.
type Camera struct {
	scene.Base

	Size           fixed.Vec   `default:"32, 18" min:"0.1" max:"100000" step:"0.1" help:"The width and height of the area that the game shows, in world units. If the window has a different shape, bars fill the rest."`
	WholePixelZoom bool        `default:"true" help:"Zooms only by whole numbers, so that every pixel of the art is the same size on screen."`
	PixelsPerUnit  fixed.Num   `default:"16" min:"0.01" max:"100000" step:"0.1" help:"How many pixels of the art make one world unit. Whole Pixel Zoom uses this."`
	Background     field.Color `default:"#14161B" help:"The color that shows where nothing is drawn."`
	SortByY        bool        `help:"When two things have the same Order, draws the one that stands lower on the screen in front."`

	Follow    field.EntityID `group:"Following" help:"The entity that the camera keeps centered during play. If it is a Player Spawner or has an Owner, each player's view follows that player's own entity."`
	Smoothing fixed.Num      `group:"Following" min:"0" max:"10" help:"About how many seconds the camera lags behind what it follows. At 0 it does not lag."`
	DeadZone  fixed.Vec      `group:"Following" min:"0" max:"100000" step:"0.1" help:"The width and height of a box in which the followed entity moves without moving the camera."`
	LookAhead fixed.Vec      `group:"Following" min:"0" max:"100000" step:"0.1" help:"How far the camera looks ahead in the direction that the followed entity moves, horizontally and vertically."`
	Bounds    field.EntityID `group:"Following" help:"A tilemap whose edges the camera does not look past."`

	Eyes playerOffsets `is:"unsaved,readonly,hidden,derived" help:"How far each player's view is from the camera."`

	Focuses  playerOffsets `is:"unsaved,readonly,hidden,derived" help:"The middle of each player's Dead Zone."`
	Headings playerOffsets `is:"unsaved,readonly,hidden,derived" help:"The way that each player's Dead Zone last moved."`
	Leads    playerOffsets `is:"unsaved,readonly,hidden,derived" help:"How far ahead each player's view has drifted."`

	// eyeTrail follows the middle of this machine's view, while that is apart from the camera.
	eyeTrail scene.Trail
}

// CameraType describes the component, for the list of components.
var CameraType = scene.Define[Camera]("Game", "What the game shows, and how sprites are sorted.")

// MainCamera returns the camera that this machine's player looks through, or nil. It differs between the machines of a
// network game, so it must never decide play.
func MainCamera(s *scene.Scene) *Camera { return cameraOf(s, LocalPlayer(s)) }

// Box returns the part of the world that the camera shows to this machine's player.
func (c *Camera) Box() fixed.Box {
	return fixed.Centered(c.viewCenterFor(LocalPlayer(c.Scene())), c.Size)
}

// AfterStep implements play.AfterStepper. The camera follows its target once everything has moved.
func (c *Camera) AfterStep() {
	target, was := c.Scene().Entity(c.Follow), c.Entity().Position()
	at := c.stepToward(1, play.Counterpart(target, 1), was)
	c.Entity().SetPosition(at)
	c.followPlayers(target, was, at)
}

// stepToward returns where a player's view centered at a point moves to in one step of following a target, which may be nil.
func (c *Camera) stepToward(player int, target *scene.Entity, at fixed.Vec) fixed.Vec {
	s := c.Scene()
	if target != nil && !target.Within(c.Entity()) {
		share := fixed.One
		if !play.JustEntered(s) { // In a scene that has just come into play, the camera jumps straight to the target.
			share = fixed.One.Div(fixed.One + c.Smoothing*tile.StepsPerSecond)
		}
		at = at.Add(c.aim(player, target.Position().Add(LiftOf(target))).Sub(at).Scale(share))
	}
	if limit := scene.Get[*tilemap.Tilemap](s.Entity(c.Bounds)); limit != nil && !limit.Entity().Within(c.Entity()) {
		box := limit.Bounds()
		at = fixed.Vec{X: keepInside(at.X, c.Size.X, box.Min.X, box.Max.X), Y: keepInside(at.Y, c.Size.Y, box.Min.Y, box.Max.Y)}
	}
	return at
}

// keepInside moves the middle of a span so that the span lies between low and high. A span that is too long is
// centered.
func keepInside(middle, size, low, high fixed.Num) fixed.Num {
	if size >= high-low {
		return (low + high) / 2
	}
	return min(max(middle, low+size/2), high-size/2)
}

// Problems implements scene.ProblemChecker.
func (c *Camera) Problems() []scene.Problem {
	var problems []scene.Problem
	if target := c.Scene().Entity(c.Follow); target.Within(c.Entity()) {
		problems = append(problems, scene.Problem{Field: "Follow", Cause: "a camera cannot follow itself, or what is inside it"})
	}
	return append(problems, tilemap.MapFieldProblems(c.Scene(), "Bounds", c.Bounds)...)
}

// Viewport is how the game's view fits into a window.
type Viewport struct {
	View view.View
	// Area is the part of the window that the view covers.
	Area       image.Rectangle
	Background field.Color
}

// WindowViewport fits the camera's view into a window of some size. With no camera, it shows the whole scene.
func WindowViewport(s *scene.Scene, window image.Point) Viewport { return fitViewport(s, window, 1) }

// PanelViewport is like WindowViewport, for a panel of the editor. It ignores Whole Pixel Zoom in a panel that is too
// small for twice the art's size, since that could leave most of the panel empty.
func PanelViewport(s *scene.Scene, panel image.Point) Viewport { return fitViewport(s, panel, 2) }

func fitViewport(s *scene.Scene, window image.Point, minWholeZoom float64) Viewport {
	camera := MainCamera(s)
	background, _ := CameraType.Field("Background").Default.AsColor() // Define has checked the default.
	if camera == nil || camera.Background == background {
		background = Background(s, background)
	} else {
		background = camera.Background
	}
	if camera == nil {
		box, _ := Extent(s.Roots()...)
		return Viewport{view.Centered(box.Center(), view.Fit(box, window), window), image.Rectangle{Max: window}, background}
	}
	scale := view.Fit(camera.Box(), window)
	if whole := math.Floor(scale/camera.PixelsPerUnit.Float() + 1e-9); camera.WholePixelZoom && whole >= minWholeZoom {
		scale = whole * camera.PixelsPerUnit.Float()
	}
	width, height := camera.Size.Floats()
	size := image.Pt(min(int(math.Round(width*scale)), window.X), min(int(math.Round(height*scale)), window.Y))
	area := image.Rectangle{Max: size}.Add(window.Sub(size).Div(2))
	return Viewport{view.Centered(camera.drawnCenter(), scale, size), area, background}
}

// playerOffsets holds how far each player's view is from the camera's own position. Every machine computes all of them,
// so that the game's state is the same everywhere.
type playerOffsets [play.MaxPlayers]fixed.Vec

// Kind implements field.Custom.
func (*playerOffsets) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (offsets *playerOffsets) Encode(field.Context) field.Value {
	if *offsets == (playerOffsets{}) {
		return field.Value{}
	}
	return field.ListFrom(offsets[:], field.VecOf)
}

// Decode implements field.Custom. The field is not saved, so there is nothing to read.
func (*playerOffsets) Decode(field.Value, field.Context) error { return nil }

// followPlayers moves the views of players 2 and up, given where the camera was and where it is now.
func (c *Camera) followPlayers(target *scene.Entity, was, at fixed.Vec) {
	g := play.Of(c.Scene())
	var next playerOffsets
	for player := 2; g != nil && target != nil && player <= play.MaxPlayers; player++ {
		if !g.InputFrom(player).Present() {
			continue
		}
		if own := play.Counterpart(target, player); own != play.Counterpart(target, 1) {
			next[player-1] = c.stepToward(player, own, was.Add(c.Eyes[player-1])).Sub(at)
		}
	}
	if next != (playerOffsets{}) {
		c.eyeTrail.Note(c.Scene(), was.Add(c.Eyes[g.LocalPlayer()-1]))
	}
	if next != c.Eyes {
		scene.Touch(c)
		c.Eyes = next
	}
}

// cameraOf returns the camera that a player looks through: their own, or else the first that nobody owns, or else the
// first.
func cameraOf(s *scene.Scene, player int) *Camera {
	cameras := scene.All[*Camera](s)
	for _, owner := range [...]int{player, 0} {
		for _, c := range cameras {
			if play.OwnerOf(c.Entity()) == owner {
				return c
			}
		}
	}
	if len(cameras) > 0 {
		return cameras[0]
	}
	return nil
}

// LocalPlayer returns the number of this machine's player, from 1. Like MainCamera, it must never decide play.
func LocalPlayer(s *scene.Scene) int {
	if g := play.Of(s); g != nil {
		return g.LocalPlayer()
	}
	return 1
}

func (c *Camera) viewCenterFor(player int) fixed.Vec {
	return c.Entity().Position().Add(c.Eyes[player-1])
}

// screenOffset returns how far to move the camera's children so that they stay put on this machine's screen.
// otherPlayers says that the camera is another player's, so its children should not be drawn here.
func (c *Camera) screenOffset() (shift fixed.Vec, otherPlayers bool) {
	e, player := c.Entity(), LocalPlayer(c.Scene())
	if scene.Get[Drawer](e) != nil { // The camera is on something visible, so its children belong to the world.
		return shift, false
	}
	owner := play.OwnerOf(e)
	return c.drawnCenter().Sub(e.DrawnPosition()), owner != 0 && owner != player && c.Scene().Recording() && c != cameraOf(c.Scene(), player)
}
