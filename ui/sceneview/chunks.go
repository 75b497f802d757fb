package sceneview

import (
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// chunks outlines the chunks that the selected layer is stored in, or with none the first map's.
func (s *SceneView) chunks(ed *editor.Editor) {
	m := ed.Tilemap()
	if maps := scene.All[*tilemap.Tilemap](ed.Scene); m == nil && len(maps) > 0 {
		m = maps[0]
	}
	if s.Chunks == nil || !*s.Chunks || m == nil {
		return
	}
	const fewestPixels = 24
	s.follow(m.Entity())
	defer s.follow(ed.Selected())
	if m.Geometry().CellSize().X.Float()*s.frame.View.Scale*tile.ChunkSide >= fewestPixels {
		for cells := range m.Cells().FilledChunks(s.inView(m)) {
			s.cells(m, cells, ui.Caution, 1)
		}
	}
}
