package network

import (
	"context"
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"

	wt "tilewright/world/editor/worldtest"
)

// proxy stands between guests and a host on loopback. It delays what passes, each way, and can cut it.
type proxy struct {
	net.Listener
	delay, jitter time.Duration

	mutex sync.Mutex
	conns []net.Conn
	// seen is the start of all that passed.
	seen []byte
}

func newProxy(t testing.TB, to string, delay, jitter time.Duration) *proxy {
	p := &proxy{Listener: wt.Must(listen("tcp", "127.0.0.1:0")), delay: delay, jitter: jitter}
	t.Cleanup(func() { _ = p.Close(); p.cut() })
	go func() {
		for {
			guest, err := p.Accept()
			if err != nil {
				return
			}
			host, err := dial(context.Background(), "tcp", to)
			if err != nil {
				_ = guest.Close()
				continue
			}
			p.mutex.Lock()
			p.conns = append(p.conns, guest, host)
			p.mutex.Unlock()
			go p.carry(guest, host)
			go p.carry(host, guest)
		}
	}()
	return p
}

func (p *proxy) address() string { return p.Addr().String() }

// cut drops every connection, and what was on its way.
func (p *proxy) cut() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, conn := range p.conns {
		_ = conn.Close()
	}
	p.conns = nil
}

func (p *proxy) carry(from, to net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1<<14)
	go func() {
		for next := range packets {
			time.Sleep(time.Until(next.due))
			_, _ = to.Write(next.data)
		}
		_ = to.Close()
	}()
	defer close(packets)
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		packets <- packet{append([]byte(nil), buffer[:n]...), time.Now().Add(p.delay - p.jitter + rand.N(2*p.jitter+1))}
		p.mutex.Lock()
		if len(p.seen) < 1<<20 {
			p.seen = append(p.seen, buffer[:n]...)
		}
		p.mutex.Unlock()
	}
}
