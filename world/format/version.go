package format

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
)

// Version is one version of a scene, a prefab or a Tiled map. Version control hands over such versions as temporary
// files with any name in any folder, so the format comes from the content, and paths start from the real file's folder.
type Version struct {
	*File
	// Extension is that of the version's format.
	Extension string
	// LacksIDs says that a scene's file has no ids, so that its entities were numbered in order on opening.
	LacksIDs bool
	// Text is the content of the version's file.
	Text []byte
}

// OpenVersion reads a file as a version of the one at an absolute path. See tiled.ReadVersion for separateRoot.
func OpenVersion(ctx context.Context, source, path string, separateRoot bool) (*Version, error) {
	text, err := disk.OS.ReadTextContext(ctx, source)
	if err != nil {
		return nil, err
	}
	v := &Version{File: &File{Scene: NewScene(filepath.Dir(path)), path: path}, Text: text}
	if _, err := OpenProject(v.Scene); err != nil {
		return nil, err
	}
	if err := v.read(ctx, source, separateRoot); err != nil {
		return nil, err
	}
	return v, disk.WithPath(source, v.followOutsideEdits())
}

func (v *Version) read(ctx context.Context, source string, separateRoot bool) error {
	if bytes.HasPrefix(bytes.TrimSpace(v.Text), []byte("<")) {
		v.Extension = ".tmx"
		return v.takeTiled(tiled.ReadVersion(v.Scene, source, v.Text, separateRoot))
	}
	parsed, err := tiled.ParseJSON(source, v.Text)
	if err != nil {
		return err
	}
	switch keys := parsed.FoldKeys([]string{"entities", "name", "prefab"}); {
	case tiled.IsMap(parsed.Value):
		v.Extension = ".tmj"
		return v.takeTiled(tiled.DecodeVersion(v.Scene, parsed, separateRoot))
	case keys.Has("entities"):
		v.Extension, v.LacksIDs = SceneExtension, scene.HighestID(keys.Get("entities")) == 0
		return v.readScene(ctx, parsed)
	case keys.Has("name") || keys.Has("prefab"):
		v.Extension = scene.PrefabExtension
		return v.readPrefab(source)
	}
	return disk.WithPath(source, errors.New("not a scene, a prefab or a Tiled map"))
}

func (v *Version) readPrefab(source string) error {
	parsed, err := disk.ParseJSON(source, v.Text)
	if err != nil {
		return err
	}
	root, err := v.Scene.BuildPrefab(field.Path(v.path), parsed)
	if err == nil {
		v.Scene = root.Scene()
	}
	return err
}

// IsTiled says whether the version is a Tiled map.
func (v *Version) IsTiled() bool { return slices.Contains([]string{".tmx", ".tmj"}, v.Extension) }

// EmptyScene makes a scene that has this version's folder and art, and the members of a file's head other than tilesets.
func (v *Version) EmptyScene(head field.Value) (*scene.Scene, error) {
	s := NewScene(v.Scene.Dir)
	s.Art, s.Extra = v.Scene.Art, head.Without("format", "tilesets")
	if _, err := OpenProject(s); err != nil {
		return nil, err
	}
	return s, AdoptCarriedTypes(s)
}

// StageAs stages another scene in this version's format and layout, into a file of any name.
func (v *Version) StageAs(tx *disk.Transaction, s *scene.Scene, target string) error {
	if v.Extension == scene.PrefabExtension {
		return tx.WriteJSON(target, s.Roots()[0].DescribePrefab())
	}
	path := v.path
	if !field.Path(path).Is(v.Extension) {
		path += v.Extension
	}
	if v.IsTiled() {
		tiled.FollowLayout(s, path, v.Text)
	}
	tx.Redirect(path, target)
	return (&File{Scene: s, path: path}).Stage(tx, path)
}
