// Package effect holds the components that give a game its feel: Tween, Particles and CameraShake. Each plays at the
// start, on a message or an event, or when a script says.
//
// A tween changes the scene. Particles in the air and shakes under way are only drawn: they rewind, and they outlast
// the entity that made them, but they are not hashed, saved or sent to a player who joins.
package effect
