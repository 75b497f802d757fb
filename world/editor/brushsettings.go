package editor

import (
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/tilemap"
)

var brushSettingMembers = []*field.Member{
	field.Method("BrushMode", "How the brush paints. Plain paints normally, Random gives each cell one of the brush's tiles by weight, and Scatter does the same on only some cells."),
	field.Method("Seed", "The random seed for Random and Scatter. It goes up by one after each use."),
	field.Method("RoundBrush", "Whether a brush of more than one cell is round, and not square."),
	field.Method("OutlineOnly", "Whether the Rectangle and the Ellipse paint only a band, BrushSize wide, round their edge."),
	field.Method("MirrorX", "Whether painting is mirrored left to right."),
	field.Method("MirrorY", "Whether painting is mirrored top to bottom."),
	field.Method("MirrorFlips", "Whether the tiles of a mirror image are flipped."),
	field.Method("AllLayers", "Whether stamps and selected cells are taken from every layer that is visible and not locked."),
	field.Method("TerrainCorners", "Whether the Brush paints a terrain on the corners of cells. In PaintStroke a cell then stands for its top left corner."),
	field.Method("Density", "How many cells in a hundred Scatter paints."),
	field.Method("BrushSize", "How many cells across the Brush, the Line and an outline are, from 1 to 64."),
	field.Method("MirrorAxis", "The point in the world where the mirror lines cross. It snaps to the nearest place where cells mirror exactly onto other cells."),
}

// BrushMode is how the brush's tiles go on the cells.
func (v *SceneView) BrushMode() brush.Mode { return v.Painter.Mode }

// SetBrushMode sets BrushMode.
func (v *SceneView) SetBrushMode(mode brush.Mode) { v.Painter.Mode = mode }

// Seed decides the next random tiles.
func (v *SceneView) Seed() int { return v.Painter.Seed }

// SetSeed sets Seed.
func (v *SceneView) SetSeed(seed int) { v.Painter.Seed = seed }

// RoundBrush says whether a large brush is round.
func (v *SceneView) RoundBrush() bool { return v.Painter.Round }

// SetRoundBrush sets RoundBrush.
func (v *SceneView) SetRoundBrush(on bool) { v.Painter.Round = on }

// OutlineOnly says whether boxes and ellipses are hollow.
func (v *SceneView) OutlineOnly() bool { return v.Painter.Outline }

// SetOutlineOnly sets OutlineOnly.
func (v *SceneView) SetOutlineOnly(on bool) { v.Painter.Outline = on }

// MirrorX says whether painting is mirrored left to right.
func (v *SceneView) MirrorX() bool { return v.Painter.MirrorX }

// SetMirrorX sets MirrorX.
func (v *SceneView) SetMirrorX(on bool) { v.Painter.MirrorX = on }

// MirrorY says whether painting is mirrored above to below.
func (v *SceneView) MirrorY() bool { return v.Painter.MirrorY }

// SetMirrorY sets MirrorY.
func (v *SceneView) SetMirrorY(on bool) { v.Painter.MirrorY = on }

// MirrorFlips says whether mirrored tiles are flipped.
func (v *SceneView) MirrorFlips() bool { return v.Painter.MirrorFlips }

// SetMirrorFlips sets MirrorFlips.
func (v *SceneView) SetMirrorFlips(on bool) { v.Painter.MirrorFlips = on }

// AllLayers says whether cells are taken from every layer.
func (v *SceneView) AllLayers() bool { return v.Painter.AllLayers }

// SetAllLayers sets AllLayers.
func (v *SceneView) SetAllLayers(on bool) { v.Painter.AllLayers = on }

// TerrainCorners says whether the Brush paints a terrain's corners.
func (v *SceneView) TerrainCorners() bool { return v.Painter.Corners }

// SetTerrainCorners sets TerrainCorners.
func (v *SceneView) SetTerrainCorners(on bool) { v.Painter.Corners = on }

// Density is how many cells in a hundred Scatter paints.
func (v *SceneView) Density() int { return v.Painter.Density }

// SetDensity sets Density.
func (v *SceneView) SetDensity(percent int) error {
	if percent < 1 || percent > 100 {
		return fmt.Errorf("a density is from 1 to 100, not %d", percent)
	}
	v.Painter.Density = percent
	return nil
}

// BrushSize is how many cells across the Brush is.
func (v *SceneView) BrushSize() int { return v.Painter.Size }

// SetBrushSize sets BrushSize.
func (v *SceneView) SetBrushSize(size int) error {
	if size < 1 || size > brush.MaxSize {
		return fmt.Errorf("a brush is from 1 to %d cells across, not %d", brush.MaxSize, size)
	}
	v.Painter.Size = size
	return nil
}

// MirrorAxis is where the mirrors cross on the selected map.
func (v *SceneView) MirrorAxis() (point fixed.Vec) {
	if m := v.editor.Tilemap(); m != nil {
		point, _ = v.Painter.Axis(m)
	}
	return point
}

// SetMirrorAxis moves the mirrors on the selected map.
func (v *SceneView) SetMirrorAxis(point fixed.Vec) error {
	return v.onMap(func(m *tilemap.Tilemap) error { v.Painter.SetAxis(m, point); return nil })
}
