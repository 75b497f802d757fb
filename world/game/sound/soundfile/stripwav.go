package soundfile

import "encoding/binary"

// stripWAV keeps the format, the samples, and the count of them that the format asks of a floating-point file.
func stripWAV(file []byte) []byte {
	if _, _, err := decodeWAV(file); err != nil {
		return file
	}
	bare := []byte("RIFF\x00\x00\x00\x00WAVE")
	for rest, name := file[len(bare):], ""; name != "data"; {
		name = string(rest[:4])
		body := rest[8:]
		size := int(min(int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(body)))) // The samples' size may be unknown.
		if name == "fmt " || name == "fact" || name == "data" {
			bare = binary.LittleEndian.AppendUint32(append(bare, name...), uint32(size))
			bare = append(append(bare, body[:size]...), make([]byte, size%2)...)
		}
		rest = body[min(size+size%2, len(body)):]
	}
	binary.LittleEndian.PutUint32(bare[4:], uint32(len(bare)-8))
	return bare
}
