package merge

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/conflict"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// build makes the merged scene.
func (m *merger) build(allSlots []slots, allFrames []frames) error {
	s, err := m.ours.EmptyScene(m.head) // Our art has the merged tilesets, and those that alignTilesets added.
	if err != nil {
		return err
	}
	m.result = s
	// A link needs its entity while the scene is built, so each deleted one that a side links to is built and then deleted.
	roots := field.ListFrom(m.nodes[top].children, m.describe)
	linked := maps.Clone(m.ours.linked)
	maps.Copy(linked, m.theirs.linked)
	for id := range linked {
		if m.nodes[id] == nil {
			roots.Items = append(roots.Items, field.Object().With("id", field.NumberOf(id)).With("name", field.TextOf("")))
		}
	}
	built, err := s.Build(nil, roots, scene.Source{Context: s.Context(), Stored: true})
	if err != nil {
		return err
	}
	s.DestroyAll("Delete", built[len(m.nodes[top].children):])
	if m.ours.IsTiled() {
		tiled.RememberIDs(s)
		for _, v := range []*version{m.ours, m.theirs} {
			tiled.InheritProxies(s, v.Scene, func(own scene.ID) scene.ID { return v.ids[v.Scene.Entity(own)] })
		}
	}
	return s.Do("Merge", func() error {
		if err := m.layCells(); err != nil {
			return err
		}
		for _, d := range m.disputes {
			if err := m.addConflict(d); err != nil {
				return err
			}
		}
		for i, f := range allFrames {
			if layer := m.layer(f.id); layer != nil && !layer.IsLayer() {
				f.settle(layer)
				if err := allSlots[i].settle(layer); err != nil {
					return err
				}
			}
		}
		m.report()
		return nil
	})
}

func (m *merger) describe(id scene.ID) field.Value {
	return entityData(id, m.nodes[id].data, field.ListFrom(m.nodes[id].children, m.describe))
}

func (m *merger) layer(id scene.ID) *tilemap.Tilemap {
	return scene.Get[*tilemap.Tilemap](m.result.Entity(id))
}

// layCells gives each layer of the result its merged cells. Tiles that rules have laid never conflict, but are laid anew.
func (m *merger) layCells() error {
	var stale []*rules.Rules
	for _, id := range m.order {
		layer := m.layer(id)
		switch {
		case layer == nil:
		case m.theirs.layer(id) == nil:
			layer.InitCells(m.ours.cells(id))
		case m.ours.layer(id) == nil:
			layer.InitCells(m.theirs.cells(id))
		default:
			merged, clashes := mergeCells(m.base.cells(id), m.ours.cells(id), m.theirs.cells(id))
			layer.InitCells(merged)
			if dresser := scene.Get[*rules.Rules](layer.Entity()); dresser != nil && cellsDiffer(m.ours.cells(id), m.theirs.cells(id)) {
				stale, clashes = append(stale, dresser), paintedByHand(clashes, m.theirs.layer(id))
			}
			for _, patch := range patchesOf(clashes) {
				m.dispute(id, conflict.Conflict{Kind: conflict.Cells, Strips: patch})
			}
		}
	}
	tilemap.Opened(m.result)
	for _, dresser := range stale {
		if err := dresser.Dress(); err != nil {
			return err
		}
	}
	return nil
}

func paintedByHand(strips []tile.Strip, layer *tilemap.Tilemap) (painted []tile.Strip) {
	for _, strip := range strips {
		for at := range tile.Each(layer.HandPainted(tile.Box(strip.Box()))) {
			painted = append(painted, tile.Strip{At: at, Count: 1, Cell: strip.Cell})
		}
	}
	return painted
}

func (m *merger) addConflict(d dispute) error {
	e, err := m.result.Spawn("Merge Conflict", m.result.Entity(d.id))
	if err != nil {
		return err
	}
	switch d.Kind {
	case conflict.Cells:
		corner := m.layer(d.id).Edges().Aligned(d.Strips.Box().Min)
		e.SetPosition(m.layer(d.id).CellCenter(corner))
		for i := range d.Strips {
			d.Strips[i].At = d.Strips[i].At.Sub(corner)
		}
	case conflict.Restore:
		position, _ := d.Theirs.Value.Get("position").AsVec() // One that is left out is 0, 0.
		e.SetLocalPosition(position)
	}
	c := e.Attach(conflict.Type).(*conflict.Conflict)
	scene.Modify(c, func() { c.About, c.Kind, c.Path, c.Theirs, c.Strips = d.About, d.Kind, d.Path, d.Theirs, d.Strips })
	return m.keepIDs(e, d)
}

// keepIDs links a conflict to the entities whose ids its value may hold. A Tiled map stores the id only of an entity that
// something links to.
func (m *merger) keepIDs(e *scene.Entity, d dispute) error {
	if !m.ours.IsTiled() {
		return nil
	}
	ids := map[scene.ID]bool{}
	switch {
	case slices.Equal(d.Path, []string{"parent"}):
		ids[scene.ID(d.Theirs.Value.Number)] = true
	case slices.Equal(d.Path, []string{"children"}):
		ids = setOf(m.theirs.nodes[d.id].children)
	case d.Kind == conflict.Restore:
		m.theirs.entities[scene.ID(d.Theirs.Value.Get("id").Number)].Describe(m.theirs.form(ids))
	case len(d.Path) > 1 && d.id != top:
		m.theirs.entities[d.id].DescribeAlone(m.theirs.form(ids))
	}
	var rows []string
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		if m.result.Entity(id) != nil {
			rows = append(rows, fmt.Sprintf("link %d: object = %d", id, id))
		}
	}
	if len(rows) == 0 {
		return nil
	}
	_, err := e.AddComponent(mapobject.PropertiesType.Name, field.Object().With("Rows", field.TextsOf(rows)))
	return err
}

// report writes a line for each new conflict. Those about cells had to wait until their maps had their final edges and tile numbers.
func (m *merger) report() {
	for _, c := range conflict.All(m.result) {
		if m.nodes[c.Entity().ID()] != nil {
			continue // An earlier merge left it.
		}
		if layer := c.TileMap(); c.Kind == conflict.Cells {
			origin := layer.CellAt(c.Entity().Position())
			c.About = cellsInWords(c.Strips, origin) + ": both sides painted here"
			if box := c.Strips.Box(); box.Size() == image.Pt(1, 1) {
				c.About = fmt.Sprintf("%s: ours is %s, theirs is %s", cellsInWords(c.Strips, origin),
					tileInWords(layer.Cells().At(box.Min.Add(origin))), tileInWords(c.Strips[0].Cell))
			}
		}
		m.reports = append(m.reports, c.Words())
	}
}
