package pack

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"tilewright/app/export/pack/subset"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage/text"
	"tilewright/world/tilemap"
)

// shownText is a text that the game might draw, and the font file that it would be in, if that is known.
type shownText struct {
	text string
	font field.Path
}

// addFont packs a font that a field names, whole, with the images of a BMFont.
func (p *packer) addFont(source field.Path) error {
	if _, err := text.FontOf(p.scene, text.Smooth, source); err != nil {
		return err
	}
	data, err := p.library.Data(source)
	if err != nil {
		return err
	}
	p.addFile(source, data)
	if !source.Is(text.BMFontExtension) {
		return nil
	}
	for _, page := range text.PagesOf(source, data) {
		dir := filepath.Dir(string(source))
		if relative := (field.Context{Dir: dir}).Relative(page); string(p.packedPath(page)) != filepath.Join(p.packedDir(dir), relative) {
			return fmt.Errorf("%s would not be found on another machine; put it beside the font", relative)
		}
		err = cmp.Or(err, p.addImage(page))
	}
	return err
}

// noteShownField records the texts in a component's field. A map's cells are written as characters, but are no text.
func (p *packer) noteShownField(t *scene.Type, f *field.Field, fields field.Value, dir string) {
	if t == tilemap.Type || f.Kind == field.FileKind {
		return
	}
	var font field.Path
	if named := t.Field("Font"); named != nil && named.Kind == field.FileKind {
		font, _ = field.Context{Dir: dir}.Resolve(fields.Get("Font").Text) // Resolve fails only if Within is set.
	}
	p.noteShown(fields.Get(f.Name), font)
}

// noteShown records the texts in a value that may need a fallback font.
func (p *packer) noteShown(value field.Value, font field.Path) {
	for _, item := range value.Items {
		p.noteShown(item, font)
	}
	if strings.ContainsFunc(value.Text, func(character rune) bool { return character >= utf8.RuneSelf }) {
		p.shown[shownText{value.Text, font}] = true
	}
}

// addFallbackFonts packs what the game's texts take from the project's fallback fonts and from the system's. They are no
// part of a Fingerprint, since they differ between machines.
func (p *packer) addFallbackFonts() {
	borrowed := text.Borrowed{}
	for shown := range p.shown {
		font, _ := text.FontOf(p.scene, text.Smooth, shown.font) // The field that names it has reported the error.
		borrowed.Add(font, shown.text)
	}
	folder := filepath.Join(p.project.Dir, text.FallbackFolder)
	for _, file := range slices.SortedFunc(maps.Keys(borrowed), func(a, b *text.File) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Index-b.Index) }) {
		name := filepath.Base(file.Path)
		data, err := subset.Font(file, borrowed[file])
		if err != nil {
			p.notes = append(p.notes, fmt.Sprintf("left out the font %s, since %v; players may not see its characters. Put another in the project's %s folder", name, err, text.FallbackFolder))
			continue
		}
		if filepath.Dir(file.Path) != folder {
			p.notes = append(p.notes, fmt.Sprintf("packed part of this machine's font %s; check that its license lets you give it away", name))
			name = fmt.Sprintf("system-%d-%s", len(p.entries), name)
		}
		p.addFile(field.Path(filepath.Join(folder, name)), data)
	}
}
