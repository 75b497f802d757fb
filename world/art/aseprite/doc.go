// Package aseprite decodes Aseprite's files, flattened as Aseprite would export them. Matches recognizes such a file.
// Decode and DecodeConfig read its first frame as package image's decoders do, and DecodeAll reads every frame, with
// the tags.
package aseprite
