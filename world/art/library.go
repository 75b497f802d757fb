package art

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// Library reads each image and tileset once, and keeps them along with any edits until they are saved.
type Library struct {
	// FS holds the files.
	FS disk.FS
	// ReadTileset, if set, reads the tileset files of other editors.
	ReadTileset TilesetReader

	images  map[field.Path]*loadedImage
	entries map[field.Path]*TilesetEntry
	sheets  map[sheetKey]*Sheet
	// animations has nil for an image that was found to have none.
	animations map[field.Path]*animation
	// data has the files that are kept as they are stored, such as fonts.
	data map[field.Path]loadedData
	// firstTexts has the text of the file that each tileset was first read from. If undo goes back to that tileset,
	// saving writes the same bytes again.
	firstTexts map[firstText][]byte
	// sizes has the size that each image last had, either in this library or when the scene was saved.
	sizes   map[field.Path]image.Point
	version uint64
	// unexplained has the changes of size for which the user has not yet said whether the image grew or was scaled.
	unexplained map[field.Path]Resize

	// Stroking is set during a brush stroke. An image that is drawn on then keeps its Picture pointer, and only its
	// changed tiles get new ones. That way a large image is not sent to the GPU again in every frame.
	Stroking bool
	// onDisk has what the file of each edited image holds.
	onDisk map[field.Path]savedImage
	// pixelVersion counts the times that any image was drawn on.
	pixelVersion uint64
}

// loadedImage is an image that the library has tried to read.
type loadedImage struct {
	picture *Picture
	err     error
	// pixels is nil until Library.Pixels is called.
	pixels *Pixels
	// repainted is true if the picture's pixels have changed, so that Library.Image must hand out a new pointer.
	repainted bool
}

// TilesetEntry is the library's record of the tileset with one name.
type TilesetEntry struct {
	// Tileset is nil for an image that has none. Set it with scene.Assign, so that it undoes.
	Tileset *Tileset
	// Embedded tilesets came with an imported map. They are saved in the scene, so that
	// an import writes nothing beside someone else's images.
	Embedded bool
	// Err is why the image's tileset file could not be read.
	Err error
	// onDisk is the tileset as it was last read or saved.
	onDisk *Tileset
}

type sheetKey struct {
	name          field.Path
	columns, rows int
	tileSize      image.Point
	animated      bool
}

// NewLibrary makes an empty library.
func NewLibrary() *Library {
	return &Library{
		images: map[field.Path]*loadedImage{}, entries: map[field.Path]*TilesetEntry{}, sheets: map[sheetKey]*Sheet{},
		sizes: map[field.Path]image.Point{}, onDisk: map[field.Path]savedImage{}, unexplained: map[field.Path]Resize{},
		firstTexts: map[firstText][]byte{}, data: map[field.Path]loadedData{}, animations: map[field.Path]*animation{},
	}
}

// Version changes when files are read anew.
func (l *Library) Version() uint64 { return l.version }

// Image is the picture in a file.
func (l *Library) Image(path field.Path) (*Picture, error) {
	known := l.images[path]
	if known == nil {
		known = l.setImage(path, l.loadImage(path))
	}
	if known.repainted && !l.Stroking {
		known.picture, known.repainted = new(*known.picture), false
	}
	return known.picture, known.err
}

// loadedData is a file that the library has tried to read.
type loadedData struct {
	bytes []byte
	err   error
}

// Data is the bytes of a file that is neither an image nor a tileset, such as a font. They must not be changed.
func (l *Library) Data(path field.Path) ([]byte, error) {
	known, read := l.data[path]
	if !read {
		known.bytes, known.err = l.FS.ReadFile(string(path))
		l.data[path] = known
	}
	return known.bytes, known.err
}

// Entry returns the record of the tileset with a name, which is usually its image's path. It reads the tileset on the
// first call.
func (l *Library) Entry(name field.Path) *TilesetEntry {
	entry := l.entries[name]
	if entry == nil {
		entry = new(TilesetEntry)
		if l.ReadTileset != nil {
			entry.Tileset, entry.Err = l.ReadTileset(name, l)
		}
		if entry.Tileset == nil {
			*entry = l.readEntry(name)
			if entry.Tileset != nil {
				l.firstTexts[firstText{SidecarOf(name), entry.Tileset}], _ = l.FS.ReadFile(SidecarOf(name)) // With no text, it is written anew.
			}
		} else if entry.Err == nil {
			entry.Embedded = true
		} else {
			entry.onDisk = entry.Tileset
		}
		l.entries[name] = entry
	}
	return entry
}

// readEntry reads the tileset file beside an image. It is no error if there is none.
func (l *Library) readEntry(name field.Path) TilesetEntry {
	t, err := readSidecar(l.FS, SidecarOf(name))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return TilesetEntry{Tileset: t, onDisk: t, Err: err}
}

// Embed gives a name a tileset that is kept in the scene's own file.
func (l *Library) Embed(name field.Path, t *Tileset) {
	l.entries[name] = &TilesetEntry{Tileset: t, Embedded: true}
	for base, data := range t.Inside {
		l.AddImage(field.Path(filepath.Join(filepath.Dir(string(name)), filepath.Base(base))), data)
	}
	l.version++
}

// Unembed takes back Embed.
func (l *Library) Unembed(name field.Path) {
	delete(l.entries, name)
	l.version++
}

// Embedded lists the names of the embedded tilesets in order.
func (l *Library) Embedded() []field.Path {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.entries)), func(name field.Path) bool { return !l.entries[name].Embedded })
}

// Sheet cuts a tileset into tiles. Columns and rows, where not 0, win over the tileset's own.
func (l *Library) Sheet(name field.Path, columns, rows int) *Sheet {
	return l.SizedSheet(name, columns, rows, image.Point{})
}

// SizedSheet is like Sheet, but also takes a tile size, for an image that has pixels left over. The size is ignored if
// the tileset says how it is cut.
func (l *Library) SizedSheet(name field.Path, columns, rows int, tileSize image.Point) *Sheet {
	return l.sheetFor(sheetKey{name: name, columns: columns, rows: rows, tileSize: tileSize})
}

func (l *Library) sheetFor(key sheetKey) *Sheet {
	if sheet := l.sheets[key]; sheet.Current() {
		return sheet
	}
	const mostSheets = 4096 // Dragging Columns makes one for each value passed.
	if len(l.sheets) > mostSheets {
		clear(l.sheets)
		l.version++ // This makes the dropped sheets stale, since they would no longer be updated when their image is drawn on.
	}
	l.sheets[key] = l.cut(key)
	return l.sheets[key]
}

// TilesetExtensions end the names of the files that a map takes as a tileset: images, and Tiled's own.
var TilesetExtensions = slices.Concat(field.ImageExtensions, []string{".tsx", ".tsj"})

// TilesetReader reads a tileset in another editor's format. It returns nil for a file that is not in that format.
type TilesetReader func(field.Path, *Library) (*Tileset, error)

// AddImage gives the library an image that has no file.
func (l *Library) AddImage(path field.Path, data []byte) {
	if known := l.images[path]; known == nil || known.err != nil {
		picture, err := decode(bytes.NewReader(data))
		l.images[path] = &loadedImage{picture: picture, err: disk.WithPath(string(path), err)}
	}
}
