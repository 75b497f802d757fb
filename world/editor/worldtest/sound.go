package worldtest

import (
	"encoding/binary"
	"testing"

	"tilewright/world/field"
)

// Sound puts a WAV file in a folder, and gives its path. It has one channel, and 44,100 samples a second.
func Sound(t testing.TB, dir, name string, samples ...int16) field.Path {
	t.Helper()
	const format = "\x10\x00\x00\x00" + "\x01\x00\x01\x00" + "\x44\xAC\x00\x00\x88\x58\x01\x00" + "\x02\x00\x10\x00"
	order, size := binary.LittleEndian, uint32(2*len(samples))
	file := order.AppendUint32([]byte("RIFF"), 36+size)
	file = order.AppendUint32(append(file, "WAVEfmt "+format+"data"...), size)
	return Write(t, dir, name, string(Must(binary.Append(file, order, samples))))
}
