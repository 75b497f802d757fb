package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/world/scene"

	"github.com/klauspost/compress/s2"
)

// sampleRecords reads the records of a stored journal, other than its commits, and decompresses them.
func sampleRecords(t testing.TB, data []byte) (all []record) {
	for r := range records(bytes.NewReader(data), int64(len(data)), func(k kind) bool { return k != commitRecord }) {
		var err error
		if r.data, err = s2.Decode(nil, r.data); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

// FuzzRecover checks that any journal gives a scene or an error. Changing a file at random only breaks its checksums,
// so the fuzzer also supplies the data of one record of a good journal, which is then written with right checksums.
func FuzzRecover(f *testing.F) {
	stored, err := os.ReadFile(filepath.Join("testdata", "format1-across-a-save.journal"))
	if err != nil {
		f.Fatal(err)
	}
	sample := sampleRecords(f, stored)
	for i, r := range sample {
		f.Add(uint8(i), r.data)
	}
	f.Add(uint8(len(sample)), stored)
	base := filepath.Join(f.TempDir(), "fuzz")
	f.Fuzz(func(t *testing.T, place uint8, data []byte) {
		if int(place) < len(sample) { // Otherwise the data is the whole file.
			changed := slices.Clone(sample)
			changed[place].data = data
			var file bytes.Buffer
			if err := new(journalFile).write(&file, changed, nil); err != nil {
				t.Fatal(err)
			}
			data = file.Bytes()
		}
		work := Work{basePath: base}
		if err := os.WriteFile(work.JournalPath(), data, 0o600); err != nil {
			t.Fatal(err)
		}
		listErr := work.read(t.Context(), nil)
		recovered, err := work.Recover(t.Context())
		switch {
		case (recovered == nil) == (err == nil):
			t.Fatalf("Recover gave %v and %v", recovered, err)
		case err == nil && listErr != nil:
			t.Fatalf("the work can be recovered, but would not be listed: %v", listErr)
		}
	})
}

func TestATreeThatNestsWithoutEndIsRefused(t *testing.T) {
	onlyChildren := bytes.Repeat([]byte{1, 1}, 10_000_000)
	r := reader{entities: map[scene.ID][]byte{1: []byte("{}")}}
	if _, err := r.readEntities("a.journal", bytes.NewReader(onlyChildren), 0); err == nil || !strings.Contains(err.Error(), "nest at most") {
		t.Errorf("got %v", err)
	}
}
