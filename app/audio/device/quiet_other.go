//go:build (cgo && !linux) || js

package device

// silenceDriverMessages has nothing to do: only ALSA prints.
func silenceDriverMessages() {}
