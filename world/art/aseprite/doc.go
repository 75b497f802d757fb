// Package aseprite decodes the first frame of an Aseprite file, flattened as Aseprite would export it. Matches
// recognizes such a file, and Decode and DecodeConfig read it as package image's decoders do.
package aseprite
