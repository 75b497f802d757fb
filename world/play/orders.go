package play

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/scene"
)

// The limits on one player's orders. Send keeps to the rate by holding orders back for later steps.
const (
	// MaxOrderBytes is the most Data that an order holds.
	MaxOrderBytes = 128 << 10
	// OrderBytesPerStep is the sustained rate. Unused bytes are saved up, to the size of one largest order.
	OrderBytesPerStep = 4 << 10
	// OrdersPerStep is the most orders in a step.
	OrdersPerStep = 16
	// MaxQueuedBytes is the most bytes that can wait to be sent.
	MaxQueuedBytes = 32 << 20
	// orderOverhead is the bytes that an order counts for besides its Data.
	orderOverhead = 16
)

// Order is input that happens once, such as an edit to the map: some bytes from a player to an entity. Unlike held
// actions, an order is never guessed or repeated in a network game.
type Order struct {
	To scene.ID
	// From is the player who sent it. Send fills it in.
	From int
	// Data may come from another machine, so it must be checked. It is not changed in place.
	Data []byte
}

func (o Order) cost() int { return len(o.Data) + orderOverhead }

// OrderLimiter limits the rate of one player's orders, in the same way at the sender and the receiver. The zero value
// has its whole allowance saved up.
type OrderLimiter struct{ spent int }

// Admit advances by one step, and returns how many of the orders, counted from the first, fit in that step.
func (l *OrderLimiter) Admit(orders []Order) int {
	l.spent = max(l.spent-OrderBytesPerStep, 0)
	for i, o := range orders {
		if i == OrdersPerStep || l.spent+o.cost() > MaxOrderBytes+orderOverhead {
			return i
		}
		l.spent += o.cost()
	}
	return len(orders)
}

// outbox holds the local player's orders until a step takes them.
type outbox struct {
	waiting []Order
	bytes   int
	limiter OrderLimiter
}

func (b *outbox) take() []Order {
	n := b.limiter.Admit(b.waiting)
	if n == 0 {
		return nil
	}
	taken := slices.Clone(b.waiting[:n])
	for _, o := range taken {
		b.bytes -= o.cost()
	}
	clear(b.waiting[:n])
	b.waiting = b.waiting[n:]
	return taken
}

// Send queues an order from the local player for the next step that has room. Orders arrive in the order sent.
func (g *Game) Send(o Order) error {
	switch {
	case !g.playing:
		return errNotPlaying
	case g.stepping:
		return errors.New("an order is input, and cannot be sent from inside a step")
	case len(o.Data) > MaxOrderBytes:
		return fmt.Errorf("an order holds at most %d bytes, not %d", MaxOrderBytes, len(o.Data))
	case g.outbox.bytes+o.cost() > MaxQueuedBytes:
		return fmt.Errorf("%d MB of orders are already waiting to be sent", MaxQueuedBytes>>20)
	}
	o.From, o.Data = g.LocalPlayer(), slices.Clone(o.Data)
	g.outbox.waiting = append(g.outbox.waiting, o)
	g.outbox.bytes += o.cost()
	return nil
}

// Unsent is how many orders are still waiting for a step.
func (g *Game) Unsent() int { return len(g.outbox.waiting) }

// Orders lists this step's orders to an entity from every player, sorted by player and then in the order sent.
func (in *Input) Orders(to *scene.Entity) (orders []Order) {
	for i := range in.game.now.players {
		for _, o := range in.game.now.players[i].Orders {
			if o.To == to.ID() {
				o.From = i + 1
				orders = append(orders, o)
			}
		}
	}
	return orders
}
