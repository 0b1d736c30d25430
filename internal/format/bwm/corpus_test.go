package bwm

import (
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
		m := decode(t, data)
		written := m.Encode()
		if diff := cmp.Diff(m, decode(t, written)); diff != "" || len(written) != len(data) {
			t.Errorf("%s: %d bytes became %d; %s", path, len(data), len(written), diff)
		}
		if Verify(data) != nil || Verify(written) != nil {
			t.Errorf("%s: flaws %v, and %v as written", path, Verify(data), Verify(written))
		}
	}
}

// TestDerivedTablesAreThoseOfRealFiles compares with what the games' own tools derived.
func TestDerivedTablesAreThoseOfRealFiles(t *testing.T) {
	tables := func(data []byte) (adjacency []byte, perimeter []string) {
		_, l, _ := decodeAsStored(data)
		for entry := range slices.Chunk(data[l.perimeter.offset:][:8*l.perimeter.count], 8) {
			perimeter = append(perimeter, string(entry))
		}
		slices.Sort(perimeter)
		return data[l.adjacency.offset:][:12*l.adjacency.count], perimeter
	}
	for _, path := range realFiles(t) {
		data := corpus.Read(t, path)
		wantAdjacency, wantPerimeter := tables(data)
		if adjacency, perimeter := tables(decode(t, data).Encode()); !slices.Equal(adjacency, wantAdjacency) || !slices.Equal(perimeter, wantPerimeter) {
			t.Errorf("%s: the adjacency or the perimeter differs", path)
		}
	}
}
