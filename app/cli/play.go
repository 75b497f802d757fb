package cli

type playCommand struct {
	levelFlag
	File string     `arg:"" help:"A scene, a Tiled map or an LDtk project."`
	Size windowSize `placeholder:"WxH" help:"The window's size in pixels."`
}
