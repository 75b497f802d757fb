// Package shaders embeds the GLSL.
package shaders

import _ "embed" // For go:embed.

// All that is drawn is a textured quad, plain or tinted.
var (
	//go:embed quad.vert
	Quad string
	//go:embed plain.frag
	Plain string
	//go:embed tinted.frag
	Tinted string
)
