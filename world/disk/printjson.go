package disk

import (
	"bufio"
	"bytes"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/field"
)

// WriteJSON stages a value, laid out for small diffs: one line for each member, and one for each row of cells.
func (tx *Transaction) WriteJSON(path string, v field.Value) error {
	size := minTextSize(v)
	if size > MaxFileBytes { // It could not be opened again.
		return WithPath(path, ErrTooLarge)
	}
	return tx.writeSized(path, size, func(w io.Writer) error { return PrintJSON(w, v) })
}

// minTextSize estimates the size of a value's text. The estimate is always a little too low.
func minTextSize(v field.Value) int64 {
	size := int64(len(v.Text))
	for _, item := range v.Items {
		size += minTextSize(item) + 2
	}
	return size
}

// FormatJSON returns the text that Transaction.WriteJSON saves.
func FormatJSON(v field.Value) []byte {
	size := minTextSize(v)
	text := bytes.NewBuffer(make([]byte, 0, size+size/16)) // Growing a huge one would stall every goroutine.
	_ = PrintJSON(text, v)                                 // A buffer takes every write.
	return text.Bytes()
}

// PrintJSON writes what FormatJSON gives.
func PrintJSON(w io.Writer, v field.Value) error {
	const mostBuffered = 1 << 18
	p := printer{out: bufio.NewWriterSize(w, int(min(minTextSize(v), mostBuffered))+4096)}
	p.value(v, 0)
	p.put("\n")
	return p.out.Flush()
}

type printer struct {
	out    *bufio.Writer
	quoted []byte
}

// put leaves errors to Flush, which reports the first.
func (p *printer) put(text string) { _, _ = p.out.WriteString(text) }

func (p *printer) quote(text string) {
	p.quoted, _ = jsontext.AppendQuote(p.quoted[:0], text) // Bytes that are not UTF-8 become U+FFFD.
	_, _ = p.out.Write(p.quoted)
}

func (p *printer) value(v field.Value, depth int) {
	switch v.Shape {
	case field.NullShape:
		p.put("null")
	case field.BoolShape:
		p.put(strconv.FormatBool(v.Bool))
	case field.NumberShape:
		if v.Text == "" {
			v.Text = strconv.FormatFloat(v.Number, 'f', -1, 64)
		}
		p.put(v.Text)
	case field.TextShape, field.EntityShape:
		p.quote(v.Text)
	case field.ListShape:
		p.items(v, depth, "[", "]")
	case field.ObjectShape:
		p.items(v, depth, "{", "}")
	}
}

// fitsOnALine is true of lists of numbers and of colours.
func fitsOnALine(v field.Value) bool {
	for _, item := range v.Items {
		isColor := item.Shape == field.TextShape && len(item.Text) > 0 && item.Text[0] == '#'
		if v.Shape == field.ObjectShape || item.Shape != field.NumberShape && !isColor {
			return false
		}
	}
	return true
}

func (p *printer) items(v field.Value, depth int, open, closing string) {
	oneLine := fitsOnALine(v)
	p.put(open)
	for i, item := range v.Items {
		if i > 0 {
			p.put(",")
		}
		if !oneLine {
			p.newLine(depth + 1)
		} else if i > 0 {
			p.put(" ")
		}
		if v.Shape == field.ObjectShape {
			p.quote(v.Keys[i])
			p.put(": ")
		}
		p.value(item, depth+1)
	}
	if !oneLine {
		p.newLine(depth)
	}
	p.put(closing)
}

func (p *printer) newLine(depth int) {
	p.put("\n")
	for range depth {
		p.put("  ")
	}
}
