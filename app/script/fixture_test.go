package script

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Probe stands for a feature that the binder knows nothing about.
type Probe struct {
	scene.Base

	Speed  fixed.Num      `default:"2" help:"A number."`
	Target field.EntityID `help:"An entity."`
	Facing tile.Turn      `help:"A turn."`
	Rang   scene.Event    `help:"An event."`
	Every  int            `help:"Rings every so many steps."`

	Allows func(Hit) bool
}

type Hit struct {
	Cell   image.Point
	Entity *scene.Entity
	Mood   Mood
}

type Mood uint8

func (Mood) Options() []string { return []string{"Calm", "Cross"} }

type sensor struct{ scene *scene.Scene }

func (s *sensor) Count() int { return s.scene.Count() }

var (
	_ = field.Declare[Mood]("Mood", "A choice.")
	_ = field.Declare[*sensor]("Sensor", "A global.", field.Method("Count", "Entities."))
	_ = field.Offer(func(s *scene.Scene) *sensor { return &sensor{s} })
	_ = scene.Register[Probe]("Test", "A component.",
		field.Method("Where(place)", ""), field.Method("Cast(cell, mood=Calm)", ""), field.Method("Along(cells, scale=0.5)", ""),
		field.Method("Allows", ""), field.Method("Fit(hits)", ""), field.Method("Other(probe)", ""), field.Method("Ring(value)", ""),
		field.Method("Echo(big, color, path, words)", ""), field.Method("Doubler", ""), field.Method("Crash()", ""))
)

func (*Probe) Where(place field.CellOrPoint) image.Point {
	return place.CellIn(func(fixed.Vec) image.Point { return image.Pt(-1, -1) })
}

func (p *Probe) Cast(cell image.Point, mood Mood) (Hit, bool) {
	return Hit{cell, p.Entity(), mood}, cell.X >= 0
}

func (*Probe) Along(cells []image.Point, scale fixed.Num) (points []fixed.Vec) {
	for _, cell := range cells {
		points = append(points, fixed.V(float64(cell.X), float64(cell.Y)).Scale(scale))
	}
	return points
}

func (p *Probe) Fit(hits []Hit) (fits []bool) {
	for _, hit := range hits {
		fits = append(fits, p.Allows(hit))
	}
	return fits
}

func (*Probe) Other(probe *Probe) *Probe      { return probe }
func (p *Probe) Ring(value field.Value) error { return scene.Raise(p, "Rang", value) }
func (*Probe) Doubler() func(int) int         { return func(n int) int { return 2 * n } }
func (*Probe) Crash()                         { panic(errors.New("broken")) }

func (*Probe) Echo(big uint64, color field.Color, path field.Path, words ...string) (uint64, field.Color, field.Path, []string) {
	return big, color, path, words
}

func (p *Probe) Update(*play.Game) error {
	if clock := p.Scene().Clock; p.Every > 0 && clock%p.Every == 0 {
		return p.Ring(field.Object().With("Step", field.NumberOf(clock)))
	}
	return nil
}

// bench is an editor on an empty project, with a Console.
type bench struct {
	testing.TB
	*editor.Editor
	console *Session
	dir     string
}

func newBench(t testing.TB, files ...string) *bench {
	b := &bench{TB: t, dir: filepath.Join(t.TempDir(), "game")}
	b.write("tilewright.project.json", "{}")
	for i := 0; i < len(files); i += 2 {
		b.write(files[i], files[i+1])
	}
	var err error
	if b.Editor, err = editor.New(b.dir); err != nil {
		t.Fatal(err)
	}
	b.console = NewSession(b.Editor, "Console")
	b.run("def eq(got, want):\n  if repr(got) != repr(want): fail('got %r, want %r' % (got, want))")
	return b
}

func (b *bench) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		b.Fatal(err)
	}
	return path
}

func (b *bench) run(source string) {
	b.Helper()
	if err := b.console.Run(b.Context(), source); err != nil {
		b.Fatal(err)
	}
}

func (b *bench) fails(source, want string) {
	b.Helper()
	if err := b.console.Run(b.Context(), source); err == nil || !strings.Contains(err.Error(), want) {
		b.Errorf("%s\ngave %v\nwant %s", source, err, want)
	}
}

func (b *bench) said() (lines []string) {
	for _, line := range b.Editor.Log.Lines {
		for range line.Count {
			lines = append(lines, line.Text)
		}
	}
	return lines
}

// scripted is a bench whose entity Actor, with the Script s, runs a source.
func scripted(t testing.TB, source string, files ...string) *bench {
	b := newBench(t, append(files, "actor.star", source)...)
	b.run(`s = Spawn("Actor").AddComponent("Script", File = "actor.star")`)
	return b
}
