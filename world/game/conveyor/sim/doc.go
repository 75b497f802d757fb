// Package sim moves items along belts, using only integers. Its main type is Network.
//
// Each cell of belt is cut into pieces, and the pieces are joined into runs: stretches with one speed, which end at
// merges, splitters and dead ends. A run has an odometer that counts how far its belt has moved, and each item stores
// one reading of it. So a step costs the same however many items a run holds, and a run whose items have all stopped
// is not visited at all. Where the runs are cut, and which are visited, never affects play.
//
// The first item on a run is its head, and the last its tail. At a merge, each input has a gate one spacing before the
// middle, where items wait for their turn. The middle of a splitter is a fork.
//
// A step first plans how far each head may go (plan.go), and then moves the items (step.go). An edit takes the runs
// near it apart and traces them again (edit.go and trace.go).
package sim
