package art

import (
	"errors"
	"image"
	"io/fs"
	"maps"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// Library reads each image and tileset once.
type Library struct {
	// FS holds the files.
	FS disk.FS
	// ReadTileset, if set, reads the tileset files of other editors.
	ReadTileset TilesetReader

	images  map[field.Path]*loaded
	sources map[field.Path]*Source
	sheets  map[sheetKey]*Sheet
	// firstTexts has the file that each tileset was first read from, to write again if undo goes back to that tileset.
	firstTexts map[firstText][]byte
	// sizes are those that the images last had, here or when the scene was saved.
	sizes   map[field.Path]image.Point
	version uint64
	// unexplained has the changes of size that nobody has yet called growing or scaling.
	unexplained map[field.Path]Resize

	// Stroking, while set, keeps the address of each whole picture that is drawn on. Only its tiles are seen to change,
	// so a large sheet is not copied to the screen in every frame of a stroke.
	Stroking  bool
	stored    map[field.Path]stored
	retouches uint64
}

type loaded struct {
	picture *Picture
	err     error
	// pixels are nil until they are asked for. retouched means that the picture is owed a new address.
	pixels    *Pixels
	retouched bool
}

// Source is where the tileset with one name stands.
type Source struct {
	// Tileset is nil for an image that has none. Set it with scene.Assign, so that it undoes.
	Tileset *Tileset
	// Embedded tilesets came with an imported map. They are saved in the scene, so that
	// an import writes nothing beside someone else's images.
	Embedded bool
	// Err is why the image's tileset file could not be read.
	Err    error
	onDisk *Tileset
}

type sheetKey struct {
	name          field.Path
	columns, rows int
	tileSize      image.Point
}

// NewLibrary makes an empty library.
func NewLibrary() *Library {
	return &Library{
		images: map[field.Path]*loaded{}, sources: map[field.Path]*Source{}, sheets: map[sheetKey]*Sheet{},
		sizes: map[field.Path]image.Point{}, stored: map[field.Path]stored{}, unexplained: map[field.Path]Resize{},
		firstTexts: map[firstText][]byte{},
	}
}

// Version changes when files are read anew.
func (l *Library) Version() uint64 { return l.version }

// Image is the picture in a file.
func (l *Library) Image(path field.Path) (*Picture, error) {
	known := l.images[path]
	if known == nil {
		known = l.keep(path, loadedOf(Load(l.FS, string(path))))
	}
	if known.retouched && !l.Stroking {
		known.picture, known.retouched = new(*known.picture), false
	}
	return known.picture, known.err
}

// Source finds the tileset with a name, which is usually its image's path.
func (l *Library) Source(name field.Path) *Source {
	source := l.sources[name]
	if source == nil {
		source = new(Source)
		if l.ReadTileset != nil {
			source.Tileset, source.Err = l.ReadTileset(name, l)
		}
		if source.Tileset == nil {
			source.read(l.FS, name)
			l.keepFirstText(name, source.Tileset)
		} else if source.Embedded = source.Err == nil; !source.Embedded {
			source.onDisk = source.Tileset
		}
		l.sources[name] = source
	}
	return source
}

func (s *Source) read(files disk.FS, name field.Path) {
	if s.onDisk, s.Err = readSidecar(files, SidecarOf(name)); errors.Is(s.Err, fs.ErrNotExist) {
		s.Err = nil
	}
	s.Tileset = s.onDisk
}

// Embed gives a name a tileset that is kept in the scene's own file.
func (l *Library) Embed(name field.Path, t *Tileset) {
	l.sources[name] = &Source{Tileset: t, Embedded: true}
	l.holdInside(name, t)
	l.version++
}

// Unembed takes back Embed.
func (l *Library) Unembed(name field.Path) {
	delete(l.sources, name)
	l.version++
}

// Embedded lists the names of the embedded tilesets in order.
func (l *Library) Embedded() []field.Path {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.sources)), func(name field.Path) bool { return !l.sources[name].Embedded })
}

// Sheet cuts a tileset into tiles. Columns and rows, where not 0, win over the tileset's own.
func (l *Library) Sheet(name field.Path, columns, rows int) *Sheet {
	return l.SizedSheet(name, columns, rows, image.Point{})
}

// SizedSheet is Sheet with a tile size, for an image that has pixels left over. A tileset that says how it is cut wins over the size.
func (l *Library) SizedSheet(name field.Path, columns, rows int, tileSize image.Point) *Sheet {
	key := sheetKey{name, columns, rows, tileSize}
	if sheet := l.sheets[key]; sheet.Current() {
		return sheet
	}
	const mostSheets = 4096 // Dragging Columns makes one for each value passed.
	if len(l.sheets) > mostSheets {
		clear(l.sheets)
		l.version++ // Those that are still held would no longer follow their pixels.
	}
	l.sheets[key] = l.cut(key)
	return l.sheets[key]
}
