package mapedit

import (
	"image"
	"slices"

	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Where two players' strokes of one tile cross, the second changes nothing. It leaves a claim in its undo step
// instead: a run that would put back the tile that is there. The first's undo then leaves the cell, and hands the
// second the job of taking it back. So the cell goes with whichever stroke is undone last.

// maxClaims limits the runs that one edit claims, and the cells that one undo looks at. Beyond it, cells are undone
// with the first stroke.
const maxClaims = 1 << 16

// isClaim says whether a run in an undo step is a claim, which changes nothing.
func (r run) isClaim() bool { return r.Cell == r.was }

// changesMap says whether an undo edit holds anything but claims.
func (d *edit) changesMap() bool {
	return !d.grow.Empty() || len(d.collisions) > 0 || slices.ContainsFunc(d.layers, func(l layerEdit) bool {
		return l.action != keepLayer || slices.ContainsFunc(l.runs, func(r run) bool { return !r.isClaim() })
	})
}

// undoableByOthers is the box round the cells that every other player could undo.
func (all histories) undoableByOthers(player int) (box image.Rectangle) {
	for i, h := range all {
		for j := 0; i+1 != player && j < len(h.done); j++ {
			box = box.Union(h.done[j].box)
		}
	}
	return box
}

// stepRef identifies a step in a player's done list.
type stepRef struct{ player, step int }

// claim says which step has claimed a cell, and for which tile.
type claim struct {
	stepRef
	cell tile.Cell
}

type claims map[layerKey]map[image.Point]claim

// claimsOn finds the claims that others have made on the cells of a player's step since it began.
func (all histories) claimsOn(player int, own step) claims {
	found, spare := claims{}, maxClaims
	for i, h := range all {
		for j, s := range h.done {
			if i+1 == player || !s.claims || s.ended < own.began || !s.box.Overlaps(own.box) {
				continue
			}
			for _, part := range s.parts {
				d, _ := decodeEdit(part) // What cannot be read fails its own player's undo.
				spare = found.add(d, stepRef{i + 1, j}, own.box, spare)
				if spare <= 0 {
					return found
				}
			}
		}
	}
	return found
}

// add collects the claims that an edit makes within a box. It looks at no more than spare cells, and returns how many
// are left. The first claim on a cell wins, because that step is undone last.
func (c claims) add(d edit, by stepRef, within image.Rectangle, spare int) int {
	for _, l := range d.layers {
		for _, r := range l.runs {
			box := r.Box().Intersect(within)
			for at := box.Min; r.isClaim() && at.X < box.Max.X && spare > 0; at.X++ {
				spare--
				if c[l.layerKey] == nil {
					c[l.layerKey] = map[image.Point]claim{}
				}
				if c[l.layerKey][at].cell != r.Cell || c[l.layerKey][at].player == 0 {
					c[l.layerKey][at] = claim{by, r.Cell}
				}
			}
		}
	}
	return spare
}

// transferClaimed takes the cells that others have claimed out of an undo edit, and adds them to the claiming steps.
// It returns the edit that redoes those cells.
func (e *MapEditor) transferClaimed(d *edit, others claims) (left edit) {
	left.guarded = true
	for i := range d.layers {
		l, claimed := &d.layers[i], others[d.layers[i].layerKey]
		if claimed == nil {
			continue
		}
		var kept, redo []run
		var receivers []stepRef
		handed := map[stepRef][]run{}
		for _, r := range l.runs {
			rest := r
			for at := r.At; !r.isClaim() && at.X < r.At.X+r.Count; at.X++ {
				c, ok := claimed[at]
				if !ok || c.cell != r.was {
					continue
				}
				if handed[c.stepRef] == nil {
					receivers = append(receivers, c.stepRef)
				}
				claimed[at] = claim{c.stepRef, r.Cell} // The stroke may have painted the cell before, too.
				handed[c.stepRef] = append(handed[c.stepRef], run{tile.Strip{At: at, Count: 1, Cell: r.Cell}, r.was})
				redo = append(redo, run{tile.Strip{At: at, Count: 1, Cell: r.was}, r.Cell})
				rest.Count = at.X - rest.At.X
				if rest.Count > 0 {
					kept = append(kept, rest)
				}
				rest.At.X, rest.Count = at.X+1, r.At.X+r.Count-at.X-1
			}
			if rest.Count > 0 {
				kept = append(kept, rest)
			}
		}
		l.runs = kept
		if redo != nil {
			left.layers = append(left.layers, layerEdit{layerKey: l.layerKey, order: l.order, runs: redo})
		}
		for _, receiver := range receivers {
			e.appendToStep(receiver, edit{guarded: true, layers: []layerEdit{{l.layerKey, l.order, l.action, handed[receiver]}}})
		}
	}
	return left
}

// appendToStep makes an edit the last thing that happens when a step is undone.
func (e *MapEditor) appendToStep(to stepRef, d edit) {
	h := e.Histories.of(to.player)
	h.done = slices.Clone(h.done)
	s := &h.done[to.step]
	grown := s.with(d, s.ended)
	grown.parts = slices.Concat(grown.parts[len(s.parts):], s.parts)
	*s = grown
	scene.Modify(e, func() { e.Histories = e.Histories.with(to.player, h) })
}

// A draft's MapEditor follows its layers, to learn of cells that a tool paints with the tile that they hold.
// Comparing the draft with what it was cannot show those, and claims need them.

// Observes implements tilemap.Observer.
func (e *MapEditor) Observes(*tilemap.Tilemap) bool { return e.draftOwner != nil }

// Changed implements tilemap.Observer.
func (e *MapEditor) Changed(layer *tilemap.Tilemap, change tilemap.Change) {
	d, area, laid := e.draftOwner, change.Area, func(at image.Point) tile.Cell { return change.Stamp.At(at.Sub(change.Anchor)) }
	if change.SourceArea != nil {
		area, laid = change.SourceArea, change.Source.At
	} else if area == nil || change.Stamp.Erases() {
		return
	}
	box, noted := area.Bounds().Intersect(d.undoableByOthers.Add(e.Origin.Point)), d.painted[layer]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for at := image.Pt(box.Min.X, y); at.X < box.Max.X && len(noted) < maxClaims; at.X++ {
			if tile.Has(area, at) && laid(at) != tile.Empty {
				noted = append(noted, at.Sub(e.Origin.Point))
			}
		}
	}
	if noted != nil {
		d.painted[layer] = noted
	}
}

