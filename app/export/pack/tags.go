//go:build !gameonly

package pack

import "tilewright/world/game/sound/soundfile"

func withoutTags(sound []byte) []byte { return soundfile.Strip(sound) }
