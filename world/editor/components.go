package editor

import (
	// These register components that nothing else here names.
	_ "tilewright/world/body"
	_ "tilewright/world/conveyor"
	_ "tilewright/world/fog"
	_ "tilewright/world/light"
	_ "tilewright/world/logic"
	_ "tilewright/world/mapedit"
	_ "tilewright/world/mapobject"
	_ "tilewright/world/movers"
	_ "tilewright/world/rooms"
	_ "tilewright/world/tactics"
)
