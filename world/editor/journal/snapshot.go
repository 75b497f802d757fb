package journal

import (
	"cmp"
	"maps"
	"strconv"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// snapshot is a copy of a scene, or of the parts of it that changed. It does not change with the scene, so any
// goroutine may read it.
type snapshot struct {
	// complete means that the snapshot holds the whole scene.
	complete bool
	// header is set in a complete snapshot, and in the first snapshot after a save.
	header []byte
	// files, if set, holds everything but the entities: the head of the scene's file, and the other files that were
	// edited.
	files *field.Value
	// tree, if set, encodes the hierarchy as varints: a count of entities and then, for each, its id followed by its
	// children in the same form.
	tree []byte
	// entities holds entities without their children and cells. A prefab's instance is one entry, with everything
	// inside it.
	entities map[scene.ID]field.Value
	// grids always holds the cells of every tilemap. Unchanged chunks are shared between snapshots.
	grids map[scene.ID]*tile.Snapshot
}

// merge adds later changes to a snapshot, which may be nil.
func (s *snapshot) merge(later *snapshot) *snapshot {
	if s == nil || later.complete {
		return later
	}
	if later.header != nil {
		s.header = later.header
	}
	s.files, s.grids = cmp.Or(later.files, s.files), later.grids
	if later.tree != nil {
		s.tree = later.tree
	}
	maps.Copy(s.entities, later.entities)
	return s
}

// These are the keys of a snapshot's files. They are part of the stored format.
const sceneKey, tilesetsKey, prefabsKey, projectKey, checksumsKey, pixelsKey = "scene", "tilesets", "prefabs", "project", "stamps", "pixels"

// resizesKey lists the images whose change of size the user has yet to explain.
const resizesKey = "resizes"

// describeFiles collects the scene file's head and the unsaved edits to tilesets, prefabs, images and the project. It
// adds each edited file's checksum, or null if another program has already changed the file.
func describeFiles(s *scene.Scene, p *project.Project) (field.Value, error) {
	var files, tilesets, checksums field.Value
	head, err := scenefile.EncodeHead(s, s.Dir)
	if err != nil {
		return files, err
	}
	addChecksum := func(path string, changed bool) {
		if changed {
			checksums.Add(path, field.Value{})
		} else {
			checksums.Add(path, checksumText(path))
		}
	}
	for _, name := range s.Art.Unsaved() {
		tileset, err := cmp.Or(s.Art.Entry(name).Tileset, new(art.Tileset)).Encode(s.Dir)
		if err != nil {
			return files, err
		}
		tilesets.Add(string(name), tileset)
		if sidecar := art.SidecarOf(name); !checksums.Has(sidecar) {
			addChecksum(sidecar, s.Art.ChangedOnDisk(name))
		}
	}
	prefabs := s.Prefabs.Unsaved()
	for _, path := range prefabs.Keys {
		addChecksum(path, s.Prefabs.ChangedOnDisk(field.Path(path)))
	}
	if p.Changed() {
		settings, err := disk.Encode(p.Settings)
		if err != nil {
			return files, err
		}
		files.Add(projectKey, settings)
		addChecksum(p.Path(), p.ChangedOnDisk())
	}
	if open := s.Art.Resizes(); open != nil {
		resizes, err := disk.Encode(open)
		if err != nil {
			return files, err
		}
		files.Add(resizesKey, resizes)
	}
	return files.With(sceneKey, head).With(tilesetsKey, tilesets).With(prefabsKey, prefabs).With(checksumsKey, checksums).With(pixelsKey, s.Art.UnsavedPixels()), nil
}

func checksumText(path string) field.Value {
	return field.TextOf(strconv.FormatUint(uint64(disk.ChecksumOf(path)), 16))
}
