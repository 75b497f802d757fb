package subset

// cutTrueType rewrites the glyf table, and the loca table that indexes it, with only the kept glyphs and their parts.
func cutTrueType(tables map[string][]byte, keep []bool) {
	const locaFormatAt, longOffsets = 50, 1
	glyf, loca, head := tables["glyf"], tables["loca"], tables["head"]
	outline := func(id int) []byte {
		if big.Uint16(head[locaFormatAt:]) == longOffsets {
			return glyf[big.Uint32(loca[4*id:]):big.Uint32(loca[4*id+4:])]
		}
		return glyf[2*int(big.Uint16(loca[2*id:])) : 2*int(big.Uint16(loca[2*id+2:]))]
	}
	var waiting []int
	for id, kept := range keep {
		if kept {
			waiting = append(waiting, id)
		}
	}
	for i := 0; i < len(waiting); i++ {
		for _, part := range partsOf(outline(waiting[i])) {
			if !keep[part] {
				keep[part], waiting = true, append(waiting, part)
			}
		}
	}
	// A glyph's two numbers in hmtx take far more room in a zip than zeros do.
	const metricCountAt = 34
	hmtx, fullMetrics := tables["hmtx"], int(big.Uint16(tables["hhea"][metricCountAt:]))
	var outlines, offsets []byte
	for id, kept := range keep {
		offsets = big.AppendUint32(offsets, uint32(len(outlines)))
		switch at := 2*id + 2*fullMetrics; {
		case kept:
			outlines = append(outlines, outline(id)...)
		case id < fullMetrics-1: // The last advance also stands for all the glyphs after it.
			clear(hmtx[4*id:][:4])
		case id >= fullMetrics && at+2 <= len(hmtx):
			clear(hmtx[at:][:2])
		}
	}
	tables["glyf"], tables["loca"] = outlines, big.AppendUint32(offsets, uint32(len(outlines)))
	big.PutUint16(head[locaFormatAt:], longOffsets)
}

// partsOf lists the glyphs that a composite glyph is put together from.
func partsOf(outline []byte) (parts []int) {
	const headerSize = 10
	const wordArguments, oneScale, more, twoScales, matrix = 0x1, 0x8, 0x20, 0x40, 0x80
	if len(outline) == 0 || int16(big.Uint16(outline)) >= 0 {
		return nil
	}
	for at, flags := headerSize, uint16(more); flags&more != 0; {
		flags = big.Uint16(outline[at:])
		parts = append(parts, int(big.Uint16(outline[at+2:])))
		at += 6
		if flags&wordArguments != 0 {
			at += 2
		}
		switch {
		case flags&oneScale != 0:
			at += 2
		case flags&twoScales != 0:
			at += 4
		case flags&matrix != 0:
			at += 8
		}
	}
	return parts
}
