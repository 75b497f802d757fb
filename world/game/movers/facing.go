// Package movers holds the components that steer a body: by the player's keys, or by themselves.
package movers

import (
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Pose is what a mover is doing: the names of the clips that show it, best first.
type Pose []string

// The poses.
var (
	Idle     = Pose{"Idle"}
	Walking  = Pose{"Walk", "Run", ""}
	Jumping  = Pose{"Jump", "Fall", "Idle"}
	Falling  = Pose{"Fall", "Jump", "Idle"}
	Climbing = Pose{"Climb", "Walk", "Run"}
	Hanging  = Pose{"Hang", "Climb", "Idle"}
)

var (
	poseNames = []string{"", "Idle", "Walk", "Run", "Jump", "Fall", "Climb", "Hang"}
	wayNames  = []string{"Up", "Down", "Left", "Right", "Side"}
)

// Face turns the sprite of an entity, or else of its first child that has one, a way on the screen,
// and plays its clip for a pose. Art faces right. A clip is named for the pose, the way or both:
// Walk, Up or Walk Up. One that a script plays once, such as an attack, is left to finish.
func Face(e *scene.Entity, way fixed.Vec, pose Pose) {
	sprite := SpriteOf(e)
	if sprite == nil {
		return
	}
	best, bestScore, playing := "", 0, ""
	for _, clip := range sprite.Clips {
		if score := clipScore(clip.Name, way, pose); score > bestScore {
			best, bestScore = clip.Name, score
		}
		if strings.EqualFold(clip.Name, sprite.Clip) {
			if name, _ := parseClip(clip.Name); indexOfName(poseNames, name) >= 0 {
				playing = clip.Name
			} else if clip.Once && !sprite.Finished() {
				return
			}
		}
	}
	_, drawnWay := parseClip(best)
	if flipped := way.X < 0 && drawnWay != "Left"; way.X != 0 && flipped != sprite.FlipX {
		scene.Modify(sprite, func() { sprite.FlipX = flipped })
	}
	if best != playing {
		_ = sprite.Play(best) // It has the clip.
	}
}

// SpriteOf is the sprite that Face turns, or nil.
func SpriteOf(e *scene.Entity) *stage.Sprite {
	sprite := scene.Get[*stage.Sprite](e)
	for _, child := range e.Children() {
		if sprite == nil {
			sprite = scene.Get[*stage.Sprite](child)
		}
	}
	return sprite
}

func indexOfName(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// parseClip parts a clip's name into its pose and its way, either of which may be "".
func parseClip(name string) (pose, way string) {
	for _, way := range wayNames {
		if start := len(name) - len(way); start >= 0 && strings.EqualFold(name[start:], way) {
			return strings.TrimRight(name[:start], " _-"), way
		}
	}
	return name, ""
}

// clipScore is how well a clip shows a pose and a way, or 0 if it does not.
func clipScore(clip string, way fixed.Vec, pose Pose) int {
	name, drawn := parseClip(clip)
	rank, facing := indexOfName(pose, name), 0
	switch {
	case drawn == "Up" && way.Y > 0, drawn == "Down" && way.Y < 0:
		facing = 4
	case drawn == "Left" && way.X < 0:
		facing = 3
	case (drawn == "Right" || drawn == "Side") && way.X != 0:
		facing = 2
	case drawn == "":
		facing = 1
	}
	if rank < 0 || facing == 0 {
		return 0
	}
	return facing*len(poseNames) - rank
}

// poseOf is Walking or Idle.
func poseOf(moving bool) Pose {
	if moving {
		return Walking
	}
	return Idle
}
