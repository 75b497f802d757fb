// Package artfiles keeps a scene's maps right when their images change on disk or move.
//
// Reload reads a changed image or tileset file and, if the image has grown, keeps its tiles' numbers. Where it cannot
// tell growing from scaling, ExplainResize takes the user's answer. SyncImageSizes does the same for images that changed
// while the scene was closed. Relink points a scene at an image's new path.
package artfiles
