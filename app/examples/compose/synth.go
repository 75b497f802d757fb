package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// score is a piece of music or an effect: some parts that play together.
type score struct {
	file    string
	quality quality
	// beat is the length, in seconds, of a note that gives no other.
	beat  float64
	parts []part
}

// part is one instrument's notes, with spaces between them. A part that is shorter than the longest repeats.
//
//	C4  F#3  Bb2   a note, for one beat
//	C4:3           for three beats
//	C4>C5          sliding to another
//	-  -:2         a rest
//	|              a bar line, which is only for the reader
type part struct {
	timbre timbre
	volume float64
	// decay is the seconds in which a note falls to about a third. With 0 it holds.
	decay float64
	notes string
}

// timbre gives the strengths of a tone's harmonics. With none the tone is noise, which is brighter for a higher note.
type timbre []float64

var (
	noise    timbre
	sine     = timbre{1}
	flute    = timbre{1, .25, .12, .03}
	horn     = timbre{.7, .45, .25, .12, .05}
	harp     = timbre{.9, .35, .12, .08}
	bell     = timbre{1, 0, 0, .3, 0, 0, .1}
	triangle = timbre{1, 0, -1. / 9, 0, 1. / 25, 0, -1. / 49}
	square   = timbre{1, 0, 1. / 3, 0, 1. / 5, 0, 1. / 7, 0, 1. / 9}
	saw      = timbre{.7, .35, .23, .17, .14, .11, .1, .08}
)

// note is a tone that slides between two frequencies, which are 0 for a rest.
type note struct{ from, to, beats float64 }

var notePattern = regexp.MustCompile(`^(?:-|([A-G][#b]?\d)(?:>([A-G][#b]?\d))?)(?::(\d+(?:\.\d+)?))?$`)

func parseNotes(text string) (notes []note, beats float64, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "|", " ")) {
		match := notePattern.FindStringSubmatch(word)
		if match == nil {
			return nil, 0, fmt.Errorf("%q is not a note", word)
		}
		length, _ := strconv.ParseFloat(cmp.Or(match[3], "1"), 64) // The pattern takes only numbers.
		notes = append(notes, note{frequency(match[1]), frequency(cmp.Or(match[2], match[1])), length})
		beats += length
	}
	return notes, beats, nil
}

// frequency is that of a note's name, such as 440 for A4, or 0 for no name.
func frequency(name string) float64 {
	if name == "" {
		return 0
	}
	semitone := strings.IndexByte("C D EF G A B", name[0]) + strings.Count(name, "#") - strings.Count(name, "b")
	octave := int(name[len(name)-1] - '0')
	return 440 * math.Exp2(float64(octave-4)+float64(semitone-9)/12)
}

func (s score) render() ([]float64, error) {
	notes, lengths, longest := make([][]note, len(s.parts)), make([]float64, len(s.parts)), 0.0
	for i, p := range s.parts {
		var err error
		if notes[i], lengths[i], err = parseNotes(p.notes); err != nil {
			return nil, err
		}
		longest = max(longest, lengths[i])
	}
	rate := float64(s.quality.rate)
	sampleAt := func(beats float64) int { return int(math.Round(beats * s.beat * rate)) }
	samples, random := make([]float64, sampleAt(longest)), rand.New(rand.NewPCG(1, 1))
	for i, p := range s.parts {
		if math.Mod(longest, lengths[i]) != 0 {
			return nil, fmt.Errorf("part %d has %v beats, which do not divide the whole of %v", i+1, lengths[i], longest)
		}
		for at := 0.0; at < longest; {
			for _, n := range notes[i] {
				p.play(n, samples[sampleAt(at):sampleAt(at+n.beats)], rate, random)
				at += n.beats
			}
		}
	}
	for _, sample := range samples {
		if math.Abs(sample) > 1 {
			return nil, fmt.Errorf("it is too loud, at %.2f of full scale", math.Abs(sample))
		}
	}
	return samples, nil
}

// play adds a note to its stretch of samples. It starts and ends at silence, so that neither it nor a loop clicks.
func (p part) play(n note, into []float64, rate float64, random *rand.Rand) {
	attack, release := .003*rate, .015*rate
	if n.from == 0 {
		return
	}
	var phase, filtered float64
	for i := range into {
		pitch := n.from * math.Pow(n.to/n.from, float64(i)/float64(len(into)))
		level := p.volume * min(float64(i)/attack, float64(len(into)-1-i)/release, 1)
		if p.decay > 0 {
			level *= math.Exp(-float64(i) / rate / p.decay)
		}
		if p.timbre == nil {
			filtered += (2*random.Float64() - 1 - filtered) * (1 - math.Exp(-2*math.Pi*pitch/rate))
			into[i] += level * filtered
		}
		phase += 2 * math.Pi * pitch / rate
		for k, strength := range p.timbre {
			if harmonic := float64(k + 1); pitch*harmonic < rate/2 { // A higher one would be heard as a wrong note.
				into[i] += level * strength * math.Sin(phase*harmonic)
			}
		}
	}
}
