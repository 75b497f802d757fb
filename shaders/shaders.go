// Package shaders embeds the GLSL.
package shaders

import _ "embed" // For go:embed.

// The one program: a tinted, textured quad. It is kept this plain because software
// renderers have a fast path for exactly that.
var (
	//go:embed quad.vert
	QuadVertex string
	//go:embed quad.frag
	QuadFragment string
)
