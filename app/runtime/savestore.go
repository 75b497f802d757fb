package runtime

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// OpenSaves returns the saved games of the game that a scene belongs to. The function open gives the store with a name,
// on a disk or in a browser.
func OpenSaves(s *scene.Scene, open func(name string) play.SaveStore) (play.SaveStore, error) {
	identity, err := s.Project().ReadIdentity(s.Loader.FS)
	if err != nil {
		return nil, err
	}
	own := open(cmp.Or(identity.ID, s.Project().GameName()))
	if identity.FormerName == "" {
		return own, nil
	}
	return movedStore{own, open(identity.FormerName)}, nil
}

// movedStore reads the slots that it lacks from the store that a game had before its identity. It never writes there,
// since other games may have that name too.
type movedStore struct {
	play.SaveStore
	former play.SaveStore
}

func hasSlot(slots []string, slot string) bool {
	return slices.ContainsFunc(slots, func(other string) bool { return strings.EqualFold(disk.NormalName(other), disk.NormalName(slot)) })
}

func (m movedStore) Slots() ([]string, error) {
	own, err := m.SaveStore.Slots()
	former, formerErr := m.former.Slots()
	return append(own, slices.DeleteFunc(former, func(slot string) bool { return hasSlot(own, slot) })...), errors.Join(err, formerErr)
}

func (m movedStore) Read(slot string) ([]byte, error) {
	data, err := m.SaveStore.Read(slot)
	if errors.Is(err, fs.ErrNotExist) {
		return m.former.Read(slot)
	}
	return data, err
}

func (m movedStore) Describe(slot string) string {
	if _, err := m.SaveStore.Read(slot); errors.Is(err, fs.ErrNotExist) {
		return m.former.Describe(slot)
	}
	return m.SaveStore.Describe(slot)
}
