package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/godot"
	"tilewright/world/format/layerfiles"
	"tilewright/world/format/luafile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/game/rules"
)

// ExportFormat is a kind of file that other engines read, and that is never opened again.
type ExportFormat struct {
	Name, Extension, About string

	// signature is on a line of every such export. It tells an export from a file that a user wrote.
	signature  string
	writeMap   func(*disk.Transaction, *tiled.Flat, Export) error
	writeWorld func(tx *disk.Transaction, path string, levels []*tiled.Flat) error
}

// ExportFormats are the formats that Export writes.
var ExportFormats = []ExportFormat{
	{
		"Godot 4", godot.Extension, "A scene of TileMapLayers with their TileSet, and a node for each object. For Godot 4.3 and later.", godot.Signature,
		func(tx *disk.Transaction, m *tiled.Flat, _ Export) error { return godot.WriteMap(tx, m) }, godot.WriteWorld,
	},
	{
		"Lua", luafile.Extension, "The table that Tiled's Lua export gives, for LÖVE and its map libraries.", luafile.Signature,
		func(tx *disk.Transaction, m *tiled.Flat, x Export) error {
			return luafile.WriteMap(tx, m, x.EmbedTilesets)
		}, luafile.WriteWorld,
	},
	{
		"Phaser", tiled.PhaserExtension, "Tiled's JSON, with the tilesets inside and every field filled in.", tiled.PhaserSignature,
		func(tx *disk.Transaction, m *tiled.Flat, _ Export) error { return tiled.WriteForPhaser(tx, m) }, tiled.WritePhaserWorld,
	},
	{
		"PNG, CSV and JSON", layerfiles.Extension, "A picture and a grid of numbers for each layer, with the objects in JSON. For any engine.", layerfiles.Signature,
		func(tx *disk.Transaction, m *tiled.Flat, _ Export) error { return layerfiles.WriteMap(tx, m) }, layerfiles.WriteWorld,
	},
}

// ExportExtensions end the names of the files that Export writes.
func ExportExtensions() (extensions []string) {
	for _, kind := range ExportFormats {
		extensions = append(extensions, kind.Extension)
	}
	return extensions
}

// IsExport says whether a name ends in one of the ExportExtensions.
func IsExport(path string) bool { return field.Path(path).Is(ExportExtensions()...) }

// Export says where and how to export.
type Export struct {
	Path string
	// EmbedTilesets copies the tilesets that have files of their own into a Lua export.
	EmbedTilesets bool
	// Open are other scenes whose files must not be replaced.
	Open []*File
}

// CheckExport refuses a path that has no export's ending, or that holds something other than an earlier export.
func CheckExport(path string) error {
	_, err := exportFormatOf(path)
	return err
}

func exportFormatOf(path string) (ExportFormat, error) {
	at := slices.IndexFunc(ExportFormats, func(kind ExportFormat) bool { return field.Path(path).Is(kind.Extension) })
	if at < 0 {
		return ExportFormat{}, unknownExtension(path, ExportExtensions())
	}
	return ExportFormats[at], ExportFormats[at].checkReplaceable(path)
}

func (kind ExportFormat) checkReplaceable(path string) error {
	old, size, err := disk.OS.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return disk.WithPath(path, err)
	}
	defer func() { _ = old.Close() }() // It was only read.
	lines := bufio.NewScanner(old)
	lines.Buffer(nil, math.MaxInt) // A long path or animation in a Godot scene is one line, and comes before the signature.
	for lines.Scan() {
		if bytes.Contains(lines.Bytes(), []byte(kind.signature)) {
			return nil
		}
	}
	if size == 0 {
		return nil
	}
	return disk.WithPath(path, errors.New("an export replaces only an earlier export, and this file is not one; give another name, or delete it first"))
}

// Export stages the scene for another engine, in the format that the name says. A world gets a file for each level,
// and the named file lists them. The notes tell the user what the engine will not see.
func (f *File) Export(tx *disk.Transaction, export Export) (notes []string, err error) {
	kind, err := exportFormatOf(export.Path)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(export.Path)
	if err != nil {
		return nil, disk.WithPath(export.Path, err)
	}
	if err := f.LoadAll(); err != nil {
		return nil, err
	}
	for _, l := range level.All(f.Scene) {
		if l.Map() == nil {
			notes = append(notes, fmt.Sprintf("The level %s has no map, so it is left out.", l.Name()))
		}
	}
	var maps []*tiled.Flat
	var isWorld bool
	err = rules.WithChecksums(f.Scene, func() (err error) {
		split := len(absolute) - len(kind.Extension)
		maps, isWorld, err = tiled.Flatten(f.Scene, absolute[:split], absolute[split:])
		return err
	})
	if err != nil {
		return nil, disk.WithPath(export.Path, err)
	}
	for _, m := range maps {
		if err := errors.Join(kind.checkReplaceable(m.Path), m.StageImages(tx)); err != nil {
			return nil, err
		}
	}
	stagedBefore := len(tx.Paths())
	for _, m := range maps {
		if err := kind.writeMap(tx, m, export); err != nil {
			return nil, disk.WithPath(m.Path, err)
		}
		notes = append(notes, m.Notes...)
	}
	if isWorld {
		if err := kind.writeWorld(tx, absolute, maps); err != nil {
			return nil, err
		}
	}
	for _, open := range append(export.Open, f) {
		if err := open.checkUnused(tx.Paths()[stagedBefore:], []string{open.path}); err != nil {
			return nil, err
		}
	}
	kept, err := protectEdits(tx, absolute, tx.Paths()[stagedBefore:])
	return append(notes, kept...), err
}
