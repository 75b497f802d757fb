package devices

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tilewright/ui/devices/gamepad"
	"tilewright/world/disk"
)

// unknownPads has an entry for each of GLFW's joysticks, which is used while GLFW has no mapping for that one.
var unknownPads [glfw.JoystickLast + 1]gamepad.Unknown

// PollGamepads calls set for every gamepad button. Gamepads send no events, so call this once a frame.
func PollGamepads(set func(button string, down bool)) {
	var pads []gamepad.State
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		if !id.Present() {
			unknownPads[id] = gamepad.Unknown{}
		} else if known := id.GetGamepadState(); known != nil {
			pad := gamepad.State{Axes: known.Axes}
			copy(pad.Buttons[:], pressed(known.Buttons[:]))
			pads = append(pads, pad)
		} else {
			hat := append(id.GetHats(), glfw.HatCentered)[0]
			pads = append(pads, unknownPads[id].State(pressed(id.GetButtons()), id.GetAxes(), int(hat)))
		}
	}
	gamepad.Report(pads, set)
}

func pressed(buttons []glfw.Action) []bool {
	down := make([]bool, len(buttons))
	for i, button := range buttons {
		down[i] = button == glfw.Press
	}
	return down
}

// LoadGamepadMappings gives GLFW the user's own mappings in SDL's format. They come from gamecontrollerdb.txt in our
// config folder, and then from the two variables that SDL reads and Steam sets. A bad line does not stop the others.
func LoadGamepadMappings() (problems error) {
	add := func(source, text string) {
		for number, line := range strings.Split(text, "\n") {
			if err := addMapping(strings.TrimSpace(line)); err != nil {
				problems = errors.Join(problems, &disk.FileError{Path: source, Line: number + 1, Err: err})
			}
		}
	}
	addFile := func(path string) {
		text, err := disk.OS.ReadText(path)
		if !errors.Is(err, fs.ErrNotExist) {
			problems = errors.Join(problems, err)
		}
		add(path, string(text))
	}
	if config, err := os.UserConfigDir(); err == nil {
		addFile(filepath.Join(config, "tilewright", "gamecontrollerdb.txt"))
	}
	if path := os.Getenv("SDL_GAMECONTROLLERCONFIG_FILE"); path != "" {
		addFile(path)
	}
	add("SDL_GAMECONTROLLERCONFIG", os.Getenv("SDL_GAMECONTROLLERCONFIG"))
	return problems
}

func addMapping(line string) (err error) {
	defer func() {
		if refusal := recover(); refusal != nil {
			err = fmt.Errorf("not a gamepad mapping: %v", refusal)
		}
	}()
	if line != "" && !strings.HasPrefix(line, "#") {
		glfw.UpdateGamepadMappings(line)
		glfw.GetTime() // go-gl keeps GLFW's error, and panics with it in the next call.
	}
	return nil
}
