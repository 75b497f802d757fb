// Package engines holds only tests. They export maps, and check what other engines and editors make of them: Tiled,
// LÖVE and Phaser themselves, and a model of how Godot reads and draws a scene.
package engines
