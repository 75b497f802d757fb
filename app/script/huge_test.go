package script

import (
	"strings"
	"testing"
)

func TestOneStepCannotFillMemory(t *testing.T) {
	b := newBench(t)
	b.run("row = [0] * 1000; text = 'ab' * 500000; n = 1000000; far = range(1000000000)")
	for _, source := range []string{
		"row * n", "n * row", "text * n", "tuple(row) * n", "row * 1000000", "row *= n",
		"row.extend(far)", "row += far", "row += far[1:]", "print(*far)", "dict(far)", "set().union(far)", "list(far)", "zip(far, far)", "''.join(far)",
	} {
		b.fails(source, "at most 33554432 items")
	}
	for _, source := range []string{"text.join([''] * n)", "''.join([text] * n)", "text.replace('a', text)"} {
		b.fails(source, "a text is at most 1024 MB")
	}
	b.fails("row * None", "unknown binary op: list * NoneType")
	b.fails("None * n", "unknown binary op: NoneType * int")
	b.run(`
		k, pair = 3, [1, 2]
		eq((len(row), k * pair, pair * k, k * k, 1.5 * k, k * -0.5, "ab" * k), (1000, pair + pair + pair, pair + pair + pair, 9, 4.5, -1.5, "ababab"))
		k *= k
		eq((k, "-".join(["a", "b"]), len(text.replace("a", text, 1))), (9, "a-b", 1999999))
		eq((far[7], 7 in far, len(far), list(far[:2]), zip(far, pair)), (7, True, 1000000000, [0, 1], [(0, 1), (1, 2)]))
		eq((far == range(1000000000), far == range(3), range(3) == far), (True, False, False))
		for i in far:
			if i == 2: break
		eq(i, 2)`)
}

func TestFormattingCannotFillMemory(t *testing.T) {
	b := newBench(t)
	b.run(`
		text = "ab" * 500000
		wide, shared, pairs, table, deep, ring = [text] * 100000, [], (), {}, [], [text]
		for i in range(80): shared, pairs, table = [shared, shared], (pairs, pairs), {1: table, 2: table}
		for i in range(5000): deep = [deep]
		ring.append([ring])
		rings = [ring] * 1000`)
	for _, value := range []string{"shared", "pairs", "table", "deep"} {
		for _, source := range []string{
			"V", "str(V)", "repr(V)", "print(1, V)", "fail(V)", "'%s' % (V,)", "'%r' % [V]", "'%(a)s' % {'a': V}", "f = ['%s']; f[0] %= (V,)",
			"'{}'.format(V)", "'{{{1!r}'.format(0, V)", "'{a}'.format(a = V)", "f = '{}'.format; f(V)", "getattr('{}', 'format')(V)", "sorted([V], key = str)",
		} {
			b.fails(strings.ReplaceAll(source, "V", value), "formatted")
		}
	}
	for _, source := range []string{
		"str(wide)", "str(rings)", "print(*wide)", "print(sep = text, *range(1000))", "('{0}' * 1000).format(text)", "('%(a)s' * 1000) % {'a': text}",
	} {
		b.fails(source, "a formatted text is at most 256 MB")
	}
	b.run("long = 'a' * 30000000 + 'a' * 30000000")
	for source, want := range map[string]string{
		"Spawn(shared)":                  "",
		"Editor.Batch(shared)":           "not a list",
		"Send('m', wide)":                "1024 MB of text",
		"Game.Bind('Use', wide)":         "1024 MB of text",
		"f = ''.join; f(wide)":           "a text is at most 1024 MB",
		"zip(*[range(100000)] * 100000)": "at most 33554432 items",
		"long.split('a')":                "at most 33554432 items",
		"list(long.elems())":             "at most 33554432 items",
		"n = 3\nwhile True: n *= n":      "a product has at most",
		"n = []; 1 % n":                  "unknown binary op: int % list",
	} {
		b.fails(source, want)
	}
	b.run(`
		n, pair, loop = 7, (1, "a"), [1]
		loop.append(loop)
		n %= len(pair) + 2
		eq((n, 7.5 % n, "%d%%%r" % pair, "%(a)s" % {"a": 1, "unused": shared}, "{1}{{{a}".format(shared, 2, a = 3)), (3, 1.5, '1%"a"', "1", "2{3"))
		eq((str(loop), len(long.split("a", 1)), "a b".split(), len(str([text] * 3)), str("".join)), ("[1, [...]]", 2, ["a", "b"], 3000012, "<built-in method join of string value>"))`)
}

