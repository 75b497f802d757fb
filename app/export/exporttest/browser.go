package exporttest

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"tilewright/world/art"
)

// Browser is a tab of a headless Chromium, which can reach only the loopback address.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// NewBrowser starts Chromium, with a page of some size, until the test ends.
func NewBrowser(t testing.TB, size image.Point) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(2*time.Minute))
	if os.Geteuid() == 0 { // Chromium will not start as root with its sandbox.
		options = append(options, chromedp.NoSandbox)
	}
	limited, stopWaiting := context.WithTimeout(context.Background(), 20*time.Minute)
	allocator, stop := chromedp.NewExecAllocator(limited, options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		closeTab()
		stop()
		stopWaiting()
	})
	b := &Browser{t, ctx}
	b.Do(chromedp.EmulateViewport(int64(size.X), int64(size.Y)))
	return b
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Do runs some of chromedp's actions.
func (b *Browser) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, actions...))
}

// Call sends one of the DevTools protocol's commands.
func Call[P, R any](b *Browser, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.check(err)
}

// Eval returns the value of some JavaScript, as text.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	b.check(err)
	return value
}

// WaitFor waits until some JavaScript is true.
func (b *Browser) WaitFor(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); b.Eval("!!("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s did not become true; the page says %q", condition, b.Message())
		}
	}
}

// Message is what the page says once its game has ended or failed.
func (b *Browser) Message() string { return b.Eval(`document.getElementById("message").textContent`) }

// Open loads a game's page, and waits until the game has started or failed.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	b.WaitFor(`tilewright.step || document.getElementById("message").textContent`)
}

// Key sends a key's event as the keyboard would. The code is a KeyboardEvent's.
func (b *Browser) Key(code string, down bool) {
	b.t.Helper()
	kind := input.DispatchKeyEventTypeKeyUp
	if down {
		kind = input.DispatchKeyEventTypeKeyDown
	}
	Call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code})
}

// Picture draws the game, and returns what WebGL drew.
func (b *Browser) Picture() *art.Picture {
	b.t.Helper()
	data, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(b.Eval("tilewright.picture()"), "data:image/png;base64,"))
	b.check(err)
	picture, err := png.Decode(bytes.NewReader(data))
	b.check(err)
	return art.FromImage(picture)
}
