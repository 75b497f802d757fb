package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Write saves a scene as a Tiled map: XML if the name ends in .tmx, else JSON.
func Write(s *scene.Scene, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return disk.Blame(path, err)
	}
	w := writer{scene: s, root: mainMap(s), path: absolute, dir: filepath.Dir(absolute), baked: map[field.Path]*art.Picture{}}
	if w.root == nil {
		return disk.Blame(path, errors.New("a Tiled map needs a tilemap, and the scene has none; Save As .scene.json"))
	}
	for e := w.root.Entity(); e != nil; e = e.Parent() {
		if e.Prefab() != "" {
			return disk.Blame(path, fmt.Errorf("a Tiled map cannot be part of a prefab, as %s is; Save As .scene.json", e.Name()))
		}
	}
	m, err := w.write()
	if err != nil {
		return disk.Blame(path, err)
	}
	for name, picture := range w.baked {
		if err := disk.Write(string(name), func(out io.Writer) error { return png.Encode(out, picture) }); err != nil {
			return err
		}
	}
	if isXML(path) {
		return disk.Write(path, func(out io.Writer) error { return writeXML(out, m) })
	}
	return disk.WriteJSON(path, m.json())
}

func isXML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".tmx") }

// Save is Write, but a map that has not been edited keeps the very text that it had.
func (m *Map) Save(path string) error {
	absolute, err := filepath.Abs(path)
	if err == nil && m.Scene.Version() == m.version && filepath.Dir(absolute) == filepath.Dir(m.path) && isXML(path) == isXML(m.path) {
		if text, err := disk.ReadText(m.path); err == nil && xxh3.Hash(text) == m.sum {
			if stored, err := os.ReadFile(m.path); err == nil { // With its byte order mark.
				return disk.WriteBytes(path, stored)
			}
		}
	}
	return Write(m.Scene, path)
}

// mainMap is the tilemap that came from Tiled, or else the first.
func mainMap(s *scene.Scene) (first *tilemap.Tilemap) {
	for e := range s.Entities() {
		if m := scene.Get[*tilemap.Tilemap](e); m != nil && !m.IsLayer() {
			if keptOn(e).Map.node != nil {
				return m
			}
			first = cmp.Or(first, m)
		}
	}
	return first
}

type writer struct {
	scene     *scene.Scene
	root      *tilemap.Tilemap
	path, dir string
	space
	// named are the entities that some field refers to.
	named map[scene.ID]bool
	// carried is what each node's property will hold.
	carried map[*node]*field.Value
	// painted are the tile layers, with their cells yet to be written.
	painted []paintedLayer
	baked   map[field.Path]*art.Picture
	// pieces are those shown that are no tile of a sheet.
	pieces []tile.Cell
}

type paintedLayer struct {
	node  *node
	layer *tilemap.Tilemap
	// cells are as they show.
	cells *tile.Grid
}

func (w *writer) carry(n *node) *field.Value {
	if w.carried[n] == nil {
		w.carried[n] = new(field.Value)
	}
	return w.carried[n]
}

func (w *writer) write() (*node, error) {
	w.carried, w.named = map[*node]*field.Value{}, namedEntities(w.scene)
	m, err := w.mapNode()
	if err != nil {
		return nil, err
	}
	w.fill(m, w.root.Entity(), unshaded, pixels{})
	if err := w.checkLimits(m); err != nil {
		return nil, err
	}
	if err := w.show(); err != nil {
		return nil, err
	}
	renumberIDs(m)
	sets := w.tilesets(m)
	w.cells(m, sets.gids(isHex(m)))
	if around := w.around(w.scene.Roots()); len(around.Items) > 1 || w.root.Entity().Parent() != nil {
		w.carry(m).Add(sceneKey, around)
	}
	put(w.carry(m), extraKey, w.scene.Extra)
	if err := w.carryTilesets(m, sets); err != nil {
		return nil, err
	}
	if cells := (image.Rectangle{Max: w.root.Size()}).Add(w.origin); m.flag("infinite", false) && w.carries() { // Other components may name cells.
		w.carry(m).Add(cellsBoxKey, numbersOf(cells.Min.X, cells.Min.Y, cells.Max.X, cells.Max.Y))
	}
	for n, carried := range w.carried {
		load(n, *carried)
	}
	for n := range m.tree {
		n.unset(nameAttr, underAttr)
	}
	return m, nil
}

func (w *writer) carries() bool {
	for _, carried := range w.carried {
		if len(carried.Keys) > 0 {
			return true
		}
	}
	return false
}

// checkLimits makes sure that what is written can be opened again.
func (w *writer) checkLimits(m *node) error {
	size := w.root.Size()
	if len(slices.Collect(m.allLayers)) > MaxLayers || int64(len(w.painted))*int64(size.X)*int64(size.Y) > MaxCells {
		return fmt.Errorf("a Tiled map has at most %d layers and %d cells; Save As .scene.json", MaxLayers, MaxCells)
	}
	return nil
}

