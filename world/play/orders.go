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
	// OrderBytesPerStep is the lasting rate. What is not used is saved up, to one largest order.
	OrderBytesPerStep = 4 << 10
	// OrdersPerStep is the most orders in a step.
	OrdersPerStep = 16
	// MaxQueuedBytes is the most that waits to be sent.
	MaxQueuedBytes = 32 << 20
	// orderOverhead is what an order counts for beside its Data.
	orderOverhead = 16
)

// Order is input that happens once: a payload from a player to an entity. It is never guessed or repeated.
type Order struct {
	To scene.ID
	// From is the player who sent it. Send fills it in.
	From int
	// Data may come from another machine, so it must be checked. It is not changed in place.
	Data []byte
}

func (o Order) cost() int { return len(o.Data) + orderOverhead }

// OrderLimiter meters one player's orders, the same way for sender and receiver. The zero value is full.
type OrderLimiter struct{ spent int }

// Admit passes a step, and says how many of the orders, from the first, fit in it.
func (a *OrderLimiter) Admit(orders []Order) int {
	a.spent = max(a.spent-OrderBytesPerStep, 0)
	for i, o := range orders {
		if i == OrdersPerStep || a.spent+o.cost() > MaxOrderBytes+orderOverhead {
			return i
		}
		a.spent += o.cost()
	}
	return len(orders)
}

// outbox holds the local player's orders until a step takes them.
type outbox struct {
	waiting   []Order
	bytes     int
	allowance OrderLimiter
}

func (b *outbox) take() []Order {
	n := b.allowance.Admit(b.waiting)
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
	g.outbox.waiting, g.outbox.bytes = append(g.outbox.waiting, o), g.outbox.bytes+o.cost()
	return nil
}

// Unsent is how many orders are still waiting for a step.
func (g *Game) Unsent() int { return len(g.outbox.waiting) }

// Orders lists this step's orders to an entity, from every player: by player, then as they were sent.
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
