// Package render turns a scene into a gfx.List. Its main type is Renderer, whose Build makes the list for one view.
//
// Tilemaps are not drawn a tile at a time. Layers that follow one another in the draw order form a layerGroup, which
// is blended on the CPU into pages: squares of 256 texels that stay on the device until their cells change. A frame
// is then a few dozen quads, however many tiles are in view. Only sprites, rows that are sorted among sprites, and very
// small maps take a quad for each picture. On a GPU, near views of square cells need no pages: see lookup.go.
//
// The words used here:
//   - A texel is a pixel of a texture, as opposed to a pixel of the screen.
//   - A level is one size at which a map is drawn into pages, like a mipmap level. Far views use smaller levels.
//   - A projection places a level's texels on the screen.
//   - A phase is one combination of the frames of the animated tiles in a page. Each phase is a page of its own.
//   - A job is a part of a page that has to be drawn.
//
// To follow a frame, read Build in renderer.go, drawGroup and drawPages in pages.go, and then jobs.go. Maps with
// height are in raised.go.
package render
