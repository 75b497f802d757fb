// Package shaders embeds the GLSL sources that gfx/opengl compiles. Package gl puts a header before each, for OpenGL or for
// WebGL. It has the version, and the swizzle CHANNELS, which puts a texture's color into the window's order.
package shaders

import _ "embed" // For go:embed.

// Everything is drawn as textured quads. Quad is the vertex shader, and the others are fragment shaders.
var (
	//go:embed quad.vert
	Quad string
	//go:embed plain.frag
	Plain string
	//go:embed tinted.frag
	Tinted string
	//go:embed blend.frag
	Blend string
	//go:embed tiles.frag
	Tiles string
)