func namedEntities(s *scene.Scene) map[scene.ID]bool {
	named := map[scene.ID]bool{}
	for e := range s.Entities() {
		for _, c := range e.Components() {
			for _, f := range c.Type().Fields {
				if f.Kind == field.EntityKind && !f.Unsaved {
					named[scene.ID(f.Get(reflect.ValueOf(c), s.Context()).Number)] = true
				}
			}
		}
	}
	return named
}

// mapNode makes the map's own element, and works out the space that its layers lie in.
func (w *writer) mapNode() (m *node, err error) {
	m = cmp.Or(keptOn(w.root.Entity()).Map.in(w.dir), element("map", "version", "1.10", "orientation", "", "renderorder", "",
		"width", "0", "height", "0", "tilewidth", "0", "tileheight", "0", "infinite", "0", "nextlayerid", "1", "nextobjectid", "1"))
	wanted := layoutLike(w.root)
	if w.layout, err = layoutOf(m); err != nil || w.layout != wanted {
		wanted.writeTo(m)
		if w.layout, err = layoutOf(m); err != nil {
			return nil, fmt.Errorf("%v; Save As .scene.json", err)
		}
	}
	w.geometry = w.root.Geometry()
	position := w.root.Entity().Position()
	if m.flag("infinite", false) { // Growing left or up has moved the root by whole cells.
		cell, period := w.geometry.CellAt(position.Add(w.geometry.Center(image.Point{}))), w.geometry.Period()
		if cell.X%period.X == 0 && cell.Y%period.Y == 0 && cell.In(image.Rect(-maxReach/2, -maxReach/2, maxReach/2, maxReach/2)) {
			w.origin = cell
		}
	} else {
		m.setPair("width", "height", w.root.Size())
	}
	w.rows = m.whole("height")
	if origin := field.VecOf(position.Sub(w.step(w.origin))); !origin.Equal(field.VecOf(fixed.Vec{})) {
		w.carry(m).Add(originKey, origin)
	}
	return m, nil
}

// around describes entities with null in place of the map.
func (w *writer) around(entities []*scene.Entity) field.Value {
	list, form := field.ListOf(), scene.Form{Dir: w.dir}
	for _, e := range entities {
		var data field.Value
		if root := w.root.Entity(); !root.Within(e) {
			data = e.Describe(form)
		} else if e != root {
			data = e.DescribeAlone(form).With("children", w.around(e.Children()))
		}
		list.Items = append(list.Items, data)
	}
	return list
}

// cells writes every tile layer's.
func (w *writer) cells(m *node, numbers *gids) {
	encoders, size, infinite := make([]encoder, len(w.painted)), w.root.Size(), m.flag("infinite", false)
	side := m.child("editorsettings").child("chunksize").size()
	if !side.In(image.Rect(4, 4, 1025, 1025)) {
		side = image.Pt(chunkSide, chunkSide)
	}
	usual := element("data", "encoding", "csv")
	if i := slices.IndexFunc(w.painted, func(p paintedLayer) bool { return p.node.child("data") != nil }); i >= 0 {
		usual = w.painted[i].node.child("data").clone()
	}
	_ = inParallel(len(encoders), func(i int) error {
		n := w.painted[i].node
		if n.child("data") == nil {
			n.add(usual.clone())
		}
		e := &encoders[i]
		*e = encoder{gids: numbers, cells: w.painted[i].cells, data: n.child("data"), json: !isXML(w.path), origin: w.origin}
		if !infinite || !n.has("width") {
			n.setPair("width", "height", m.size())
		}
		if infinite {
			e.chunks(side)
		} else {
			e.data.body = e.block(image.Rectangle{Max: size})
		}
		return nil
	})
	for i, e := range encoders {
		put(w.carry(w.painted[i].node), turnsKey, numbersOf(e.turns...))
	}
}

// renumberIDs gives new and copied layers and objects ids of their own.
func renumberIDs(m *node) {
	layers := slices.Collect(m.allLayers)
	var objects []*node
	for _, layer := range layers {
		objects = append(objects, layer.children("object")...)
	}
	for counter, all := range map[string][]*node{"nextlayerid": layers, "nextobjectid": objects} {
		next, taken := max(m.whole(counter), 1), map[int]bool{0: true}
		for _, n := range all {
			next = max(next, n.whole("id")+1)
		}
		for _, n := range all {
			if n.has("id") && taken[n.whole("id")] {
				n.setWhole("id", next)
				if next++; m.has(counter) {
					m.setWhole(counter, next)
				}
			}
			taken[n.whole("id")] = true
		}
	}
}
