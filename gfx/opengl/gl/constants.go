// Package gl is the part of OpenGL that drawing a gfx.List needs. OpenGL 4.1 on a desktop and WebGL 2 in a browser each
// implement it, so that package opengl is written once. Names are OpenGL's own, and objects are numbers in both.
package gl

// The numbers are the same in OpenGL and WebGL.
const (
	Zero               = 0
	One                = 1
	Triangles          = 0x0004
	OneMinusSrcAlpha   = 0x0303
	DstColor           = 0x0306
	Blend              = 0x0BE2
	ScissorTest        = 0x0C11
	Nearest            = 0x2600
	Linear             = 0x2601
	TextureMagFilter   = 0x2800
	TextureMinFilter   = 0x2801
	TextureWrapS       = 0x2802
	TextureWrapT       = 0x2803
	ClampToEdge        = 0x812F
	TextureMaxLevel    = 0x813D
	ArrayBuffer        = 0x8892
	ElementArrayBuffer = 0x8893
	StreamDraw         = 0x88E0
	StaticDraw         = 0x88E4
	RGBA               = 0x1908

	unpackRowLength = 0x0CF2
	texture2D       = 0x0DE1
	unsignedByte    = 0x1401
	unsignedInt     = 0x1405
	float           = 0x1406
	colorBufferBit  = 0x4000
	texture0        = 0x84C0
	fragmentShader  = 0x8B30
	vertexShader    = 0x8B31
	linkStatus      = 0x8B82
)
