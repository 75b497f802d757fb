package gridmove

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// SelectionControls lets the player pick grid movers with the mouse, and send them.
type SelectionControls struct {
	scene.Base

	Controllable bool        `default:"true" help:"Lets the player select movers by clicking or dragging with the Select action, and send them with the Command action."`
	Color        field.Color `default:"#8CE85C" help:"The color of the selection box, and of the marks on selected movers and their destinations."`
	Message      string      `help:"A message to send each time the player gives a Command. It carries this entity."`

	Changed   scene.Event `help:"Raised with the number selected when the selection changes."`
	Commanded scene.Event `help:"Raised with the point at which the player gave a Command."`

	Picked   field.EntityIDs `is:"unsaved,readonly,hidden" help:"The ids of the selected entities."`
	Dragging bool            `is:"unsaved,readonly,hidden" help:"Whether Select is down."`
	DragFrom fixed.Vec       `is:"unsaved,readonly,hidden" help:"Where Select went down."`
	DragTo   fixed.Vec       `is:"unsaved,readonly,hidden" help:"Where the pointer has been dragged to."`

	highlighter *stage.CellHighlighter
}

// SelectionControlsType describes the component, for the list of components.
var SelectionControlsType = scene.Define[SelectionControls]("Game", "Lets the player click or drag to select grid movers, and right-click (the Command action) to send them.",
	field.Method("Selected", "The selected entities."),
	field.Method("Select(entities)", "Selects these entities, and no others."),
	field.Method("SendTo(point)", "Sends those selected to the free cells nearest a point."),
)

// Init implements scene.Initializer.
func (c *SelectionControls) Init() { c.highlighter = new(stage.CellHighlighter) }

// Selected lists the selected entities that are enabled.
func (c *SelectionControls) Selected() (entities []*scene.Entity) {
	for _, id := range c.Picked {
		if e := c.Scene().Entity(id); e != nil && e.Active() {
			entities = append(entities, e)
		}
	}
	return entities
}

// Select selects some entities, and no others.
func (c *SelectionControls) Select(entities []*scene.Entity) error {
	var ids field.EntityIDs
	for _, e := range entities {
		if e != nil {
			ids = append(ids, e.ID())
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if slices.Equal(ids, c.Picked) {
		return nil
	}
	scene.Modify(c, func() { c.Picked = ids })
	return scene.Raise(c, "Changed", field.NumberOf(len(ids)))
}

// SendTo sends each selected mover to a cell of its own near a point. The nearest mover gets the nearest cell.
func (c *SelectionControls) SendTo(point fixed.Vec) error {
	const spare = 3
	entities, taken := c.Selected(), map[image.Point]bool{}
	slices.SortStableFunc(entities, func(a, b *scene.Entity) int {
		return int((shownAt(a).Sub(point).Length() - shownAt(b).Sub(point).Length()).Sign())
	})
	for n, e := range entities {
		m := scene.Get[*GridMovement](e)
		if m == nil || m.snapToCell() == nil {
			continue
		}
		b := m.Board()
		paths := b.Paths(m)
		goal, found := grid.Nearest(b.Geometry, b.Map.CellSeenAt(point.Sub(stage.OwnerParallaxOffset(b.Map.Entity()))), min(spare+n, 64), func(cell image.Point) bool {
			occupant := b.Occupant(cell)
			return !taken[cell] && (occupant == nil || occupant == m || occupant.Walking) && paths.Connected(m.cache.cell, cell)
		})
		if !found {
			continue
		}
		taken[goal] = true
		if _, err := m.WalkTo(goal); err != nil {
			return err
		}
	}
	return nil
}

// Update implements play.Updater.
func (c *SelectionControls) Update(g *play.Game) error {
	in := g.InputOf(c.Entity())
	if !c.Controllable || !in.Present() || in.MouseTaken() {
		if c.Dragging {
			scene.Modify(c, func() { c.Dragging = false })
		}
		return nil
	}
	switch {
	case in.WentDown("Select"):
		scene.Modify(c, func() { c.Dragging, c.DragFrom, c.DragTo = true, in.Pointer(), in.Pointer() })
	case c.Dragging && in.Interrupted():
		scene.Modify(c, func() { c.Dragging = false })
	case c.Dragging:
		scene.Modify(c, func() { c.Dragging, c.DragTo = in.Down("Select"), in.Pointer() })
		if !c.Dragging {
			return c.Select(c.moversInDrag(in))
		}
	case in.WentDown("Command") && len(c.Selected()) > 0:
		if slices.ContainsFunc(c.Selected(), func(e *scene.Entity) bool { return !in.MayControl(e) }) {
			return nil // Another player picked them.
		}
		if err := c.SendTo(in.Pointer()); err != nil {
			return err
		}
		return scene.Announce(c, "Commanded", field.VecOf(in.Pointer()), &c.Message)
	}
	return nil
}

// shownAt is where an entity is drawn, allowing for parallax and raised ground.
func shownAt(e *scene.Entity) fixed.Vec {
	return e.Position().Add(stage.OwnerParallaxOffset(e)).Add(stage.LiftOf(e))
}

// moversInDrag lists the movers inside the dragged box. If there are none, it gives the mover nearest to where the drag
// ended, within half a cell.
func (c *SelectionControls) moversInDrag(in *play.Input) (entities []*scene.Entity) {
	box := fixed.Spanning(c.DragFrom, c.DragTo)
	var nearest *scene.Entity
	var least fixed.Num
	for _, m := range scene.All[*GridMovement](c.Scene()) {
		b, at := m.Board(), shownAt(m.Entity())
		if b == nil || !m.Selectable || m.siblings().hasPilot || !in.MayControl(m.Entity()) {
			continue
		}
		gap := at.Sub(c.DragTo)
		if box.Contains(at) {
			entities = append(entities, m.Entity())
		} else if gap.Longest() <= b.Geometry.CellSize().X/2 && (nearest == nil || gap.Length() < least) {
			nearest, least = m.Entity(), gap.Length()
		}
	}
	if entities == nil && nearest != nil {
		return []*scene.Entity{nearest}
	}
	return entities
}

// Drawables implements stage.MultiDrawer.
func (c *SelectionControls) Drawables(area fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	const overSprites = 30000
	faint := c.Color
	faint.A /= 2
	for _, e := range c.Selected() {
		if m := scene.Get[*GridMovement](e); m != nil && m.Tilemap() != nil {
			draw := stage.WithParallax(m.Tilemap().Entity(), draw)
			c.highlighter.Ring(m.Tilemap(), e.DrawnPosition(), c.Color, draw)
			if m.Walking {
				c.highlighter.Fill(m.Tilemap(), m.Goal.Point, faint, draw)
			}
		}
	}
	if !c.Dragging || c.DragFrom == c.DragTo {
		return
	}
	box, line := fixed.Spanning(c.DragFrom, c.DragTo), area.Size().Y/720
	block := func(box fixed.Box, color field.Color) {
		figure := stage.SolidBox(box, color, overSprites)
		figure.Unlit = true
		draw(figure, 0)
	}
	faint.A /= 3
	block(box, faint)
	for i, corner := range box.Corners() {
		block(fixed.Spanning(corner, box.Corners()[(i+1)%4]).Grown(line), c.Color)
	}
}

// OutputNames implements logic.Outputter.
func (*SelectionControls) OutputNames() []string { return []string{"Selected"} }

// ReadOutput implements logic.Outputter.
func (c *SelectionControls) ReadOutput(string, string) (field.Value, error) {
	return field.NumberOf(len(c.Selected())), nil
}
