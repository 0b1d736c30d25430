package txi_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/txi"
)

const sample = "  EnvMapTexture\tEnv \r\n\nblending additive\nbumpmaptexture e\nbumpyshinytexture ENV\nbumpreplacementtexture NULL\nenvmaptexture\nwateralpha 0.25"

func TestRead(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{sample, "\ufeff" + sample, utf16} {
		if got := txi.References([]byte(text)); !slices.Equal(got, []string{"env", "e"}) {
			t.Errorf("%q names %q", text, got)
		}
		if got, _ := txi.Value([]byte(text), "blending"); got != "additive" || txi.Number([]byte(text), "wateralpha") != 0.25 {
			t.Errorf("%q: wrong values", text)
		}
		if got := txi.Rename([]byte(text), nil); string(got) != sample {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

func TestRenameChangesOnlyTheNames(t *testing.T) {
	got := txi.Rename([]byte(sample), func(name string) string { return "new_" + name })
	want := strings.NewReplacer("\tEnv", "\tnew_env", " e\n", " new_e\n", " ENV", " new_env").Replace(sample)
	if string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if got := txi.Rename([]byte(sample), func(name string) string { return name }); string(got) != sample {
		t.Errorf("names that stay were rewritten: %q", got)
	}
}

func TestFrames(t *testing.T) {
	for text, want := range map[string][2]int{
		"proceduretype cycle\nnumx 4\nnumy 2.0":  {4, 2},
		"proceduretype cycle\nnumx -3\nnumy NaN": {1, 1},
		"proceduretype cycle\nnumx 1e30\nnumy 3": {1, 3},
		"proceduretype water\nnumx 4":            {0, 0},
	} {
		if columns, rows, _ := txi.Frames([]byte(text)); [2]int{columns, rows} != want {
			t.Errorf("%q: %d x %d, want %v", text, columns, rows, want)
		}
	}
}

func TestSamples(t *testing.T) {
	references := 0
	for _, path := range corpus.Glob(t, "samples/txi/*.txi") {
		data := corpus.Read(t, path)
		references += len(txi.References(data))
		if !txi.Begins(data) || !bytes.Equal(txi.Rename(data, func(string) string { return "" }), data) {
			t.Errorf("%s is not known as a TXI, or does not read back equal", path)
		}
	}
	if references != 1 {
		t.Errorf("the samples name %d textures, want 1", references)
	}
}

func FuzzRename(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		txi.Frames(data)
		txi.Begins(data)
		data = append([]byte("\n"), data...) // no byte-order mark
		renamed := txi.References(txi.Rename(data, func(string) string { return "other" }))
		if len(txi.References(data)) > 0 && !slices.Equal(renamed, []string{"other"}) {
			t.Errorf("after renaming it names %q", renamed)
		}
	})
}
