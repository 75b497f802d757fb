package sound

import (
	"tilewright/world/play"
	"tilewright/world/scene"
)

// StartSystem forgets what an earlier play heard, and starts each scene's music. It comes first, so that any
// system may make a sound or change the music as it starts.
var StartSystem = play.System{
	Begin: func(g *play.Game) error {
		*outputs.Of(g.Scene()) = output{}
		return nil
	},
	Start: startSceneMusic,
}

// System plays the sounds of entities that have just come into the game or stepped onto a tile. It comes after the
// cameras have moved, since distance is measured from them. It runs in a pause too, for the sounds of menus.
var System = play.System{Name: "Sound", WhilePaused: true, Start: startSounds, Step: stepSounds}

func startSounds(g *play.Game) error {
	for _, e := range scene.All[*SoundEffect](g.Scene()) {
		e.forgetCell(e)
	}
	for _, m := range scene.All[*BackgroundMusic](g.Scene()) {
		m.forgetCell(m)
	}
	return stepSounds(g)
}

func stepSounds(g *play.Game) error {
	for _, e := range scene.All[*SoundEffect](g.Scene()) {
		if err := e.endStep(); err != nil {
			return err
		}
	}
	for _, m := range scene.All[*BackgroundMusic](g.Scene()) {
		if m.PlayOn != OnTile || m.followFeet(m) != ontoListedTile {
			continue
		}
		if err := m.Play(); err != nil {
			return err
		}
	}
	return followSceneMusic(g)
}
