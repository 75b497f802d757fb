// Package worldtest has helpers for tests of scenes: assertions, ways to open a scene from JSON, a [Board] with one
// map to put entities on, random edits for property tests, and large [Production] scenes for benchmarks.
package worldtest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/scene"
)

// Must gives a value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// OK stops the test on an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Fails stops the test unless there is an error whose text contains says.
func Fails(t testing.TB, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Fatalf("want an error with %q, got %v", says, err)
	}
}

// Equal stops the test if two values differ.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// Near stops the test if a point is further than within from (x, y) along either axis.
func Near(t testing.TB, got fixed.Vec, x, y, within float64) {
	t.Helper()
	if got.Sub(fixed.V(x, y)).Longest() > fixed.FromFloat(within) {
		t.Fatalf("got (%v, %v), want (%v, %v) within %v", got.X, got.Y, x, y, within)
	}
}

// JSON parses a value.
func JSON(text string) field.Value { return Must(disk.ParseJSON("test", []byte(text))).Value }

// Write puts a file in a folder, and gives its path.
func Write(t testing.TB, dir, name, text string) field.Path {
	t.Helper()
	path := filepath.Join(dir, name)
	OK(t, os.MkdirAll(filepath.Dir(path), 0o777))
	OK(t, os.WriteFile(path, []byte(text), 0o666))
	return field.Path(path)
}

// Image puts a white picture in a folder, and gives its path.
func Image(t testing.TB, dir, name string, width, height int) field.Path {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	var data bytes.Buffer
	OK(t, png.Encode(&data, picture))
	return Write(t, dir, name, data.String())
}

// Open writes a scene of some entities, given as JSON with commas between, in a new folder and opens it.
func Open(t testing.TB, entities string) *editor.Editor {
	t.Helper()
	return OpenIn(t, t.TempDir(), entities)
}

// OpenIn is Open in a given folder.
func OpenIn(t testing.TB, dir, entities string) *editor.Editor {
	t.Helper()
	ed := Must(editor.New(dir))
	OK(t, ed.Open(Write(t, dir, "test.scene.json", `{"entities": [`+entities+`]}`)))
	return ed
}

// Text is the scene's file as it would be saved.
func Text(s *scene.Scene) string { return string(disk.FormatJSON(Must(scenefile.Encode(s, s.Dir)))) }

// On is the component of the entity with a name.
func On[T any](ed *editor.Editor, name string) T { return scene.Get[T](ed.Scene.Find(name)) }

// Set sets a field to a value given as JSON.
func Set(t testing.TB, c scene.Component, name, value string) {
	t.Helper()
	OK(t, scene.Set(c, name, JSON(value)))
}
