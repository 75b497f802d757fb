package rules

import (
	"errors"
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Rules lays the tiles of the layer that it is on.
type Rules struct {
	scene.Base

	Source field.EntityID `is:"always" help:"The tilemap that you paint by hand and that the rules read. By default it is the map that this layer belongs to."`
	Avoid  field.EntityID `help:"The rules skip every cell where this layer has a tile. It must be a layer of this map or of the Source's map, unless Dice is LDtk."`
	Seed   int            `min:"0" max:"2000000000" step:"0.1" help:"Change this number to make every rule's random choices come out differently."`
	Dice   Dice           `help:"Which random number generator to use. LDtk gives the same results as the LDtk editor, with chances in whole percents."`
	Groups Groups         `is:"hidden" help:"The rules, in groups. The first rule is tried first and drawn on top."`
	Kept   Kept           `is:"hidden" help:"The cells of this layer that were painted by hand, which the rules leave alone. For example, 3,7 5 means five cells of row 7, starting at column 3."`

	Dressed bool      `is:"hidden" help:"Whether the layer's tiles come from the rules. Those that it has before then are kept."`
	Origin  fixed.Vec `is:"hidden" help:"The source's cell that chance, noise and Every count from, so that they stay put as the map grows."`
	Shift   fixed.Vec `is:"hidden" min:"-16384" max:"16384" help:"The source's cell that lies under this layer's first, if they are different maps."`
	Slack   int       `is:"hidden" min:"-4096" max:"4096" help:"How many pixels smaller than a cell the tiles are, where they hang from its top left as in LDtk."`
	LeastID int       `is:"hidden" min:"0" max:"2000000000" help:"The lowest ID for a new rule. An LDtk project uses those below it for other things."`

	Checksums field.Rows `is:"hidden" help:"Only in files. Saving writes them, and opening tells by them which rows another program has changed."`

	// cache is a pointer, so that undo, which copies the component, leaves it alone.
	cache *cache
}

// cache holds the state that is neither saved nor undone.
type cache struct {
	program *program
	workers []*worker
	// busy is true while the rules run. It stops two components that read each other's layers from running for ever.
	busy bool
	// finished is false while the component, and so perhaps its layers, are still being given their fields.
	finished bool
}

// Type is the component's entry in the registry.
var Type = scene.Define[Rules]("Level", "Fills in this layer automatically, by rules, as you paint another layer.",
	commandMembers...).Needing(tilemap.Type.Name)

// Init implements scene.Initializer.
func (r *Rules) Init() {
	r.cache = new(cache)
	tilemap.Observe(r)
}

// Finish implements scene.Finisher.
func (r *Rules) Finish(given func(string) bool) error {
	if layer := r.Layer(); !given("Source") && !r.Dressed && layer != nil && layer.IsLayer() {
		scene.Modify(r, func() { r.Source = layer.Map().Entity().ID() })
	}
	return r.doLogged("", func(r *Rules) {
		r.cache.finished = true
		r.Opened()
	})
}

// Opened implements tilemap.Observer. It dresses the layer if its file has rules but no generated tiles yet.
func (r *Rules) Opened() {
	if !r.Dressed {
		r.dressAll()
	}
}

// Layer is the tilemap that is dressed.
func (r *Rules) Layer() *tilemap.Tilemap { return scene.Get[*tilemap.Tilemap](r.Entity()) }

// SourceLayer is the tilemap that the rules read, or nil.
func (r *Rules) SourceLayer() *tilemap.Tilemap {
	if r.Source == r.Entity().ID() {
		return nil
	}
	return scene.Get[*tilemap.Tilemap](r.Scene().Entity(r.Source))
}

// avoided returns the Avoid layer, or nil, and which of its cells lies under this layer's cell (0, 0).
func (r *Rules) avoided() (*tilemap.Tilemap, image.Point) {
	m, source := scene.Get[*tilemap.Tilemap](r.Scene().Entity(r.Avoid)), r.SourceLayer()
	switch {
	case m == nil || m == r.Layer() || source == nil:
	case m.Map() == r.Layer().Map():
		return m, image.Point{}
	case m.Map() == source.Map(), r.Dice == LDtkDice: // LDtk goes by column and row, whatever the size of the cells.
		return m, r.shift()
	}
	return nil, image.Point{}
}

func (r *Rules) shift() image.Point { return r.Shift.Floor() }

// Of lists the rules that dress a layer, and then those that read it.
func Of(layer *tilemap.Tilemap) (all []*Rules) {
	if own := scene.Get[*Rules](layer.Entity()); own != nil {
		all = append(all, own)
	}
	for _, f := range layer.Observers() {
		if r, ok := f.(*Rules); ok && r.SourceLayer() == layer {
			all = append(all, r)
		}
	}
	return all
}

// AddLayer adds a layer over the others of a source's map, with no rules yet.
func AddLayer(source *tilemap.Tilemap) (r *Rules, err error) {
	s := source.Scene()
	err = s.Do("Add Rules Layer", func() error {
		layer, err := source.AddLayer()
		if err != nil {
			return err
		}
		layer.Entity().SetName(s.FreeName("Dressing"))
		added, err := layer.Entity().AddComponent(Type.Name, field.Object().With("Source", source.Entity().AsValue()))
		r, _ = added.(*Rules)
		return err
	})
	return r, err
}

var errLoop = errors.New("needs another tilemap, and not one whose own rules read this layer")

// loops reports whether the layer is dressed from itself, directly or through other layers.
func (r *Rules) loops() bool {
	seen := map[scene.ID]bool{}
	for next := []scene.ID{r.Source, r.Avoid}; len(next) > 0; next = next[1:] {
		if earlier := scene.Get[*Rules](r.Scene().Entity(next[0])); earlier != nil && !seen[next[0]] {
			seen[next[0]] = true
			next = append(next, earlier.Source, earlier.Avoid)
		}
	}
	return seen[r.Entity().ID()]
}

// FieldChanged implements scene.FieldObserver.
func (r *Rules) FieldChanged(f *field.Field, before scene.Component) error {
	if f.Kind == field.EntityKind && r.loops() {
		return errLoop
	}
	if was := before.(*Rules).SourceLayer(); f.Name == "Source" && (was == nil || r.SourceLayer() == nil || was.Map() != r.SourceLayer().Map()) {
		scene.Modify(r, func() { r.Shift = fixed.Vec{} })
	}
	return r.Dress()
}

// Problems implements scene.ProblemChecker.
func (r *Rules) Problems() (problems []scene.Problem) {
	if r.loops() {
		problems = append(problems, scene.Problem{Field: "Source", Cause: errLoop.Error()})
	} else if r.SourceLayer() == nil {
		problems = append(problems, scene.Problem{Field: "Source", Cause: "needs a tilemap for the rules to read"})
	} else if m, _ := r.avoided(); m == nil && r.Scene().Entity(r.Avoid) != nil {
		problems = append(problems, scene.Problem{Field: "Avoid", Cause: "must be another layer of this map, or of the Source's map"})
	}
	return problems
}

// freeID returns an ID for a new rule among some groups. LDtk numbers all its layers' rules in one series.
func (r *Rules) freeID(groups Groups) int {
	id := groups.freeID()
	if r.LeastID == 0 {
		return id
	}
	for _, other := range scene.AllIncludingOff[*Rules](r.Scene()) {
		id = max(id, other.Groups.freeID())
	}
	return max(id, r.LeastID)
}
