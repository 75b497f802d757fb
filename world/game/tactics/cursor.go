package tactics

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/gridmove"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// moveCursor moves the cursor with the mouse or the keys. The keys step over the board of the given mover.
func (t *Tactics) moveCursor(in *play.Input, mover *gridmove.GridMovement) {
	const repeatAfter, repeatEvery = 18, 6
	b, clock, cell := mover.Board(), t.Scene().Clock, t.Cursor.Point
	press, fresh := gridmove.Pressing(in)
	if fresh {
		scene.Modify(t, func() { t.Tap.Point, t.TapAt = press, clock })
	}
	held := clock - t.TapAt
	if tap := t.Tap.Point; tap != (image.Point{}) && (press != tap || !gridmove.AwaitsSecondKey(b.Geometry, false, tap, held)) {
		press = tap
		scene.Modify(t, func() { t.Tap = field.Cell{} })
	} else if held < repeatAfter || held%repeatEvery != 0 {
		press = image.Point{}
	}
	if way, steers := grid.Steer(b.Geometry, cell, press, grid.Slant(b.Geometry) == 0); steers {
		cell = grid.Stepped(b.Geometry, cell, way.Step)
	}
	if in.Pointer() != t.Pointer || clicked(in) {
		cell = pointedAt(b.Map, in)
		scene.Modify(t, func() { t.Pointer = in.Pointer() })
	}
	if cell != t.Cursor.Point && cell.In(image.Rectangle{Max: b.Map.Size()}) {
		scene.Modify(t, func() { t.Cursor.Point = cell })
	}
}

func pointedAt(on *tilemap.Tilemap, in *play.Input) image.Point {
	return on.CellSeenAt(in.Pointer().Sub(stage.ParallaxOffsetFor(in.Player(), on.Entity())))
}

func clicked(in *play.Input) bool { return in.WentDown("Select") || in.WentDown("Command") }

func unitOn(units []*TacticsUnit, cell image.Point) *TacticsUnit {
	if i := slices.IndexFunc(units, func(u *TacticsUnit) bool { return u.Cell() == cell }); i >= 0 {
		return units[i]
	}
	return nil
}

// activeInput is the input of the player who owns the first unit that can still act. Two players on one team therefore
// take turns.
func (t *Tactics) activeInput(g *play.Game) *play.Input {
	if waiting := t.waiting(); len(waiting) > 0 {
		return g.InputOf(waiting[0].Entity())
	}
	return g.InputOf(t.Entity())
}

// followOrders carries out the player's orders.
func (t *Tactics) followOrders(in *play.Input, waiting []*TacticsUnit) (err error) {
	picked := t.unit(t.Selected)
	switch {
	case in.WentDown("Jump"):
		for _, u := range waiting {
			u.Wait()
		}
		return nil
	case in.WentDown("Rotate"):
		next := waiting[(slices.Index(waiting, picked)+1)%len(waiting)]
		scene.Modify(t, func() { t.Selected, t.Cursor.Point = next.Entity().ID(), next.Cell() })
		return nil
	case in.WentDown("Use"):
	case !clicked(in) || in.MouseTaken():
		return nil
	case pointedAt(waiting[0].tilemap(), in) != t.Cursor.Point: // The click was off the map.
		scene.Modify(t, func() { t.Selected = 0 })
		return nil
	}
	under, ordered := unitOn(livingUnits(t.Scene()), t.Cursor.Point), false
	switch {
	case !slices.Contains(waiting, picked):
	case under == nil:
		ordered, err = picked.MoveTo(t.Cursor.Point)
	case under != picked:
		ordered, err = picked.Attack(under.Entity())
	case !in.WentDown("Select"):
		picked.Wait()
	}
	if !ordered {
		scene.Modify(t, func() {
			t.Selected = 0
			if under != nil && under != picked && !in.WentDown("Command") {
				t.Selected = under.Entity().ID()
			}
		})
	}
	return err
}

// describe gives a line of text about the unit under the cursor, or else about the selected unit.
func (t *Tactics) describe(units []*TacticsUnit) string {
	u := unitOn(units, t.Cursor.Point)
	if u == nil {
		u = t.unit(t.Selected)
	}
	if u == nil || t.Round == 0 || t.Over {
		return ""
	}
	reaches := fmt.Sprint(u.Range)
	if u.MinRange > 1 && u.MinRange < u.Range {
		reaches = fmt.Sprint(u.MinRange, "-", u.Range)
	}
	return fmt.Sprintf("%s: health %d/%d, damage %d, reach %d, range %s", u.Entity().Name(), u.health().Current(), u.health().Max, u.Damage, u.Reach, reaches)
}

// ShiftCells implements tilemap.CellShifter.
func (t *Tactics) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if units := scene.All[*TacticsUnit](t.Scene()); t.Round > 0 && len(units) > 0 && units[0].tilemap() == grown.Map() {
		scene.Modify(t, func() { t.Cursor.Point = t.Cursor.Add(by) })
	}
}

// Drawables implements stage.MultiDrawer.
func (t *Tactics) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	units := livingUnits(t.Scene())
	if t.Round == 0 || t.Over || len(units) == 0 {
		return
	}
	draw = stage.WithParallax(units[0].tilemap().Entity(), draw)
	if picked := t.unit(t.Selected); slices.Contains(units, picked) && !picked.mover().IsMoving() && t.Attacker == 0 {
		t.highlightOptions(picked, draw)
	}
	for _, u := range teamMembers(units, t.Team) {
		if shade := combat.SpriteDrawable(u.Entity()); u.IsDone && !u.mover().IsMoving() {
			shade.Tint = field.Color{R: 40, G: 40, B: 56, A: 140}
			draw(shade, shade.Box.Min.Y-fixed.One/1000)
		} else if u.Controllable {
			t.highlighter.Ring(u.tilemap(), u.Entity().DrawnPosition(), t.ReadyColor, draw)
		}
	}
	if on := units[0].tilemap(); slices.ContainsFunc(t.waiting(), func(u *TacticsUnit) bool { return u.Controllable }) {
		t.highlighter.Ring(on, on.CellCenter(t.Cursor.Point), t.CursorColor, draw)
	}
}

// highlightOptions highlights the cells that a unit can walk to or, once it has walked, can hit. It also highlights the
// enemies that it can attack, and its path to the cursor.
func (t *Tactics) highlightOptions(u *TacticsUnit, draw func(stage.Drawable, fixed.Num)) {
	on, options := u.tilemap(), u.moveOptions()
	faintRange, faintCursor := t.RangeColor, t.CursorColor
	faintRange.A, faintCursor.A = faintRange.A/2, faintCursor.A/2
	t.highlighter.Fill(on, u.Cell(), t.ReadyColor, draw)
	for _, at := range options[1:] {
		t.highlighter.Fill(on, at.cell, t.ReachColor, draw)
	}
	if len(options) == 1 {
		for _, cell := range u.CellsInRange() {
			t.highlighter.Fill(on, cell, faintRange, draw)
		}
	}
	way := options.index(t.Cursor.Point)
	for _, enemy := range u.enemies() {
		if position := u.attackPosition(options, enemy); position >= 0 {
			t.highlighter.Fill(on, enemy.Cell(), t.RangeColor, draw)
			if enemy.Cell() == t.Cursor.Point {
				way = position
			}
		}
	}
	for ; way > 0; way = options[way].previous {
		t.highlighter.Fill(on, options[way].cell, faintCursor, draw)
	}
}
