package script_test

import (
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tilewright/app/script"
	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// BenchmarkScaling looks for calls whose cost grows with the scene. For each component in the registry, it times every
// field and member among 300 such components and among 3,000, while editing and in play. It prints the calls that got
// much slower.
func BenchmarkScaling(b *testing.B) {
	for _, component := range scene.Types() {
		if component.Category == "" {
			continue
		}
		b.Run(component.Name, func(b *testing.B) {
			calls, timed := callsOn(component), 0
			for _, mode := range []string{"edit", "play"} {
				few, many := timeCalls(b, component, 300, mode, calls), timeCalls(b, component, 3000, mode, calls)
				for _, call := range calls {
					if few[call] > 0 && many[call] > max(4*few[call], 20*time.Microsecond) {
						fmt.Printf("%-20s %s  %-60s %10v %10v\n", component.Name, mode, call, few[call], many[call])
					}
				}
				timed += len(many)
			}
			wt.RanOnce(b)
			b.ReportMetric(float64(timed), "calls-timed")
			b.ReportMetric(float64(2*len(calls)-timed), "calls-refused")
		})
	}
}

// callsOn lists statements that use a component c, which is on entity e at column x and row y. n differs in each.
func callsOn(component *scene.Type) []string {
	calls := memberCalls("c", component.GoType)
	for _, f := range component.Fields {
		switch {
		case f.ReadOnly:
		case f.Kind == field.BoolKind:
			calls = append(calls, fmt.Sprintf("c.%[1]s = not c.%[1]s; c.%[1]s = not c.%[1]s", f.Name))
		case f.Default.Shape == field.NumberShape:
			calls = append(calls, fmt.Sprintf("c.%[1]s += 1; c.%[1]s -= 1", f.Name))
		}
	}
	if component.Name == "Collider" {
		physics := slices.IndexFunc(field.Classes(), func(c *field.Class) bool { return c.Name == "Physics" })
		calls = append(calls, memberCalls("Physics", field.Classes()[physics].GoType)...)
		calls = append(calls, "Spawn('New').AddComponent('Collider'); Physics.Raycast((x, -y), (1, 0), 3)", "Find('Thing')", "Find('Nothing')")
	}
	return append(calls, "e.Position = (x + .5, -y - n % 2)", "e.Enabled = False; e.Enabled = True", "e.Name = 'Thing %d' % n",
		"e.Parent = None; e.Parent = floor", "e.Duplicate().Destroy()")
}

// memberCalls lists a use of each member of a class, with made-up arguments.
func memberCalls(receiver string, class reflect.Type) (calls []string) {
	literals := map[reflect.Type]string{
		reflect.TypeFor[image.Point](): "(x, y)", reflect.TypeFor[field.CellOrPoint](): "(x, y)", reflect.TypeFor[fixed.Vec](): "(x + .5, -y - .5)",
		reflect.TypeFor[string](): "'a'", reflect.TypeFor[bool](): "True", reflect.TypeFor[*scene.Entity](): "e",
		reflect.TypeFor[[]image.Point](): "[(x, y), (x + 1, y)]",
	}
	for _, declared := range field.ClassOf(class).Members {
		call := receiver + "." + declared.Name
		if declared.Params != nil {
			var arguments []string
			params, _ := scripting.Members(class)[declared.Name].Params()
			for _, p := range params {
				switch literal, known := literals[p.Type]; {
				case p.Default != "" || p.Keywords || p.Variadic:
				case p.Name == "way":
					arguments = append(arguments, "(1, 0)")
				case known:
					arguments = append(arguments, literal)
				default:
					arguments = append(arguments, "1")
				}
			}
			call += "(" + strings.Join(arguments, ", ") + ")"
		}
		calls = append(calls, call)
	}
	return calls
}

// timeCalls gives what each call costs among count components, unless it fails. That is the least of a few tries.
func timeCalls(b *testing.B, component *scene.Type, count int, mode string, calls []string) map[string]time.Duration {
	const tries, callsInATry = 3, 10
	session, costs := script.NewSession(wt.Must(editor.New(b.TempDir())), "Scaling"), map[string]time.Duration{}
	setUp := fmt.Sprintf(`
floor = Spawn("Floor")
floor.AddComponent("Tilemap", PlaceholderColors = ["#888"], Solid = False, Tiles = ["0" * 120] * 120)
things = [Spawn("Thing", at = (i %% 60 * 2 + .5, -(i // 60) * 2 - .5), parent = floor).AddComponent(%q) for i in range(%d)]`, component.Name, count)
	if mode == "play" {
		setUp += "\nGame.Start()\nGame.Step(1)"
	}
	if err := session.Run(b.Context(), setUp); err != nil {
		b.Log(err)
		return nil
	}
	for _, call := range calls {
		least := time.Duration(math.MaxInt64)
		for try := range tries {
			began := time.Now()
			if session.Run(b.Context(), fmt.Sprintf("for n in range(%d, %d):\n  c, x, y = things[-n], n, 1\n  e = c.Entity\n  %s",
				1+try*callsInATry, 1+(try+1)*callsInATry, call)) != nil {
				break
			}
			least = min(least, time.Since(began))
			costs[call] = least / callsInATry
		}
	}
	return costs
}
