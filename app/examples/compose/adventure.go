package main

// A beat of the music is an eighth note.
var adventure = []score{
	{"title.wav", small, .24, []part{
		{horn, .27, 1.6, `D4:3 A4:3 | G4 F#4 G4 A4:3 | B4:3 D5:2 B4 | A4:6 | B4:2 C#5 D5:2 B4 | A4:2 F#4 D4:3 | E4 F#4 G4 B4:2 G4 | E4:3 A3:2 C#4`},
		{harp, .17, .3, `
			D3 A3 D4 F#4 D4 A3 | D3 A3 D4 F#4 D4 A3 | G3 B3 D4 G4 D4 B3 | F#3 A3 D4 F#4 D4 A3 |
			G3 B3 D4 G4 D4 B3 | F#3 B3 D4 F#4 D4 B3 | E3 G3 B3 E4 B3 G3 | E3 A3 C#4 E4 C#4 A3`},
		{triangle, .22, 1.5, "D2:6 | D2:6 | G2:6 | D2:6 | G2:6 | B2:6 | E2:6 | A2:6"},
	}},
	{"village.wav", small, .22, []part{
		{flute, .28, .9, `
			B4:2 D5 B4 A4:2 G4:2 | A4 B4 A4 G4 E4:3 - | E4 G4 C5:2 B4 A4 G4:2 | A4:3 B4 A4:3 - |
			B4:2 D5 B4 E5:2 D5:2 | B4 D5 B4 A4 G4:3 - | E4 G4 C5:2 A4 F#4 D4 F#4 | G4:6 - A4`},
		{harp, .16, .28, `
			- G3 B3 D4 - G3 B3 D4 | - G3 B3 E4 - G3 B3 E4 | - G3 C4 E4 - G3 C4 E4 | - F#3 A3 D4 - F#3 A3 D4 |
			- G3 B3 D4 - G3 B3 D4 | - G3 B3 E4 - G3 B3 E4 | - G3 C4 E4 - F#3 A3 D4 | - G3 B3 D4 - G3 B3 D4`},
		{triangle, .24, .7, "G2:4 D3:4 | E2:4 B2:4 | C3:4 G2:4 | D3:4 A2:4 | G2:4 D3:4 | E2:4 B2:4 | C3:4 D3:4 | G2:4 D3:4"},
	}},
	{"dungeon.wav", small, .36, []part{
		{bell, .24, .8, "A4:3 C5 B4:2 E4:2 | F4:3 A4 G#4:4 | A4:3 C5 E5:2 D5:2 | C5:2 A4:2 B4:2 G#4:2"},
		{harp, .17, .35, "A2 E3 A3 E3 A2 E3 B3 E3 | F2 C3 A3 C3 E2 B2 G#3 B2 | A2 E3 A3 E3 A2 E3 C4 E3 | F2 C3 A3 C3 E2 B2 E3 B2"},
		{horn, .17, 0, "A2:8 | F2:4 E2:4"},
		{sine, .2, .09, "A2>A1:0.5 A2>A1:3.5"},
	}},
	{"ending.wav", small, .3, []part{
		{flute, .28, 1.4, "G4:2 C5:3 D5 E5:2 | D5:2 B4:2 G4:4 | A4:2 C5:2 F5:2 E5 D5 | E5:2 D5:2 C5:4"},
		{harp, .17, .4, "C3 G3 C4 E4 G4 E4 C4 G3 | B2 G3 B3 D4 G4 D4 B3 G3 | F3 A3 C4 F4 A4 F4 C4 A3 | G3 C4 G3 B3 C3 G3 C4 E4"},
		{triangle, .22, 1.8, "C3:8 | G2:8 | F2:8 | G2:4 C2:4"},
	}},
	{"sword.wav", full, .06, []part{{noise, .55, .07, "C6>C9:2.5"}, {saw, .08, .05, "A5>A4:2.5"}}},
	{"hit.wav", full, .13, []part{{square, .3, .05, "G4>G2"}, {noise, .5, .035, "C8>C5"}}},
	{"hurt.wav", full, .12, []part{{saw, .36, .14, "E5>A4 C5>A3"}, {noise, .3, .04, "C7>C5:2"}}},
	{"key.wav", full, .07, []part{{bell, .3, .13, "D5 F#5 A5 D6:3"}}},
	{"door.wav", full, .08, []part{{saw, .16, 0, "D3>A3:2 -:2"}, {sine, .5, .07, "-:2 C3>C2:2"}, {noise, .6, .04, "-:2 C5:2"}}},
	{"heart.wav", full, .07, []part{{flute, .32, .16, "G5 C6 E6:2"}}},
	{"select.wav", full, .035, []part{{square, .18, .06, "A5 E6:1.5"}}},
	{"talk.wav", full, .04, []part{{triangle, .25, .04, "E5>D5"}}},
}
