package network

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// inVirtualTime runs a test on a network in memory, by a clock that moves only while every goroutine waits.
// Work takes no time there, so a slow machine changes nothing.
func inVirtualTime(t *testing.T, test func(t *testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		inMemory.Store(new(memoryNetwork))
		t.Cleanup(func() {
			time.Sleep(2 * joinTimeout) // Every connection times out.
			inMemory.Store(nil)
		})
		test(t)
	})
}

var inMemory atomic.Pointer[memoryNetwork]

func init() {
	realListen, realDial := listen, dial
	listen = func(network, address string) (net.Listener, error) {
		if board := inMemory.Load(); board != nil {
			return board.listen(), nil
		}
		return realListen(network, address)
	}
	dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if board := inMemory.Load(); board != nil {
			return board.dial(address)
		}
		return realDial(ctx, network, address)
	}
}

type memoryNetwork struct {
	ports     atomic.Int32
	listeners sync.Map // *memoryListener by address
}

type memoryListener struct {
	address *net.TCPAddr
	callers chan net.Conn
	life    context.Context
	end     context.CancelFunc
}

func (b *memoryNetwork) listen() net.Listener {
	l := &memoryListener{address: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(b.ports.Add(1))}, callers: make(chan net.Conn)}
	l.life, l.end = context.WithCancel(context.Background())
	b.listeners.Store(l.address.String(), l)
	return l
}

func (b *memoryNetwork) dial(address string) (net.Conn, error) {
	found, _ := b.listeners.Load(address)
	if l, ok := found.(*memoryListener); ok {
		caller, near := net.Pipe()
		far, called := net.Pipe()
		select {
		case l.callers <- called:
			buffer := new(proxy) // A pipe alone would make each write wait for its reader.
			go buffer.carry(near, far)
			go buffer.carry(far, near)
			return caller, nil
		case <-l.life.Done():
		}
	}
	return nil, errors.New("connection refused")
}

func (l *memoryListener) Addr() net.Addr { return l.address }
func (l *memoryListener) Close() error   { l.end(); return nil }

func (l *memoryListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.callers:
		return conn, nil
	case <-l.life.Done():
		return nil, net.ErrClosed
	}
}
