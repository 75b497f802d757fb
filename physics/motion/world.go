package motion

import (
	"slices"

	"tilewright/physics/bitset"
	"tilewright/physics/broad"
	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
)

// Owner is the game object that a body or a grid of walls belongs to. Owners are compared with ==.
type Owner interface {
	// Related says whether two owners are the same, or one is attached to the other. Their bodies do not collide.
	Related(other Owner) bool
	// Velocity is the velocity of the owner, or of whatever it is attached to.
	Velocity() fixed.Vec
	// Aloft says whether other bodies pass under the owner's body. It is asked only if that body has a Control.
	Aloft() bool
}

// Host keeps the game's own state, of which a World holds a copy. Bodies are named by their index in World.Bodies.
type Host interface {
	// Moved reports that a step has moved a body by a translation.
	Moved(body int, translation fixed.Vec)
	// Stepped reports that a body's fields are final for this step, and what the body stands on, or nil.
	Stepped(body int, ground Owner)
	// Refresh is called once the kinematic bodies have moved. It must Place and Wake those bodies and
	// everything attached to them, and bring the walls up to date.
	Refresh()
	// GroundTranslation is how far the ground of a Grounded body has moved since the body was last Stepped.
	GroundTranslation(body int) fixed.Vec
}

// Walls is a grid of tile shapes in a World.
type Walls struct {
	*tiles.Grid
	Owner Owner
}

// World holds bodies and walls. It is not safe for concurrent use.
type World struct {
	// Bodies are stepped in this order. Reset sets their number.
	Bodies []Body
	// Isometric says that the ground is seen at a slant, which changes the direction in which bodies are pushed.
	Isometric bool

	host      Host
	walls     []Walls
	wallIndex wallIndex
	// wallStamps are the walls as they were in the last step. Sleeping bodies are known to be clear of those.
	wallStamps []tiles.Stamp
	// castLength is how much of a long move is searched at a time.
	castLength fixed.Num
	// bounds holds every wall and body. It never shrinks.
	bounds     fixed.Box
	broadPhase broad.Index
	hulls      map[Shape]*shape.Convex

	// awake holds the bodies that the next step must look at.
	awake bitset.Set
	// changed holds the bodies that UpdateSensors must look at. allChanged means that it holds every body.
	changed    bitset.Set
	allChanged bool
	// pushesLeft is how many more pushes the body that is being stepped may cause.
	pushesLeft int

	// near is the result of the last search, and searches counts the searches.
	near     []obstacle
	searches uint64
	// These buffers are reused so that a step allocates nothing.
	cells             []tiles.Placed
	indexes, visitors []int32
	crossings         []crossing
	owners            []Owner
	queryShape        Shape
}

// NewWorld makes an empty world.
func NewWorld(host Host) *World {
	w := &World{host: host, hulls: map[Shape]*shape.Convex{}}
	w.ClearWalls()
	return w
}

// Reset replaces the bodies with a number of zero ones, each of which must then be set up and placed.
func (w *World) Reset(count int) {
	w.Bodies = slices.Grow(w.Bodies[:0], count)[:count]
	clear(w.Bodies)
	w.broadPhase.Reset(count)
	w.WakeAll()
}

// Place sets the shape of a body and the position of its middle.
func (w *World) Place(index int, s Shape, center fixed.Vec) {
	b := &w.Bodies[index]
	if b.hull == nil || s != b.shape {
		b.shape, b.hull = s, w.Hull(s)
		w.setCenter(index, center)
	} else if center != b.center {
		w.setCenter(index, center)
	}
}

func (w *World) setCenter(index int, center fixed.Vec) {
	b := &w.Bodies[index]
	b.center = center
	box := b.hull.Box.Moved(center)
	w.broadPhase.Put(index, box)
	w.growBounds(box)
	w.awake.Add(index)
	w.changed.Add(index)
}

// Wake must be called after the host changes a body, since steps skip the bodies that lie still.
func (w *World) Wake(index int) {
	w.awake.Add(index)
	w.changed.Add(index)
	if b := &w.Bodies[index]; b.Solid && b.Type != Dynamic { // It may now overlap a sleeping body.
		for _, other := range w.touching(b) {
			w.awake.Add(int(other))
		}
	}
}

// WakeAll does the work of calling Wake on every body.
func (w *World) WakeAll() {
	w.awake.Fill(len(w.Bodies))
	w.changed.Fill(len(w.Bodies))
	w.allChanged = true
}

// touching lists the bodies whose boxes touch the box of a body. The list is valid until the next search.
func (w *World) touching(b *Body) []int32 {
	w.indexes = w.broadPhase.Near(b.hull.Box.Moved(b.center), w.indexes[:0])
	return w.indexes
}

// cellsPerCast is how many cells of the finest grid are searched at a time along a long move.
const cellsPerCast = 4

// ClearWalls removes all the walls.
func (w *World) ClearWalls() { w.walls, w.castLength = w.walls[:0], cellsPerCast*fixed.One }

// AddWalls adds a grid of walls. After a grid has moved, clear the walls and add them again.
func (w *World) AddWalls(walls Walls) {
	w.walls, w.wallIndex.checked = append(w.walls, walls), false
	w.castLength = min(w.castLength, cellsPerCast*walls.Geometry.CellSize().X)
	w.growBounds(walls.Bounds())
}

// wakeIfWallsChanged wakes every body if any wall has changed since the last step.
func (w *World) wakeIfWallsChanged() {
	if slices.EqualFunc(w.walls, w.wallStamps, func(walls Walls, was tiles.Stamp) bool { return walls.Stamp() == was }) {
		return
	}
	w.wallStamps = w.wallStamps[:0]
	for _, walls := range w.walls {
		w.wallStamps = append(w.wallStamps, walls.Stamp())
	}
	w.awake.Fill(len(w.Bodies))
}

func (w *World) growBounds(box fixed.Box) {
	w.bounds.Min = fixed.Vec{X: min(w.bounds.Min.X, box.Min.X), Y: min(w.bounds.Min.Y, box.Min.Y)}
	w.bounds.Max = fixed.Vec{X: max(w.bounds.Max.X, box.Max.X), Y: max(w.bounds.Max.Y, box.Max.Y)}
}

// Hull is Shape.Hull, from a cache.
func (w *World) Hull(s Shape) *shape.Convex {
	const maxHulls = 4096 // A body that grows needs a new hull in every step.
	hull := w.hulls[s]
	if hull == nil {
		if len(w.hulls) > maxHulls {
			clear(w.hulls)
		}
		hull = s.Hull()
		w.hulls[s] = hull
	}
	return hull
}
