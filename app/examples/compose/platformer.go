package main

// A beat of the music is an eighth note.
var platformer = []score{
	{"theme.mp3", compressed, .21, []part{
		{square, .13, .45, `
			E5 G5 C6:2 G5 E5 G5:2 | A5:2 G5 E5 C5:2 -:2 | F5 A5 C6:2 A5 F5 A5:2 | G5:3 F5 D5:2 -:2 |
			E5 G5 C6:2 D6 C6 G5:2 | A5:2 C6 A5 E5:2 -:2 | F5:2 A5:2 G5:2 B4 D5 | C5:4 -:4 |
			A5:3 G5 F5:2 C5:2 | G5:3 F5 E5:2 C5:2 | D5 E5 F5:2 A5:2 F5:2 | E5:2 D5:2 G4:2 - G4`},
		{triangle, .24, .5, `
			C3:2 G3:2 C3:2 G3:2 | A2:2 E3:2 A2:2 E3:2 | F2:2 C3:2 F3:2 C3:2 | G2:2 D3:2 G3:2 B2:2 |
			C3:2 G3:2 C3:2 G3:2 | A2:2 E3:2 A2:2 E3:2 | F2:2 C3:2 G2:2 D3:2 | C3:2 G2:2 C3:2 E3:2 |
			F2:2 C3:2 F3:2 C3:2 | C3:2 G3:2 C3:2 G3:2 | D3:2 A3:2 D3:2 A2:2 | G2:2 D3:2 G2:2 B2:2`},
		{sine, .22, .06, "A2>A1 -:3 A2>A1 A2>A1 -:2"},
		{noise, .12, .035, "- C9 C7 C9"},
	}},
	{"jump.wav", full, .14, []part{{square, .22, .12, "D4>A5"}}},
	{"step.wav", full, .06, []part{{noise, .5, .02, "C5>C4"}}},
	{"coin.wav", full, .06, []part{{bell, .3, .11, "G5 D6:4"}}},
	{"hurt.wav", full, .3, []part{{saw, .3, .18, "A4>A2"}, {noise, .3, .06, "C7>C5"}}},
	{"goal.wav", full, .11, []part{{square, .2, .3, "C5 E5 G5 C6:2 G5 C6:4"}, {triangle, .25, .4, "C4:3 E4:3 G4:4"}}},
}
