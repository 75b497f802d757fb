//go:build cgo && !linux

package device

// silenceDriverMessages has nothing to do: only ALSA prints.
func silenceDriverMessages() {}
