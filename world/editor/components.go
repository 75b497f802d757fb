package editor

import (
	// These register components that nothing else here names.
	_ "tilewright/world/game/body"
	_ "tilewright/world/game/conveyor"
	_ "tilewright/world/game/fog"
	_ "tilewright/world/game/light"
	_ "tilewright/world/game/mapedit"
	_ "tilewright/world/game/mapobject"
	_ "tilewright/world/game/movers"
	_ "tilewright/world/game/rooms"
	_ "tilewright/world/game/tactics"
	_ "tilewright/world/logic"
)
