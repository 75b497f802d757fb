package paint

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/scene/history"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// pasteTool makes a clip follow the pointer until a press puts it down. It is not in the list of tools: it stands in
// for the chosen tool during a paste.
type pasteTool struct {
	cellTool
	// clip has been renumbered for the target map, whose tilesets at that time are in tilesets.
	clip     *Clip
	target   *tilemap.Tilemap
	tilesets []tilesets.Tileset
	// step is the paste's undo step. It begins by adding the tilesets that the map lacks, so that the preview can
	// show their tiles.
	step *history.Gesture
	// embedded names the added tilesets that went into the scene's own file. Cancelling the step does not remove them.
	embedded []field.Path
}

// BeginPaste makes a clip follow the pointer. The map gets any tileset that it needs, and loses it again on Cancel.
func (p *Painter) BeginPaste(m *tilemap.Tilemap, clip *Clip) error {
	p.Cancel()
	p.SetErasing(false)
	if len(clip.layers) == 0 {
		return errors.New("the copied cells are all empty")
	}
	t := &pasteTool{cellTool: cellTool{Painter: p}, target: m.Map(), step: m.Scene().History.Begin("Paste")}
	before := m.Scene().Art.Embedded()
	err := t.step.Add(func() (err error) {
		t.clip, err = clip.renumberedFor(m.Map())
		return err
	})
	t.embedded = slices.DeleteFunc(m.Scene().Art.Embedded(), func(name field.Path) bool { return slices.Contains(before, name) })
	if err != nil {
		t.cancel()
		return err
	}
	if !p.tool.OnCells() {
		p.tool = BoxSelect
	}
	t.tilesets = m.Appearance().Tilesets
	p.handler = t
	return nil
}

// PasteAt pastes a clip with its top left on a cell, as an undo step, and selects it.
func (p *Painter) PasteAt(m *tilemap.Tilemap, clip *Clip, corner image.Point) error {
	if err := p.BeginPaste(m, clip); err != nil {
		return err
	}
	defer p.cancelPaste()
	return p.paste().drop(m, corner)
}

// Pasting says whether a clip follows the pointer on a map.
func (p *Painter) Pasting(m *tilemap.Tilemap) bool {
	p.cancelStalePaste(m)
	return p.paste() != nil
}

// paste returns the paste that is under way, or nil.
func (p *Painter) paste() *pasteTool {
	t, _ := p.handler.(*pasteTool)
	return t
}

func (p *Painter) cancelPaste() {
	if p.paste() != nil {
		p.Cancel()
	}
}

// cancelStalePaste cancels a paste that was begun on another map, or before the map's tilesets changed.
func (p *Painter) cancelStalePaste(m *tilemap.Tilemap) {
	if t := p.paste(); t != nil && (m == nil || t.target != m.Map() || !slices.Equal(t.tilesets, m.Appearance().Tilesets)) {
		p.Cancel()
	}
}

func (t *pasteTool) press(at Pointer) (bool, error) { return false, t.drop(at.Map, t.cornerAt(at)) }

// drop puts the clip down with its top left on a cell, and ends the paste. After an error the paste goes on.
func (t *pasteTool) drop(m *tilemap.Tilemap, corner image.Point) error {
	err := t.step.Add(func() (err error) {
		t.Selection.floating = nil
		t.Selection.recordSelection(m)
		layers := []*tilemap.Tilemap{m}
		if t.clip.layered {
			if layers, err = brush.MatchOrAddLayers(m, t.clip.layerRefs()); err != nil {
				return err
			}
		}
		return t.Selection.drop(m, t.clip, layers, corner)
	})
	if err == nil {
		t.resetHandler()
	}
	return err
}

func (t *pasteTool) cancel() {
	t.step.Cancel()
	for _, name := range t.embedded {
		t.target.Scene().Art.Unembed(name)
	}
}

func (t *pasteTool) slow(at Pointer) bool {
	return t.clip.Slow() || brush.SlowToChange(at.Map, t.clip.Size().X*t.clip.Size().Y)
}

// cornerAt is the cell for the clip's top left when the pointer holds the clip by its middle.
func (t *pasteTool) cornerAt(at Pointer) image.Point {
	g, middle := at.Map.Geometry(), t.clip.Size().Sub(image.Pt(1, 1)).Div(2)
	home := t.clip.matchingCell(g, at.Cell().Sub(middle))
	return grid.Stepped(g, at.Cell(), grid.Step(g, home.Add(middle), home))
}

func (t *pasteTool) preview(at Pointer) *Preview {
	return t.cached(t.PreviewKey(at), func() *Preview {
		layers := []*tilemap.Tilemap{at.Map}
		if t.clip.layered {
			layers = brush.MatchLayers(at.Map, t.clip.layerRefs())
		}
		return t.clip.preview(at.Map, layers, t.cornerAt(at))
	})
}
