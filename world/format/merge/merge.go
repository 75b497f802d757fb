// Package merge combines two people's edits to a scene, a prefab or a Tiled map, and lists what an edit changed.
//
// Each version of the file is opened as a scene, so one merge serves every format. The versions are first made
// comparable: their entities get common ids (match.go), and their maps the same edges (edges.go) and tile numbers
// (tilesets.go). Then the entities (tree.go), their values (values.go) and the cells (cells.go) are merged, and a new
// scene is built from the result, with a conflict.Conflict wherever the sides disagree (result.go).
package merge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/panics"
)

// Files merges the changes from base to theirs into ours. The three are versions of the file at path. It returns a line
// for each conflict, where our side is kept.
func Files(ctx context.Context, base, ours, theirs, path string) (conflicts []string, err error) {
	if info, err := disk.OS.Stat(base); err == nil && info.Size() == 0 {
		return nil, disk.WithPath(path, errors.New("both sides created this file, so there is nothing to compare them with; ours is kept"))
	}
	read := disk.ChecksumOf(ours)
	err = disk.TransactContext(ctx, func(tx *disk.Transaction) error {
		tx.Check(func() error {
			if disk.ChecksumOf(ours) != read {
				return disk.WithPath(ours, disk.ErrChangedMeanwhile)
			}
			return nil
		})
		versions, err := open(ctx, path, base, ours, theirs)
		if err != nil {
			return err
		}
		if versions[0].Extension != versions[1].Extension || versions[2].Extension != versions[1].Extension {
			return disk.WithPath(path, errors.New("the three versions must be in the same format"))
		}
		m := merger{base: versions[0], ours: versions[1], theirs: versions[2]}
		switch {
		case bytes.Equal(m.theirs.Text, m.base.Text) || bytes.Equal(m.theirs.Text, m.ours.Text):
			return nil
		case bytes.Equal(m.ours.Text, m.base.Text):
			stored, err := disk.OS.ReadFile(theirs) // This includes the byte order mark.
			if err != nil {
				return err
			}
			return tx.WriteBytes(ours, stored)
		}
		if err := m.merge(); err != nil {
			return disk.WithPath(path, fmt.Errorf("cannot merge, so ours is kept: %w", err))
		}
		conflicts = m.reports
		return m.ours.StageAs(tx, m.result, ours)
	})
	return conflicts, err
}

// open reads some versions of the file at a path.
func open(ctx context.Context, path string, sources ...string) ([]*version, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, disk.WithPath(path, err)
	}
	openAll := func(separateRoot bool) ([]*version, error) {
		versions, errs := make([]*version, len(sources)), make([]error, len(sources))
		panics.Parallel(len(sources), len(sources), func(_, i int) {
			versions[i] = new(version)
			versions[i].Version, errs[i] = format.OpenVersion(ctx, sources[i], absolute, separateRoot)
		})
		return versions, cmp.Or(errs...)
	}
	versions, err := openAll(false)
	if err != nil {
		return nil, err
	}
	rootLayers := map[int]bool{}
	for _, v := range versions {
		if v.IsTiled() && tiled.RootLayer(v.Scene) != 0 {
			rootLayers[tiled.RootLayer(v.Scene)] = true
		}
	}
	if len(rootLayers) > 1 {
		return openAll(true)
	}
	return versions, nil
}
