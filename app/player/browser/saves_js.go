package browser

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"tilewright/app/runtime"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// storage implements play.SaveStore with the browser's localStorage. Its value is the prefix of the game's keys there. The
// prefix has the game's id, since a host's games may all share one storage.
type storage string

func openSaves(s *scene.Scene) play.SaveStore {
	store, _ := runtime.OpenSaves(s, func(name string) play.SaveStore { // The export has checked the game's identity.
		return storage("tilewright/games/" + url.PathEscape(name) + "/saves/")
	})
	return store
}

// withStorage turns what the browser throws, when its storage is full or turned off, into an error.
func withStorage(use func(items js.Value)) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage is full or turned off: %v", thrown)
		}
	}()
	use(window.Get("Reflect").Call("get", window, "localStorage")) // Only a call's exception can be caught.
	return nil
}

// Slots finds none if the storage is turned off, so that the game can still be played.
func (s storage) Slots() (slots []string, err error) {
	_ = withStorage(func(items js.Value) {
		for i := range items.Length() {
			if slot, ours := strings.CutPrefix(items.Call("key", i).String(), string(s)); ours {
				slots = append(slots, slot)
			}
		}
	})
	return slots, nil
}

func (s storage) Read(slot string) ([]byte, error) {
	var item js.Value
	if err := withStorage(func(items js.Value) { item = items.Call("getItem", string(s)+slot) }); err != nil || item.IsNull() {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	return []byte(item.String()), nil
}

func (s storage) Write(slot string, data []byte) error {
	return withStorage(func(items js.Value) { items.Call("setItem", string(s)+slot, string(data)) })
}

func (s storage) SetAside(slot string) error {
	return withStorage(func(items js.Value) {
		if item := items.Call("getItem", string(s)+slot); !item.IsNull() {
			items.Call("setItem", fmt.Sprint("kept-", time.Now().UnixMilli(), "/", s, slot), item)
			items.Call("removeItem", string(s)+slot)
		}
	})
}

func (s storage) Describe(slot string) string { return "the browser's storage, at " + string(s) + slot }
