package cli

import "errors"

// The commands that open a window. Their Run methods depend on whether the program was built with cgo.

type editCommand struct {
	levelFlag
	File string     `arg:"" optional:"" help:"A scene, a Tiled map, an LDtk project, or a folder with one of those in it."`
	Size windowSize `placeholder:"WxH" help:"The window's size in pixels."`
}

func (c *editCommand) Validate() error { return c.checkLevel(c.File) }

type benchCommand struct {
	Frames framesCommand `cmd:"" help:"Time the Scene view's renderer in a bare window with vsync off, and print JSON."`
}

type framesCommand struct {
	levelFlag
	File    string     `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	View    string     `enum:"near,far,zoom" default:"near" help:"The camera's path: near scrolls at 1:1, far slides the whole map past, zoom goes from one to the other and back."`
	Sprite  string     `placeholder:"PNG" help:"The picture for --sprites."`
	Sprites int        `help:"Adds so many drifting sprites, sorted by Y."`
	Lights  int        `help:"Adds so many drifting lights of radius 8 tiles, with shadows from the map's third layer, or its last."`
	Frames  int        `default:"240" help:"How many frames to time, after three to warm up."`
	Size    windowSize `default:"1920x1080" placeholder:"WxH" help:"The window's size in pixels."`
	Shot    string     `placeholder:"OUT.png" help:"Saves the last frame."`
}

func (c *framesCommand) Validate() error {
	switch {
	case c.Frames < 1:
		return errors.New("--frames must be at least 1")
	case c.Lights < 0:
		return errors.New("--lights cannot be negative")
	case c.Sprites < 0 || (c.Sprites > 0) != (c.Sprite != ""):
		return errors.New("--sprite and a positive --sprites go together")
	}
	return nil
}
