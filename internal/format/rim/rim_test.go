package rim_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/internal/format/archive/archivetest"
	"github.com/kotorkit/kotorkit/internal/format/rim"
	"github.com/kotorkit/kotorkit/res"
)

var small = []byte("RIM V1.0" + "\x00\x00\x00\x00" +
	"\x01\x00\x00\x00" + "\x78\x00\x00\x00" + // entries, table
	strings.Repeat("\x00", 100) +
	"m01aa\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\xdc\x07\x00\x00" + // ARE
	"\x00\x00\x00\x00" + "\x98\x00\x00\x00" + "\x03\x00\x00\x00" + // position, offset, size
	"abc")

var smallEntries = []res.Entry{archivetest.Entry("m01aa.are", "abc")}

func read(t *testing.T, data []byte) []res.Entry {
	t.Helper()
	set, err := rim.Read(res.Memory(data), "")
	if err != nil {
		t.Fatal(err)
	}
	return set.Entries()
}

func write(t *testing.T, entries []res.Entry) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := rim.Write(&out, entries); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestRead(t *testing.T) {
	archivetest.Equal(t, read(t, small), smallEntries)
	withoutTableOffset := slices.Clone(small)
	withoutTableOffset[16] = 0
	archivetest.Equal(t, read(t, withoutTableOffset), smallEntries)
}

func TestWrite(t *testing.T) {
	if got := write(t, smallEntries); !bytes.Equal(got, small) {
		t.Errorf("got %q", got)
	}
}

func TestDamaged(t *testing.T) {
	archivetest.Refuses(t, small, func(data []byte) error {
		_, err := rim.Read(res.Memory(data), "")
		return err
	}, map[string]archivetest.Damage{
		"cut in the header": {At: 14, Want: "cut off"},
		"another format":    {At: 0, Bytes: "MOD ", Want: `"MOD V1.0"`},
		"cut in the table":  {At: 130, Want: "the directory should end at byte 152"},
		"cut in content":    {At: 154, Want: "m01aa.are should end at byte 155"},
		"huge count":        {At: 12, Bytes: "\x00\x00\x00\x80", Want: "the limit is"},
	})
}

func TestCorpus(t *testing.T) {
	for _, path := range corpus.Glob(t, "samples/rim/*") {
		entries := read(t, corpus.Read(t, path))
		archivetest.Equal(t, read(t, write(t, entries)), entries)
	}
	// A retail file, with padding between its entries.
	set, err := rim.Read(res.File(corpus.Path(t, "samples/rim/danm13.rim")), "")
	if err != nil {
		t.Fatal(err)
	}
	git, _ := set.Find("m13aa", res.GIT)
	if content, _ := git.Bytes(); len(content) != 51747 || string(content[:8]) != "GIT V3.2" {
		t.Errorf("the GIT has %d bytes and starts with %.8q", len(content), content)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(small)
	f.Fuzz(func(t *testing.T, data []byte) {
		if set, err := rim.Read(res.Memory(data), ""); err == nil && archive.CheckNames(set.Entries()) == nil {
			archivetest.Equal(t, read(t, write(t, set.Entries())), set.Entries())
		}
	})
}
