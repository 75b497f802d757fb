// Package sysfonts finds the machine's own fonts, for the characters that a text's font lacks. It reads nothing until the
// first such character is met, and it writes nothing.
package sysfonts

import (
	"cmp"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/stage/text"
)

// Fonts implements text.SystemFonts. Package text calls it under a lock.
type Fonts struct {
	all   func() []*installed
	found map[string]*text.File
}

// installed is one font on the machine. Its file's Data is read when it is first chosen.
type installed struct {
	file text.File
	cmap font.Cmap
	// rank is lower for fonts that look more like the built-in one.
	rank int
}

// System returns the fonts in the folders where the operating system keeps them.
func System() *Fonts {
	return fontsIn(func() []string {
		folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0)) // A machine may have no fonts.
		return folders
	})
}

// In returns the fonts in and under some folders.
func In(folders ...string) *Fonts { return fontsIn(func() []string { return folders }) }

func fontsIn(folders func() []string) *Fonts {
	return &Fonts{sync.OnceValue(func() []*installed { return scan(folders()) }), map[string]*text.File{}}
}

// Find implements text.SystemFonts. Among fonts of the best rank, it takes the one that has most of the characters near the
// first in Unicode, since that is the one made for its script.
func (f *Fonts) Find(characters []rune) *text.File {
	if file, known := f.found[string(characters)]; known {
		return file
	}
	var best *installed
	var bestCount int
	for _, candidate := range f.all() {
		if best != nil && candidate.rank > best.rank {
			break
		}
		if slices.ContainsFunc(characters, func(character rune) bool { return !candidate.has(character) }) {
			continue
		}
		if count := candidate.countNear(characters[0]); count > bestCount {
			best, bestCount = candidate, count
		}
	}
	var file *text.File
	if best != nil {
		file = &best.file
		if file.Data == nil {
			file.Data, _ = disk.OS.ReadFile(file.Path) // The characters of a font that has gone are reported as missing.
		}
	}
	f.found[string(characters)] = file
	return file
}

func (i *installed) has(character rune) bool {
	id, found := i.cmap.Lookup(character)
	return found && id != 0
}

func (i *installed) countNear(character rune) (count int) {
	const block = 128
	for near := range rune(block) {
		if i.has(character - character%block + near) {
			count++
		}
	}
	return count
}

var (
	// plainSans matches the files of the usual sans-serif fonts of Linux, Windows and macOS.
	plainSans = regexp.MustCompile(`(?i)^(NotoSans|wqy-|segoeui|seguisym|Nirmala|LeelawUI|msyh|malgun|YuGoth|PingFang|Hiragino|GeezaPro|Thonburi|Kohinoor|AppleSDGothic)`)
	// special matches fonts for code, and those that only have placeholders.
	special = regexp.MustCompile(`(?i)mono|unifont`)
	skipped = regexp.MustCompile(`(?i)LastResort|AdobeBlank`)
)

// scan lists the fonts in some folders, by rank and then by path.
func scan(folders []string) (all []*installed) {
	seen := map[string]bool{}
	for _, folder := range folders {
		// The slash makes the walk enter a folder that is a link. What cannot be read is passed over.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !seen[path] && field.Path(path).Is(text.OutlineExtensions...) && !skipped.MatchString(entry.Name()) {
				seen[path] = true
				all = append(all, describe(path)...)
			}
			return nil
		})
	}
	slices.SortStableFunc(all, func(a, b *installed) int { return cmp.Or(a.rank-b.rank, cmp.Compare(a.file.Path, b.file.Path)) })
	return all
}

// describe reads only the tables that say which characters a file's fonts have, and how they look.
func describe(path string) (fonts []*installed) {
	defer func() { _ = recover() }() // One damaged font must not stop the search.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	loaders, _ := opentype.NewLoaders(file) // A file that is no font has none.
	for index, loader := range loaders {
		raw, _ := loader.RawTable(opentype.MustNewTag("cmap")) // A missing table fails to parse.
		table, _, err := tables.ParseCmap(raw)
		if err != nil || !text.HasOutlines(loader) {
			continue
		}
		if cmap, _, err := font.ProcessCmap(table, tables.FPNone); err == nil {
			description, _ := font.Describe(loader, nil)
			fonts = append(fonts, &installed{text.File{Path: path, Index: index}, cmap, rankOf(filepath.Base(path), description.Aspect)})
		}
	}
	return fonts
}

func rankOf(name string, look font.Aspect) (rank int) {
	switch {
	case special.MatchString(name):
		rank = 2
	case !plainSans.MatchString(name):
		rank = 1
	}
	if look.Style == font.StyleItalic || look.Weight < font.WeightNormal || look.Weight > font.WeightMedium || look.Stretch != font.StretchNormal {
		rank += 3
	}
	return rank
}
