//go:build !js

package opengl

import (
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tilewright/world/art"
)

// Read returns what has been drawn in the window since the buffers were last swapped.
func Read(size image.Point) *art.Picture {
	p := art.NewPicture(size)
	for y := range size.Y {
		gl.ReadPixels(0, int32(size.Y-1-y), int32(size.X), 1, gl.BGRA, gl.UNSIGNED_BYTE, unsafe.Pointer(&p.Row(y)[0]))
	}
	return p
}

// Finish waits until all that was asked of the GPU is done.
func Finish() { gl.Finish() }

// Timer measures how long the GPU spends on some work, without making the CPU wait for it.
type Timer struct {
	// Last is the latest result, which is a frame or two old.
	Last time.Duration

	queries           [4]uint32
	started, finished int
}

// Time runs work and measures it, unless too many earlier measurements are still unfinished.
func (t *Timer) Time(work func()) {
	if t.queries[0] == 0 {
		gl.GenQueries(int32(len(t.queries)), &t.queries[0])
	}
	for ; t.finished < t.started; t.finished++ {
		query, ready := t.queries[t.finished%len(t.queries)], uint64(0)
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT_AVAILABLE, &ready)
		if ready == 0 {
			break
		}
		var nanoseconds uint64
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
		t.Last = time.Duration(nanoseconds)
	}
	if t.started-t.finished < len(t.queries) {
		gl.BeginQuery(gl.TIME_ELAPSED, t.queries[t.started%len(t.queries)])
		defer gl.EndQuery(gl.TIME_ELAPSED)
		t.started++
	}
	work()
}
