// Package fog clears Fog Of War layers during play. An entity with a Sight clears the cells around it, and each layer
// gets a Fog component that remembers which cells will close again.
package fog

import (
	"image"
	"maps"
	"slices"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// Sight clears the fog around its entity while the game plays.
type Sight struct {
	scene.Base

	Radius       int  `default:"4" min:"0" max:"256" step:"0.1" help:"How many cells away it sees."`
	ClosesBehind bool `help:"Brings the fog back over cells that are out of sight again. Otherwise cells stay clear once seen."`

	StoppedByWalls bool        `help:"It sees the map's walls, but not what is behind them."`
	SeesThrough    field.Names `help:"Physics layers whose walls it can see through, such as one for water."`
}

// SightType describes the component, for the list of components.
var SightType = scene.Define[Sight]("Level", "Clears Fog Of War layers around this entity during play.")

// HidesField implements scene.FieldHider.
func (s *Sight) HidesField(f *field.Field) bool { return f.Name == "SeesThrough" && !s.StoppedByWalls }

// Problems implements scene.ProblemChecker.
func (s *Sight) Problems() []scene.Problem {
	return tilemap.LayerFieldProblems(s.Scene(), "SeesThrough", s.SeesThrough...)
}

// AfterStep implements play.AfterStepper. The first Sight gives each layer of fog its Fog, which does the rest.
func (s *Sight) AfterStep() {
	if scene.All[*Sight](s.Scene())[0] != s {
		return
	}
	for _, m := range scene.All[*tilemap.Tilemap](s.Scene()) {
		if m.LayerType == tilemap.FogOfWar && scene.Get[*Fog](m.Entity()) == nil {
			added, _ := m.Entity().AddComponent(FogType.Name, field.Value{}) // With no fields given, adding cannot fail.
			added.(*Fog).AfterStep()
		}
	}
}

// Fog is the state of one layer of fog during play. Clearing a cell erases the layer's tile, so the fog rewinds with
// the layer.
type Fog struct {
	scene.Base

	Lifted clearedCells `is:"unsaved,readonly,hidden" help:"The cells that will close again, and their tiles."`

	cache *cache
}

// FogType describes the component, for the list of components.
var FogType = scene.Define[Fog]("", "Remembers, during play, the fog that will close again.")

// cache holds the inputs of the last update, so that a step in which nothing moved does no work. It is not part of the
// game's state, since updating again would change nothing.
type cache struct {
	viewers, scratch []viewer
	version          uint64
	geometry         grid.Geometry
	// views has what each viewer can see, for the viewers that walls stop.
	views map[viewer]fieldOfView
}

// viewer is a Sight as one layer sees it.
type viewer struct {
	cell   image.Point
	radius int
	closes bool
	// walls is nil if the viewer sees through walls.
	walls        *tiles.Blocking
	wallsVersion uint64
}

// canSee reports whether no wall hides a cell from a viewer. It does not check the radius.
func (c *cache) canSee(v viewer, cell image.Point) bool { return v.walls == nil || c.views[v][cell] }

// Init implements scene.Initializer.
func (f *Fog) Init() { f.cache = new(cache) }

// AfterStep implements play.AfterStepper.
func (f *Fog) AfterStep() {
	m, last := scene.Get[*tilemap.Tilemap](f.Entity()), f.cache
	if m == nil || m.LayerType != tilemap.FogOfWar {
		return
	}
	viewers, g, origin := last.scratch[:0], m.Geometry(), m.Entity().Position()
	for _, s := range scene.All[*Sight](f.Scene()) {
		v := viewer{cell: g.CellAt(s.Entity().Position().Sub(origin)), radius: s.Radius, closes: s.ClosesBehind}
		if s.StoppedByWalls {
			v.walls = m.Blocking(tilemap.Filter{Ignore: s.SeesThrough})
			v.wallsVersion = v.walls.Version()
		}
		viewers = append(viewers, v)
	}
	if last.version != m.Cells().Version() || last.geometry != g {
		last.viewers = last.viewers[:0]
	} else if slices.Equal(viewers, last.viewers) {
		last.scratch = viewers
		return
	}
	views := map[viewer]fieldOfView{}
	for _, v := range viewers {
		if known, ok := last.views[v]; ok && last.geometry == g {
			views[v] = known
		} else if v.walls != nil {
			views[v] = fieldOfViewOf(g, v)
		}
	}
	last.views = views
	_ = f.Scene().Do("Clear Fog", func() error { f.update(m, viewers, last.viewers); return nil })
	*last = cache{viewers, last.viewers, m.Cells().Version(), g, views}
}

// update clears the fog around the viewers that have changed, and closes it again over the cells that no viewer sees.
func (f *Fog) update(m *tilemap.Tilemap, viewers, before []viewer) {
	g, cleared, changed := m.Geometry(), maps.Collect(f.Lifted.All()), false
	for i, v := range viewers {
		if i < len(before) && before[i] == v {
			continue
		}
		for at := range grid.Circle(g, v.cell, v.radius) {
			if cell := m.Cells().At(at); cell != tile.Empty && f.cache.canSee(v, at) {
				_ = m.SetTile(at, tile.None, tile.AsDrawn) // A cell with a tile is on the map, so this cannot fail.
				if v.closes {
					cleared[at], changed = cell, true
				}
			}
		}
	}
	table := sparse.Collect(maps.All(cleared))
	var forgotten []image.Point
	for at, cell := range table.All() {
		seen, permanent := false, false
		for _, v := range viewers {
			if grid.InRadius(g, v.cell, at, v.radius) && f.cache.canSee(v, at) {
				seen, permanent = true, permanent || !v.closes
			}
		}
		if !seen && m.GetTile(at) == tile.None {
			_ = m.SetTile(at, cell.Tile(), cell.Turn()) // The tile came from this cell, so this cannot fail.
		}
		if !seen || permanent {
			forgotten = append(forgotten, at)
		}
	}
	if changed || len(forgotten) > 0 {
		scene.Touch(f)
		f.Lifted.Table = table.Without(forgotten...)
	}
}

// clearedCells holds the cells that will close again, each with the tile to put back.
type clearedCells struct{ sparse.Table[tile.Cell] }

// Encode implements field.Custom.
func (l *clearedCells) Encode(field.Context) field.Value {
	return l.EncodeRows(func(cell tile.Cell) string { return strconv.Itoa(int(cell)) })
}

// Decode implements field.Custom.
func (l *clearedCells) Decode(v field.Value, _ field.Context) error {
	return l.DecodeRows(v, func(text string) (tile.Cell, error) {
		cell, err := strconv.ParseUint(text, 10, 32)
		return tile.Cell(cell), err
	})
}

// fieldOfView is the set of cells that a viewer sees.
type fieldOfView map[image.Point]bool

// fieldOfViewOf flood-fills from a viewer over the open cells that it has a line of sight to. The walls that touch
// those cells are seen too, or a corridor's sides and a room's corners would stay in the fog.
func fieldOfViewOf(g grid.Geometry, v viewer) fieldOfView {
	isWall := func(cell image.Point) bool {
		return cell.In(image.Rectangle{Max: v.walls.Size()}) && v.walls.Blocked(cell)
	}
	nearestWall := 2*v.radius + 1
	for cell := range grid.Circle(g, v.cell, v.radius) {
		if isWall(cell) {
			nearestWall = min(nearestWall, grid.MoveCount(g, v.cell, cell, true))
		}
	}
	// A line that runs along an edge is tried just to either side of it.
	nudge := fixed.Vec{X: g.CellSize().X / 128, Y: g.CellSize().Y / 300}
	hasLineOfSight := func(cell image.Point, nudge fixed.Vec) bool {
		from, steps := g.Center(v.cell), grid.MoveCount(g, v.cell, cell, true)
		for step := max(nearestWall, 1); step < steps; step++ {
			if isWall(g.CellAt(from.Add(nudge).Add(g.Center(cell).Sub(from).Part(fixed.Num(step), fixed.Num(steps))))) {
				return false
			}
		}
		return true
	}
	seen := fieldOfView{v.cell: true}
	for open := []image.Point{v.cell}; len(open) > 0; open = open[1:] {
		for next := range grid.Ring(g, open[0], 1, true) {
			if isWall(next) {
				seen[next] = true
			}
		}
		for _, side := range g.Sides(open[0]) {
			next := open[0].Add(side)
			if _, tried := seen[next]; tried || !grid.InRadius(g, v.cell, next, v.radius) {
				continue
			}
			seen[next] = hasLineOfSight(next, nudge) || hasLineOfSight(next, nudge.Neg())
			if seen[next] {
				open = append(open, next)
			}
		}
	}
	return seen
}
