package paint

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// pasting is a clip that follows the pointer until a press drops it.
type pasting struct {
	// clip is in the numbers of these tilesets of a map.
	clip     *Clip
	on       *tilemap.Tilemap
	tilesets []tilemap.Tileset
	// step holds the tilesets that were added, so that the ghost can show their tiles.
	step *scene.Gesture
	// brought are those of them that the scene's own file must hold, which no step takes back.
	brought []field.Path
}

// BeginPaste makes a clip follow the pointer. The map gets any tileset that it needs, and loses it again on Cancel.
func (p *Painter) BeginPaste(m *tilemap.Tilemap, clip *Clip) error {
	p.Cancel()
	p.setErasing(false)
	if len(clip.parts) == 0 {
		return errors.New("the copied cells are all empty")
	}
	step, embedded := m.Scene().Begin("Paste"), m.Scene().Art.Embedded()
	err := step.Add(func() (err error) {
		clip, err = clip.fitted(m.Map())
		return err
	})
	brought := slices.DeleteFunc(m.Scene().Art.Embedded(), func(name field.Path) bool { return slices.Contains(embedded, name) })
	if err != nil {
		unembed(m.Scene(), brought)
		return err
	}
	if p.tool == Select {
		p.tool = BoxSelect
	}
	p.pasting = &pasting{clip, m.Map(), m.Look().Tilesets, step, brought}
	return nil
}

// Pasting says whether a clip follows the pointer on a map. One that was meant for another map, or for other numbers, is given up.
func (p *Painter) Pasting(m *tilemap.Tilemap) bool {
	if p.pasting != nil && (m == nil || p.pasting.on != m.Map() || !slices.Equal(p.pasting.tilesets, m.Look().Tilesets)) {
		p.cancelPaste()
	}
	return p.pasting != nil
}

func (p *Painter) cancelPaste() bool {
	was := p.pasting
	p.pasting = nil
	if was != nil {
		was.step.Cancel()
		unembed(was.on.Scene(), was.brought)
	}
	return was != nil
}

func unembed(s *scene.Scene, names []field.Path) {
	for _, name := range names {
		s.Art.Unembed(name)
	}
}

// PasteAt pastes a clip with its top left on a cell, as an undo step, and selects it.
func (p *Painter) PasteAt(m *tilemap.Tilemap, clip *Clip, corner image.Point) error {
	if err := p.BeginPaste(m, clip); err != nil {
		return err
	}
	defer p.cancelPaste()
	return p.dropPaste(m, corner)
}

func (p *Painter) dropPaste(m *tilemap.Tilemap, corner image.Point) error {
	clip := p.pasting.clip
	err := p.pasting.step.Add(func() (err error) {
		if p.selection != nil {
			p.selection = &selection{of: p.selection.of, area: p.selection.area}
		}
		p.keepSelection(m)
		layers := []*tilemap.Tilemap{m}
		if clip.layered {
			if layers, err = addMatching(m, clip.places()); err != nil {
				return err
			}
		}
		return p.drop(m, clip, layers, corner)
	})
	if err == nil {
		p.pasting = nil
	}
	return err
}

func (c *Clip) places() (places []layerPlace) {
	for _, part := range c.parts {
		places = append(places, part.place)
	}
	return places
}

// cornerAt is where the clip's top left goes when the pointer holds its middle.
func (s *pasting) cornerAt(at Pointer) image.Point {
	g, middle := at.Map.Geometry(), s.clip.Size().Sub(image.Pt(1, 1)).Div(2)
	home := s.clip.home(g, at.cell().Sub(middle))
	return grid.Stepped(g, at.cell(), grid.Step(g, home.Add(middle), home))
}

func (s *pasting) preview(at Pointer) *Preview {
	layers := []*tilemap.Tilemap{at.Map}
	if s.clip.layered {
		layers = matching(at.Map, s.clip.places())
	}
	return s.clip.preview(at.Map, layers, s.cornerAt(at))
}

