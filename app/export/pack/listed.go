package pack

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/project"
)

// inProject is the file that a path in the project's settings means, or "" for no path.
func (p *packer) inProject(written string) field.Path {
	path, _ := field.Context{Dir: p.project.Dir}.Resolve(written) // Only a confined context fails.
	return path
}

// addListed packs the files that the project lists for export.
func (p *packer) addListed() {
	const where = project.FileName + ": the files to export"
	for _, written := range p.project.Settings.Export.Files {
		listed := p.inProject(written)
		switch {
		case listed == "":
		case !p.files.Inside(p.project.Dir, string(listed)):
			p.addError(where, fmt.Errorf("%s is outside the project folder, where no script could open it", written))
		case p.exists(listed) && gameExtension(listed) == "":
			p.addError(where, fmt.Errorf("%s is not an image, a sound, a font, a scene, a prefab or a script", written))
		case p.exists(listed):
			p.addError(where, p.require(listed, gameExtension(listed)))
			p.listed = append(p.listed, p.displayName(listed))
		default:
			matches := p.matching(p.project.Dir, strings.Split(p.displayName(listed), "/"))
			if matches == nil {
				p.addError(where, fmt.Errorf("%s is not a file in the project, and matches none that a game can use", written))
			}
			for _, match := range matches {
				if p.includeIfUsable(match, "the project lists") {
					p.listed = append(p.listed, p.displayName(match))
				}
			}
		}
	}
	p.listed = slices.Compact(slices.Sorted(slices.Values(p.listed)))
}

// matching lists the game's kinds of file whose paths from a folder start with some patterns, one for each name in the path.
// Letter case does not count. Hidden files, and links that lead to folders or out of the project, are passed over.
func (p *packer) matching(dir string, patterns []string) (found []field.Path) {
	if len(patterns) == 0 || patterns[0] == "." {
		patterns = []string{"*"}
	}
	entries, _ := p.files.ReadDir(dir) // The game could not have read this folder either.
	for _, entry := range entries {
		file := field.Path(filepath.Join(dir, entry.Name()))
		matches, _ := path.Match(strings.ToLower(patterns[0]), strings.ToLower(entry.Name())) // A bad pattern matches nothing.
		switch {
		case !matches && entry.Name() != patterns[0] || entry.Name()[0] == '.':
		case entry.IsDir():
			found = append(found, p.matching(string(file), patterns[1:])...)
		case len(patterns) == 1 && gameExtension(file) != "" && p.files.Inside(p.project.Dir, string(file)):
			found = append(found, file)
		}
	}
	return found
}
