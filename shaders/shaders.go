// Package shaders embeds the GLSL.
package shaders

import _ "embed" // For go:embed.

// All that is drawn is a textured quad, plain, tinted or in a blend mode.
var (
	//go:embed quad.vert
	Quad string
	//go:embed plain.frag
	Plain string
	//go:embed tinted.frag
	Tinted string
	//go:embed blend.frag
	Blend string
)
