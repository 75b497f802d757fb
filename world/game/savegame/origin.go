package savegame

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// Origin says which entity of a file an entity was. No one of its parts is enough, since a designer may rename or move an
// entity, and not every format keeps ids.
type Origin struct {
	Entity scene.ID
	// FileID is its id in the file, or 0 if it came from the prefab of a class.
	FileID scene.ID
	Name   string
	// At is its position from its level's corner.
	At fixed.Vec
	// hadNamesake means that its name alone cannot identify it. It is set only in an origin from a saved game, which
	// does not list the others.
	hadNamesake bool
}

// AppendOrigins adds the origins of an entity and all inside it. corner is its level's position, and fromFile says whether
// the file holds an entity.
func AppendOrigins(origins []Origin, root *scene.Entity, corner fixed.Vec, fromFile func(*scene.Entity) bool) []Origin {
	for e := range root.Tree() {
		origin := Origin{Entity: e.ID(), Name: e.Name(), At: e.Position().Sub(corner)}
		if fromFile(e) {
			origin.FileID = e.FileID()
		}
		origins = append(origins, origin)
	}
	return origins
}

// clues go from the surest to the weakest. Each returns the parts of an origin that must agree, and whether it applies.
var clues = []func(Origin) (Origin, bool){
	func(o Origin) (Origin, bool) { return Origin{FileID: o.FileID, Name: o.Name, At: o.At}, true },
	func(o Origin) (Origin, bool) { return Origin{Name: o.Name, At: o.At}, true },                  // It was renumbered.
	func(o Origin) (Origin, bool) { return Origin{FileID: o.FileID, Name: o.Name}, o.FileID != 0 }, // It was moved.
	func(o Origin) (Origin, bool) { return Origin{Name: o.Name}, !o.hadNamesake },                  // Both.
	func(o Origin) (Origin, bool) { return Origin{FileID: o.FileID, At: o.At}, o.FileID != 0 },     // It was renamed.
}

// match pairs the entities of some old origins with those of the present ones. It leaves out any that has no match.
func match(old, present []Origin) map[scene.ID]scene.ID {
	matched, taken := map[scene.ID]scene.ID{}, map[scene.ID]bool{}
	present = withNamesakes(present)
	for _, clue := range clues {
		if len(matched) == len(old) {
			break
		}
		candidates := map[Origin][]scene.ID{}
		for _, o := range present {
			if key, applies := clue(o); applies && !taken[o.Entity] {
				candidates[key] = append(candidates[key], o.Entity)
			}
		}
		for _, o := range old {
			key, applies := clue(o)
			if same := candidates[key]; applies && matched[o.Entity] == 0 && len(same) > 0 {
				matched[o.Entity], taken[same[0]], candidates[key] = same[0], true, same[1:]
			}
		}
	}
	return matched
}

// withNamesakes returns a copy of all the origins of a place, with hadNamesake set.
func withNamesakes(origins []Origin) []Origin {
	counts := map[string]int{}
	for _, o := range origins {
		counts[o.Name]++
	}
	marked := make([]Origin, len(origins))
	for i, o := range origins {
		o.hadNamesake = counts[o.Name] > 1
		marked[i] = o
	}
	return marked
}
