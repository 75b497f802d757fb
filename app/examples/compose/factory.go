package main

// A beat of the music is an eighth note.
var factory = []score{
	{"theme.mp3", compressed, .27, []part{
		{bell, .16, .5, `
			A4:2 C5 E5:3 D5 C5 | A4:6 -:2 | A4:2 C5 F5:3 E5 C5 | A4:6 -:2 |
			G4:2 C5 E5:3 G5 E5 | C5:6 -:2 | B4:2 D5 G5:3 D5 B4 | D5:4 B4:2 G4:2`},
		{saw, .15, .16, `
			A2 A2 A3 A2 - A2 G3 A2 | A2 A2 A3 A2 - A2 E3 G2 | F2 F2 F3 F2 - F2 C3 F2 | F2 F2 F3 F2 - F2 C3 A2 |
			C3 C3 C4 C3 - C3 G3 C3 | C3 C3 C4 C3 - C3 G3 A2 | G2 G2 G3 G2 - G2 D3 G2 | G2 G2 G3 G2 - G2 D3 B2`},
		{sine, .24, .07, "G2>G1 -:3"},
		{noise, .1, .03, "- C9 C7 C9 - C9 C7 C7"},
	}},
	{"machine.wav", full, .125, []part{{saw, .1, 0, "E2:8"}, {noise, .45, .04, "C5 - C4 C4"}}},
	{"lay.wav", full, .05, []part{{triangle, .4, .04, "G3 D4:2"}, {noise, .3, .015, "C7:3"}}},
	{"take-up.wav", full, .05, []part{{triangle, .4, .04, "D4 G3>D3:2"}, {noise, .3, .03, "C6:3"}}},
	{"shipped.wav", full, .07, []part{{bell, .25, .12, "E5 A5 E6:3"}}},
}
