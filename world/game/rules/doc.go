// Package rules generates one layer's tiles from another's, as LDtk's auto-layers do. The manual calls this dressing a
// layer.
//
// The Rules component holds Groups of rules. A Rule looks for a Pattern of neighbors in the source layer, and lays one
// of its Picks where it finds it. Kept is the cells that were painted by hand, which the rules leave alone. The rules
// are compiled into a program, which workers run a chunk at a time.
//
// The result is written into the layer's ordinary cells, inside the edit that changed the source. So undo, rewind,
// drawing, collision and the file formats need know nothing about rules.
package rules