// repainted lists the cells of a layer that were painted since the draft was rebased, but with the tile that they
// already held.
func (d *Draft) repainted(layer *tilemap.Tilemap, was *tile.Grid) (runs []run) {
	for _, at := range d.painted[layer] {
		cell := layer.Cells().At(at.Add(d.editorCopy.Origin.Point))
		if cell == tile.Empty || cell != was.At(at.Sub(d.baseBounds.Min)) {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].Cell == cell && runs[last].At.Add(image.Pt(runs[last].Count, 0)) == at {
			runs[last].Count++
		} else {
			runs = append(runs, run{Strip: tile.Strip{At: at, Count: 1, Cell: cell}})
		}
	}
	return runs
}

// Replaced implements tilemap.Observer.
func (*MapEditor) Replaced(*tilemap.Tilemap, bool) {}

// WillCrop implements tilemap.Observer.
func (*MapEditor) WillCrop(*tilemap.Tilemap, image.Rectangle) {}

// Resized implements tilemap.Observer.
func (*MapEditor) Resized(*tilemap.Tilemap, image.Rectangle, image.Rectangle) {}

// Renumbered implements tilemap.Observer.
func (*MapEditor) Renumbered(*tilemap.Tilemap, func(int) int) {}

// Opened implements tilemap.Observer.
func (*MapEditor) Opened() {}
