package app

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/tilemap"
)

// Users' programs call these by the names that docs/collision.md shows.
func TestTheCollisionQueriesThatTheManualShows(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": [".1"]}}}`)
	m, wall := ed.Tilemap(), image.Pt(1, 0)
	blocking := m.Blocking(tilemap.Filter{})
	wt.Equal(t, blocking.Blocked(wall), true)
	wt.Equal(t, blocking.Chunk(image.Point{})[0]&0b11, 0b10)
	wt.Equal(t, len(m.Walls()[0].At(wall).Pieces), 1)
	wt.Equal(t, len(tilemap.AllWalls(ed.Scene)[0].Near(fixed.Centered(m.CellCenter(wall), fixed.V(.5, .5)), nil)), 1)
	hit, _ := body.SpaceOf(ed.Scene).Ray(m.CellCenter(image.Point{}), m.CellCenter(wall), body.Query{WallsOnly: true})
	wt.Equal(t, hit.Point.X, fixed.One)

	version := blocking.Version()
	wt.OK(t, m.FillRect(0, 0, 1, 1, 1, 0))
	wt.Equal(t, m.Blocking(tilemap.Filter{}).Version() > version, true)
}
