package gff_test

import (
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
)

func readsBackEqual(t testing.TB, name string, data []byte) {
	t.Helper()
	file, err := gff.Decode(data)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	again, err := gff.Decode(file.Encode())
	if err != nil || !file.Equal(again) {
		t.Errorf("%s does not read back equal: %v", name, err)
	}
}

func TestSamplesReadBackEqual(t *testing.T) {
	for _, path := range append(corpus.Glob(t, "samples/gff/*"), corpus.Glob(t, "samples/pth/*")...) {
		readsBackEqual(t, path, corpus.Read(t, path))
	}
}

func TestModsReadBackEqual(t *testing.T) {
	files := 0
	for _, path := range corpus.Glob(t, "mods/*.mod") {
		archive, err := erf.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range archive.Entries() {
			data, err := entry.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			if len(data) >= 8 && string(data[4:8]) == "V3.2" {
				readsBackEqual(t, path+": "+entry.String(), data)
				files++
			}
		}
	}
	if files < 1000 {
		t.Errorf("found only %d GFF files", files)
	}
	t.Logf("%d files", files)
}

func BenchmarkDecode(b *testing.B) {
	data := corpus.Read(b, corpus.Path(b, "samples", "gff", "ORIHA.dlg"))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := gff.Decode(data); err != nil {
			b.Fatal(err)
		}
	}
}
