// Package stage describes what a scene shows besides tiles, and decides the order in which everything is drawn. It is
// all that the renderer knows of a game's features.
//
// Its components are Sprite, Camera, Parallax, Backdrop, SortGroup and AmbientLight. Any other component shows itself by
// implementing an interface from this package: Drawer for one picture, MultiDrawer for many, ViewDrawer for one that
// depends on the view, LightSource for a light, or FloorTinter for colored cells. A picture is described by a Drawable.
//
// A Sorter turns a scene into a list of Items from back to front, for the view that its ViewContext describes.
// ViewContext.Pick uses the same order to find what is under the pointer.
package stage
