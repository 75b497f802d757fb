package files

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

func TestAWriteThatComesWithAChmodCounts(t *testing.T) {
	dir := t.TempDir()
	for op, want := range map[fsnotify.Op]bool{fsnotify.Write: true, fsnotify.Write | fsnotify.Chmod: true, fsnotify.Create | fsnotify.Chmod: true, fsnotify.Chmod: false} {
		_, counts := NewIndex(nil).classify(dir, new(folderWatcher), fsnotify.Event{Name: filepath.Join(dir, "a.png"), Op: op})
		wt.Equal(t, counts, want)
	}
}

func TestAFolderThatIsReplacedOrComesBackIsReadAndWatched(t *testing.T) {
	for _, c := range []struct{ file, folder string }{
		{"top/game/art.v2/a.png", "top/game/art.v2"},
		{"top/game/art/deep/a.png", "top/game/art"},
		{"top/game/a.png", "top/game"},
		{"top/game/a.png", "top"},
		{"outside/a.png", "outside"},
	} {
		t.Run(c.folder, func(t *testing.T) {
			t.Parallel()
			root, woken := t.TempDir(), make(chan bool, 100)
			path, folder := filepath.Join(root, c.file), filepath.Join(root, c.folder)
			write := func() {
				wt.OK(t, os.MkdirAll(filepath.Dir(path), 0o700))
				wt.OK(t, os.WriteFile(path, nil, 0o600))
			}
			x := NewIndex(func() { woken <- true })
			reported := func(what string, change func()) {
				for change(); !slices.Contains(x.TakeChanged(), field.Path(path)); {
					select {
					case <-woken:
					case <-time.After(time.Minute):
						t.Fatal("no news of", what)
					}
				}
			}
			write()
			wt.OK(t, os.MkdirAll(filepath.Join(root, "top/game"), 0o700))
			wt.Write(t, filepath.Join(root, "top/game"), "b.png", "")
			x.Watch([]field.Path{field.Path(path)})
			x.Follow(filepath.Join(root, "top/game"))
			<-woken
			reported("a swap", func() { wt.OK(t, os.Rename(folder, filepath.Join(root, "old"))); write() })
			reported("a write after that", write)
			reported("a quick replacement", func() { wt.OK(t, os.RemoveAll(folder)); write() })
			reported("a removal", func() { wt.OK(t, os.RemoveAll(folder)) })
			reported("a return", write)
			reported("a write after that", write)
			wt.Equal(t, slices.Contains(x.Files(), field.Path(path)), c.folder != "outside")
		})
	}
}
