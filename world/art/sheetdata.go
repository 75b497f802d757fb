package art

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art/aseprite"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// frameCut is where a frame's pixels are on a sheet, and where they go in the frame if its empty edges were trimmed.
type frameCut struct {
	box    image.Rectangle
	offset image.Point
}

// directionNames are in the order of aseprite.Direction.
var directionNames = []string{"forward", "reverse", "pingpong", "pingpong_reverse"}

// readSheetData reads the JSON file that Aseprite's Export Sprite Sheet writes beside an image, under the same name. It
// returns nil if there is no such file, or if it is some other program's.
func readSheetData(files disk.FS, name field.Path) *animation {
	path := strings.TrimSuffix(string(name), filepath.Ext(string(name))) + ".json"
	text, err := files.ReadText(path)
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if err != nil || !has(`"sourceSize"`) || !has(`"frameTags"`) && !has("aseprite.org") {
		return nil
	}
	a := &animation{file: field.Path(path)}
	parsed, err := disk.ParseJSON(path, text)
	if err != nil {
		a.err = err
	} else if err := a.decodeData(parsed.Value); err != nil {
		a.err = parsed.Locate(err)
	}
	return a
}

// dataReader reads whole numbers from a data file, and remembers the first error.
type dataReader struct{ err error }

func (r *dataReader) number(from field.Value, key string) int {
	n, err := from.Get(key).AsInt()
	if err != nil || n < 0 || n > math.MaxUint16 {
		r.err = cmp.Or(r.err, from.Errorf("%s needs a whole number from 0 to %d", key, math.MaxUint16))
		return 0
	}
	return n
}

func (r *dataReader) point(from field.Value, x, y string) image.Point {
	return image.Pt(r.number(from, x), r.number(from, y))
}

// only returns an object with just some of another's members.
func only(from field.Value, keys ...string) field.Value {
	return from.Without(slices.DeleteFunc(slices.Clone(from.Keys), func(key string) bool { return slices.Contains(keys, key) })...)
}

// decodeData reads the frames, which are a list or an object as the user chose, and the tags.
func (a *animation) decodeData(file field.Value) error {
	frames, listed := file.Get("frames").Items, file.Get("meta").Get("frameTags").Items
	if len(frames) == 0 {
		return errors.New("it has no frames")
	}
	var r dataReader
	var milliseconds []int
	for _, frame := range frames {
		corner, size := r.point(frame.Get("frame"), "x", "y"), r.point(frame.Get("sourceSize"), "w", "h")
		box := image.Rectangle{Min: corner, Max: corner.Add(r.point(frame.Get("frame"), "w", "h"))}
		a.cuts = append(a.cuts, frameCut{box, r.point(frame.Get("spriteSourceSize"), "x", "y")})
		milliseconds = append(milliseconds, r.number(frame, "duration"))
		a.size = image.Pt(max(a.size.X, size.X, box.Dx(), 1), max(a.size.Y, size.Y, box.Dy(), 1))
		if frame.Get("rotated").Bool {
			return frame.Errorf("a frame that is rotated on its sheet cannot be read")
		}
	}
	var tags []aseprite.Tag
	for _, tag := range listed {
		span := aseprite.Span{From: uint16(r.number(tag, "from")), To: uint16(r.number(tag, "to"))}
		span.Direction = aseprite.Direction(max(slices.Index(directionNames, tag.Get("direction").Text), 0))
		if tag.Has("repeat") { // Aseprite writes it in quotes.
			span.Repeat = uint16(r.number(tag, "repeat"))
		}
		tags = append(tags, aseprite.Tag{Name: tag.Get("name").Text, Span: span})
	}
	err := cmp.Or(r.err, aseprite.CheckSize(len(frames), len(tags), a.size))
	if err != nil {
		return err
	}
	bareFrames := field.ListFrom(frames, func(v field.Value) field.Value { return only(v, "frame", "spriteSourceSize", "sourceSize", "duration") })
	bareTags := field.ListFrom(listed, func(v field.Value) field.Value { return only(v, "name", "from", "to", "direction", "repeat") })
	a.data = field.Object().With("frames", bareFrames).With("meta", field.Object().With("frameTags", bareTags))
	a.tags, err = newTags(tags, milliseconds)
	return err
}

// outside is the error for a frame that its sheet is too small for.
func (a *animation) outside(frame int) error {
	return disk.WithPath(string(a.file), fmt.Errorf("frame %d is outside the image; export the sheet again", frame))
}
