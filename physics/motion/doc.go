// Package motion moves bodies among tiles and each other, and answers rays and overlap queries.
// It knows nothing of scenes, and uses only fixed-point numbers, so every machine gets the same result.
//
// A World holds Bodies and the Walls of tile maps. World.Step moves the bodies: it sweeps each
// along its velocity, slides it along what it hits, pushes other bodies, carries it with its
// ground and lands it. World.UpdateSensors then finds what is inside each sensor.
//
// The world does not own the game's state. A Host copies that state into the bodies, and is
// told of each result, so that it can copy the result back. A Control adjusts how one body
// moves in one step. Nothing rotates, and there are no forces or masses.
package motion
