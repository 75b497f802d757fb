// Package fog clears layers of Fog Of War round the entities that see.
package fog

import (
	"image"
	"maps"
	"slices"
	"strconv"

	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// Sight clears fog round its entity while the game plays.
type Sight struct {
	scene.Base

	Radius       int  `default:"4" min:"0" max:"256" step:"0.1" help:"How many cells away it sees."`
	ClosesBehind bool `help:"The fog comes back once it is out of sight. Otherwise what was seen stays clear."`

	StoppedByWalls bool        `help:"It sees the map's walls, but not what is behind them."`
	SeesThrough    field.Names `help:"Physics layers whose walls do not stop it, such as water's."`
}

// SightType describes the component, for the list of components.
var SightType = scene.Define[Sight]("Level", "Clears layers of Fog Of War round its entity during play.")

// HidesField implements scene.FieldHider.
func (s *Sight) HidesField(f *field.Field) bool { return f.Name == "SeesThrough" && !s.StoppedByWalls }

// Problems implements scene.ProblemChecker.
func (s *Sight) Problems() []scene.Problem {
	if err := tilemap.CheckLayers(s.Scene(), s.SeesThrough...); err != nil {
		return []scene.Problem{{Field: "SeesThrough", Cause: err.Error()}}
	}
	return nil
}

// AfterStep implements play.AfterStepper. The first Sight gives each layer of fog its Fog, which does the rest.
func (s *Sight) AfterStep() {
	if scene.All[*Sight](s.Scene())[0] != s {
		return
	}
	for _, m := range scene.All[*tilemap.Tilemap](s.Scene()) {
		if m.LayerType == tilemap.FogOfWar && scene.Get[*Fog](m.Entity()) == nil {
			added, _ := m.Entity().AddComponent(FogType.Name, field.Value{}) // It has no fields to be wrong.
			added.(*Fog).AfterStep()
		}
	}
}

// Fog is what a layer remembers during play. The cleared cells are the layer's own, so they rewind with it.
type Fog struct {
	scene.Base

	Lifted lifted `is:"unsaved,readonly,hidden" help:"The cells that will close again, and their tiles."`

	memo *memo
}

// FogType describes the component, for the list of components.
var FogType = scene.Define[Fog]("", "Remembers, during play, the fog that will close again.")

// memo is the last thing worked out. Working it out again would change nothing, so it is no part of the state.
type memo struct {
	eyes, scratch []eye
	version       uint64
	geometry      grid.Geometry
	// views are what the eyes that walls stop can see.
	views map[eye]view
}

type eye struct {
	cell   image.Point
	radius int
	closes bool
	// walls is nil if none stop it.
	walls        *tiles.Blocking
	wallsVersion uint64
}

// shows says that no wall hides a cell in an eye's radius.
func (m *memo) shows(e eye, cell image.Point) bool { return e.walls == nil || m.views[e][cell] }

// Init implements scene.Initializer.
func (f *Fog) Init() { f.memo = new(memo) }

// AfterStep implements play.AfterStepper.
func (f *Fog) AfterStep() {
	m, last := scene.Get[*tilemap.Tilemap](f.Entity()), f.memo
	if m == nil || m.LayerType != tilemap.FogOfWar {
		return
	}
	eyes, g, origin := last.scratch[:0], m.Geometry(), m.Entity().Position()
	for _, s := range scene.All[*Sight](f.Scene()) {
		e := eye{cell: g.CellAt(s.Entity().Position().Sub(origin)), radius: s.Radius, closes: s.ClosesBehind}
		if s.StoppedByWalls {
			e.walls = tilemap.BlockingOf(m, tilemap.Filter{Ignore: s.SeesThrough})
			e.wallsVersion = e.walls.Version()
		}
		eyes = append(eyes, e)
	}
	if last.version != m.Cells().Version() || last.geometry != g {
		last.eyes = last.eyes[:0]
	} else if last.scratch = eyes; slices.Equal(eyes, last.eyes) {
		return
	}
	views := map[eye]view{}
	for _, e := range eyes {
		if known, ok := last.views[e]; ok && last.geometry == g {
			views[e] = known
		} else if e.walls != nil {
			views[e] = viewFrom(g, e)
		}
	}
	last.views = views
	_ = f.Scene().Do("Clear Fog", func() error { f.update(m, eyes, last.eyes); return nil })
	*last = memo{eyes, last.eyes, m.Cells().Version(), g, views}
}

// update clears round the eyes that are not as before, and closes what none sees.
func (f *Fog) update(m *tilemap.Tilemap, eyes, before []eye) {
	g, held, changed := m.Geometry(), maps.Collect(f.Lifted.All()), false
	for i, e := range eyes {
		if i < len(before) && before[i] == e {
			continue
		}
		for at := range grid.Circle(g, e.cell, e.radius) {
			if cell := m.Cells().At(at); cell != tile.Empty && f.memo.shows(e, at) {
				_ = m.SetTile(at, tile.None, tile.AsDrawn)
				if e.closes { // A cell with a tile is on the map.
					held[at], changed = cell, true
				}
			}
		}
	}
	still := sparse.Collect(maps.All(held))
	var gone []image.Point
	for at, cell := range still.All() {
		seen, forGood := false, false
		for _, e := range eyes {
			if grid.InRadius(g, e.cell, at, e.radius) && f.memo.shows(e, at) {
				seen, forGood = true, forGood || !e.closes
			}
		}
		if !seen && m.GetTile(at) == tile.None {
			_ = m.SetTile(at, cell.Tile(), cell.Turn()) // It came from this cell.
		}
		if !seen || forGood {
			gone = append(gone, at)
		}
	}
	if changed || len(gone) > 0 {
		scene.Touch(f)
		f.Lifted.Table = still.Without(gone...)
	}
}

type lifted struct{ sparse.Table[tile.Cell] }

// Encode implements field.Custom.
func (l *lifted) Encode(field.Context) field.Value {
	return l.EncodeRows(func(cell tile.Cell) string { return strconv.Itoa(int(cell)) })
}

// Decode implements field.Custom.
func (l *lifted) Decode(v field.Value, _ field.Context) error {
	return l.DecodeRows(v, func(text string) (tile.Cell, error) {
		cell, err := strconv.ParseUint(text, 10, 32)
		return tile.Cell(cell), err
	})
}
