package project

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project/types"
)

// typesKey is the member that holds types, in the project file and in a scene that carries its own.
const typesKey = "types"

// TypeStore is another editor's file that holds a project's types, such as a Tiled project.
type TypeStore interface {
	// Path is the file, absolute.
	Path() string
	// Read returns the types that the file holds now, and a store that has seen the file as it is now.
	Read() (TypeStore, *types.Set, error)
	// Stage writes the types back, changing only what was edited. renames leads from the file's names to theirs.
	Stage(tx *disk.Transaction, set *types.Set, renames []types.Rename) error
	// ChangedOnDisk says whether another program has written the file since it was read or saved.
	ChangedOnDisk() bool
}

// UseTypeStore makes a file, which holds a set of types, the place where a project that was just opened keeps its
// types. The project keeps those of its own that have other names.
func (p *Project) UseTypeStore(store TypeStore, set *types.Set) {
	p.TypeStore, p.Settings.Types = store, set.WithMissing(p.Settings.Types)
}

// Adopt gives a project that was just opened the types that it lacks, without counting that as an edit.
func (p *Project) Adopt(set *types.Set) {
	if all := p.Settings.Types.WithMissing(set); all != p.Settings.Types {
		p.Settings.Types, p.first = all, nil
	}
}

// Carry returns the extra members of a scene that is saved in a folder, with some types that its project there lacks.
func Carry(extra field.Value, set *types.Set, dir string) field.Value {
	if set.IsEmpty() {
		return extra.Without(typesKey)
	}
	return extra.With(typesKey, set.Encode(field.Context{Dir: dir}))
}

// AdoptCarried adopts the types that Carry put among a scene's extra members.
func (p *Project) AdoptCarried(extra field.Value, dir string) error {
	carried, err := types.Decode(extra.Get(typesKey), field.Context{Dir: dir})
	if err == nil {
		p.Adopt(carried)
	}
	return err
}

// Reopen reads the project of a folder again, with the same TypeStore.
func (p *Project) Reopen(files disk.FS, dir string) (*Project, error) {
	fresh, err := Open(files, dir)
	if err != nil || p.TypeStore == nil {
		return fresh, err
	}
	store, set, err := p.TypeStore.Read()
	if err != nil {
		return nil, err
	}
	fresh.UseTypeStore(store, set)
	return fresh, nil
}

// Files lists the project file and the TypeStore's.
func (p *Project) Files() []field.Path {
	if p.TypeStore == nil {
		return []field.Path{field.Path(p.Path())}
	}
	return []field.Path{field.Path(p.Path()), field.Path(p.TypeStore.Path())}
}

// SharesTypesWith says whether two projects keep their types in the same file.
func (p *Project) SharesTypesWith(other *Project) bool {
	own, others := p.Files(), other.Files()
	return own[len(own)-1] == others[len(others)-1]
}

// SavedTypes are the types as they were last read or saved.
func (p *Project) SavedTypes() *types.Set { return p.onDisk.Types }

// TypesChanged says whether the types were edited since they were read or saved.
func (p *Project) TypesChanged() bool { return p.Settings.Types != p.onDisk.Types }

// TypeStoreChanged says whether there is a TypeStore, and another program has written it.
func (p *Project) TypeStoreChanged() bool { return p.TypeStore != nil && p.TypeStore.ChangedOnDisk() }

// UnsavedRenames lists the renames that the project's files have yet to follow. A rename that was saved and then undone
// is listed in reverse.
func (p *Project) UnsavedRenames() (unsaved []types.Rename) {
	saved, made := p.onDisk.Renames, p.Settings.Renames
	for len(saved) > 0 && len(made) > 0 && saved[0] == made[0] {
		saved, made = saved[1:], made[1:]
	}
	for _, undone := range slices.Backward(saved) {
		undone.From, undone.To = undone.To, undone.From
		unsaved = append(unsaved, undone)
	}
	return append(unsaved, made...)
}

// WithTypes returns a copy of the settings with other types.
func (s *Settings) WithTypes(set *types.Set) *Settings {
	next := *s
	next.Types = set
	return &next
}

// Encode writes the settings as the project file in a folder holds them.
func (s *Settings) Encode(dir string) (field.Value, error) {
	file, err := disk.Encode(s)
	return Carry(file, s.Types, dir), err
}

// Decode reads a value that Encode wrote, whose paths start from a folder.
func (s *Settings) Decode(file disk.JSON, v field.Value, dir string) error {
	// The types are read apart, since they need the folder. Naming them here keeps them out of Unknown.
	withTypes := struct {
		*Settings `json:",embed"`
		Skipped   jsontext.Value `json:"types"`
	}{Settings: s}
	err := disk.Decode(file, v, &withTypes)
	if err == nil {
		s.Types, err = types.Decode(v.Get(typesKey), field.Context{Dir: dir})
	}
	return file.Locate(err)
}
