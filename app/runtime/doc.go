// Package runtime holds what every way of playing a game shares: `tilewright play`, an exported game, a network game
// and the editor's Play. It needs no editor, window, ImGui or cgo, and it can read a whole game from an fs.FS.
//
// A [Game] is a scene that has been opened for play, and [Input] drives it from a window's buttons. A window's loop is:
//
//	game, err := runtime.Open(ctx, files, "level.scene.json", "")
//	err = game.StartOnce()
//	for each frame {
//		input.Set(button, down) // for each event
//		input.BeginFrame()
//		game.PointAtPixel(size, x, y)
//		err = input.Advance(game.Game, elapsed, forGame)
//		draw game.Scene() as game.View(size) says
//	}
//
// The caller owns that loop and its clock, so a browser's frame callback can drive it too. The loop ends when game.Ended()
// is true. Saved games last only as long as the process, unless the caller sets OpenSaves.
package runtime
