package tiled

import (
	"tilewright/world/game/mapobject"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/scene/transfer"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
)

// game.Hooks cannot name this package's component, since it lies below. The compiler checks its hooks here.
var (
	_ = scene.IDIndependent(new(TiledData))
	_ = play.Unhashed(new(TiledData))
	_ = scene.Finisher(new(TiledData))
	_ = tilemap.ValueSource(new(TiledData))
	_ = mapobject.Classes(new(TiledData))
	_ = mapobject.ClassRenamer(new(TiledData))
	_ = mapobject.OffsetKeeper(new(TiledData))
	_ = transfer.Filter(new(TiledData))
	_ = artfiles.Relinker(new(TiledData))
)
