package play

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// This file helps the Inspector with fields that say where a Load goes.

// SceneProblems returns a problem for the named field unless it holds a file that a Load could go to.
func SceneProblems(s *scene.Scene, name string, file field.Path) []scene.Problem {
	if file == "" {
		return []scene.Problem{{Field: name, Cause: "choose the scene to go to"}}
	}
	file, _ = file.SplitLevel()
	if _, err := s.Loader.FS.Stat(string(file)); err != nil {
		return []scene.Problem{{Field: name, Cause: s.Context().Relative(file) + " is missing" + s.Loader.FS.CaseHint(string(file))}}
	}
	return nil
}

// ArrivalProblems is SceneProblems with a second field, which may name the entity to arrive at.
func ArrivalProblems(s *scene.Scene, fileField string, file field.Path, atField, at string) []scene.Problem {
	problems, at := SceneProblems(s, fileField, file), strings.TrimSpace(at)
	if problems != nil || at == "" || file.Is(".world") { // A world's file does not change when its levels do.
		return problems
	}
	if names := ArrivalNames(s, file); names != nil && !slices.Contains(names, at) {
		return []scene.Problem{{Field: atField, Cause: fmt.Sprintf("%s has no entity %q", s.Context().Relative(file), at)}}
	}
	return nil
}

// arrivalNames caches the result of ArrivalNames for one version of a file.
type arrivalNames struct {
	written time.Time
	size    int64
	names   []string
}

var arrivalCaches = scene.NewCache[map[field.Path]arrivalNames]()

// ArrivalNames lists, sorted, the names of the entities in a file. It returns nil if the file cannot be opened, and for
// the scene's own, which may have changes that were never saved.
func ArrivalNames(s *scene.Scene, file field.Path) []string {
	file, _ = file.SplitLevel()
	info, err := s.Loader.FS.Stat(string(file))
	if err != nil || file == s.File || s.Loader.OpenScene == nil {
		return nil
	}
	cache := arrivalCaches.Of(s)
	if known := (*cache)[file]; known.written.Equal(info.ModTime()) && known.size == info.Size() {
		return known.names
	}
	var names []string
	if other, err := s.Loader.OpenScene(s.Loader.FS, file); err == nil {
		for e := range other.Entities() {
			names = append(names, e.Name())
		}
		slices.Sort(names)
		names = slices.Compact(names)
	}
	if *cache == nil {
		*cache = map[field.Path]arrivalNames{}
	}
	(*cache)[file] = arrivalNames{info.ModTime(), info.Size(), names}
	return names
}
