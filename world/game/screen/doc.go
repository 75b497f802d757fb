// Package screen has what a game shows over its world: heads-up displays, menus and the dialogue box.
//
// A Screen is the root. Each entity inside it has a Layout, which gives it a box, and any of Panel, Image, Bar and Label,
// which draw in that box. A Button makes one do something. Ask shows a line in the DialogueBox.
//
// Boxes are worked out only while drawing, for one machine's window and fonts, so they never decide play. System reads
// the logged play.ScreenControls, which say what the pointer was over, and moves the focus by the Hierarchy's order.
package screen
