// Package worlds keeps the levels of a world in step while they are edited.
//
// Each level's file holds all of its own tilesets, layers and rules, so that it opens alone. Levels that share those are
// made to match within the undo step that changed one of them. Levels that join have their rules run again when their
// neighbors change.
package worlds

import (
	"iter"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/format"
	"tilewright/world/game/level"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
)

// KeepInStep makes each later edit of a world's levels reach the others that it should.
func KeepInStep(file *format.File) {
	file.Scene.FollowEdits(func(edits iter.Seq[scene.Edit]) error {
		step := step{file: file, added: map[*scene.Entity]bool{}, layerChanges: layerChanges{oldNames: map[*scene.Entity]string{}}}
		for edit := range edits {
			step.note(edit)
		}
		return step.follow()
	})
}

// step is what one undo step did that other levels must follow.
type step struct {
	file  *format.File
	added map[*scene.Entity]bool
	// model is the first level that shares in which something shared was changed, or nil.
	model *level.Level
	layerChanges
	// newlySharing are levels that have started to share.
	newlySharing []*level.Level
	// renamed are scenes that were named after their files until this step.
	renamed []*level.Level
	// disturbed are the places where a level has come or gone.
	disturbed []place
}

type place struct {
	box   fixed.Box
	depth int
}

func (s *step) note(edit scene.Edit) {
	e := edit.Entity
	s.added[e] = s.added[e] || edit.Added
	if l := scene.Get[*level.Level](e); l != nil {
		s.noteLevel(l, edit)
		return
	}
	l, oldLevel := level.Of(e), level.Of(edit.OldParent)
	if l == nil {
		l = oldLevel
	}
	if l == nil || !l.Shares || s.added[l.Entity()] || !IsLayer(e) || oldLevel != nil && oldLevel != l {
		return
	}
	switch {
	case !e.Alive() && edit.OldParent != nil && !s.added[e]:
		s.deleted = append(s.deleted, e.Name())
	case !isLayerOf(l, e):
		return
	case edit.OldName != "" && s.oldNames[e] == "":
		s.oldNames[e] = edit.OldName
	case edit.Before != nil && differs(edit.Before, e.Component(edit.Before.Type())):
	case !edit.Rearranged:
		return
	}
	if s.model == nil {
		s.model = l
	}
}

func (s *step) noteLevel(l *level.Level, edit scene.Edit) {
	if edit.OldName == level.NameOf(l.File) && l.File.Is(format.SceneExtension) && !s.added[l.Entity()] {
		s.renamed = append(s.renamed, l)
	}
	before, changed := edit.Before.(*level.Level)
	if changed && l.Shares && !before.Shares && !s.added[l.Entity()] {
		s.newlySharing = append(s.newlySharing, l)
	}
	if changed && (before.Depth != l.Depth || before.Joins != l.Joins) {
		s.disturbed = append(s.disturbed, place{l.Box(), before.Depth}, place{l.Box(), l.Depth})
	}
	if l.Joins && (edit.Rearranged || edit.Shift != fixed.Vec{}) {
		s.disturbed = append(s.disturbed, place{l.Box().Moved(edit.Shift.Neg()), l.Depth}, place{l.Box(), l.Depth})
	}
}

// renameFile gives a level's file the level's new name, if that name is free.
func (s *step) renameFile(l *level.Level) error {
	file := l.FileNamed(l.Name())
	_, statErr := l.Scene().Loader.FS.Stat(string(file))
	taken := slices.ContainsFunc(level.All(l.Scene()), func(other *level.Level) bool { return other.File == file })
	if level.CheckName(l.Name()) != nil || statErr == nil || taken {
		return nil
	}
	if err := s.file.LoadLevels(l); err != nil || !l.Loaded() {
		return err
	}
	scene.Modify(l, func() { l.File = file })
	return nil
}

func (s *step) follow() error {
	for _, l := range s.renamed {
		if err := s.renameFile(l); err != nil {
			return err
		}
	}
	for _, l := range s.newlySharing {
		if model := Model(s.file.Scene, l); model != nil && model.Shares {
			if err := s.file.LoadLevels(l, model); err != nil {
				return err
			}
			if err := conform(l, model, layerChanges{}); err != nil {
				return err
			}
		}
	}
	if s.model != nil && s.model.Entity().Alive() {
		if err := share(s.file, s.model, s.layerChanges); err != nil {
			return err
		}
	}
	for _, p := range slices.Compact(s.disturbed) {
		if err := Rejoin(s.file, p.box, p.depth); err != nil {
			return err
		}
	}
	return nil
}

// Model returns the level that another should take its tilesets, layers and rules from: the first other one that shares,
// or else the first other one, or nil.
func Model(s *scene.Scene, other *level.Level) (first *level.Level) {
	for _, root := range s.Roots() {
		switch l := level.Of(root); {
		case l == nil || l == other:
		case l.Shares:
			return l
		case first == nil:
			first = l
		}
	}
	return first
}

// Share gives every level that shares the tilesets, layers and rules of one level, loading them if it must.
func Share(file *format.File, model *level.Level) error { return share(file, model, layerChanges{}) }

func share(file *format.File, model *level.Level, changes layerChanges) error {
	others := slices.DeleteFunc(level.All(file.Scene), func(l *level.Level) bool { return l == model || !l.Shares })
	if err := file.LoadLevels(others...); err != nil {
		return err
	}
	for _, l := range others {
		if err := conform(l, model, changes); err != nil {
			return err
		}
	}
	return nil
}

// Rejoin runs the rules again in the levels that touch a box and join their neighbors.
func Rejoin(file *format.File, box fixed.Box, depth int) error {
	for _, l := range level.Touching(file.Scene, box, depth) {
		if err := file.LoadLevels(l); err != nil {
			return err
		}
		for e := range l.Entity().Descendants() {
			r := scene.Get[*rules.Rules](e)
			if r == nil {
				continue
			}
			if err := file.LoadLevels(l.Neighbors()...); err != nil {
				return err
			}
			if err := r.Dress(); err != nil {
				return err
			}
		}
	}
	return nil
}
