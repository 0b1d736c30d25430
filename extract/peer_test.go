package extract_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

const listKits = `
import sys
from pykotor.tools.indoorkit import load_kits_with_missing_files
kits, missing = load_kits_with_missing_files(sys.argv[1])
for k in sorted(kits, key=lambda k: k.id):
    print(k.id, len(k.components), len(k.doors), len(k.skyboxes), len(k.lightmaps))
for file in missing:
    print("missing", file)
`

func TestPyKotorLoadsEveryKit(t *testing.T) {
	for _, path := range corpus.Glob(t, "truth/*.json") {
		_, module := readTruth(t, path)
		kits := t.TempDir()
		k, _, err := extract.Save(t.Context(), module, kits, extract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		// PyKotor asks for these in upper case, which is all the same on Windows.
		for _, pattern := range []string{"skyboxes/*", "textures/*.txi"} {
			for _, file := range must(filepath.Glob(filepath.Join(kits, k.ID, pattern))) {
				stem, ext, _ := strings.Cut(filepath.Base(file), ".")
				if err := os.Rename(file, filepath.Join(filepath.Dir(file), strings.ToUpper(stem)+"."+ext)); err != nil {
					t.Fatal(err)
				}
			}
		}
		got := corpus.PyKotor(t, listKits, kits)
		if want := fmt.Sprintln(k.ID, len(k.Components), k.Doors, len(k.Skyboxes), k.Lightmaps); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
