package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// A BMFont file, in its text and XML forms alike, is a series of tags that each have some name=value pairs.
var (
	bmTag  = regexp.MustCompile(`\b(info|common|page|char|kerning)((?:\s+\w+=(?:"[^"\n]*"|[^\s"/>]*))+)`)
	bmPair = regexp.MustCompile(`(\w+)=(?:"([^"\n]*)"|([^\s"/>]*))`)
)

// maxBMNumber limits every length in a BMFont file.
const maxBMNumber = 1 << 14

// bmRecord is one tag of a BMFont file. Its err is that of the first number that was asked for and is wrong.
type bmRecord struct {
	tag    string
	offset int
	values map[string]string
	err    error
}

func bmRecords(data []byte) (records []*bmRecord) {
	for _, at := range bmTag.FindAllSubmatchIndex(data, -1) {
		record := &bmRecord{tag: string(data[at[2]:at[3]]), offset: at[0], values: map[string]string{}}
		for _, pair := range bmPair.FindAllSubmatch(data[at[4]:at[5]], -1) {
			record.values[string(pair[1])] = string(pair[2]) + string(pair[3])
		}
		records = append(records, record)
	}
	return records
}

func (r *bmRecord) numberWithin(name string, limit int) int {
	n, err := strconv.Atoi(cmp.Or(r.values[name], "0"))
	if err != nil || n > limit || n < -limit {
		r.err = cmp.Or(r.err, fmt.Errorf("%s is %.20q, and must be a whole number up to %d", name, r.values[name], limit))
		return 0
	}
	return n
}

func (r *bmRecord) number(name string) int { return r.numberWithin(name, maxBMNumber) }

func (r *bmRecord) character(name string) rune { return rune(r.numberWithin(name, '\U0010FFFF')) }

func (r *bmRecord) pagePath(font field.Path) field.Path {
	return field.Path(filepath.Join(filepath.Dir(string(font)), strings.ReplaceAll(r.values["file"], `\`, "/")))
}

// PagesOf lists the images that a BMFont file names.
func PagesOf(path field.Path, data []byte) (images []field.Path) {
	for _, record := range bmRecords(data) {
		if record.tag == "page" {
			images = append(images, record.pagePath(path))
		}
	}
	return images
}

// readBMFont reads a font in AngelCode's BMFont format.
func readBMFont(files *art.Library, path field.Path, data []byte) (face, error) {
	if bytes.HasPrefix(data, []byte("BMF")) {
		return nil, disk.WithPath(string(path), errors.New("is in BMFont's binary form; export it as text or XML"))
	}
	f, pages := &bitmapFace{glyphs: map[rune]bitmapGlyph{}, kerning: map[[2]rune]int{}}, map[int]*art.Picture{}
	for _, r := range bmRecords(data) {
		switch r.tag {
		case "info":
			f.size = max(r.number("size"), -r.number("size")) // A negative size is that of the letters, not of their cells.
		case "common":
			f.height, f.ascent = r.number("lineHeight"), r.number("base")
		case "page":
			page, err := files.Image(r.pagePath(path))
			if err != nil {
				return nil, err
			}
			if page.Opaque() {
				page = coverageOf(page)
			}
			pages[r.number("id")] = page
		case "char":
			box := image.Rect(0, 0, r.number("width"), r.number("height")).Add(image.Pt(r.number("x"), r.number("y")))
			if page := pages[r.number("page")]; page == nil || !box.In(page.Bounds()) {
				r.err = cmp.Or(r.err, errors.New("the character does not lie on one of the font's pages"))
			} else {
				f.glyphs[r.character("id")] = bitmapGlyph{page.Part(box), image.Pt(r.number("xoffset"), r.number("yoffset")), max(r.number("xadvance"), 0)}
			}
		case "kerning":
			f.kerning[[2]rune{r.character("first"), r.character("second")}] = r.number("amount")
		}
		if r.err != nil {
			return nil, disk.ErrorAt(string(path), data, int64(r.offset), r.err)
		}
	}
	if f.height <= 0 || len(f.glyphs) == 0 {
		return nil, disk.WithPath(string(path), errors.New("is not a BMFont file: it needs a lineHeight and a char"))
	}
	f.size = cmp.Or(f.size, f.height)
	return f, nil
}

// coverageOf reads a page that has white letters on black, as BMFont's 8-bit pages do, as white letters on nothing.
func coverageOf(page *art.Picture) *art.Picture {
	letters := art.NewPicture(page.Size)
	for y := range page.Size.Y {
		for x, p := range page.Row(y) {
			letters.Row(y)[x] = p&0xFFFFFF | max(p>>16&255, p>>8&255, p&255)<<24
		}
	}
	return letters
}
