// Package play runs a scene in fixed steps, and can go back to any of them.
//
// A Game runs a list of System values in each step, and the systems call the components' hooks, such as Updater. Components
// read the players' Input. Time turns wall-clock time into steps.
//
// To go back, the game keeps keyframes: each holds the changes that the scene recorded since the keyframe before it, so
// memory grows only with what changed. A rewind undoes the changes back to a keyframe, and replays from there, using a log
// of each step's input and a log of the commands that were made from outside the game, such as painting a cell.
//
// A Checkpoint uses the same means to take back a script that failed, and a Lockstep to take back steps of a
// network game that ran on wrongly guessed input. Game.Hash tells whether two games are in the same state.
package play
