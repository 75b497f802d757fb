package export

import (
	"archive/zip"
	"io"
	"os"
	"time"

	"github.com/klauspost/compress/flate"

	"tilewright/world/art"
	"tilewright/world/disk"
)

// startFile, in a game's zip, holds the name of its scene there.
const startFile = "start.txt"

// write puts the zip after a copy of the runtime. Its dates are fixed, so the same game gives the same bytes.
func (p *pack) write(out, runtime string) (size int64, err error) {
	program, err := disk.OS.ReadFile(runtime)
	if err != nil {
		return 0, err
	}
	err = disk.WriteContext(p.ctx, out, func(w io.Writer) error {
		if _, err := w.Write(program); err != nil {
			return err
		}
		archive := zip.NewWriter(w)
		archive.SetOffset(int64(len(program)))
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
		err := add(archive, startFile, []byte(p.sceneName))
		for _, name := range p.names() {
			if err == nil {
				err = add(archive, name, p.entries[name].data)
			}
		}
		if err == nil {
			err = archive.SetComment(zipComment)
		}
		if err == nil {
			err = archive.Close()
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	info, err := os.Stat(out)
	if err != nil {
		return 0, disk.WithPath(out, err)
	}
	_ = os.Chmod(out, info.Mode()|info.Mode()&0o444>>2) // Whoever may read it may run it. Some drives have no modes.
	return info.Size(), nil
}

func add(archive *zip.Writer, name string, data []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if art.IsPNG(data) {
		header.Method = zip.Store
	}
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
