package examples

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tilewright/gfx/snapshot"
	"tilewright/world/disk"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/scenefile"
	"tilewright/world/game"
	"tilewright/world/project"
)

// outcome is what a player would get from a file.
type outcome struct {
	Scene, Picture  string
	Hash            uint64
	Layers, Classes []string
}

// playFile checks a file that has been opened, plays it for half a second and draws it.
func playFile(t *testing.T, file *format.File) outcome {
	t.Helper()
	s := file.Scene
	settings := s.Project()
	g := game.New(s, settings)
	wt.Equal(t, len(file.Check("scene")), 0)
	wt.Equal(t, file.Notes, nil)
	described := disk.FormatJSON(wt.Must(scenefile.Encode(s, s.Dir)))
	wt.OK(t, g.Start())
	wt.OK(t, g.Step(30))
	var picture bytes.Buffer
	wt.OK(t, snapshot.WritePNG(&picture, s, wt.Must(snapshot.Whole(s, file.Frame, 0.5))))
	return outcome{string(described), picture.String(), g.Hash(), settings.Settings.Layers, s.Types().ClassNames()}
}

// sameFromAnyFS compares a folder's scene with the same files in memory and in a zip.
func sameFromAnyFS(t *testing.T, dir, name string) outcome {
	want := playFile(t, wt.Must(format.Open(filepath.Join(dir, name))))
	memory := fstest.MapFS{}
	wt.OK(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			memory[path] = &fstest.MapFile{Data: wt.Must(os.ReadFile(filepath.Join(dir, path)))}
		}
		return err
	}))
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	wt.OK(t, archive.AddFS(memory))
	wt.OK(t, archive.Close())
	for _, fsys := range []fs.FS{memory, wt.Must(zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len())))} {
		wt.Equal(t, playFile(t, wt.Must(format.OpenFS(t.Context(), fsys, name, ""))), want)
	}
	return want
}

func TestExamplesPlayTheSameFromAnyFS(t *testing.T) {
	for _, name := range []string{"factory", "meadow", "cavern"} { // These have prefabs, scripts, a project file and rules.
		dir := t.TempDir()
		wt.OK(t, wt.Must(Named(name)).Write(dir))
		sameFromAnyFS(t, dir, name+format.SceneExtension)
	}
}

func TestTiledFilesOpenTheSameFromAnyFS(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "tiles.png", 32, 32)
	for name, text := range map[string]string{
		project.FileName: `{"layers": ["Default", "Water"]}`,
		"game.tiled-project": `{"propertyTypes": [{"type": "class", "name": "Chest", "useAs": ["object"],
			"members": [{"name": "goldInside", "type": "int", "value": 7}]}]}`,
		"tiles.tsx": `<tileset name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>`,
		"chest.tx": `<template><tileset firstgid="1" source="tiles.tsx"/>
			<object name="FromTemplate" type="Chest" gid="2" width="16" height="16"/></template>`,
		"maps/0_0.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
			<tileset firstgid="1" source="../tiles.tsx"/>
			<layer id="1" name="Ground" width="2" height="1"><data encoding="csv">1,4</data></layer>
			<objectgroup id="2" name="Things"><object id="1" template="../chest.tx" x="8" y="16"/></objectgroup></map>`,
		"maps/all.world": `{"patterns": [{"regexp": "(\\d)_(\\d)\\.tmx"}]}`,
	} {
		wt.Write(t, dir, name, text)
	}
	for _, name := range []string{"maps/0_0.tmx", "maps/all.world"} {
		got := sameFromAnyFS(t, dir, name)
		wt.Equal(t, strings.Contains(got.Scene, "FromTemplate"), true)
		wt.Equal(t, got.Classes, []string{"Chest"})
		wt.Equal(t, got.Layers, []string{"Default", "Water"})
	}
}

func TestAnFSHidesTheRealDisk(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	picture := wt.Image(t, dir, "Tiles.png", 16, 16)
	s := wt.Must(format.OpenFS(t.Context(), fstest.MapFS{"a.scene.json": {Data: []byte(`{"entities": []}`)}}, "a.scene.json", "")).Scene
	for _, path := range []field.Path{picture, "Tiles.png", "tiles.png"} {
		_, err := s.Art.Image(path)
		wt.Equal(t, fmt.Sprint(err), string(path)+": file does not exist")
	}
}
