//go:build !gameonly

package format

// gameOnly is true in a game's runtime. An export holds only whole native scenes and saves none, so the linker can leave out
// every writer, and the readers of other editors' formats.
const gameOnly = false
