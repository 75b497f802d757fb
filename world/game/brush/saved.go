package brush

import (
	"fmt"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Slots is how many brushes a map keeps, numbered from 1.
const Slots = 9

// SavedBrushes holds the brushes on a map's number keys.
type SavedBrushes struct {
	scene.Base
	Brushes BrushSlots `is:"hidden" help:"One brush per line: its number key, followed by what it paints."`
}

// SavedBrushesType describes the component, for the list of components.
var SavedBrushesType = scene.Define[SavedBrushes]("", "Holds the brushes on this map's number keys. Press Ctrl and a number to store one.")

// BrushSlots is the type of the Brushes field: a saved brush, or nil, for each number key.
type BrushSlots struct{ slots [Slots]*Saved }

// Saved is a brush on a number key. It never changes.
type Saved struct {
	picked        layeredStamp
	Turn          tile.Turn
	Terrain       string
	Prefab        field.Path
	Mode          Mode
	weights       map[int]float64
	density, size int
	round         bool
}

// Stamps returns the layers of the brush's stamp, lowest first and not turned.
func (s *Saved) Stamps() []tile.Stamp { return s.picked.parts() }

// Describe says in a few words what the brush paints.
func (s *Saved) Describe() string {
	what := fmt.Sprintf("Tile %d", firstTile(s.picked.Stamp))
	switch size := s.picked.Size; {
	case s.Prefab != "" || s.Terrain != "":
		what = PrefabName(s.Prefab) + s.Terrain
	case len(s.picked.layers) > 1:
		what = fmt.Sprintf("A %d×%d stamp on %d layers", size.X, size.Y, len(s.picked.layers))
	case len(s.picked.Cells) > 1:
		what = fmt.Sprintf("A %d×%d stamp", size.X, size.Y)
	}
	if s.Mode != Plain {
		what += " (" + s.Mode.String() + ")"
	}
	return what
}

// SavedOn is the brush on one of a map's number keys, or nil.
func SavedOn(m *tilemap.Tilemap, slot int) *Saved {
	if saved := scene.Get[*SavedBrushes](m.Map().Entity()); saved != nil && checkSlot(slot) == nil {
		return saved.Brushes.slots[slot-1]
	}
	return nil
}

func checkSlot(slot int) error {
	if slot < 1 || slot > Slots {
		return fmt.Errorf("brushes are kept on the keys 1 to %d, not %d", Slots, slot)
	}
	return nil
}

// Store keeps the brush on one of a map's number keys, as an undo step.
func (b *Brush) Store(m *tilemap.Tilemap, slot int) error {
	b.FitTo(m)
	saved := &Saved{picked: b.picked, Turn: b.turn, Terrain: b.terrain, Prefab: b.prefab, Mode: b.Mode, density: b.Density, size: b.size(), round: b.Round}
	saved.weights = map[int]float64{}
	for _, number := range b.Tiles() {
		if weight, set := b.weights[number]; set {
			saved.weights[number] = weight
		}
	}
	return setSlot(m, "Store Brush", slot, saved)
}

// Forget empties one of a map's number keys, as an undo step.
func Forget(m *tilemap.Tilemap, slot int) error {
	if SavedOn(m, slot) == nil {
		return checkSlot(slot)
	}
	return setSlot(m, "Forget Brush", slot, nil)
}

// setSlot changes one number key as an undo step. The map has a SavedBrushes component only while some key has a
// brush.
func setSlot(m *tilemap.Tilemap, label string, slot int, saved *Saved) error {
	if err := checkSlot(slot); err != nil {
		return err
	}
	e := m.Map().Entity()
	return m.Scene().Do(label, func() error {
		if scene.Get[*SavedBrushes](e) == nil {
			if _, err := e.AddComponent(SavedBrushesType.Name, field.Value{}); err != nil {
				return err
			}
		}
		kept := scene.Get[*SavedBrushes](e)
		scene.Modify(kept, func() { kept.Brushes.slots[slot-1] = saved })
		if kept.Brushes == (BrushSlots{}) {
			return e.RemoveComponent(SavedBrushesType.Name)
		}
		return nil
	})
}

// Recall paints with the brush on one of a map's number keys.
func (b *Brush) Recall(m *tilemap.Tilemap, slot int) error {
	saved := SavedOn(m, slot)
	if err := checkSlot(slot); err != nil {
		return err
	} else if saved == nil {
		return fmt.Errorf("no brush is on the key %d; store one there with Ctrl+%[1]d", slot)
	}
	b.FitTo(m)
	b.turn, b.weights, b.Mode, b.Density, b.Size, b.Round = saved.Turn, saved.weights, saved.Mode, saved.density, saved.size, saved.round
	b.setPicked(saved.picked)
	switch {
	case saved.Prefab != "":
		return b.SetPrefab(m.Scene(), saved.Prefab)
	case saved.Terrain != "":
		return b.SetTerrain(m, saved.Terrain)
	}
	return nil
}

// Renumber implements tilemap.Renumberer.
func (s *BrushSlots) Renumber(renumber func(int) int) {
	for i, saved := range s.slots {
		if saved != nil {
			moved := *saved
			moved.picked, moved.weights = saved.picked.renumbered(renumber), renumberedWeights(saved.weights, renumber)
			s.slots[i] = &moved
		}
	}
}
