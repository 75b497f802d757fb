package pack

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// addScript packs a script and the files that it certainly needs, and notes the files that its other texts name.
func (p *packer) addScript(source field.Path) error {
	outline, err := scripting.OutlineOf(p.files, p.project.Dir, source)
	if err != nil {
		return err
	}
	text, err := p.files.ReadFile(string(source))
	if err != nil {
		return err
	}
	p.hasScript = true
	p.addFile(source, text)
	for _, load := range outline.Loads {
		p.requireLiteral(load, filepath.Dir(string(source)), scripting.Extension)
	}
	for _, literal := range outline.Texts {
		p.noteShown(field.TextOf(literal.Text), "")
		kind := gameExtension(field.Path(strings.TrimSpace(literal.Text)))
		if slices.Contains(sceneExtensions, kind) && p.requireScene(literal) {
			continue
		}
		if literal.Whole && kind != "" {
			p.requireLiteral(literal, p.scene.Dir, kind)
			continue
		}
		p.noteTexts(field.TextOf(literal.Text))
	}
	for _, added := range outline.Components {
		if t, err := scene.TypeNamed(added.Text); err == nil {
			p.noteUse(t, added.Place())
		}
	}
	return nil
}

// requireLiteral packs a file that a script cannot do without. Scripts are packed unchanged, so the path as written must
// also work in the zip.
func (p *packer) requireLiteral(literal scripting.Literal, dir, kind string) {
	source, err := field.Context{Dir: dir, Within: p.project.Dir, NoLinks: !p.files.IsOS()}.Resolve(literal.Text)
	there, _ := field.Context{Dir: p.packedDir(dir)}.Resolve(literal.Text) // Resolve fails only if Within is set.
	switch {
	case err != nil:
	case there != p.packedPath(source):
		err = fmt.Errorf("%s would not be found on another machine; write it as %s", literal.Text, field.Context{Dir: dir}.Relative(source))
	default:
		err = p.require(source, kind)
	}
	if err != nil {
		p.errs = append(p.errs, literal.Errorf("%s", err))
	}
}

var betweenNames = regexp.MustCompile(`[\n,;:="]|\s\d+\s*[xX×*]\s*\d+\s*$`)

// namesIn lists what could be the names of a game's files in a text, which may be a row such as "Ore: ore.png".
func namesIn(text string) (names []string) {
	if !strings.Contains(text, ".") {
		return nil
	}
	for _, name := range append(betweenNames.Split(text, -1), text) {
		name = strings.TrimSpace(name)
		if gameExtension(field.Path(name)) != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// resolveInProject is the file that a scene's script would mean by a name, or "" if that is outside the project.
func (p *packer) resolveInProject(name string) field.Path {
	path, _ := field.Context{Dir: p.scene.Dir, Within: p.project.Dir, NoLinks: !p.files.IsOS()}.Resolve(name)
	return path
}

func (p *packer) exists(path field.Path) bool {
	path, _ = path.SplitLevel()
	info, err := p.files.Stat(string(format.StoredName(p.files, path)))
	return err == nil && !info.IsDir() || slices.Contains(p.editedTilesets, path)
}

// noteTexts notes the files that the texts in a value name, since a script could open those.
func (p *packer) noteTexts(value field.Value) {
	for _, item := range value.Items {
		p.noteTexts(item)
	}
	for _, name := range namesIn(value.Text) {
		p.mentioned[p.resolveInProject(name)] = true
	}
}

// includeMentioned packs the files that scripts may use. Those files may mention others, so it repeats until none is new.
func (p *packer) includeMentioned() {
	for before := -1; p.hasScript && before != len(p.included); {
		before = len(p.included)
		for _, path := range slices.Sorted(maps.Keys(p.mentioned)) {
			if gameExtension(path) != "" && p.exists(path) && p.files.Inside(p.project.Dir, string(path)) {
				p.includeIfUsable(path, "a script may use")
			}
		}
	}
}

// includeIfUsable packs a file, or else notes why it was left out.
func (p *packer) includeIfUsable(path field.Path, reason string) bool {
	err := p.include(path, gameExtension(path))
	if err != nil {
		p.notes = append(p.notes, fmt.Sprintf("left out %s, which %s: %v", p.displayName(path), reason, err))
	}
	return err == nil
}
