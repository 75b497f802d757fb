package movers

import (
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Pose is what a mover is doing, given as the names of the clips that can show it, best first.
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

// Face turns an entity's sprite toward a direction on the screen, and plays its clip for a pose. Art is assumed to face
// right. A clip is named for the pose, the direction or both, as in Walk, Up or Walk Up. A clip that a script plays
// once, such as an attack, is left to finish.
func Face(e *scene.Entity, way fixed.Vec, pose Pose) {
	sprite := SpriteOf(e)
	if sprite == nil {
		return
	}
	best, playing := bestClip(sprite, way, pose).Name, ""
	for _, clip := range sprite.AllClips() {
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
		_ = sprite.Play(best) // This cannot fail, since best is one of the sprite's clips or empty.
	}
}

// Lead turns an entity that something other than its own mover moves, and shows it walking or standing. The mover
// keeps the direction. While the entity walks, Lead must be called in every step.
func Lead(e *scene.Entity, way fixed.Vec, walking bool) {
	if t := scene.Get[*TopDownMovement](e); t != nil {
		setState(t, &t.Facing, way)
		setState(t, &t.Led, walking)
	}
	if p := scene.Get[*PlatformerMovement](e); p != nil {
		setState(p, &p.Led, walking)
	}
	Face(e, way, PoseOf(walking))
}

// PlayOnce starts the clip for an act, such as Attack or Attack Up, in a direction. Movers leave it to finish. It does
// nothing if the sprite has no such clip that plays once.
func PlayOnce(e *scene.Entity, way fixed.Vec, act string) {
	sprite := SpriteOf(e)
	if sprite == nil {
		return
	}
	if clip := bestClip(sprite, way, Pose{act}); clip.Once {
		_ = sprite.Play("") // Going back to no clip first lets the same one start again. It cannot fail.
		Face(e, way, Pose{act})
	}
}

// bestClip is the clip that best shows a pose and a direction. It has no name if none does.
func bestClip(sprite *stage.Sprite, way fixed.Vec, pose Pose) (best stage.Clip) {
	bestScore := 0
	for _, clip := range sprite.AllClips() {
		if score := clipScore(clip.Name, way, pose); score > bestScore {
			best, bestScore = clip, score
		}
	}
	return best
}

// SpriteOf is the sprite on an entity, or else on its first child that has one, or nil.
func SpriteOf(e *scene.Entity) *stage.Sprite {
	if sprite := scene.Get[*stage.Sprite](e); sprite != nil {
		return sprite
	}
	for _, child := range e.Children() {
		if sprite := scene.Get[*stage.Sprite](child); sprite != nil {
			return sprite
		}
	}
	return nil
}

func indexOfName(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// parseClip splits a clip's name into its pose and its direction, either of which may be empty.
func parseClip(name string) (pose, way string) {
	for _, way := range wayNames {
		if start := len(name) - len(way); start >= 0 && strings.EqualFold(name[start:], way) {
			return strings.TrimRight(name[:start], " _-"), way
		}
	}
	return name, ""
}

// clipScore rates how well a clip shows a pose and a direction. It is 0 if the clip does not show them at all.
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

// PoseOf is Walking for a mover that is moving, and otherwise Idle.
func PoseOf(moving bool) Pose {
	if moving {
		return Walking
	}
	return Idle
}
