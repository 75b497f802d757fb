package editor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/progress"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var entityClipboardMembers = []*field.Member{
	field.Method("CopyEntities()", "Copies the selected entities, for this tab or another, and gives them as text: past 4 MB, a line that only this editor can paste."),
	field.Method("CutEntities()", "Copies the selected entities and deletes them."),
	field.Method("PasteEntities(text=None)", "Adds what was copied beside the selected entity, selects it and returns it. It keeps its place in the world, unless that is out of view."),
}

// copiedKey is the first key in the text of copied entities. Its value says whether they are entities or a map's
// layers.
const copiedKey = "tilewright"

// maxCopiedBytes is the longest text that is put on the system's clipboard, which takes seconds over a huge text. A
// longer copy stays in the editor, and the clipboard gets placeholderText.
const maxCopiedBytes = 4 << 20

var placeholderText = fmt.Sprintf("(Entities too large to copy as text. Tilewright %d holds them.)", os.Getpid())

// HoldsEntities says whether a text came from CopyEntities.
func HoldsEntities(text string) bool {
	const blank = " \t\r\n"
	inside, isObject := strings.CutPrefix(strings.TrimLeft(text, blank), "{")
	return text == placeholderText || isObject && strings.HasPrefix(strings.TrimLeft(inside, blank), `"`+copiedKey+`"`)
}

// pasteOrigins remembers the texts that were copied or cut from each scene, by textHash.
var pasteOrigins = scene.NewCache[map[uint64]scene.PasteOrigin]()

// textHash identifies a copied text, whatever the system's clipboard has done to the ends of its lines.
func textHash(text []byte) uint64 {
	hash := xxh3.New()
	for line := range bytes.Lines(bytes.TrimSpace(text)) {
		_, _ = hash.Write(bytes.TrimSpace(line)) // A hash takes every write.
	}
	return hash.Sum64()
}

// CopyEntities copies the selected entities, and gives them as text.
func (ed *Editor) CopyEntities() (string, error) { return ed.copyEntities(scene.CopiedHere) }

func (ed *Editor) copyEntities(how scene.PasteOrigin) (string, error) {
	roots, what := ed.SelectedRoots(), "layers"
	if len(roots) == 0 {
		return "", errNoSelection
	}
	if slices.ContainsFunc(roots, func(e *scene.Entity) bool { return paint.DragTarget(e) == e }) {
		what = "entities"
	}
	entities, err := ed.Scene.Copy(roots)
	if err != nil {
		return "", err
	}
	copied := field.Object().With(copiedKey, field.TextOf(what)).With("format", field.NumberOf(scene.Format))
	var tilesets field.Value
	for _, name := range ed.Scene.Art.Embedded() {
		if mentions(entities, field.Context{}.Relative(name)) {
			tileset, failure := ed.Scene.Art.Entry(name).Tileset.Encode("")
			tilesets.Add(field.Context{}.Relative(name), tileset)
			err = cmp.Or(err, failure)
		}
	}
	if len(tilesets.Keys) > 0 {
		copied.Add("tilesets", tilesets)
	}
	if files := ed.tilesetFiles(tilesets); len(files.Keys) > 0 {
		copied.Add(tilesetFilesKey, files)
	}
	ed.copiedEntities = disk.FormatJSON(copied.With("entities", entities))
	known := pasteOrigins.Of(ed.Scene)
	if *known == nil {
		*known = map[uint64]scene.PasteOrigin{}
	}
	(*known)[textHash(ed.copiedEntities)] = how
	if len(ed.copiedEntities) > maxCopiedBytes {
		return placeholderText, err
	}
	return string(ed.copiedEntities), err
}

func mentions(data field.Value, name string) bool {
	return strings.Contains(data.Text, name) || slices.ContainsFunc(data.Items, func(item field.Value) bool { return mentions(item, name) })
}

// CutEntities is CopyEntities and then Delete.
func (ed *Editor) CutEntities() (string, error) {
	text, err := ed.copyEntities(scene.CutHere)
	if err != nil {
		return "", err
	}
	return text, ed.remove("Cut ")
}

// PasteEntities adds the entities in a text, or with "" those that were copied last, and selects them.
func (ed *Editor) PasteEntities(text string) (pasted []*scene.Entity, err error) {
	s := ed.Scene
	file, from, err := ed.parseCopied(text)
	if err != nil {
		return nil, err
	}
	if err := scenefile.CheckEntities(s.Loader.FS, file.Get("entities"), s.Dir); err != nil {
		return nil, file.Locate(err)
	}
	var parent *scene.Entity
	m := scene.Get[*tilemap.Tilemap](ed.Selected())
	asLayers := m != nil && file.Get(copiedKey).Text == "layers"
	if asLayers {
		parent = m.Map().Entity()
	} else if beside := paint.DragTarget(ed.Selected()); beside != nil {
		parent = beside.Parent()
	}
	err = s.Do("Paste", func() (err error) {
		missing := ed.missingTilesetFiles(file)
		if err = ed.pasteTilesets(file); err == nil {
			pasted, err = s.Paste(parent, file.Get("entities"), from)
		}
		if err == nil {
			err = linkTilesets(pasted, missing)
		}
		if err == nil && from == scene.FromAnotherScene {
			err = clearNumbers(pasted)
		}
		switch {
		case errors.Is(err, progress.ErrCancelled):
			return err
		case err != nil:
			return file.Locate(err)
		case asLayers:
			return placeAll(pasted, func(int) fixed.Vec { return parent.Position() })
		}
		by := ed.SceneView.offsetIntoView(pasted)
		return placeAll(pasted, func(i int) fixed.Vec { return pasted[i].Position().Add(by) })
	})
	if err != nil {
		return nil, err
	}
	ed.SetSelection(pasted)
	return pasted, nil
}

