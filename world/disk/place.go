package disk

import (
	"bytes"
	"sync"
	"unicode/utf8"
)

// ErrorAt places an error at a byte offset in a file's text.
func ErrorAt(path string, text []byte, offset int64, err error) error {
	return new(ruler).at(path, text, offset, err)
}

// place counts the lines before a point, and the characters before it on its line.
type place struct{ lines, columns int }

func (p place) after(text []byte) place {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p, text = place{p.lines + bytes.Count(text, []byte("\n")), 0}, text[last+1:]
	}
	for _, b := range text {
		if utf8.RuneStart(b) {
			p.columns++
		}
	}
	return p
}

// ruler remembers places along one text, so that many faults in a large file do not each read it through.
type ruler struct {
	mu    sync.Mutex
	marks []place
}

func (r *ruler) at(path string, text []byte, offset int64, err error) error {
	const step = 1024
	r.mu.Lock()
	defer r.mu.Unlock()
	end := int(min(max(offset, 0), int64(len(text))))
	if r.marks == nil {
		r.marks = []place{{}}
	}
	for n := len(r.marks); n <= end/step; n++ {
		r.marks = append(r.marks, r.marks[n-1].after(text[(n-1)*step:n*step]))
	}
	found := r.marks[end/step].after(text[end/step*step : end])
	return &FileError{path, found.lines + 1, found.columns + 1, err}
}
