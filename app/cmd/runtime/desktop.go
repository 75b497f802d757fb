//go:build cgo

// Runtime is the program that an exported game runs on: the game with no editor. ./build.sh builds it with the tag gameonly,
// for a desktop and as WebAssembly.
package main

import (
	"fmt"
	"os"

	"tilewright/app/export/archive"
	"tilewright/app/player/desktop"
	"tilewright/app/sysfonts"
	"tilewright/world/stage/text"
)

func main() {
	files := archive.OfThisProgram()
	if files == nil {
		fmt.Fprintln(os.Stderr, "This is a runtime with no game in it. tilewright export makes games from it.")
		os.Exit(2)
	}
	text.UseSystemFonts(sysfonts.System())
	os.Exit(desktop.Main(files, os.Args[1:], desktop.Options{Out: os.Stdout}, os.Stderr))
}
