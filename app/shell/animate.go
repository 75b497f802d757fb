package shell

import (
	"time"

	"tilewright/gfx"
	"tilewright/gfx/render"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
)

// tileClock plays animated tiles while the game is stopped.
type tileClock struct {
	tilesBegan time.Time
	// tilesChange is when an animated tile next changes its frame, or zero if none ever does.
	tilesChange time.Time
}

// buildAnimated builds a frame at the preview's time, and notes when the next is needed.
func (s *Shell) buildAnimated(frame render.Frame) *gfx.List {
	animated := s.Editor.SceneView.PreviewAnimation || scene.Get[stage.EffectPreviewer](frame.Options.Selected) != nil
	if !animated || s.Editor.Game.Playing() {
		s.tilesBegan = s.lastFrame
		return s.renderer.Build(s.Editor.Scene, frame.View, frame.Options)
	}
	if s.tilesBegan.IsZero() {
		s.tilesBegan = s.lastFrame
	}
	const step = time.Second / tile.StepsPerSecond
	frame.Options.ExtraSteps = int(s.lastFrame.Sub(s.tilesBegan) / step)
	list := s.renderer.Build(s.Editor.Scene, frame.View, frame.Options)
	if steps, ever := s.renderer.NextChange(); ever {
		s.tilesChange = s.tilesBegan.Add(time.Duration(frame.Options.ExtraSteps+steps) * step)
	}
	return list
}

func (c *tileClock) tilesDue() bool {
	return !c.tilesChange.IsZero() && !time.Now().Before(c.tilesChange)
}

// untilTilesChange returns how many seconds the loop may sleep before an animated tile changes, up to a limit.
func (c *tileClock) untilTilesChange(longest float64) float64 {
	if c.tilesChange.IsZero() {
		return longest
	}
	return min(max(time.Until(c.tilesChange), time.Millisecond).Seconds(), longest)
}
