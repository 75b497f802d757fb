// Package subset cuts a TrueType or OpenType font down to what a game needs of it.
//
// Every glyph keeps its number, and those that are not needed only lose their outlines. The tables that shape text
// therefore stay right without being rewritten.
package subset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"

	"tilewright/world/stage/text"
)

// ErrRestricted is the error for a font whose maker has marked it as not to be embedded.
var ErrRestricted = errors.New("its license does not allow it to be given away")

var big = binary.BigEndian

// dropped are the tables that drawing text from left to right or right to left has no use for.
var dropped = []string{"DSIG", "EBDT", "EBLC", "EBSC", "LTSH", "VDMX", "VORG", "cvt ", "fpgm", "hdmx", "post", "prep", "vhea", "vmtx"}

// Font returns a font file that has the characters and glyphs in use. It keeps all of an alphabet that is in use, so that
// words which a game puts together can be drawn too. Of Chinese, Japanese, Korean and symbols it keeps only those in use.
func Font(file *text.File, used text.Usage) (data []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil { // An offset lies outside its table.
			data, err = nil, fmt.Errorf("it is damaged: %v", fault)
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(file.Data))
	if err != nil {
		return nil, err
	}
	loader, tables := loaders[file.Index], map[string][]byte{}
	for _, tag := range loader.Tables() {
		if tables[tag.String()], err = loader.RawTable(tag); err != nil {
			return nil, err
		}
	}
	const permissionsAt, permissions, restricted = 8, 0xF, 2 // The OS/2 table's fsType.
	if os2 := tables["OS/2"]; len(os2) > permissionsAt+1 && big.Uint16(os2[permissionsAt:])&permissions == restricted {
		return nil, ErrRestricted
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	characters, glyphs := choose(parsed.Cmap, int(big.Uint16(tables["maxp"][4:])), used)
	tables["cmap"] = encodeCmap(characters)
	if tables["glyf"] != nil {
		cutTrueType(tables, glyphs)
	} else if tables["CFF "] != nil {
		cutCFF(tables["CFF "], glyphs)
	}
	var kept []opentype.Table
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		if !slices.Contains(dropped, name) {
			padding := make([]byte, -len(tables[name])&3) // Each table must start at a multiple of four.
			kept = append(kept, opentype.Table{Tag: opentype.MustNewTag(name), Content: append(tables[name], padding...)})
		}
	}
	data = opentype.WriteTTF(kept)
	big.PutUint32(data, uint32(loader.Type))
	return data, nil
}

// byCharacter are the scripts of which only the characters in use are kept.
var byCharacter = []language.Script{language.Han, language.Hangul, language.Hiragana, language.Katakana, language.Bopomofo}

// choose returns the characters to keep with their glyphs, and for each glyph whether to keep it.
func choose(cmap font.Cmap, glyphCount int, used text.Usage) (characters map[rune]font.GID, glyphs []bool) {
	const block, dottedCircle = 128, '\u25CC'
	scripts, blocks := map[language.Script]bool{}, map[rune]bool{}
	for character := range used.Characters {
		if script := language.LookupScript(character); script.Strong() && script != language.Unknown && !slices.Contains(byCharacter, script) {
			scripts[script], blocks[character/block] = true, true // A script's punctuation and marks lie among its letters.
		}
	}
	// Joined forms and ligatures have no character of their own. An alphabet may need any of them.
	glyphs = slices.Repeat([]bool{len(scripts) > 0}, glyphCount)
	characters = map[rune]font.GID{}
	for all := cmap.Iter(); all.Next(); {
		character, id := all.Char()
		if int(id) >= glyphCount {
			continue
		}
		glyphs[id] = false
		if used.Characters[character] || scripts[language.LookupScript(character)] || blocks[character/block] || character == dottedCircle || unicode.In(character, unicode.Zs, unicode.Cf) {
			characters[character] = id
		}
	}
	for _, id := range characters {
		glyphs[id] = true
	}
	for id := range used.Glyphs {
		if int(id) < glyphCount {
			glyphs[id] = true
		}
	}
	glyphs[0] = true // It stands for a missing character.
	return characters, glyphs
}

// encodeCmap writes a cmap table with one subtable of format 12, for all of Unicode.
func encodeCmap(characters map[rune]font.GID) (table []byte) {
	const oneSubtable, windowsUnicode, subtableAt, format12 = 1, 3<<16 | 10, 12, 12 << 16
	numbers := []uint32{oneSubtable, windowsUnicode, subtableAt, format12, uint32(16 + 12*len(characters)), 0, uint32(len(characters))}
	for _, character := range slices.Sorted(maps.Keys(characters)) {
		numbers = append(numbers, uint32(character), uint32(character), uint32(characters[character]))
	}
	for _, n := range numbers {
		table = big.AppendUint32(table, n)
	}
	return table
}
