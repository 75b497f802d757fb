package worlds

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// A level that has a Size of its own, as LDtk's have, may hold several maps with cells of different sizes.

// Resize makes a box the whole of a level that has a Size. The box is in world units, right and down from the level's top
// left. What is painted or placed stays where it is in the world.
func Resize(l *level.Level, frame image.Rectangle) error {
	holder, was := l.Entity(), l.Size
	shift := fixed.FromPoint(image.Pt(frame.Min.X, -frame.Min.Y))
	places := map[*scene.Entity]fixed.Vec{}
	for e := range holder.Descendants() {
		if layer := scene.Above[*mapobject.ObjectLayer](e); layer != nil && (layer.Entity() == e || layer.Backdrop) {
			places[e] = e.Position().Add(shift)
		} else if layer != nil {
			places[e] = e.Position()
		}
	}
	for _, m := range mapsIn(l) {
		if err := m.Edges().Resize("", cellsFor(m, l.Map(), frame)); err != nil {
			return err
		}
	}
	holder.SetPosition(holder.Position().Add(shift))
	for _, child := range holder.Children() {
		child.SetPosition(child.Position().Sub(shift))
	}
	for e := range holder.Descendants() {
		if place, found := places[e]; found {
			e.SetPosition(place)
		}
	}
	scene.Modify(l, func() { l.Size = fixed.FromPoint(frame.Size()) })
	refitBackground(l, was)
	return rerunRules(l)
}

func mapsIn(l *level.Level) (maps []*tilemap.Tilemap) {
	for e := range l.Entity().Descendants() {
		if m := scene.Get[*tilemap.Tilemap](e); m != nil && !m.IsLayer() {
			maps = append(maps, m)
		}
	}
	return maps
}

// cellsFor returns the cells of a map that cover a box of world units. The level's first map tells how many pixels a
// unit has, since parallax may have scaled this one.
func cellsFor(m, first *tilemap.Tilemap, frame image.Rectangle) image.Rectangle {
	unit := max((first.Appearance().Cell.X*int(fixed.One)+int(fixed.One)/100)/int(first.Geometry().CellSize().X), 1)
	side := cmp.Or(m.CellPixels.X.Floor(), (m.Geometry().CellSize().X*fixed.Num(unit) + fixed.Half).Floor(), 1)
	cell := func(units, extra int) int { return fixed.FloorDiv(units*unit+extra, side) }
	return image.Rect(cell(frame.Min.X, 0), cell(frame.Min.Y, 0), cell(frame.Max.X, side-1), cell(frame.Max.Y, side-1))
}

// refitBackground follows a new Size with the level's parallax, and with the plain sprite that fills it.
func refitBackground(l *level.Level, was fixed.Vec) {
	middle := fixed.Vec{X: l.Size.X / 2, Y: -l.Size.Y / 2}
	if backdrop := scene.Get[*stage.Backdrop](l.Entity()); backdrop != nil {
		scene.Modify(backdrop, func() { backdrop.ParallaxOrigin = middle })
	}
	for _, child := range l.Entity().Children() {
		if fill := scene.Get[*stage.Sprite](child); fill != nil && fill.Image == "" && fill.Size == was {
			scene.Modify(fill, func() { fill.Size = l.Size })
			child.SetLocalPosition(middle)
		}
	}
}

// rerunRules runs a level's rules again, counting from its new top left as LDtk does.
func rerunRules(l *level.Level) error {
	for e := range l.Entity().Descendants() {
		r := scene.Get[*rules.Rules](e)
		if r == nil {
			continue
		}
		scene.Modify(r, func() { r.Origin = fixed.Vec{} })
		if err := r.Dress(); err != nil {
			return err
		}
	}
	return nil
}

// EmptyCopy adds a level with the layers and settings of one that has a Size, and with nothing on them.
func EmptyCopy(model *level.Level, size image.Point) (*scene.Entity, error) {
	holder, err := model.Entity().Duplicate()
	if err != nil {
		return nil, err
	}
	for _, e := range slices.Collect(holder.Descendants()) {
		if layer := scene.Above[*mapobject.ObjectLayer](e); e.Alive() && e.Component(mapobject.Type) != nil && (layer == nil || !layer.Backdrop) {
			e.Destroy()
		}
	}
	for e := range holder.Descendants() {
		m, r := scene.Get[*tilemap.Tilemap](e), scene.Get[*rules.Rules](e)
		if r != nil {
			scene.Modify(r, func() { r.Kept = rules.Kept{} })
		} else if m != nil && err == nil {
			err = m.FillRect(0, 0, m.Width(), m.Height(), tile.None, tile.AsDrawn)
		}
	}
	return holder, cmp.Or(err, Resize(level.Of(holder), image.Rectangle{Max: size}))
}
