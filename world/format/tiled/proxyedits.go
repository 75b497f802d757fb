package tiled

import (
	"cmp"
	"errors"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// followOwner gives an entity what its main proxy, which may be nil, and its attached proxies say. The element n is
// the entity's own object.
func (r *reader) followOwner(e *scene.Entity, n *node, main *foundProxy, attached []*foundProxy) (err error) {
	parts := []*scene.Entity{e}
	if e.Prefab() != "" {
		parts = slices.Collect(e.Tree())
	}
	if main != nil {
		residual, _ := main.metadata.Get(residualKey).AsVec() // With none, it is zero.
		e.SetName(r.nameOf(main))
		e.SetPosition(r.placeOf(main).Add(residual))
		r.followProperties(e, main)
		err = r.followProxy(main, parts)
		main.key = proxyKey{entity: e.ID()}
	}
	seen := map[string]bool{}
	for _, p := range attached {
		name := attachment(p.kind, p.part())
		if seen[name] {
			err = errors.Join(err, r.spawnCopy(p, parts))
			continue
		}
		seen[name] = true
		err = errors.Join(err, r.followProxy(p, parts))
	}
	if err != nil || !r.isOriginal(n) { // A copy that was made without its attached objects keeps their components.
		return err
	}
	written := map[string]bool{}
	for _, name := range r.metadata[n].Get(attachedKey).Items {
		written[name.Text] = true
	}
	for i, part := range parts {
		for _, kind := range []proxyKind{spriteProxy, colliderProxy, mapObjectProxy} {
			if name := attachment(kind, i); written[name] && !seen[name] {
				_ = part.RemoveComponent(string(kind)) // The prefab may have lost it since.
			}
		}
	}
	return nil
}

func (p *foundProxy) part() int { return int(p.metadata.Get(partKey).Number) }

func (r *reader) placeOf(p *foundProxy) fixed.Vec {
	return r.bindings[0].entity.Position().Add(r.proxyPlace(p.elem, p.kind, p.offset))
}

// spawnCopy makes an entity for an attached proxy that was copied in Tiled without its owner.
func (r *reader) spawnCopy(p *foundProxy, parts []*scene.Entity) error {
	if p.part() < 0 || p.part() >= len(parts) {
		return nil
	}
	fields := parts[p.part()].DescribeAlone(scene.Form{}).Get("components").Get(string(p.kind))
	e, err := r.scene.Spawn(p.elem.get("name"), parts[0].Parent())
	if err == nil {
		_, err = e.AddComponent(string(p.kind), fields.Without("Offset"))
	}
	if err != nil {
		return err
	}
	p.main, p.metadata = true, p.metadata.Without(partKey)
	return r.followOwner(e, p.elem, p, nil)
}

// followProperties gives an entity the properties of its main proxy. Where the entity's data has them too, it takes
// only those that have changed.
func (r *reader) followProperties(e *scene.Entity, p *foundProxy) {
	old, written, present := propertiesOn(e), p.metadata.Get(hashesKey), propertyHashes(p.elem)
	rows := slices.Clone(old)
	for _, property := range r.propertiesOf(propertyNodes(p.elem)) {
		at := slices.IndexFunc(old, func(row types.Property) bool { return row.Name == property.Name })
		relinks := at >= 0 && property.Type == types.ObjectType // A prefab cannot know which of the map's entities a link leads to.
		switch {
		case written.Get(property.Name).Equal(present.Get(property.Name)) && !relinks:
		case at >= 0:
			rows[at] = property
		default:
			rows = append(rows, property)
		}
	}
	rows = slices.DeleteFunc(rows, func(row types.Property) bool { return written.Has(row.Name) && !present.Has(row.Name) })
	if slices.EqualFunc(rows, old, types.Property.Equal) {
		return
	}
	own := e.Attach(mapobject.PropertiesType).(*mapobject.Properties)
	scene.Modify(own, func() { own.Rows = r.scene.Types().Conform(own.Class(), rows, field.Context{Dir: r.dir}) })
}

// proxyEdits compares a proxy as it was written with how it is now.
type proxyEdits struct{ was, now field.Value }

func (d proxyEdits) changed(key string) bool { return !d.was.Get(key).Equal(d.now.Get(key)) }

func (d proxyEdits) moved() bool { return d.boxChanged(0) }

func (d proxyEdits) resized() bool { return d.boxChanged(1) }

func (d proxyEdits) boxChanged(item int) bool {
	was := d.was.Get("box").Items
	return item >= len(was) || !nearlyEqual(was[item], d.now.Get("box").Items[item])
}

// followProxy applies what has been changed in Tiled to the component that a proxy shows. The parts are the owner's.
func (r *reader) followProxy(p *foundProxy, parts []*scene.Entity) error {
	if p.part() < 0 || p.part() >= len(parts) { // The prefab has changed since.
		return nil
	}
	owner, e := parts[0], parts[p.part()]
	edits := proxyEdits{p.metadata.Get(writtenKey), r.proxyState(p.elem, p.kind, r.tilesetNodes, p.offset)}
	p.key = proxyKey{e.ID(), p.kind}
	toggled := e
	if p.main {
		toggled = owner
	}
	if edits.changed("hidden") && (p.main || e != owner && p.kind != colliderProxy) {
		toggled.SetHidden(edits.now.Has("hidden"))
		toggled.SetEnabled(toggled.Enabled() || !edits.now.Has("hidden"))
	}
	var middle fixed.Vec
	if p.kind == spriteProxy {
		middle = toMiddle(e)
	}
	if !p.main && e != owner && p.kind != colliderProxy && edits.moved() && r.isApart(e.Position().Add(middle), r.placeOf(p)) {
		e.SetPosition(r.placeOf(p).Sub(middle))
	}
	if path := r.derived[p.elem][prefabProperty]; p.kind == spriteProxy && (!p.metadata.Has(writtenKey) || path.was != "" && path.now == "") {
		edits.was = field.Value{} // Nothing else describes the sprite.
		e.Attach(stage.SpriteType)
	}
	var err error
	if s := scene.Get[*stage.Sprite](e); s != nil && p.kind == spriteProxy {
		r.followSprite(s, p.elem, edits)
		if p.main || e != owner { // The picture stays where Tiled shows it, so a Pivot off its middle moves the entity.
			toggled.SetPosition(toggled.Position().Add(middle).Sub(toMiddle(e)))
		}
	} else if c := scene.Get[*body.Collider](e); c != nil && p.kind == colliderProxy {
		err = r.followShape(c, p, edits)
	} else if o := scene.Get[*mapobject.MapObject](e); o != nil && p.kind == mapObjectProxy {
		r.followMapObject(o, p.elem, edits)
	}
	return cmp.Or(err, r.followCollider(p.elem, scene.Get[*body.Collider](e)))
}

// isApart says whether two points, or two sizes, differ by more than Tiled's rounding.
func (s space) isApart(a, b fixed.Vec) bool {
	const slack = 0.05
	by := s.toPixels(a.Sub(b))
	return max(by.x, -by.x, by.y, -by.y) > slack
}

// sizeOf is an object's size on screen, in world units.
func (s space) sizeOf(n *node) fixed.Vec {
	const smallest, largest = 0.001, 10000 // The range of a collider's Size.
	_, inPixels := s.screenBox(n)
	size := s.toWorld(inPixels)
	return fixed.V(min(max(size.X.Abs().Float(), smallest), largest), min(max(size.Y.Abs().Float(), smallest), largest))
}

func (r *reader) followSprite(s *stage.Sprite, n *node, edits proxyEdits) {
	if !edits.changed("tile") && !edits.changed("flips") && !edits.changed("rotation") && !edits.resized() {
		return
	}
	scene.Modify(s, func() {
		ref, frame := r.frameOf(n)
		if first, _ := clipOf(s); edits.changed("tile") && ref.Name != "" && (ref.Name != s.Image || frame != first) {
			if ref.Name != s.Image {
				s.Clips = nil
			}
			s.Image, s.Columns, s.Rows, s.Frame, s.Clip = ref.Name, ref.Columns, ref.Rows, frame, ""
		}
		if flips := n.gid() >> FlipShift; edits.changed("flips") {
			s.FlipX, s.FlipY = (flips&flipX != 0) != (s.Scale.X < 0), (flips&flipY != 0) != (s.Scale.Y < 0)
		}
		if edits.changed("rotation") {
			s.Rotation = bounded(n.number("rotation", 0))
		}
		if (edits.changed("tile") || edits.resized()) && n.has("width") && r.isApart(s.Upright().Box.Size(), r.sizeOf(n)) {
			s.Size, s.Scale = r.sizeOf(n), fixed.Vec{X: signOf(s.Scale.X), Y: signOf(s.Scale.Y)}
		}
	})
}

// signOf returns -1 for a scale that mirrors, and otherwise 1.
func signOf(scale fixed.Num) fixed.Num { return cmp.Or(scale.Sign(), 1) * fixed.One }

func (r *reader) followShape(c *body.Collider, p *foundProxy, edits proxyEdits) error {
	if edits.resized() || edits.changed("shape") {
		size := r.sizeOf(p.elem)
		scene.Modify(c, func() {
			if edits.changed("shape") {
				c.Shape = body.Box
				if p.elem.child("ellipse") != nil {
					c.Shape = body.Circle
				}
			}
			if c.Shape == body.Circle {
				c.Radius = max(size.X, size.Y, fixed.One/500) / 2
			} else {
				c.Size = size
			}
		})
	}
	if !p.main && edits.moved() && r.isApart(c.Center(), r.placeOf(p)) {
		return scene.Set(c, "Offset", field.VecOf(r.placeOf(p).Sub(c.Entity().Position())))
	}
	return nil
}

func (r *reader) followMapObject(o *mapobject.MapObject, n *node, edits proxyEdits) {
	read := r.objectOf(n)
	scene.Modify(o, func() {
		if edits.changed("class") {
			o.Class = read.Class
		}
		if edits.changed("shape") || edits.resized() {
			o.Shape, o.Size, o.Rotation, o.Points, o.Text = read.Shape, read.Size, read.Rotation, read.Points, read.Text
		}
		if ref, index := r.frameOf(n); edits.changed("tile") && n.has("gid") {
			o.Tileset, o.Index = ref.Name, index
		}
		if edits.changed("flips") {
			o.FlipX, o.FlipY, o.FlipDiagonal = read.FlipX, read.FlipY, read.FlipDiagonal
		}
	})
}