// clearNumbers clears the Tiled ids of pasted objects, so that they are not mistaken for this map's objects with the
// same ids.
func clearNumbers(entities []*scene.Entity) (err error) {
	for _, e := range entities {
		if o := scene.Get[*mapobject.MapObject](e); o != nil && o.Number != 0 {
			err = cmp.Or(err, scene.Set(o, "Number", field.NumberOf(0)))
		}
	}
	return err
}

// parseCopied parses pasted text, or the last copy if the text is empty, and says where the entities came from.
func (ed *Editor) parseCopied(text string) (disk.JSON, scene.PasteOrigin, error) {
	data := ed.copiedEntities
	if text != "" && text != placeholderText {
		data = []byte(text)
	}
	if data == nil || text != "" && !HoldsEntities(text) {
		return disk.JSON{}, 0, errors.New("no entities have been copied")
	}
	file, err := disk.ParseJSON("the clipboard", data)
	if err != nil {
		return file, 0, err
	}
	return file, (*pasteOrigins.Of(ed.Scene))[textHash(data)], file.CheckFormat(scene.Format)
}

// pasteTilesets adds the tilesets that were embedded in the scene that was copied from, unless this scene has them
// already.
func (ed *Editor) pasteTilesets(file disk.JSON) error {
	s := ed.Scene
	for written, value := range file.Get("tilesets").Members {
		name, _ := s.Context().Resolve(written) // Only a confined context fails.
		before := *s.Art.Entry(name)
		if before.Tileset != nil {
			continue
		}
		tileset, err := art.DecodeTileset(file, value, s.Dir)
		if err != nil {
			return err
		}
		s.Art.Embed(name, tileset)
		source := s.Art.Entry(name)
		embedded := *source
		*source = before
		scene.Assign(s, "", source, embedded)
	}
	return nil
}

// offsetIntoView returns the move, in whole units, that brings entities to the middle of the view. It is zero if they
// can already be seen.
func (v *SceneView) offsetIntoView(entities []*scene.Entity) fixed.Vec {
	seen, all := v.View.Box(), extentOfAll(entities)
	if v.View.Size.X <= 0 || seen.Contains(all.Center()) || all.Contains(seen.Center()) {
		return fixed.Vec{}
	}
	by := seen.Center().Sub(all.Center())
	return fixed.FromPoint(by.Floor())
}

func extentOfAll(entities []*scene.Entity) fixed.Box {
	all := Extent(entities[0])
	for _, e := range entities[1:] {
		all = all.Union(Extent(e))
	}
	return all
}

// tilesetFilesKey lists the .tsx or .tsj files of the copied tilesets. A tile object that is pasted into another map
// goes on using that file, as in Tiled. A copy of the tileset would lack the tiles' classes, and would not follow edits.
const tilesetFilesKey = "tilesetFiles"

// tilesetFiles returns, by name, the .tsx or .tsj file of each copied tileset that has one and has not been edited
// here.
func (ed *Editor) tilesetFiles(copied field.Value) (files field.Value) {
	for _, x := range tiled.ExternalTilesets(ed.Scene) {
		name := field.Context{}.Relative(x.Name)
		if !copied.Has(name) || files.Has(name) {
			continue
		}
		if x.Unedited() {
			files.Add(name, field.TextOf(field.Context{}.Relative(x.File)))
		}
	}
	return files
}

// missingTilesetFiles gives, by name, the files of the copied tilesets that the scene does not have.
func (ed *Editor) missingTilesetFiles(copied disk.JSON) map[field.Path]field.Path {
	s, missing, used := ed.Scene, map[field.Path]field.Path{}, map[field.Path]bool{}
	for _, m := range scene.All[*tilemap.Tilemap](s) {
		for _, ref := range m.TilesetRefs() {
			used[ref.Name] = true
		}
	}
	for _, x := range tiled.ExternalTilesets(s) {
		used[x.Name] = true
	}
	for written, value := range copied.Get(tilesetFilesKey).Members {
		name, _ := s.Context().Resolve(written) // Only a confined context fails.
		file, _ := s.Context().Resolve(value.Text)
		if !used[name] && s.Art.Entry(file).Embedded { // A file that cannot be read is not embedded.
			missing[name] = file
		}
	}
	return missing
}

// linkTilesets points pasted tile objects at their tilesets' files, and gives their map the classes in those.
func linkTilesets(pasted []*scene.Entity, files map[field.Path]field.Path) (err error) {
	type use struct {
		m    *tilemap.Tilemap
		file field.Path
	}
	described := map[use]bool{}
	for _, top := range pasted {
		m := mapAbove(top)
		for e := range top.Tree() {
			o := scene.Get[*mapobject.MapObject](e)
			if m == nil || o == nil || files[o.Tileset] == "" || mapAbove(e) != m {
				continue
			}
			file := files[o.Tileset]
			scene.Modify(o, func() { o.Tileset = file })
			if !described[use{m, file}] {
				described[use{m, file}] = true
				err = cmp.Or(err, tiled.AddTilesetClasses(m, file))
			}
		}
	}
	return err
}

// mapAbove is the nearest map that an entity is inside, or nil.
func mapAbove(e *scene.Entity) *tilemap.Tilemap {
	if m := scene.Above[*tilemap.Tilemap](e.Parent()); m != nil {
		return m.Map()
	}
	return nil
}
