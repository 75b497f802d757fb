package field

import "strings"

// Names is a list of names, typed with commas or semicolons between them.
type Names []string

// Kind implements Custom.
func (*Names) Kind() Kind { return TextKind }

// Encode implements Custom.
func (n *Names) Encode(Context) Value { return TextOf(strings.Join(*n, ", ")) }

// Decode implements Custom.
func (n *Names) Decode(v Value, _ Context) error {
	rows, err := v.AsRows()
	for name := range strings.FieldsFuncSeq(strings.Join(rows, ","), func(r rune) bool { return r == ',' || r == ';' }) {
		if name = strings.TrimSpace(name); name != "" {
			*n = append(*n, name)
		}
	}
	return err
}

// Has says whether a name is listed, in any letter case.
func (n Names) Has(name string) bool {
	for _, listed := range n {
		if strings.EqualFold(listed, name) {
			return true
		}
	}
	return false
}
