package journal

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"
	"github.com/klauspost/compress/s2"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/progress"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Work is the unsaved work in a journal whose editor ended without closing it.
type Work struct {
	Origin
	// When is the time of the last change.
	When time.Time

	basePath, dir string
}

var errUnfinished = errors.New("it holds no finished change")

// read calls visit with each record that a commit has followed, and sets the work's origin from the last header. With
// a nil visit it only finds the origin: it checks the records up to the first commit, and after that skips all but
// headers.
func (w *Work) read(ctx context.Context, visit func(record) error) error {
	file, err := os.Open(w.JournalPath())
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	unfinished := errUnfinished
	progress.Begin(ctx, "Reading", info.Size())
	w.When = info.ModTime()
	var uncommitted []record
	wanted := func(k kind) bool { return visit != nil || k == headerRecord || k == commitRecord }
	for next := range records(file, info.Size(), func(k kind) bool { return wanted(k) || unfinished != nil }) {
		if err := progress.Advance(ctx, dataAt+len(next.data)); err != nil {
			return err
		}
		if !wanted(next.kind) {
			continue
		}
		if next.kind != commitRecord {
			uncommitted = append(uncommitted, next)
			continue
		}
		for _, r := range uncommitted {
			use := visit
			if r.kind == headerRecord {
				use = w.readHeader
			}
			if err := use(r); err != nil {
				return err
			}
		}
		uncommitted, unfinished = nil, nil
	}
	return unfinished
}

func (w *Work) readHeader(r record) error {
	var head header
	text, err := s2.Decode(nil, r.data)
	if err == nil {
		err = json.Unmarshal(text, &head)
	}
	if err == nil && head.Format != fileFormat {
		err = errors.New("another version of Tilewright wrote it")
	}
	w.Origin, w.dir = head.Origin, head.Dir
	return err
}

// JournalPath is the path of the file that holds the work.
func (w Work) JournalPath() string { return w.basePath + journalExtension }

// Of says whether the work was done on a scene file.
func (w Work) Of(path string) bool {
	return path != "" && disk.ResolveLinks(w.Path) == disk.ResolveLinks(path)
}

// Resume locks the work's journal for the caller. The file stays as it is until Record has replaced its contents.
func (w Work) Resume() (*Journal, error) {
	lock := flock.New(w.basePath + lockExtension)
	if taken, err := lock.TryLock(); err != nil || !taken {
		return nil, errors.Join(errors.New("another editor has recovered this work"), err)
	}
	return newJournal(journalFile{basePath: w.basePath, recoverable: true}, w.Origin, lock), nil
}

// Discard removes the work for good.
func (w Work) Discard() error {
	j, err := w.Resume()
	if err != nil {
		return err
	}
	return j.Close()
}

// Recovered is a scene as it was at a journal's last commit. It has no undo history.
type Recovered struct {
	Scene *scene.Scene
	// Origin is the work's origin, unless damage to the journal has left only the scene from before a save.
	Origin Origin
	// Outdated lists the tileset, prefab and project files that have edits here, and that another program has written
	// since.
	Outdated []string
}

// reader adds up a journal's records, keeping the latest of each.
type reader struct {
	files, tree []byte
	entities    map[scene.ID][]byte
	grids       map[scene.ID]*tile.Grid
}

// Recover builds the scene from the journal. It writes no files.
func (w Work) Recover(ctx context.Context) (*Recovered, error) {
	r := reader{entities: map[scene.ID][]byte{}, grids: map[scene.ID]*tile.Grid{}}
	err := w.read(ctx, r.add)
	if err != nil {
		return nil, disk.WithPath(w.JournalPath(), err)
	}
	recovered, err := r.build(w)
	return recovered, disk.WithPath(w.JournalPath(), err)
}

func (r *reader) add(next record) error {
	data, err := s2.Decode(nil, next.data)
	switch {
	case err != nil:
	case next.kind == filesRecord:
		r.files = data
	case next.kind == treeRecord:
		r.tree = data
	case next.kind == entityRecord:
		r.entities[next.id] = data
	case next.kind == cellsRecord:
		if r.grids[next.id] == nil {
			r.grids[next.id] = new(tile.Grid)
		}
		err = r.grids[next.id].ApplyDelta(data)
	}
	return err
}

func (r *reader) build(w Work) (*Recovered, error) {
	files, err := disk.ParseJSON(w.JournalPath(), r.files)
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
	entities, err := r.readEntities(w.JournalPath(), bytes.NewReader(r.tree), 0)
	if err == nil {
		_, err = s.Build(nil, field.ListOf(entities...), scene.Source{Context: s.Context(), Stored: true})
	}
	if err != nil {
		return nil, err
	}
	s.Project().Adopt(tiled.TakeStoredClasses(s))
	for id, cells := range r.grids {
		if m := scene.Get[*tilemap.Tilemap](s.Entity(id)); m != nil {
			m.InitCells(cells)
		}
	}
	s.History.Clear()
	s.History.MarkModified()
	return recovered, nil
}

// restoreFiles puts back the unsaved edits to images, tilesets, prefabs and the project.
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
		if s.Art.Entry(field.Path(name)).Tileset, err = art.DecodeTileset(files, value, s.Dir); err != nil {
			return err
		}
	}
	for path, content := range files.Get(prefabsKey).Members {
		s.Prefabs.Restore(field.Path(path), content)
	}
	for path, stamp := range files.Get(checksumsKey).Members {
		if !stamp.Equal(checksumText(path)) {
			r.Outdated = append(r.Outdated, path)
		}
	}
	if _, err := format.OpenProject(s); err != nil || !files.Has(projectKey) {
		return cmp.Or(err, s.Project().AdoptCarried(s.Extra, s.Dir))
	}
	settings := new(project.Settings)
	if err := settings.Decode(files, files.Get(projectKey), s.Project().Dir); err != nil {
		return err
	}
	if !files.Get(projectKey).Has(typesKey) { // An earlier version wrote the journal.
		settings.Types = s.Types()
	}
	s.Project().Settings = settings
	return nil
}

// readEntities reads one list of entities from the encoded tree, and puts each entity's children back inside it.
func (r *reader) readEntities(path string, tree *bytes.Reader, depth int) (list []field.Value, _ error) {
	if depth > scene.MaxDepth+1 { // Without a limit, a damaged tree could overflow the stack.
		return nil, fmt.Errorf("entities nest at most %d deep", scene.MaxDepth)
	}
	count, err := binary.ReadUvarint(tree)
	for ; count > 0 && err == nil; count-- {
		id, idErr := binary.ReadUvarint(tree)
		entity, entityErr := disk.ParseJSON(path, r.entities[scene.ID(id)])
		children, childErr := r.readEntities(path, tree, depth+1)
		err = errors.Join(idErr, entityErr, childErr)
		if len(children) > 0 {
			entity.Value = entity.With("children", field.ListOf(append(entity.Get("children").Items, children...)...))
		}
		list = append(list, entity.Value)
	}
	return list, err
}
