// Package text draws text into pictures, in any script.
//
// A [Style] has the text and its look. It is drawn either as a label, whose picture is as large as the text, or inside a
// box of a given size. A [Font] comes from [FontOf]: one that is built in, a TrueType or OpenType file, a BMFont file or
// a grid in an image. A character that the font lacks is taken from another font.
//
// Text is laid out in four steps: it is cut into runs of one direction, script and face, each run is shaped into glyphs,
// the glyphs are broken into lines, and each line is put into the order in which it is seen.
//
// Fonts differ between machines, so nothing that is measured here may decide play.
package text
