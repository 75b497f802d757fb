package cli

import (
	"errors"

	"github.com/alecthomas/kong"

	"tilewright/app/network"
	"tilewright/world/project"
)

// The commands that open a window. Their Run methods depend on whether the program was built with cgo.

type playCommand struct {
	levelFlag
	File string             `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	Size project.WindowSize `placeholder:"WxH" help:"The window's size in pixels."`
	networkFlags
}

// networkFlags make a game a network game.
type networkFlags struct {
	Host   hostFlag `placeholder:"ADDR" help:"Let others join. With no address, only this machine can; --host 0.0.0.0:7373 listens on every network."`
	Delay  *int     `placeholder:"STEPS" help:"With --host, how many steps input waits before it takes effect. The default is 3. A longer delay means fewer rollbacks."`
	Join   string   `placeholder:"ADDR" help:"Join the game that is hosted at an address, such as 192.168.1.20:7373."`
	Code   string   `placeholder:"CODE" help:"With --join, the code that the host's game shows."`
	Player int      `placeholder:"N" help:"With --join, the player number to take, from 2 to 8, such as when rejoining after a crash."`
}

// hostFlag is --host, whose address is optional.
type hostFlag struct {
	given   bool
	address string
}

// IsBool implements kong.BoolMapperValue, so that the flag needs no value.
func (*hostFlag) IsBool() bool { return true }

// Decode implements kong.MapperValue. It takes the next word as the address only if that word looks like one, since it may
// be the scene's file instead.
func (f *hostFlag) Decode(ctx *kong.DecodeContext) error {
	next := ctx.Scan.Peek()
	word, _ := next.Value.(string)
	f.given = true
	if next.Type == kong.FlagValueToken || network.IsAddress(word) {
		f.address = word
		ctx.Scan.Pop()
	}
	return nil
}

func (f *networkFlags) choice() network.Choice {
	return network.Choice{Hosting: f.Host.given, Address: f.Host.address, Delay: f.Delay, Join: f.Join, Code: f.Code, Player: f.Player}
}

func (f *networkFlags) Validate() error { return f.choice().Validate() }

type editCommand struct {
	levelFlag
	File string             `arg:"" optional:"" help:"A scene, a Tiled map, an LDtk project, or a folder with one of those in it."`
	Size project.WindowSize `placeholder:"WxH" help:"The window's size in pixels."`
}

func (c *editCommand) Validate() error { return c.checkLevel(c.File) }

type benchCommand struct {
	Frames framesCommand `cmd:"" help:"Time the Scene view's renderer in a bare window with vsync off, and print JSON."`
}

type framesCommand struct {
	levelFlag
	File    string             `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	View    string             `enum:"near,far,zoom,dash" default:"near" help:"The camera's path: near scrolls at 1:1, far slides the whole map past, zoom goes from one to the other and back, and dash scrolls fast."`
	Path    string             `enum:"auto,gpu,pages" default:"auto" help:"How maps are drawn: gpu has a shader look tiles up, pages blends them on the CPU, and auto chooses by the driver."`
	Sprite  string             `placeholder:"PNG" help:"The picture for --sprites."`
	Sprites int                `help:"Adds this many drifting sprites, sorted by Y."`
	Lights  int                `help:"Adds this many drifting lights of radius 8 tiles, with shadows from the map's third layer, or its last."`
	Frames  int                `default:"240" help:"How many frames to time, after three to warm up."`
	Size    project.WindowSize `default:"1920x1080" placeholder:"WxH" help:"The window's size in pixels."`
	Shot    string             `placeholder:"OUT.png" help:"Saves the last frame."`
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
