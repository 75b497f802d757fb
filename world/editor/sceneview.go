package editor

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// SceneView is the Scene view's camera and tools.
type SceneView struct {
	Painter *paint.Painter
	// View has no size until Resize gives it one.
	View     view.View
	ShowGrid bool
	// ShowCollisions tints what is not walkable on the selected map.
	ShowCollisions bool
	// PreviewAnimation plays animated tiles while the game is stopped.
	PreviewAnimation bool
	// FullLight leaves lights and shadows out of the Scene view.
	FullLight bool
	// DrawBelts makes the Line tool lay belts on an entity that has a Tilemap as well as a Conveyor.
	DrawBelts bool
	// Covered is how many pixels at the view's left are hidden by the palette. Frame keeps clear of them.
	Covered int
	// CoveredRight is how many pixels at the view's right are hidden by floating windows.
	CoveredRight int

	editor *Editor
	// framing is the box to show once the view has a size.
	framing   *fixed.Box
	clipboard paint.Clipboard
}

var _ = field.Declare[*SceneView]("SceneView", "The Scene view, which paints on the selected tilemap.",
	slices.Concat(sceneViewMembers, bandMembers, brushMembers, brushSettingMembers, selectedCellMembers,
		lineMembers)...)

var sceneViewMembers = []*field.Member{
	field.Method("Tool", "The tool in hand: "+toolNames()+"."),
	field.Method("Tile", "The brush's tile."),
	field.Method("Turn", "How the brush is turned."),
	field.Method("ShowLayer(layer)", "Switches painting to a layer, and shows it if it was hidden."),
	field.Method("StepLayer(by)", "Switches painting so many layers up, or down, going round."),
	field.Method("ShowGrid", "Whether the grid's lines are drawn."),
	field.Method("PreviewAnimation", "Whether animated tiles play while the game is stopped."),
	field.Method("FullLight", "Whether the Scene view is drawn without lights and shadows, so that you can see what you paint."),
	field.Method("ShowCollisions", "Whether each quarter tile of the selected map that is not walkable is tinted red. It is not saved."),
	field.Method("Zoom", "Screen pixels to one of the art's: 1 is 100%."),
	field.Method("FrameSelection()", "Shows all of the selected entity, or of the scene if there is none."),
	field.Method("FrameAll()", "Moves and zooms the view to fit the whole scene."),
}

