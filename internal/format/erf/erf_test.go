package erf_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/internal/format/archive/archivetest"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/res"
)

var small = []byte("MOD V1.0" +
	"\x00\x00\x00\x00" + "\x00\x00\x00\x00" + // no descriptions
	"\x02\x00\x00\x00" + // entries
	"\xa0\x00\x00\x00" + "\xa0\x00\x00\x00" + "\xd0\x00\x00\x00" + // descriptions, keys, table
	"\x00\x00\x00\x00" + "\x00\x00\x00\x00" + "\xff\xff\xff\xff" + // year, day, text number
	strings.Repeat("\x00", 116) +
	"module\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x00" + "\xde\x07\x00\x00" + // key 0: IFO
	"sixteen_letters_" + "\x01\x00\x00\x00" + "\x0a\x00\x00\x00" + // key 1: TXT
	"\xe0\x00\x00\x00" + "\x03\x00\x00\x00" +
	"\xe3\x00\x00\x00" + "\x05\x00\x00\x00" +
	"abc" + "hello")

var smallEntries = []res.Entry{archivetest.Entry("module.ifo", "abc"), archivetest.Entry("sixteen_letters_.txt", "hello")}

func TestRead(t *testing.T) {
	set, err := erf.Read(res.Memory(bytes.Replace(small, []byte("module"), []byte("MoDuLe"), 1)), "here")
	if err != nil {
		t.Fatal(err)
	}
	archivetest.Equal(t, set.Entries(), smallEntries)
	if entry, _ := set.Find("MODULE", res.IFO); entry.Origin != "here" {
		t.Errorf("origin %q", entry.Origin)
	}
}

func TestReadInsideAnotherFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "outer")
	if err := os.WriteFile(path, slices.Concat([]byte("before"), small, []byte("after")), 0o666); err != nil {
		t.Fatal(err)
	}
	set, err := erf.Read(res.Section{Path: path, Offset: 6, Length: int64(len(small))}, "")
	if err != nil {
		t.Fatal(err)
	}
	archivetest.Equal(t, set.Entries(), smallEntries)
}

func TestDamaged(t *testing.T) {
	archivetest.Refuses(t, small, func(data []byte) error {
		_, err := erf.Read(res.Memory(data), "")
		return err
	}, map[string]archivetest.Damage{
		"empty":          {At: 0, Want: "cut off"},
		"another format": {At: 0, Bytes: "RIM ", Want: `starts with "RIM "`},
		"another game's": {At: 4, Bytes: "V1.1", Want: `"V1.1"`},
		"cut in a key":   {At: 170, Want: "the list of names should end at byte 208"},
		"cut in content": {At: 230, Want: "sixteen_letters_.txt should end at byte 232"},
		"huge count":     {At: 16, Bytes: "\xff\xff\xff\xff", Want: "the limit is"},
		"huge entry":     {At: 212, Bytes: "\xff\xff\xff\xff", Want: "module.ifo should end"},
	})
}

func TestWriteToAStream(t *testing.T) {
	var out bytes.Buffer
	if err := erf.Write(&out, erf.MOD, smallEntries); err != nil || !bytes.Equal(out.Bytes(), small) {
		t.Errorf("got %q, %v", out.Bytes(), err)
	}
}

func TestWriteToAFileComputesOnce(t *testing.T) {
	var calls atomic.Int32
	entries := slices.Clone(smallEntries)
	for i, entry := range smallEntries {
		entries[i].Data = res.Computed(func() ([]byte, error) {
			calls.Add(1)
			return entry.Bytes()
		})
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "a.mod"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := erf.Write(file, erf.MOD, entries); err != nil {
		t.Fatal(err)
	}
	if got := corpus.Read(t, file.Name()); !bytes.Equal(got, small) || calls.Load() != 2 {
		t.Errorf("got %q after %d computations", got, calls.Load())
	}
}

func TestWriteRefuses(t *testing.T) {
	many := make([]res.Entry, erf.MaxEntries+1)
	broken := res.Entry{ID: res.NewID("b", res.TXT), Data: res.Computed(func() ([]byte, error) { return nil, errors.New("no luck") })}
	for want, entries := range map[string][]res.Entry{
		"1 to 16 characters":  {archivetest.Entry("seventeen_letters.txt", "")},
		"stored twice":        {smallEntries[0], smallEntries[0]},
		"more than the 16384": many,
		"b.txt: no luck":      {smallEntries[0], broken},
		"limit of 2 GB":       {{ID: broken.ID, Data: res.Section{Length: 1 << 31}}},
	} {
		if err := erf.Write(io.Discard, erf.MOD, entries); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Each entry of a real module must start with its own type's signature, which
// it would not if names, types and places were out of step.
func TestCorpus(t *testing.T) {
	for _, path := range slices.Concat(corpus.Glob(t, "samples/erf/*"), corpus.Glob(t, "mods/*")) {
		set, err := erf.Open(path)
		if err != nil || len(set.Entries()) == 0 {
			t.Fatalf("%s: %v", path, err)
		}
		for _, entry := range set.Entries() {
			if slices.Contains([]res.Type{res.IFO, res.ARE, res.GIT, res.UTD, res.UTP, res.DLG, res.NCS}, entry.Type) {
				if content, _ := entry.Bytes(); !bytes.HasPrefix(content, []byte(strings.ToUpper(entry.Type.String()))) {
					t.Errorf("%s: %s starts with %.4q", path, entry.ID, content)
				}
			}
		}
		archivetest.Equal(t, rewrite(t, set.Entries()), set.Entries())
	}
}

func rewrite(t *testing.T, entries []res.Entry) []res.Entry {
	var out bytes.Buffer
	if err := erf.Write(&out, erf.ERF, entries); err != nil {
		t.Fatal(err)
	}
	again, err := erf.Read(res.Memory(out.Bytes()), "")
	if err != nil {
		t.Fatal(err)
	}
	return again.Entries()
}

func FuzzRead(f *testing.F) {
	f.Add(small)
	f.Fuzz(func(t *testing.T, data []byte) {
		if set, err := erf.Read(res.Memory(data), ""); err == nil && archive.CheckNames(set.Entries()) == nil {
			archivetest.Equal(t, rewrite(t, set.Entries()), set.Entries())
		}
	})
}

func ExampleWrite() {
	var module bytes.Buffer
	note := res.Entry{ID: res.NewID("readme", res.TXT), Data: res.Memory("Made with kotorkit")}
	if err := erf.Write(&module, erf.MOD, []res.Entry{note}); err != nil {
		panic(err)
	}
	set, _ := erf.Read(res.Memory(module.Bytes()), "my.mod")
	entry, _ := set.Find("README", res.TXT)
	content, _ := entry.Bytes()
	fmt.Printf("%s in %s: %s\n", entry.ID, entry.Origin, content)
	// Output: readme.txt in my.mod: Made with kotorkit
}
