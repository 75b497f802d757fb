package subset

import "slices"

// cffIndex is an array of byte strings in a CFF table: a count, the size of an offset, the offsets, and the strings.
type cffIndex struct {
	offsets, data []byte
	offsetSize    int
	// end is where the array ends in the table.
	end int
}

func readIndex(table []byte, at int) cffIndex {
	count, size := int(big.Uint16(table[at:])), int(table[at+2])
	start := at + 3 + (count+1)*size
	index := cffIndex{offsets: table[at+3 : start], offsetSize: size}
	index.end = start + index.offset(count)
	index.data = table[start:index.end]
	return index
}

func (x cffIndex) offset(i int) (n int) {
	for _, b := range x.offsets[i*x.offsetSize:][:x.offsetSize] {
		n = n<<8 | int(b)
	}
	return n - 1 // The file counts from 1.
}

func (x cffIndex) setOffset(i, n int) {
	for place := range x.offsetSize {
		x.offsets[(i+1)*x.offsetSize-1-place] = byte((n + 1) >> (8 * place))
	}
}

func (x cffIndex) item(i int) []byte { return x.data[x.offset(i):x.offset(i+1)] }

// cutCFF empties the programs of the glyphs that are not kept. The room that this frees is filled with zeros, which take
// none in a zip, so that nothing else in the table has to move. Shared subroutines stay.
func cutCFF(table []byte, keep []bool) {
	const headerSizeAt, endChar = 2, 14
	names := readIndex(table, int(table[headerSizeAt]))
	programs := readIndex(table, charStringsOffset(readIndex(table, names.end).item(0)))
	old := cffIndex{offsets: slices.Clone(programs.offsets), data: slices.Clone(programs.data), offsetSize: programs.offsetSize}
	clear(programs.data)
	end := 0
	for id, kept := range keep {
		program := old.item(id)
		if !kept && len(program) > 0 {
			program = []byte{endChar}
		}
		end += copy(programs.data[end:], program)
		programs.setOffset(id+1, end)
	}
}

// charStringsOffset finds where the glyphs' programs are, in a Top DICT. In a DICT, each key comes after its numbers.
func charStringsOffset(dict []byte) (number int) {
	const charStrings, twoByteKey, lastKey, short, long, decimal = 17, 12, 21, 28, 29, 30
	for dict[0] != charStrings {
		size := 1
		switch first := int(dict[0]); {
		case first == twoByteKey:
			size = 2
		case first <= lastKey:
		case first == short:
			number, size = int(big.Uint16(dict[1:])), 3
		case first == long:
			number, size = int(big.Uint32(dict[1:])), 5
		case first == decimal: // Its digits are half bytes, and 0xF ends them.
			for size = 2; dict[size-1]&0xF != 0xF; {
				size++
			}
		case first <= 246:
			number = first - 139
		default: // From 251 it is negative, which no offset is.
			number, size = (first-247)*256+int(dict[1])+108, 2
		}
		dict = dict[size:]
	}
	return number
}
