// Compose makes the examples' music and effects. Run it from the top of the source:
//
//	go run ./app/examples/compose platformer
//
// It writes into the example's sounds folder. To add a sound, add a score to the file here that has the example's name.
// synth.go has the notation and the instruments, and encode.go the kinds of file.
package main

import (
	"log"
	"os"
	"path/filepath"
)

// scores holds the sounds of each example.
var scores = map[string][]score{"adventure": adventure, "factory": factory, "platformer": platformer}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || scores[os.Args[1]] == nil {
		log.Fatal("give the name of an example that has scores in main.go")
	}
	dir := filepath.Join("app/examples/projects", os.Args[1], "sounds")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		log.Fatal(err)
	}
	for _, s := range scores[os.Args[1]] {
		samples, err := s.render()
		if err == nil {
			err = s.quality.write(filepath.Join(dir, s.file), samples)
		}
		if err != nil {
			log.Fatalf("%s: %v", s.file, err)
		}
	}
}
