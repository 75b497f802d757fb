package main

import "tilewright/app/player/browser"

func main() { browser.Main() }
