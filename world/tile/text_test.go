package tile

import (
	"fmt"
	"image"
	"strings"
	"testing"
)

func TestEveryTileHasItsOwnCharacter(t *testing.T) {
	for number, want := range map[int]rune{None: '.', 9: '9', 10: 'a', 61: 'Z', 62: 'À', 84: 'Ö', 85: 'Ø', 459: 0x24F, 460: '一', 21451: 0x9FFF, 21452: 0x20000, Count - 1: 0x2A6DF} {
		if got := Rune(number); got != want {
			t.Errorf("tile %d is %q, want %q", number, got, want)
		}
	}
	for number := range Count {
		if cells, err := Tiles.ParseRow(0, "0"+string(Rune(number)), nil); err != nil || len(cells) != 2 || cells[1].Tile() != number {
			t.Fatalf("tile %d came back as %v, %v", number, cells, err)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"0 1|2":                        "0.1|2..",
		"A\u0300|":                     "À|.",
		"0|1×":                         "row 1, column 1: '×' is not a tile",
		strings.Repeat("0", MaxSide+1): "row 0, column 16384: a map is at most",
	} {
		g, err := Tiles.Parse(strings.Split(text, "|"))
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.Join(Tiles.Rows(g, g.Size()), "|")
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.20q gave %q, want %q", text, got, want)
		}
	}
}

func TestParseList(t *testing.T) {
	for text, want := range map[string]string{"10-15, 20": "10-15, 20", "15–10;3 4": "10-15, 3, 4", " 1 - 2,,\r\n": "1-2", "": "", "-1": "bad", "1-2-3": "bad", "x": "bad", "99999": "bad"} {
		list, err := ParseList(text)
		if (err != nil) != (want == "bad") || err == nil && list.String() != want {
			t.Errorf("%q gave %v, %v", text, list, err)
		}
	}
	if got := (List{{1, 3}}).Toggled(2).Toggled(4).String(); got != "1, 3-4" {
		t.Error(got)
	}
}

func TestTurnsActOnTheTileAsItLooks(t *testing.T) {
	way, up := image.Pt(2, 1), image.Pt(0, 1)
	for turn := range Turn(8) {
		now := turn.Apply(way)
		if turn.Turned().Apply(way) != image.Pt(now.Y, -now.X) || turn.FlippedX().Apply(way) != image.Pt(-now.X, now.Y) || turn.FlippedY().Apply(way) != image.Pt(now.X, -now.Y) {
			t.Errorf("%v", turn)
		}
		if got := Corner(turn.Apply(right), turn.Apply(down)); got != turn {
			t.Errorf("the corner that is %v came out as %v", turn, got)
		}
	}
	if Turn90.Apply(right) != down || Pointing(down) != Turn90 || Corner(right, up) != MirrorTurn180 {
		t.Error("a known turn is wrong")
	}
}
