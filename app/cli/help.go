package cli

import (
	"strings"

	"github.com/alecthomas/kong"
)

// helpExamples lists the example command lines that --help shows for each command, without the program's name. The key "" is
// for the program as a whole.
var helpExamples = map[string][]string{
	"":             {"", "level.tmx", "example platformer demo", "play demo", "export demo -o game", "render --help"},
	"edit":         {"", "level.scene.json --size 1600x900", "world.ldtk --level Cave"},
	"play":         {"play level.scene.json", "play level.scene.json --size 1280x720", "play level.scene.json --host 0.0.0.0:7373", "play level.scene.json --join 192.168.1.20:7373 --code CODE"},
	"export":       {"export level.scene.json -o game", "export level.tmx --list", "export level.scene.json -o game.exe --runtime windows/tilewright.exe"},
	"render":       {"render level.tmx -o level.png", "render world.ldtk --level Cave -o cave.png --scale 0.5"},
	"convert":      {"convert level.tmx level.scene.json", "convert level.scene.json out/level.tmj"},
	"check":        {"check level.scene.json cave.tmx"},
	"script":       {"script build.star", "script test.star level.scene.json -- easy 3"},
	"mcp":          {"mcp level.scene.json", "mcp --attach"},
	"reference":    {"reference"},
	"example":      {"example", "example factory my-factory"},
	"bench":        {"bench frames level.tmx"},
	"bench frames": {"bench frames level.tmx --view far --frames 600", "bench frames level.tmx --sprite hero.png --sprites 10000"},
}

func addExamples(k *kong.Kong) error {
	return kong.Visit(k.Model, func(visited kong.Visitable, next kong.Next) error {
		switch node := visited.(type) {
		case *kong.Application:
			node.Detail = examplesOf("")
		case *kong.Node:
			node.Detail = examplesOf(node.Path())
		}
		return next(nil)
	})
}

func examplesOf(command string) string {
	text := "Examples:\n"
	for _, example := range helpExamples[command] {
		text += "\n\t" + strings.TrimSpace("tilewright "+example)
	}
	return text
}