// foreignSet is one of the tilesets of the map that a clip came from, with all that another map needs to add it.
type foreignSet struct {
	tilemap.Tileset
	ref tilemap.TilesetRef
	// cut is nil for an image with no tileset.
	cut *art.Tileset
}

func tilesetsOf(m *tilemap.Tilemap) (sets []foreignSet) {
	m = m.Map()
	refs := m.TilesetRefs()
	for i, set := range m.Look().Tilesets {
		if set.Sheet != nil {
			sets = append(sets, foreignSet{set, refs[i], m.Scene().Art.Source(set.Sheet.Name).Tileset})
		}
	}
	return sets
}

// alike says whether a map's tileset is the same image, cut the same way.
func (f foreignSet) alike(set tilemap.Tileset) bool {
	a, b := f.Sheet, set.Sheet
	if b == nil || a.Columns != b.Columns || a.TileSize != b.TileSize {
		return false
	}
	picture := func(s *art.Sheet) string {
		if s.Tileset.Image != "" {
			return string(s.Tileset.Image)
		}
		return string(s.Name)
	}
	return picture(a) == picture(b)
}

// addTo adds the tileset to a map, and gives its first tile's number. Call it inside an edit.
func (f foreignSet) addTo(m *tilemap.Tilemap) (int, error) {
	s := m.Scene()
	if source := s.Art.Source(f.ref.Name); f.cut != nil && source.Tileset == nil { // It was in the other scene's file.
		if s.Recording() {
			return 0, fmt.Errorf("stop the game to paste tiles of %s", f.Title())
		}
		s.Art.Embed(f.ref.Name, f.cut)
	}
	if f.ref.Columns == 0 && s.Art.Source(f.ref.Name).Tileset == nil {
		f.ref.Columns, f.ref.Rows = f.Sheet.Columns, f.Sheet.Rows
	}
	if m.Image != "" || len(m.MoreTilesets) > 0 || !slices.ContainsFunc(m.Layers(), func(l *tilemap.Tilemap) bool { return !l.Cells().Used().Empty() }) {
		return m.AddTilesetRef(f.ref)
	}
	// As the map's Image, it would take the place of the placeholder colors that are painted there.
	scene.Modify(m, func() { m.MoreTilesets = tilemap.TilesetRefs{f.ref} })
	return m.Look().Tilesets[1].First, nil
}

// fitted is the clip in a map's numbers. The map gets the tilesets that it lacks. Call it inside an edit.
func (c *Clip) fitted(m *tilemap.Tilemap) (*Clip, error) {
	var numbers [1 << 16]uint16
	for number := range numbers {
		numbers[number] = uint16(number)
	}
	var used *[1 << 16]bool
	moved := false
	for _, set := range c.tilesets {
		sets, first := m.Look().Tilesets, set.First
		if slices.ContainsFunc(sets, func(own tilemap.Tileset) bool { return own.First == first && set.alike(own) }) {
			continue
		}
		if used == nil {
			used = new([1 << 16]bool)
			for _, part := range c.parts {
				part.MarkUsed(used)
			}
		}
		count := min(set.Count, tile.Count-set.First)
		if count <= 0 || !slices.Contains(used[set.First:][:count], true) {
			continue
		}
		var err error
		if i := slices.IndexFunc(sets, set.alike); i >= 0 {
			first = sets[i].First
		} else if first, err = set.addTo(m); err != nil {
			return nil, err
		}
		for i := range count {
			numbers[set.First+i] = uint16(min(first+i, tile.Count-1))
		}
		moved = moved || first != set.First
	}
	if !moved {
		return c, nil
	}
	fitted := &Clip{layered: c.layered, area: c.area, sides: c.sides}
	for _, p := range c.parts {
		fitted.parts = append(fitted.parts, part{p.place, p.Renumbered(&numbers)})
	}
	return fitted, nil
}
