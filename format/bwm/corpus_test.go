package bwm

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/internal/corpus"
)

func realFiles(t testing.TB) []string {
	return slices.Concat(corpus.Glob(t, "samples/wok/*"), corpus.Glob(t, "samples/?wk/*"), corpus.Glob(t, "kits/*/*.wok"))
}

func TestRealFilesReadBackEqual(t *testing.T) {
	for _, path := range realFiles(t) {
		data := corpus.Read(t, path)
		m, err := Decode(data)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if flaws := Verify(data); flaws != nil {
			t.Logf("%s: %v", filepath.Base(path), flaws)
		}
		written := m.Encode()
		again, err := Decode(written)
		if diff := cmp.Diff(m, again); err != nil || diff != "" || Verify(written) != nil {
			t.Errorf("%s: %v %v %s", path, err, Verify(written), diff)
		}
		if len(written) != len(data) {
			t.Logf("%s size %d %d", path, len(data), len(written))
		}
	}
}
