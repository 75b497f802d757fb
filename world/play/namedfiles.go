package play

import "tilewright/world/field"

// namedFiles collects the files that scripts have named since play began. It does not rewind.
type namedFiles struct {
	inOrder []field.Path
	seen    map[field.Path]bool
	// note is kept, so that FileNoter need not allocate.
	note func(field.Path) field.Path
}

// FileNoter returns the Redirect for a field.Context in which scripts name files. It adds each to NamedFiles.
func (g *Game) FileNoter() func(field.Path) field.Path {
	if g.named.note == nil {
		g.named.seen = map[field.Path]bool{}
		g.named.note = func(file field.Path) field.Path {
			if !g.named.seen[file] {
				g.named.seen[file], g.named.inOrder = true, append(g.named.inOrder, file)
			}
			return file
		}
	}
	return g.named.note
}

// NamedFiles lists the files that scripts have named since Start, in order. The editor checks that an export would hold them.
func (g *Game) NamedFiles() []field.Path { return g.named.inOrder }
