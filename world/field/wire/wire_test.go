package wire

import (
	"errors"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"tilewright/world/field"
)

type mood uint8

func (mood) Options() []string { return []string{"Calm", "Cross"} }

type sample struct {
	on     bool
	count  int32
	part   float64
	mood   mood
	cells  []image.Point
	data   []byte
	byName map[string][2]uint16
	next   *sample
	state  field.Value
}

var full = sample{
	true, -70000, 0.1, 1, []image.Point{{1, -2}}, []byte("ab"), map[string][2]uint16{"b": {1, 2}, "a": {65535, 0}},
	&sample{count: 3}, field.Object().With("k", field.ListOf(field.TextOf("é"))),
}

func written[T any](value T) []byte {
	w := Writer{Dir: "/project"}
	Put(&w, value)
	return w.Bytes
}

func read[T any](data []byte) (T, error) {
	r := NewReader(data, 1<<20)
	value := Get[T](r)
	return value, r.End()
}

func faultOf[T any](data []byte) error { _, err := read[T](data); return err }

func TestValuesArriveExactly(t *testing.T) {
	if got, err := read[sample](written(full)); err != nil || !reflect.DeepEqual(got, full) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestBadDataIsRefused(t *testing.T) {
	data := written(full)
	for name, c := range map[string]struct{ got, want error }{
		"cut short":       {faultOf[sample](data[:len(data)-1]), ErrDamaged},
		"left over":       {faultOf[sample](append(slices.Clone(data), 0)), ErrDamaged},
		"no such choice":  {faultOf[mood]([]byte{2}), ErrDamaged},
		"a false length":  {faultOf[[]int](written(uint(1 << 40))), ErrDamaged},
		"too much memory": {faultOf[[]sample](written(make([]byte, 1<<16))), errTooLarge},
		"keys with no items": {
			faultOf[field.Value](written(field.Value{Shape: field.ObjectShape, Keys: []string{"k"}})), ErrDamaged,
		},
		"a path unasked for": {faultOf[field.Path](written(field.Path("/project/a.png"))), ErrDamaged},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	type chain struct{ Next *chain }
	if err := faultOf[chain](slices.Repeat([]byte{1}, 5000)); !errors.Is(err, errTooDeep) {
		t.Errorf("a deep chain: %v", err)
	}
}

func TestWhatCannotTravelIsAnError(t *testing.T) {
	ring := &sample{}
	ring.next = ring
	var circle, function Writer
	Put(&circle, ring)
	Put(&function, struct{ f func() }{func() {}})
	if circle.Err == nil || function.Err == nil {
		t.Fatal(circle.Err, function.Err)
	}
}

func TestDamagedDataThatIsReadCanBeWrittenAgain(t *testing.T) {
	r, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		data := written(full)
		data[r.IntN(len(data))] = byte(r.IntN(256))
		if got, err := read[sample](data); err == nil {
			taken++
			if again, err := read[sample](written(got)); err != nil || !slices.Equal(written(again), written(got)) {
				t.Fatalf("%x: %v", data, err)
			}
		}
	}
	if taken == 0 || taken == 5000 {
		t.Fatalf("%d were taken", taken)
	}
}
