// Package network plays one game on several machines, in lockstep on the players' input.
//
// Each guest sends its own controls to the host. Once the host has every player's controls for a step, it confirms that
// step's frame (the input of all players) and sends the frame to everyone. Meanwhile each game runs ahead by guessing
// that the other players carry on as they were. When a confirmed frame differs from the guess, the game rolls back and
// runs those steps again. A step that has run on its confirmed frame is final, and the machines compare its hash.
//
// [Network] is the entry point: it hosts or joins, and reports the status. A [Session] is one machine's part in one
// network game, in the role of a host or a guest. Below those, a server accepts guests, a client dials the host, and a
// connection carries the messages of messages.go over a WebSocket inside TLS.
package network