// toolNames lists the tools in a sentence.
func toolNames() string {
	names := paint.Select.Options()
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

func (v *SceneView) reset() {
	v.Painter, v.framing, v.DrawBelts = paint.NewPainter(), nil, true
	v.Painter.Workspace = workspace{v.editor}
	v.View = view.Centered(fixed.Vec{}, 2*v.pixelsPerUnit(), v.View.Size)
}

// Tool is the chosen tool.
func (v *SceneView) Tool() paint.Tool { return v.Painter.Tool() }

// SetTool picks a tool.
func (v *SceneView) SetTool(tool paint.Tool) { v.Painter.SetTool(tool) }

// Tile is the brush's tile.
func (v *SceneView) Tile() int { return v.fittedPainter().Tile() }

// SetTile picks the brush's tile.
func (v *SceneView) SetTile(number int) error {
	return v.SetTiles([]int{number})
}

// Turn is how the brush is turned.
func (v *SceneView) Turn() tile.Turn { return v.Painter.Turn() }

// SetTurn turns the brush.
func (v *SceneView) SetTurn(turn tile.Turn) { v.Painter.SetTurn(turn) }

// Pointer returns a Pointer with the map that the next press is for. Its Map is nil if the press is for entities.
func (v *SceneView) Pointer() paint.Pointer {
	if v.Painter.Unfinished() {
		return paint.Pointer{}
	}
	return v.PointerFor(v.Tool())
}

// Painting is the tilemap that the pointer paints on, or nil if it selects.
func (v *SceneView) Painting() *tilemap.Tilemap {
	return v.Pointer().Map
}

// ShowLayer switches painting to a layer, and shows it if it was hidden.
func (v *SceneView) ShowLayer(layer *scene.Entity) error {
	m := scene.Get[*tilemap.Tilemap](layer)
	if m == nil {
		return errors.New("ShowLayer needs an entity with a Tilemap")
	}
	v.editor.Select(layer)
	return Reveal(m)
}

// Reveal shows a layer, however it was hidden.
func Reveal(m *tilemap.Tilemap) error {
	return m.Scene().Do("Show Layer", func() error {
		showWithAncestors(m.Entity())
		return scene.Set(m, "Visible", field.BoolOf(true))
	})
}

// StepLayer switches painting to the next layer up, or with -1 down, going round.
func (v *SceneView) StepLayer(by int) error {
	m := v.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	layers := m.Layers()
	return v.ShowLayer(layers[((slices.Index(layers, m)+by)%len(layers)+len(layers))%len(layers)].Entity())
}

// Escape does what the Esc key does. It cancels a drag or a paste. With neither, it clears the selection of cells, or
// else of entities.
func (v *SceneView) Escape() {
	switch {
	case v.Painter.Cancel(): // It has taken back a drag or a paste.
	case v.SelectedCells() != nil:
		v.SelectNone()
	default:
		v.editor.Select(nil)
	}
}

// EndDrag ends any drag where it stands.
func (v *SceneView) EndDrag() { v.Painter.EndDrag() }

// Resize gives the view its size in pixels, and keeps its middle.
func (v *SceneView) Resize(size image.Point) {
	v.View = v.View.Resized(size)
	if v.framing != nil && size.X > 0 && size.Y > 0 {
		v.Frame(*v.framing)
	}
}

func (v *SceneView) pixelsPerUnit() float64 {
	return stage.PixelsPerUnit(v.editor.Scene, v.editor.Tilemap())
}

// Zoom is screen pixels to one of the art's.
func (v *SceneView) Zoom() float64 { return v.View.Scale / v.pixelsPerUnit() }

// SetZoom zooms about the view's middle.
func (v *SceneView) SetZoom(zoom float64) error {
	if !(zoom > 0) {
		return fmt.Errorf("a zoom is above 0, not %v", zoom)
	}
	v.View = v.View.Zoomed(zoom*v.pixelsPerUnit(), float64(v.View.Size.X/2), float64(v.View.Size.Y/2))
	return nil
}

// zoomStop returns one of the zooms that the wheel stops at. Stop 0 is 100%, and then come 150%, 200%, 300%, 400% and
// so on.
func zoomStop(stop int) float64 { return math.Ldexp(1+float64(stop&1)/2, stop>>1) }

// stopBelow is the highest stop that is no more than a zoom.
func stopBelow(zoom float64) int {
	stop := 2 * int(math.Floor(math.Log2(zoom)+1e-9))
	if zoomStop(stop+1) <= zoom*(1+1e-9) {
		stop++
	}
	return stop
}

// ZoomBy goes in, or out, by some stops, and keeps the point under a screen position still.
func (v *SceneView) ZoomBy(stops int, x, y float64) {
	stop := stopBelow(v.Zoom())
	if stops < 0 && zoomStop(stop) < v.Zoom()*(1-1e-9) {
		stop++
	}
	v.View = v.View.Zoomed(zoomStop(stop+stops)*v.pixelsPerUnit(), x, y)
}

// Frame shows a box as large as fits, at a zoom that keeps the art's pixels even where it can.
func (v *SceneView) Frame(box fixed.Box) {
	v.framing = &box
	if v.View.Size.X <= 0 || v.View.Size.Y <= 0 {
		return
	}
	v.framing = nil
	const margin, closest = 0.96, 8
	covered := 0
	if v.editor.Tilemap() != nil || v.editor.Objects.InUse() {
		covered = min(v.Covered, v.View.Size.X/2)
	}
	right := min(v.CoveredRight, (v.View.Size.X-covered)*2/3)
	zoom := min(margin*view.Fit(box, v.View.Size.Sub(image.Pt(covered+right, 0)))/v.pixelsPerUnit(), closest)
	if zoom >= 1 {
		zoom = zoomStop(stopBelow(zoom))
	}
	v.View = view.Centered(box.Center(), max(zoom*v.pixelsPerUnit(), view.MinScale), v.View.Size).Panned(float64((covered-right)/2), 0)
}

// FrameSelection shows all of the selected entity, or of the scene if there is none.
func (v *SceneView) FrameSelection() {
	if selected := v.editor.Selection(); len(selected) > 0 {
		v.Frame(extentOfAll(selected))
		return
	}
	v.FrameAll()
}

// FrameAll shows the whole scene.
func (v *SceneView) FrameAll() {
	if box, ok := stage.Extent(v.editor.Scene.Roots()...); ok {
		v.Frame(box)
	}
}

// Extent is the box that stands for an entity in the Scene view: what its camera sees, or what it draws, or else one
// unit round its position.
func Extent(e *scene.Entity) fixed.Box {
	if box, ok := stage.ScreenBox(e); ok {
		return box
	}
	if camera := scene.Get[*stage.Camera](e); camera != nil {
		return camera.Box()
	}
	if box, ok := stage.Extent(e); ok {
		return box
	}
	return fixed.Centered(e.Position(), fixed.Vec{X: fixed.One, Y: fixed.One})
}
