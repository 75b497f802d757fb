package mapedit

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/line"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Draft is a copy of the map, in a scene of its own, for the editor's tools to paint on. It shows
// the game's map with the local player's edits that are still on their way.
type Draft struct {
	game *MapEditor
	// editorCopy is the copy of the MapEditor, which is on the copy of the map.
	editorCopy *MapEditor
	// copies is keyed by the draft's layers. It lets Refresh skip the layers that have not changed.
	copies map[*tilemap.Tilemap]copied
	// base is the layers as they were last sent or refreshed, and baseBounds is their box. Send sends the difference
	// from these.
	base       []baseLayer
	baseBounds image.Rectangle
	// sent is the value of Local.sent that the draft reflects, or -1 if the draft must be refreshed before it is used.
	sent int
	// stroke identifies the undo step that Send adds to. It is noStroke until the first Send.
	stroke int
	// painted lists the cells that tools have painted since base and that other players could undo, counted from
	// Origin.
	painted          map[*tilemap.Tilemap][]image.Point
	undoableByOthers image.Rectangle
}

// cellsVersion identifies one state of a layer's cells.
type cellsVersion struct {
	cells   *tile.Grid
	version uint64
}

func versionOf(m *tilemap.Tilemap) cellsVersion { return cellsVersion{m.Cells(), m.Cells().Version()} }

// copied is the versions of a layer and of its copy when their cells were last the same.
type copied struct{ from, to cellsVersion }

type baseLayer struct {
	layerKey
	cellsVersion
	was *tile.Grid
}

// NewDraft copies the map into an empty scene.
func (e *MapEditor) NewDraft(empty *scene.Scene) (*Draft, error) {
	empty.Art = e.Scene().Art
	root, err := empty.Spawn("", nil)
	if err == nil {
		_, err = root.AddComponent(tilemap.Type.Name, field.Value{})
	}
	if err == nil {
		_, err = root.AddComponent(Type.Name, field.Value{})
	}
	if err != nil {
		return nil, err
	}
	d := &Draft{game: e, editorCopy: scene.Get[*MapEditor](root), sent: -1, painted: map[*tilemap.Tilemap][]image.Point{}}
	d.editorCopy.draftOwner, d.editorCopy.Editing = d, root.ID()
	tilemap.Observe(d.editorCopy)
	return d, d.Refresh()
}

// Map is the copy of the map.
func (d *Draft) Map() *tilemap.Tilemap { return d.editorCopy.TileMap() }

// CollisionOf is how a tile will collide once the player's edits have arrived.
func (d *Draft) CollisionOf(number int) Collision { return d.editorCopy.CollisionOf(number) }

// Original returns the game's layer for one of the draft's layers, or nil if the game has yet to add it.
func (d *Draft) Original(copy *tilemap.Tilemap) *tilemap.Tilemap {
	for _, l := range d.editorCopy.layers() {
		if l.Tilemap == copy {
			return find(d.game.layers(), l.layerKey)
		}
	}
	return nil
}

// Refresh ends the undo step, and takes in what has happened in the game. Call it between strokes.
func (d *Draft) Refresh() error {
	g, err := d.game.game()
	if err != nil {
		return err
	}
	local, s := d.game.Local(), d.editorCopy.Scene()
	ahead := !g.Stepping() && d.game.Waiting()
	d.undoableByOthers = d.game.Histories.undoableByOthers(d.game.player(g))
	d.stroke = noStroke
	if ahead && d.sent == local.sent {
		return nil // The draft already shows every edit that is on its way.
	}
	defer s.History.Clear()
	if err := d.copyGame(); err != nil {
		return err
	}
	for i := 0; ahead && i < len(local.pending); i++ {
		if o, err := decodeOrder(local.pending[i].data); err == nil {
			d.editorCopy.execute(g.LocalPlayer(), o)
		}
	}
	d.rebase()
	return nil
}

