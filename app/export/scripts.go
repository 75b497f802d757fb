package export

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
)

// mentions collects the texts, in scripts and in the scene, from which a script could take a file's name or build one. An
// export cannot run the scripts, so it packs every file that those texts could name.
type mentions struct {
	hasScript bool
	// paths are the files whose whole names appear.
	paths map[field.Path]bool
	// words are the pieces, in lower case, from which a name could be built.
	words map[string]bool
	// builtExtensions appear in a script without a whole name, as in kind + ".png". They show that it builds names.
	builtExtensions map[string]bool
}

// addScript packs a script and the files that it certainly needs, and adds its other texts to the mentions.
func (p *pack) addScript(source field.Path) error {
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
		for _, name := range namesIn(literal.Text) {
			if path := p.resolveInProject(name); p.exists(path) {
				p.paths[path] = true
			} else if name == strings.TrimSpace(literal.Text) && len(namesIn(name)) == 1 || strings.ContainsAny(name, "%{") {
				p.builtExtensions[gameExtension(field.Path(name))] = true
			}
		}
		for _, word := range betweenParts.Split(strings.ToLower(literal.Text), -1) {
			p.words[strings.TrimSuffix(word, gameExtension(field.Path(word)))] = true
		}
	}
	return nil
}

// requireLiteral packs a file that a script cannot do without. Scripts are packed unchanged, so the path as written must
// also work in the zip.
func (p *pack) requireLiteral(literal scripting.Literal, dir, kind string) {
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

var (
	// betweenParts matches a slash, or a placeholder that % or format fills.
	betweenParts = regexp.MustCompile(`[/\\]|%(\(\w*\))?[a-z]|\{[^{}]*\}`)
	betweenNames = regexp.MustCompile(`[\n,;:="]|\s\d+\s*[xX×*]\s*\d+\s*$`)
	betweenWords = regexp.MustCompile(`[\s,;:="/\\]+`)
)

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
func (p *pack) resolveInProject(name string) field.Path {
	path, _ := field.Context{Dir: p.scene.Dir, Within: p.project.Dir, NoLinks: !p.files.IsOS()}.Resolve(name)
	return path
}

func (p *pack) exists(path field.Path) bool {
	path, _ = path.SplitLevel()
	info, err := p.files.Stat(string(format.StoredName(p.files, path)))
	return err == nil && !info.IsDir() || slices.Contains(p.editedTilesets, path)
}

// noteTexts adds the texts in a value of the scene to the mentions, since a script could read them.
func (p *pack) noteTexts(value field.Value) {
	for _, item := range value.Items {
		p.noteTexts(item)
	}
	if text := strings.ToLower(value.Text); value.Shape == field.TextShape && !p.words[text] {
		for _, name := range namesIn(value.Text) {
			p.paths[p.resolveInProject(name)] = true
		}
		for _, word := range append(betweenWords.Split(text, -1), text) {
			p.words[word] = true
		}
	}
}

// includeMentioned packs the files that scripts may use. Those files may mention others, so it repeats until none is new.
func (p *pack) includeMentioned() {
	var unmatched []field.Path
	notes := p.notes
	for before := -1; p.hasScript && before != len(p.included); {
		before = len(p.included)
		unmatched, p.notes = nil, notes // Each round finds these again.
		if len(p.builtExtensions) > 0 {
			searched := map[string]bool{}
			p.findBuiltNames(p.scene.Dir, searched, &unmatched)
			if slices.ContainsFunc(sceneExtensions, func(kind string) bool { return p.builtExtensions[kind] }) {
				p.findBuiltNames(p.project.Dir, searched, &unmatched) // Game.Load's paths start there.
			}
		}
		for _, path := range slices.Sorted(maps.Keys(p.paths)) {
			if kind := gameExtension(path); kind != "" && p.exists(path) && p.files.Inside(p.project.Dir, string(path)) {
				if err := p.include(path, kind); err != nil {
					p.notes = append(p.notes, fmt.Sprintf("left out %s, which a script may use: %v", p.displayName(path), err))
				}
			}
		}
	}
	var left []string
	for _, path := range unmatched {
		if _, packed := p.entries[p.zipName(path)]; !packed && !p.known[path] {
			left = append(left, p.displayName(path))
		}
	}
	const maxNamed = 5
	if len(left) > maxNamed {
		left = append(left[:maxNamed], fmt.Sprintf("%d more", len(left)-maxNamed))
	}
	if left != nil {
		p.notes = append(p.notes, "a script builds file names, but nothing in the game spells these, so they were left out: "+strings.Join(left, ", ")+". To pack one, write its name in a script")
	}
}

// findBuiltNames adds to the mentions the files, in and under a folder, whose names a script could build. It enters only
// folders whose names could be built too. Other files with a built extension are added to unmatched.
func (p *pack) findBuiltNames(dir string, searched map[string]bool, unmatched *[]field.Path) {
	if searched[dir] || !p.files.Inside(p.project.Dir, dir) {
		return
	}
	searched[dir] = true
	entries, _ := p.files.ReadDir(dir) // The game could not have read this folder either.
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), field.Path(filepath.Join(dir, entry.Name()))
		switch kind := gameExtension(path); {
		case name[0] == '.':
		case entry.IsDir() && p.madeOfWords(name, maxWords):
			p.findBuiltNames(string(path), searched, unmatched)
		case p.builtExtensions[kind] && p.madeOfWords(strings.TrimSuffix(name, kind), maxWords):
			p.paths[path] = true
		case p.builtExtensions[kind]:
			*unmatched = append(*unmatched, path)
		}
	}
	if p.words[".."] {
		p.findBuiltNames(filepath.Dir(dir), searched, unmatched)
	}
}

// A name that a script builds has only a few words and short numbers. The limits keep out the likes of IMG_2041.png.
const (
	maxWords  = 4
	maxDigits = 3
)

// madeOfWords reports whether a name consists of at most so many of the game's words and short numbers, with or without
// punctuation between them.
func (p *pack) madeOfWords(name string, words int) bool {
	name = strings.TrimLeft(name, "_- .")
	if name == "" || words == 0 {
		return name == ""
	}
	digits := len(name) - len(strings.TrimLeft(name, "0123456789"))
	for end := max(digits, 1); end <= len(name); end++ {
		if (p.words[name[:end]] || end == digits && digits <= maxDigits) && p.madeOfWords(name[end:], words-1) {
			return true
		}
	}
	return false
}
