package project

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// IdentityFileName is the file in a project's folder that holds its Identity. It is apart from the project file, since
// undo must never change it, and since it must not make its folder the project of the folders below.
const IdentityFileName = "tilewright.game.json"

// Identity tells a game's saved games from those of every other game, whatever they are called.
type Identity struct {
	// ID names the folder of the saved games. It is "" for a game that has no identity yet.
	ID string
	// FormerName named that folder before the game had an ID.
	FormerName string
}

// NewIdentity returns an identity that no other game has, for a game with a name.
func NewIdentity(name string) Identity {
	return Identity{ID: fmt.Sprintf("%.12s-%.12s", name, strings.ToLower(rand.Text())), FormerName: name}
}

// IdentityPath is the file of the project's Identity, which need not exist.
func (p *Project) IdentityPath() string { return filepath.Join(p.Dir, IdentityFileName) }

// ReadIdentity returns the project's Identity, which is zero if it has none.
func (p *Project) ReadIdentity(files disk.FS) (Identity, error) {
	file, err := files.ReadJSON(p.IdentityPath())
	if errors.Is(err, fs.ErrNotExist) {
		return Identity{}, nil
	}
	if err != nil {
		return Identity{}, err
	}
	identity := Identity{ID: file.Get("id").Text, FormerName: file.Get("formerName").Text}
	if identity.ID == "" {
		return Identity{}, disk.WithPath(p.IdentityPath(), errors.New(`needs an "id"`))
	}
	return identity, nil
}

// Encode returns what the identity's file holds.
func (i Identity) Encode() field.Value {
	return field.Object().With("id", field.TextOf(i.ID)).With("formerName", field.TextOf(i.FormerName))
}