// copyGame makes the draft's layers and settings the same as the game's.
func (d *Draft) copyGame() error {
	s, old, layers := d.editorCopy.Scene(), d.editorCopy.layers(), d.game.layers()
	s.Clock = d.game.Scene().Clock
	root, size := d.Map(), d.game.TileMap().Size()
	kept := make([]*tilemap.Tilemap, len(layers))
	for i, l := range layers {
		if kept[i] = find(old, l.layerKey); kept[i] == nil {
			var err error
			if kept[i], err = root.AddLayer(); err != nil {
				return err
			}
		}
		if err := d.copyLayer(l.Tilemap, kept[i], i); err != nil {
			return err
		}
	}
	for _, m := range root.Layers() {
		if !slices.Contains(kept, m) {
			m.Entity().Destroy()
		}
	}
	if root.Size() != size { // The largest layer is one that players cannot edit, so it was not copied.
		if _, err := root.Grow(image.Rectangle{Max: size}); err != nil {
			return err
		}
	}
	d.copies = map[*tilemap.Tilemap]copied{}
	for i, l := range layers {
		d.copies[kept[i]] = copied{versionOf(l.Tilemap), versionOf(kept[i])}
	}
	copyFields(d.game, d.editorCopy)
	d.editorCopy.LockedLayers = d.game.lockedNames()
	if d.game.Editing != d.game.TileMap().Entity().ID() { // No step has seen this map yet.
		d.editorCopy.Editing = 0
		d.editorCopy.begin()
	}
	return nil
}

func (d *Draft) copyLayer(from, to *tilemap.Tilemap, place int) error {
	e := to.Entity()
	e.SetName(from.Entity().Name())
	e.SetPosition(from.Entity().Position())
	copyFields(from, to)
	if d.copies[to] != (copied{versionOf(from), versionOf(to)}) {
		to.InitCells(from.Cells().Clone())
	}
	to.Locked = !d.game.isEditable(from) // The game author's own lock is only for the editor.
	if pieces := scene.Get[*line.LineTiles](from.Entity()); pieces != nil {
		if e.Component(pieces.Type()) == nil {
			if _, err := e.AddComponent(pieces.Type().Name, field.Value{}); err != nil {
				return err
			}
		}
		copyFields(pieces, e.Component(pieces.Type()))
	}
	if place == 0 {
		return nil
	}
	return e.MoveTo(d.Map().Entity(), place-1)
}

// copyFields copies a component's fields, except those that refer to entities or functions, which exist only in the
// game.
func copyFields(from, to scene.Component) {
	for _, f := range from.Type().Fields {
		if f.Computed || f.Scripted() || f.Kind == field.EntityKind {
			continue
		}
		source, target := f.Storage(reflect.ValueOf(scene.Owner(from, f))), f.Storage(reflect.ValueOf(to))
		if !reflect.DeepEqual(source.Addr().Interface(), target.Addr().Interface()) {
			scene.Modify(to, func() { target.Set(source) })
		}
	}
}

// rebase makes the draft's present state the base that the next edit is measured from.
func (d *Draft) rebase() {
	earlier := d.base
	clear(d.painted)
	d.base, d.baseBounds, d.sent = nil, d.editorCopy.bounds(), d.game.Local().sent
	for _, l := range d.editorCopy.layers() {
		if i := slices.IndexFunc(earlier, func(b baseLayer) bool { return b.cellsVersion == versionOf(l.Tilemap) }); i >= 0 {
			d.base = append(d.base, baseLayer{l.layerKey, earlier[i].cellsVersion, earlier[i].was})
		} else {
			d.base = append(d.base, baseLayer{l.layerKey, versionOf(l.Tilemap), l.Cells().Clone()})
		}
	}
}

// nameNewLayers renames any new layer that has the name of one of the game's locked layers, which the draft lacks.
func (d *Draft) nameNewLayers() {
	layers := d.Map().Layers()
	for _, m := range layers[1:] {
		for n := len(layers); d.editorCopy.LockedLayers.Has(m.Entity().Name()); n++ {
			m.Entity().SetName(m.Scene().FreeName(fmt.Sprint("Layer ", n)))
		}
	}
}

