package ui

import (
	"tilewright/world/field"
	"tilewright/world/scene"
)

// SoundPreviewer plays sound files for the user to hear, one at a time.
type SoundPreviewer interface {
	// Preview plays a file. With none it stops.
	Preview(from *scene.Scene, file field.Path)
	// Previewing is the file that is playing, or "".
	Previewing() field.Path
}

// The icons of sounds and of music.
const (
	SoundIcon Icon = "f 2 6 5 6 5 10 2 10;f 5 6 8.5 2.8 8.5 13.2 5 10;l 10.6 6 11.4 8 10.6 10;l 12.6 4 14.2 8 12.6 12"
	musicIcon Icon = "l 6 12 6 3.8 13 2.5 13 10.8;d 4.4 12 2.1;d 11.4 10.8 2.1"
)

// TogglePreview plays a sound file, or stops it if it is playing.
func (c *Context) TogglePreview(file field.Path) {
	if c.Sounds.Previewing() == file {
		file = ""
	}
	c.Sounds.Preview(c.Editor.Scene, file)
}

// PreviewButton draws a button that plays a sound file, and stops it.
func (c *Context) PreviewButton(file field.Path) {
	icon, help := PlayIcon, "Plays the sound."
	if c.Sounds.Previewing() == file {
		icon, help = StopIcon, "Stops the sound."
	}
	if IconButton("preview", icon, false, help) {
		c.TogglePreview(file)
	}
}
