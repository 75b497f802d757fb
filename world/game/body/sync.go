package body

import (
	"maps"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/tiles"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// changes is what lets queries and steps pass over the colliders to which nothing has happened.
type changes struct {
	feed scene.ChangeFeed
	// numberOf finds an entity's proxy. It is made when first needed.
	numberOf map[scene.ID]int32
	// awake are the proxies whose bodies a step must look at, and stirred those that triggers must.
	// allStirred means that every one is.
	awake, stirred scene.BitSet
	allStirred     bool
	// wallStamps are the walls that sleeping bodies were clear of.
	wallStamps []tiles.Stamp
}

// list finds the colliders, bodies and drivers again if any came or went, and says whether it did.
func (s *Space) list() bool {
	if s.structure == s.scene.Structure() {
		return false
	}
	colliders := scene.All[*Collider](s.scene)
	s.structure, s.numberOf, s.triggers = s.scene.Structure(), nil, 0
	s.proxies, s.bare, s.drivers = slices.Grow(s.proxies[:0], len(colliders)), s.bare[:0], s.drivers[:0]
	for _, c := range colliders {
		p := proxy{collider: c, body: scene.Get[*Body](c.Entity()), handling: &unsteered}
		if driver := scene.Get[Driver](c.Entity()); driver != nil && p.body != nil {
			p.handling = new(Handling)
			p.flier, _ = driver.(Flier)
			s.drivers = append(s.drivers, steered{driver, p.body, p.handling})
		}
		s.proxies = append(s.proxies, p)
	}
	for _, b := range scene.All[*Body](s.scene) {
		if scene.Get[*Collider](b.Entity()) == nil {
			s.bare = append(s.bare, b)
		}
	}
	s.index.Reset(len(colliders))
	s.outlined = map[int]bool{}
	return true
}

// sync brings the proxies up to date.
func (s *Space) sync() {
	if !s.stale {
		return
	}
	s.stale = false
	if !s.list() && s.feed.CatchUp(s.scene, s.changed) {
		return
	}
	s.feed.Skip(s.scene)
	s.awake.Fill(len(s.proxies))
	s.stirred.Fill(len(s.proxies))
	s.allStirred = true
	for i := range s.proxies {
		s.refresh(i)
	}
}

func (s *Space) changed(id scene.ID) {
	if s.numberOf == nil {
		s.numberOf = make(map[scene.ID]int32, len(s.proxies))
		for i := range s.proxies {
			s.numberOf[s.proxies[i].collider.Entity().ID()] = int32(i)
		}
	}
	if len(s.outlined) > 0 && scene.Get[*tilemap.Tilemap](s.scene.Entity(id)) != nil {
		for _, number := range slices.Sorted(maps.Keys(s.outlined)) {
			s.refresh(number)
		}
	}
	number, has := s.numberOf[id]
	if !has {
		return
	}
	s.refresh(int(number))
	s.stir(int(number))
	if p := &s.proxies[number]; p.solid && !p.free { // It may have come down on a sleeping body.
		for _, near := range s.touching(p) {
			s.awake.Add(int(near))
		}
	}
}

// touching lists the proxies whose boxes touch one's. The list lasts until the next search.
func (s *Space) touching(p *proxy) []int32 {
	s.numbers = s.index.Near(p.hull.Box.Moved(p.at), s.numbers[:0])
	return s.numbers
}

func (s *Space) stir(number int) {
	s.awake.Add(number)
	s.stirred.Add(number)
}

func (s *Space) refresh(number int) {
	p := &s.proxies[number]
	c := p.collider
	if p.trigger {
		s.triggers--
	}
	p.solid, p.trigger = c.On && !c.Trigger, c.On && c.Trigger
	p.free = p.solid && p.body != nil && !p.body.Kinematic
	if p.trigger {
		s.triggers++
	}
	f := c.form()
	if at := c.centerOf(f.drawn); f != p.form {
		p.form, p.hull = f, s.hull(f)
		if f.drawn != nil {
			s.outlined[number] = true
		}
		s.place(number, at)
	} else if at != p.at {
		s.place(number, at)
	}
}

func (s *Space) place(number int, at fixed.Vec) {
	p := &s.proxies[number]
	box := p.hull.Box.Moved(at)
	p.at = at
	s.index.Put(number, box)
	s.include(box)
	s.stir(number)
}

// watchWalls wakes every body if any wall has changed.
func (s *Space) watchWalls() {
	if slices.EqualFunc(s.walls, s.wallStamps, func(w *tilemap.Walls, was tiles.Stamp) bool { return w.Stamp() == was }) {
		return
	}
	s.wallStamps = s.wallStamps[:0]
	for _, walls := range s.walls {
		s.wallStamps = append(s.wallStamps, walls.Stamp())
	}
	s.awake.Fill(len(s.proxies))
}