// changes is what has been done to the draft since it was rebased.
func (d *Draft) changes() (made edit, err error) {
	frame, most := d.editorCopy.bounds(), d.editorCopy.maxSize()
	// Cells that the map could never hold are not worth listing. One of them is enough to refuse.
	near := image.Rectangle{Min: d.baseBounds.Min.Sub(most), Max: d.baseBounds.Max.Add(most)}.Inset(-1)
	for _, l := range d.editorCopy.layers() {
		change, was := layerEdit{layerKey: l.layerKey, order: min(max(l.Order, -maxOrder), maxOrder), action: createLayer}, new(tile.Grid)
		if i := slices.IndexFunc(d.base, func(b baseLayer) bool { return b.layerKey == l.layerKey }); i >= 0 {
			change.action, was = keepLayer, d.base[i].was
			if d.base[i].cellsVersion == versionOf(l.Tilemap) && d.painted[l.Tilemap] == nil {
				continue
			}
		}
		if change.runs, err = runsBetween(was, d.baseBounds.Min, l.Cells(), frame.Min, near); err != nil {
			return made, err
		}
		change.runs = append(change.runs, d.repainted(l.Tilemap, was)...)
		if change.action == createLayer || len(change.runs) > 0 {
			made.layers = append(made.layers, change)
		}
	}
	return made, nil
}

// runsBetween lists the runs that turn one grid into another within a box. wasAt and nowAt are where each grid's first
// cell is.
func runsBetween(was *tile.Grid, wasAt image.Point, now *tile.Grid, nowAt image.Point, within image.Rectangle) (runs []run, err error) {
	cells := 0
	for strip := range now.Changes(was, wasAt.Sub(nowAt), within.Sub(nowAt)) {
		cells += strip.Count
		if cells > MaxCells {
			return nil, errTooMuch
		}
		strip.At = strip.At.Add(nowAt)
		runs = append(runs, run{Strip: strip})
	}
	return runs, nil
}

// Send sends what the tools have done since it last ran, as part of one undo step until the next Refresh.
// What lies past the size limit is left out, with ErrNoRoom. After any other error the stroke must end.
func (d *Draft) Send() error { return d.send(true) }

// send sends the draft's changes. If some lie past the size limit, it sends the rest when clip is true, and otherwise
// nothing.
func (d *Draft) send(clip bool) error {
	g, err := d.game.game()
	if err != nil || d.sent < 0 {
		return err
	}
	d.undoableByOthers = d.game.Histories.undoableByOthers(d.game.player(g)) // Others paint during a stroke too.
	d.nameNewLayers()
	made, err := d.changes()
	if err == nil && made.empty() {
		return nil
	}
	if err == nil {
		err = d.game.checkEdit(made)
	}
	if err != nil && (!clip || !errors.Is(err, ErrNoRoom)) {
		d.sent = -1
		return err
	}
	if d.stroke == noStroke {
		d.stroke = d.game.newStroke(g)
	}
	current := d.sent == d.game.Local().sent && err == nil
	if failed := d.game.submit(g, order{editOrder, d.stroke, made}, made.cells()); failed != nil {
		d.sent = -1
		return failed
	}
	d.rebase()
	if !current {
		d.sent-- // The next Refresh must work out what the game makes of it.
	}
	return err
}

// Cancel takes back all that was sent since the last Refresh, with no redo.
func (d *Draft) Cancel() error {
	g, err := d.game.game()
	d.sent = -1
	if err != nil || d.stroke == noStroke {
		return err
	}
	return d.game.submit(g, order{kind: cancelOrder, stroke: d.stroke}, 0)
}

// draft returns an up-to-date draft for scripts. Steps have their own draft, which depends only on the game's state,
// so that every machine gets the same result.
func (e *MapEditor) draft() (*play.Game, *Draft, error) {
	g, err := e.game()
	if err != nil {
		return nil, nil, err
	}
	d := &e.Local().scripted[0]
	if g.Stepping() {
		d = &e.Local().scripted[1]
	}
	if *d == nil || (*d).game != e {
		*d, err = e.NewDraft(e.Scene().Loader.NewScene(e.Scene().Dir))
		return g, *d, err
	}
	return g, *d, (*d).Refresh()
}