func TestAFailedEntryDuringPlayChangesNothing(t *testing.T) {
	b := scripted(t, "def Update(self): self.State['n'] = self.State.get('n', 0) + 1")
	b.run(`m = Spawn("Level").AddComponent("Tilemap", Tiles = "00"); Game.Start(); Game.Step(9); m.SetTile(0, 0, 1); Game.Step(9); before = Game.Hash()`)
	for _, source := range []string{"m.SetTile(1, 0, 2); Spawn('New')", "s.State = {}; Game.Step(5)", "Game.Rewind(12); Game.Step(1)", "Game.Stop(keep = True)"} {
		b.fails(source+"; fail('late')", "late")
		b.run(`eq((Game.Hash(), Time.Steps, s.State), (before, 18, {"n": 18}))`)
	}
	b.run(`Game.Stop(keep = True); eq((m.Tiles, Find("New")), (["10"], None))`)
	b.fails(`Spawn("New"); Game.Start(); fail('late')`, "late")
	b.run(`eq((Game.Playing, Find("New")), (False, None))`)
}

func TestAStoppedLoopNamesItsOwnLine(t *testing.T) {
	b := newBench(t)
	b.console.Budget = Budget{Steps: 10_000}
	for source, place := range map[string]string{
		"x = len([])\nwhile True: pass":                        "Console:2:",
		"x = len([])\nif x == 0:\n  while 1:\n    continue":    "Console:3:",
		"def f():\n  x = len([])\n  while True: pass\nf()":     "Console:3:",
		"x = len([])\nfor i in range(1000000000): pass\nx = 1": "Console:2:",
	} {
		b.fails(source, place)
	}
}

func TestAScriptThatMovesAMapLinesItUp(t *testing.T) {
	newBench(t).run(`
		Spawn("Level").AddComponent("Tilemap", TileSize = 2, Tiles = "0")
		board = Spawn("Board")
		board.AddComponent("Tilemap", LinesUpWith = "Level", Tiles = "1")
		board.Position = (4.6, -2.7)
		eq(board.Position, (4.0, -2.0))
		board.LocalPosition = (7.5, 0.4)
		eq(board.Position, (8.0, 0.0))
		Find("Level").Position = (0.5, 0)
		eq(board.Position, (8.5, 0.0))`)
}

func TestTabsAndSelectionsFromAScript(t *testing.T) {
	b := newBench(t)
	b.run(`
		a, b = Spawn("A", at = (1, 2)), Spawn("B", at = (3, 4))
		Editor.Selection = [b, a]
		eq((Editor.Selection, Editor.Selected), ([a, b], a))
		Editor.AddToSelection("Sprite")
		Editor.SetForSelection("Sprite", "Size", (5, None))
		Editor.PlaceSelection(y = 7)
		Editor.CopyEntities()
		Editor.NewTab()
		eq([e.Position for e in Editor.PasteEntities()], [(1.0, 7.0), (3.0, 7.0)])
		Editor.Reparent(Spawn("Group"))
		eq(([t.Modified for t in Editor.Tabs], Editor.TabIndex, len(Find("Group").Children)), ([True, True], 1, 2))`)
	b.fails("a.Name", "in another tab")
	b.console.KeepUnsaved = true
	b.fails("Editor.CloseTab(discard = True)", "not saved")
	b.run("eq(Editor.History, ['Console']); Editor.GoToStep(0); Editor.CloseTab(); eq(a.Name, 'A')")
}

func BenchmarkMillionProducts(t *testing.B) {
	b := newBench(t)
	for t.Loop() {
		b.run("def f(k):\n  for i in range(1000000): x = i * k\nf(7)")
	}
}

func TestFreezingCannotHang(t *testing.T) {
	const shared = "def make():\n  t = ()\n  for i in range(80): t = (t, t)\n  return t\n"
	for _, source := range []string{
		shared + "kept = {'a': [make()]}",
		shared + "def f(t = make()): pass",
		shared + "def Start(self):\n  t = make()\n  LineDrag.Join([], lambda cell: t)",
		"def outer():\n  def inner(): inner()\n  return inner\nkept = outer()",
	} {
		scripted(t, source).fails("Game.Start()", "the values that a script keeps")
	}
	scripted(t, "ring = [(1, 2)] * 1000\nring.append(ring)").run("Game.Start()")
}
