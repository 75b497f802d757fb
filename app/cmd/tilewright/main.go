// Tilewright is a tilemap editor and 2D runtime. Built without cgo, it is
// tilewright-headless: every command that opens no window.
package main

import (
	"os"

	"tilewright/app/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
