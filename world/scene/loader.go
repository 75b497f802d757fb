package scene

import (
	"context"

	"tilewright/world/art"
	"tilewright/world/disk"
)

// Loader says how a scene reads the files that it names. The zero value reads the operating system's files,
// and knows only this program's own formats. Package format makes the complete one.
type Loader struct {
	FS disk.FS
	// ReadTileset, if set, reads the tileset files of other editors.
	ReadTileset art.TilesetReader
	// CheckPrefab, if set, refuses a prefab that would take far more memory than its text.
	CheckPrefab func(disk.FS, disk.JSON) error
}

// NewLibrary makes an empty library that reads through the loader.
func (l Loader) NewLibrary() *art.Library {
	library := art.NewLibrary()
	library.FS, library.ReadTileset = l.FS, l.ReadTileset
	return library
}

// NewScene makes an empty scene that reads through the loader. Its paths are relative to an absolute folder.
func (l Loader) NewScene(dir string) *Scene {
	s := New(dir)
	s.Loader, s.Art, s.Prefabs.FS = l, l.NewLibrary(), l.FS
	return s
}

// During runs some work, in which the scene's long edits report their progress on a context and stop if it is
// cancelled. The context is lent to the scene like this because scripts call those edits, and pass none.
func (s *Scene) During(ctx context.Context, work func() error) error {
	outer := s.ctx
	defer func() { s.ctx = outer }()
	s.ctx = ctx
	return work()
}

// WorkContext is the context that was given to During, or outside During the background context.
func (s *Scene) WorkContext() context.Context { return s.ctx }
