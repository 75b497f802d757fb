package tiled_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/scene"
)

// seeds are one map in each format, with something carried.
func seeds(f folder) map[string]string {
	s := f.rich().Scene
	f.ok(scene.Set(layer(s, "Trees"), "Order", field.NumberOf(-1)))
	_, err := s.Spawn("Marker", s.Find("Props"))
	f.ok(err)
	return map[string]string{"m.tmx": f.save(s, "m.tmx"), "m.tmj": f.save(s, "m.tmj"), "m.scene.json": f.save(s, "m.scene.json")}
}

// opensOrExplains wants a one-line error, or else a scene that saves to a file that opens.
func opensOrExplains(f folder, name, text string) {
	file, err := format.Open(f.write(name, text))
	if err == nil {
		name = "saved.tmx"
		if len(text)%2 == 0 {
			name = "saved.tmj"
		}
		if err = (&format.File{Scene: file.Scene}).Save(f.path(name)); err == nil {
			if _, err := format.Open(f.path(name)); err != nil {
				f.Fatalf("saved, but then: %v\n%s", err, text)
			}
			return
		}
	}
	if !strings.HasPrefix(err.Error(), f.path(name)) || strings.Contains(err.Error(), "\n") {
		f.Fatalf("not one line that names the file: %v", err)
	}
}

func TestDamagedFiles(t *testing.T) {
	f := newFolder(t)
	words := regexp.MustCompile(`[\w.#-]+|\W`)
	for name, text := range seeds(f) {
		random, parts := rand.New(rand.NewPCG(1, 2)), words.FindAllString(text, -1)
		others := slices.Concat(parts, slices.Repeat([]string{"", "-1", "0", "1e9", "4000", "null", "NaN"}, 40))
		for range 300 {
			damaged := slices.Clone(parts)
			for range 1 + random.IntN(2) {
				damaged[random.IntN(len(parts))] = others[random.IntN(len(others))]
			}
			opensOrExplains(f, name, strings.Join(damaged, ""))
		}
	}
}

func FuzzOpen(f *testing.F) {
	for name, text := range seeds(newFolder(f)) {
		f.Add(text, name == "m.tmx")
	}
	f.Fuzz(func(t *testing.T, text string, xml bool) {
		opensOrExplains(newFolder(t), map[bool]string{true: "m.tmx", false: "m.json"}[xml], text)
	})
}
