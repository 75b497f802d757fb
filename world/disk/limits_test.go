package disk

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestValuesAreCountedWithoutParsing(t *testing.T) {
	for text, want := range map[string]bool{
		`[1,2,3,4,5]       `:          false,
		`[1,2,3,4,5,6]     `:          true,
		`[[],[],{}]        `:          true,
		`["a,b,c,d,e,f,g"] `:          false,
		`["\",,,,,,,"]     `:          false,
		`["\\",1,2,3,4,5]  `:          true,
		`{"data": [1,2,3,4,5,6,7,8]}`: false,
		`{"more": [1,2,3,4,5,6,7,8]}`: true,
		`["never closed,,,,,,,`:       false,
	} {
		if _, got := findExcessValue([]byte(text), 5, "data"); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestWholeNumbersAreReadHoweverSpelled(t *testing.T) {
	for text, says := range map[string]string{`16`: "", `16.0`: "", `1.6e1`: "", `"16"`: "", `16.5`: "a:1:7: n: needs a whole number", `"x"`: "a:1:7: n: needs a number"} {
		file, _ := ParseJSON("a", []byte(`{"n": `+text+`, "m": {"3": 4}}`))
		var into struct {
			N int
			M map[int]int
		}
		if err := Decode(file, file.Value, &into); says == "" && (err != nil || into.N != 16 || into.M[3] != 4) || says != "" && (err == nil || !strings.HasPrefix(err.Error(), says)) {
			t.Errorf("%s gives %v, %v", text, into, err)
		}
	}
}

func TestCommonMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[1, 2,\n]":  "a:1:6: JSON has no comma after the last item",
		`{"n": 1, }`: "a:1:8: JSON has no comma after the last item",
		"// Hi\n{}":  "a:1:1: JSON has no comments",
	} {
		if _, err := ParseJSON("a", []byte(text)); err == nil || err.Error() != want {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestALineIndexAgreesWithCountingFromTheStart(t *testing.T) {
	text := strings.Repeat("À一x", 300) + strings.Repeat("é\nab", 700)
	var shared lineIndex
	for _, offset := range []int{3000, 6, 1026, 1800, len(text), 1020, 0} {
		lines := strings.Split(text[:offset], "\n")
		want := fmt.Sprintf("a:%d:%d: EOF", len(lines), len([]rune(lines[len(lines)-1]))+1)
		if got := shared.at("a", []byte(text), int64(offset), io.EOF).Error(); got != want {
			t.Errorf("at %d: got %s, want %s", offset, got, want)
		}
	}
}
