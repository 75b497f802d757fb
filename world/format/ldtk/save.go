package ldtk

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Report is what a save has to tell.
type Report struct {
	// Lost lists what the scene has and the project cannot hold, leaving out what an earlier save has listed.
	Lost []string
	// Notes are for after the save. They name all that was lost, and what LDtk treats in its own way.
	Notes []string
}

// Stage writes the project to a file, with the edits that were made in a scene that it was opened as.
//
// Every save starts from the text that was first read, so edits that are undone give the first bytes back. The result is
// opened again and compared with the scene, to find all that would be lost. Then the caller can still call the save off.
func (p *Project) Stage(tx *disk.Transaction, s *scene.Scene, absolute string) (Report, error) {
	renames := slices.Concat(p.savedRenames, s.Project().UnsavedRenames())
	w, err := p.edit(s, renames)
	if err != nil {
		return Report{}, err
	}
	if err := w.rerunStaleRules(); err != nil {
		return Report{}, err
	}
	w.doc.relocate(p.files.dir, absolute)
	saved := w.doc.print(absolute, p.files)
	again, err := build(s.Loader, saved, w.savedChoice())
	if err != nil {
		return Report{}, fmt.Errorf("the project would not open again, so it is not saved: %w", err)
	}
	w.compare(again)
	report := Report{unreported(w.lost, p.lost), unreported(w.notes, p.told)}
	told := slices.Concat(p.told, report.Notes)
	for _, lost := range slices.Compact(slices.Sorted(slices.Values(w.lost))) {
		report.Notes = append(report.Notes, "not saved, since LDtk has no place for it: "+lost)
	}
	tx.OnCommit(func() {
		p.savedRenames, p.told, p.lost = renames, told, w.lost
		p.Name, p.Names = again.project.nameOf(again.chosen), again.project.names()
	})
	return report, p.stageFiles(tx, w.doc, saved)
}

// unreported returns, once each, the lines that an earlier save has not told the user.
func unreported(lines, told []string) (fresh []string) {
	seen := map[string]bool{}
	for _, line := range told {
		seen[line] = true
	}
	for _, line := range lines {
		if !seen[line] {
			fresh, seen[line] = append(fresh, line), true
		}
	}
	return fresh
}

// edit returns a writer whose document has a scene's edits.
func (p *Project) edit(s *scene.Scene, renames []types.Rename) (_ *writer, err error) {
	if p.first == nil {
		if p.first, err = build(s.Loader, p.files, p.chosen); err != nil {
			return nil, err
		}
	}
	w, err := newWriter(p, s, renames)
	if err != nil {
		return nil, err
	}
	return w, w.write()
}

// savedChoice returns the levels of the saved project that are the scene's.
func (w *writer) savedChoice() choice {
	c := w.chosen
	c.count = len(w.levels)
	return c
}

// rerunStaleRules runs the rules again where they have changed but the scene has not run them: in the levels that are not
// open or do not share the rules, and in those whose biome has changed.
func (w *writer) rerunStaleRules() error {
	for index, levels := range w.doc.worlds {
		stale := map[int][]int{}
		for at, l := range levels {
			if uids := w.staleLayers(l); len(uids) > 0 && !isExternal(l.data) {
				stale[at] = uids
			}
		}
		if len(stale) == 0 {
			continue
		}
		first := slices.Min(slices.Collect(maps.Keys(stale)))
		span := choice{worldIndex: index, levelIndex: first, count: slices.Max(slices.Collect(maps.Keys(stale))) + 1 - first, whole: true}
		if err := w.rerunRulesIn(span, stale); err != nil {
			return err
		}
	}
	return nil
}

// staleLayers lists the uids of a level's layers whose tiles are not those that the saved rules lay.
func (w *writer) staleLayers(l *levelDocument) (uids []int) {
	for _, def := range w.doc.defs("layers") {
		uid := intOf(def.Get("uid"))
		biome := func(data field.Value) field.Value {
			return find(data.Get("fieldInstances").Items, "defUid", def.Get("biomeFieldUid")).Get("__value")
		}
		newBiome := def.Get("biomeFieldUid").Shape != field.NullShape && !biome(l.first).Equal(biome(l.data))
		if newBiome || w.changedRules[uid] != nil && !w.changedRules[uid].wereRunIn[l] {
			uids = append(uids, uid)
		}
	}
	return uids
}

// rerunRulesIn opens some levels as they are about to be saved, and runs the rules of some layers. stale lists
// those layers' uids by the index of their level.
func (w *writer) rerunRulesIn(span choice, stale map[int][]int) error {
	b, err := build(w.scene.Loader, w.doc.print(w.files.path, w.files), span)
	if err != nil {
		return err
	}
	other := *w
	other.scene = b.scene
	for i, l := range b.views() {
		l.doc = w.doc.worlds[span.worldIndex][span.levelIndex+i]
		l.doc.data = editEach(l.doc.data, "layerInstances", func(layer field.Value) field.Value {
			view := l.layer(intOf(layer.Get("layerDefUid")))
			if view == nil || view.tiles == nil || !slices.Contains(stale[span.levelIndex+i], view.uid) {
				return layer
			}
			layer, failure := other.withRulesRun(l, view, layer)
			err = cmp.Or(err, failure)
			return layer
		})
	}
	return err
}

func (w *writer) withRulesRun(l *levelView, view *layerView, layer field.Value) (field.Value, error) {
	r := view.rules()
	if r == nil {
		return layer.With("autoLayerTiles", raw("[]")), nil
	}
	if err := r.Dress(); err != nil {
		return layer, err
	}
	c := &cellWriter{writer: w, layer: view, def: view.read.def, grid: view.read.Grid, line: w.doc.lineIn(l.doc), bounds: view.tiles.Cells().Bounds()}
	c.set, c.tileset = w.tilesetOf(view, *view.read.Tileset), w.tilesetDefs[*view.read.Tileset]
	return c.withTiles(layer)
}

// changedRules is a layer's rules after an edit, with the levels in which the scene has run just those.
type changedRules struct {
	groups    rules.Groups
	wereRunIn map[*levelDocument]bool
}

// typeStore stands for the project's file among the places that keep types. Stage writes them along with the levels.
type typeStore struct {
	*Project
	saved *types.Set
}

func (t *typeStore) Path() string { return t.savedPath }

func (t *typeStore) Read() (project.TypeStore, *types.Set, error) { return t, t.saved, nil }

func (t *typeStore) Stage(tx *disk.Transaction, set *types.Set, renames []types.Rename) error {
	all := slices.Concat(t.savedRenames, renames)
	tx.OnCommit(func() { t.saved, t.savedRenames = set, all })
	return nil
}

// ChangedOnDisk is false, since the file is checked as the scene's own.
func (t *typeStore) ChangedOnDisk() bool { return false }
