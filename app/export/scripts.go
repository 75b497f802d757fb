package export

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/game/scripting"
)

// mentions are the texts from which a script could take a file's name, or build one.
type mentions struct {
	scripted bool
	// said are whole names, and words the parts, in lower case.
	said  map[field.Path]bool
	words map[string]bool
	// endings are those that a script has in a text which is no file's name, as in kind + ".png".
	endings map[string]bool
}

func (p *pack) script(source field.Path) error {
	outline, err := scripting.OutlineOf(p.files, p.project.Dir, source)
	if err != nil {
		return err
	}
	text, err := p.files.ReadFile(string(source))
	if err != nil {
		return err
	}
	p.scripted = true
	p.put(source, text)
	for _, load := range outline.Loads {
		p.need(load, filepath.Dir(string(source)), scripting.Extension)
	}
	for _, literal := range outline.Texts {
		if kind := kindOf(field.Path(strings.TrimSpace(literal.Text))); literal.Whole && kind != "" {
			p.need(literal, p.scene.Dir, kind)
			continue
		}
		for _, name := range namesIn(literal.Text) {
			if path := p.inProject(name); p.exists(path) {
				p.said[path] = true
			} else if name == strings.TrimSpace(literal.Text) && len(namesIn(name)) == 1 || strings.ContainsAny(name, "%{") {
				p.endings[kindOf(field.Path(name))] = true
			}
		}
		for _, word := range betweenParts.Split(strings.ToLower(literal.Text), -1) {
			p.words[strings.TrimSuffix(word, kindOf(field.Path(word)))] = true
		}
	}
	return nil
}

// need packs a file that a script cannot do without. Scripts are not rewritten, so the path must hold in the zip.
func (p *pack) need(literal scripting.Literal, dir, kind string) {
	source, err := field.Context{Dir: dir, Within: p.project.Dir, NoLinks: !p.files.IsOS()}.Resolve(literal.Text)
	there, _ := field.Context{Dir: p.movedDir(dir)}.Resolve(literal.Text) // Only a confined context fails.
	switch {
	case err != nil:
	case there != p.moved(source):
		err = fmt.Errorf("%s would not be found on another machine; write it as %s", literal.Text, field.Context{Dir: dir}.Relative(source))
	default:
		err = p.require(source, kind)
	}
	if err != nil {
		p.faults = append(p.faults, literal.Errorf("%s", err))
	}
}

var (
	// betweenParts is a folder's slash, or a place that % or format fills.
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
		if name = strings.TrimSpace(name); kindOf(field.Path(name)) != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// inProject is the file that a scene's script would mean by a name, or "" if it may not use that.
func (p *pack) inProject(name string) field.Path {
	path, _ := field.Context{Dir: p.scene.Dir, Within: p.project.Dir, NoLinks: !p.files.IsOS()}.Resolve(name)
	return path
}

func (p *pack) exists(path field.Path) bool {
	info, err := p.files.Stat(string(path))
	return err == nil && !info.IsDir() || slices.Contains(p.ownTilesets, path)
}

// hear takes note of the texts in a value of the scene, which a script could read.
func (p *pack) hear(value field.Value) {
	for _, item := range value.Items {
		p.hear(item)
	}
	if text := strings.ToLower(value.Text); value.Shape == field.TextShape && !p.words[text] {
		for _, name := range namesIn(value.Text) {
			p.said[p.inProject(name)] = true
		}
		for _, word := range append(betweenWords.Split(text, -1), text) {
			p.words[word] = true
		}
	}
}

// followMentions packs the files that scripts may use, until those mention no more.
func (p *pack) followMentions() {
	var passed []field.Path
	notes := p.notes
	for before := -1; p.scripted && before != len(p.followed); {
		before, passed, p.notes = len(p.followed), nil, notes
		if len(p.endings) > 0 {
			p.search(p.scene.Dir, map[string]bool{}, &passed)
		}
		for _, path := range slices.Sorted(maps.Keys(p.said)) {
			if kind := kindOf(path); kind != "" && p.exists(path) && p.files.Inside(p.project.Dir, string(path)) {
				if err := p.follow(path, kind); err != nil {
					p.notes = append(p.notes, fmt.Sprintf("left out %s, which a script may use: %v", p.shown(path), err))
				}
			}
		}
	}
	var left []string
	for _, path := range passed {
		if _, packed := p.entries[p.place(path)]; !packed {
			left = append(left, p.shown(path))
		}
	}
	const mostNamed = 5
	if len(left) > mostNamed {
		left = append(left[:mostNamed], fmt.Sprintf("%d more", len(left)-mostNamed))
	}
	if left != nil {
		p.notes = append(p.notes, "a script builds file names, but nothing in the game spells these, so they were left out: "+strings.Join(left, ", ")+". To pack one, write its name in a script")
	}
}

// search finds the files whose names a script could build, from a folder on. It enters only folders that it could name.
func (p *pack) search(dir string, searched map[string]bool, passed *[]field.Path) {
	if searched[dir] || !p.files.Inside(p.project.Dir, dir) {
		return
	}
	searched[dir] = true
	entries, _ := p.files.ReadDir(dir) // The game could not have read it either.
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), field.Path(filepath.Join(dir, entry.Name()))
		switch kind := kindOf(path); {
		case name[0] == '.':
		case entry.IsDir() && p.spells(name, mostWords):
			p.search(string(path), searched, passed)
		case p.endings[kind] && p.spells(strings.TrimSuffix(name, kind), mostWords):
			p.said[path] = true
		case p.endings[kind]:
			*passed = append(*passed, path)
		}
	}
	if p.words[".."] {
		p.search(filepath.Dir(dir), searched, passed)
	}
}

// A built name has a few words at most, and its numbers are short: dates and cameras' counts are not.
const (
	mostWords  = 4
	mostDigits = 3
)

// spells says whether a name is made of the game's words and short numbers, with or without marks between.
func (p *pack) spells(name string, words int) bool {
	if name = strings.TrimLeft(name, "_- ."); name == "" || words == 0 {
		return name == ""
	}
	digits := len(name) - len(strings.TrimLeft(name, "0123456789"))
	for end := max(digits, 1); end <= len(name); end++ {
		if (p.words[name[:end]] || end == digits && digits <= mostDigits) && p.spells(name[end:], words-1) {
			return true
		}
	}
	return false
}
