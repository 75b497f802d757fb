package journal

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"path/filepath"

	"github.com/klauspost/compress/s2"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/scenefile"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Recovered is a scene as it was at a journal's last commit. It has no undo history.
type Recovered struct {
	Scene   *scene.Scene
	Project *project.Project
	// Origin is the work's, unless damage to the journal has left only the scene from before a save.
	Origin Origin
	// Outdated lists the tileset, prefab and project files with edits here that another program has written since.
	Outdated []string
}

// replay adds up records.
type replay struct {
	files, outline []byte
	units          map[scene.ID][]byte
	grids          map[scene.ID]*tile.Grid
}

// Recover builds the scene. It writes nothing.
func (w Work) Recover(ctx context.Context) (*Recovered, error) {
	r := replay{units: map[scene.ID][]byte{}, grids: map[scene.ID]*tile.Grid{}}
	err := w.read(ctx, r.add)
	if err != nil {
		return nil, disk.WithPath(w.Journal(), err)
	}
	recovered, err := r.build(w)
	return recovered, disk.WithPath(w.Journal(), err)
}

func (r *replay) add(next record) error {
	data, err := s2.Decode(nil, next.data)
	switch {
	case err != nil:
	case next.kind == filesRecord:
		r.files = data
	case next.kind == outlineRecord:
		r.outline = data
	case next.kind == unitRecord:
		r.units[next.id] = data
	case next.kind == cellsRecord:
		if r.grids[next.id] == nil {
			r.grids[next.id] = new(tile.Grid)
		}
		err = r.grids[next.id].ApplyDelta(data)
	}
	return err
}

func (r *replay) build(w Work) (*Recovered, error) {
	files, err := disk.ParseJSON(w.Journal(), r.files)
	if err != nil {
		return nil, err
	}
	head := files
	head.Value = files.Get(sceneKey)
	s := format.NewScene(filepath.Clean(w.dir))
	if err := scenefile.DecodeHead(s, head); err != nil {
		return nil, err
	}
	recovered := &Recovered{Scene: s, Origin: w.Origin}
	if err := recovered.restoreFiles(files); err != nil {
		return nil, err
	}
	entities, err := r.entities(w.Journal(), bytes.NewReader(r.outline))
	if err == nil {
		_, err = s.Build(nil, field.ListOf(entities...), scene.Source{Context: s.Context(), Stored: true})
	}
	if err != nil {
		return nil, err
	}
	for id, cells := range r.grids {
		if m := scene.Get[*tilemap.Tilemap](s.Entity(id)); m != nil {
			m.InitCells(cells)
		}
	}
	s.History.Clear()
	s.History.MarkModified()
	return recovered, nil
}

func (r *Recovered) restoreFiles(files disk.JSON) (err error) {
	s := r.Scene
	if err := s.Art.RestorePixels(files.Get(pixelsKey)); err != nil {
		return err
	}
	for _, value := range files.Get(resizesKey).Items {
		var resize art.Resize
		if err := disk.Decode(files, value, &resize); err != nil {
			return err
		}
		s.Art.SetResize(resize)
	}
	for name, value := range files.Get(tilesetsKey).Members {
		if s.Art.Source(field.Path(name)).Tileset, err = art.DecodeTileset(files, value, s.Dir); err != nil {
			return err
		}
	}
	for path, content := range files.Get(prefabsKey).Members {
		s.Prefabs.Restore(field.Path(path), content)
	}
	for path, stamp := range files.Get(stampsKey).Members {
		if !stamp.Equal(stampText(path)) {
			r.Outdated = append(r.Outdated, path)
		}
	}
	if r.Project, err = project.Open(s.Loader.FS, s.Dir); err != nil || !files.Has(projectKey) {
		return err
	}
	r.Project.Settings = new(project.Settings)
	return disk.Decode(files, files.Get(projectKey), r.Project.Settings)
}

// entities reads a list from the outline, and puts each unit's children back in it.
func (r *replay) entities(path string, outline *bytes.Reader) (list []field.Value, _ error) {
	count, err := binary.ReadUvarint(outline)
	for ; count > 0 && err == nil; count-- {
		id, idErr := binary.ReadUvarint(outline)
		unit, unitErr := disk.ParseJSON(path, r.units[scene.ID(id)])
		children, childErr := r.entities(path, outline)
		err = errors.Join(idErr, unitErr, childErr)
		if len(children) > 0 {
			unit.Value = unit.With("children", field.ListOf(append(unit.Get("children").Items, children...)...))
		}
		list = append(list, unit.Value)
	}
	return list, err
}
