package script

import (
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
)

func TestAnErrorNamesItsEntityAndShowsTheLocals(t *testing.T) {
	for _, test := range []struct{ name, source, want string }{
		{"each call's last values", "def Update(self):\n  n = 1\n  n += 1\n  half(n, [self.Entity])\n  later = 3\ndef half(a, b):\n  return a // 0", `actor.star:7:12: floored division by zero (on Actor)
  at actor.star:7:12 in half
      a = 2
      b = [<Entity "Actor">]
  at actor.star:4:7 in Update
      self = <Script "Actor">
      n = 2`},
		{"a variable that a lambda shares", "def Update(self):\n  n = 4\n  f = lambda: n\n  fail('x')", "      n = 4\n      f = <function lambda>"},
		{"each level of a recursion", "def Update(self): down(2)\ndef down(n):\n  if n: down(n - 1)\n  fail('x')", "n = 0\n  at actor.star:3:13 in down\n      n = 1\n  at actor.star:3:13 in down\n      n = 2\n  at actor.star:1:23 in Update"},
		{"none from an earlier call", "def f(a): pass\ndef Update(self):\n  f(77)\n  f()", "in f\n  at actor.star:4:4 in Update\n      self = <Script \"Actor\">"},
		{"a long text", "def Update(self):\n  a = 'é' * 1000000\n  fail('x')", `a = "` + strings.Repeat("é", 49) + "…"},
		{"a list that holds itself", "def Update(self):\n  a = []\n  a.append(a)\n  fail('x')", "a = " + strings.Repeat("[", 100) + "…"},
		{"too many", "def Update(self):\n  a, b, c, d, e, f, g, h, i, j, k, l, m = range(13)\n  fail('x')", "k = 10\n      …"},
		{"the top level", "x = 1 // 0", "actor.star:1:7: floored division by zero (on Actor)"},
	} {
		b := scripted(t, test.source)
		err := b.Game.Start()
		if err == nil {
			err = b.Game.Step(1)
		}
		if err == nil || !strings.HasSuffix(err.Error(), test.want) {
			t.Errorf("%s: got\n%v\nwant\n%s", test.name, err, test.want)
		}
	}
}

func TestAnErrorBlamesTheScriptThatFailedAndNotItsCaller(t *testing.T) {
	b := scripted(t, "def Update(self): Send('hit', 3)", "foe.star", "def OnMessage(self, message, value): fail('ouch')")
	b.run(`Spawn("Foe").AddComponent("Script", File = "foe.star")`)
	b.fails("Game.Start(); Game.Step()", "fail: ouch (on Foe)\n  at foe.star:1:42 in OnMessage\n      self = <Script \"Foe\">\n      message = \"hit\"\n      value = 3\n")
}

func TestStateIsListedEntryByEntry(t *testing.T) {
	b := scripted(t, `def Start(self): self.State = {"n": 1.0, "cells": {(0, 1): "x"}, "who": [self.Entity], "long": list(range(5000))}`)
	b.run("Game.Start()")
	s := scene.Get[*Script](b.Scene.Find("Actor"))
	var rows []string
	var list func(string, field.Value)
	list = func(prefix string, v field.Value) {
		for _, entry := range s.Entries(v) {
			rows = append(rows, prefix+entry.Name+" = "+entry.Text)
			list(prefix+entry.Name+"/", entry.Value)
		}
	}
	list("", s.State)
	for _, want := range []string{"n = 1.0", `cells = {(0, 1): "x"}`, `cells/(0, 1) = "x"`, `who/0 = <Entity "Actor">`, "long/4999 = 4999"} {
		if !slices.Contains(rows, want) {
			t.Errorf("no row is %s", want)
		}
	}
	wt.Equal(t, slices.ContainsFunc(rows, func(row string) bool { return len(row) > 120 }), false)
}
