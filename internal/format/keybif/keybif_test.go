package keybif_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/archive/archivetest"
	"github.com/kotorkit/kotorkit/internal/format/keybif"
	"github.com/kotorkit/kotorkit/res"
)

const greeting = "hello hello hello"

var key = []byte("KEY V1  " +
	"\x01\x00\x00\x00" + "\x01\x00\x00\x00" + // BIFs, keys
	"\x40\x00\x00\x00" + "\x57\x00\x00\x00" + // where each table lies
	strings.Repeat("\x00", 40) +
	"\x35\x00\x00\x00" + "\x4c\x00\x00\x00" + "\x0b\x00" + "\x01\x00" + // the BIF's size, name and drive
	"data\\a.bif\x00" +
	"note\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\x0a\x00" + "\x00\x00\x00\x00") // TXT, first of the first BIF

const directory = "BIFFV1  " + "\x01\x00\x00\x00" + "\x00\x00\x00\x00" + "\x14\x00\x00\x00" +
	"\x00\x00\x00\x00" + "\x24\x00\x00\x00" + "\x11\x00\x00\x00" + "\x0a\x00\x00\x00" // id, offset, size, type

var (
	bif = []byte(directory + greeting)
	// The greeting as liblzma packs it.
	bzf = []byte(directory + "\x5d\x00\x00\x80\x00\x00\x34\x19\x49\xee\x8d\xe9\x4f\x7f\x35\xc5\xa3\xff\xff\x78\xa4\x00\x00")
)

func note(key []byte, data res.Data) ([]byte, error) {
	index, err := keybif.Read(res.Memory(key), func(path string) (res.Data, error) {
		if path != "data/a.bif" {
			return nil, errors.New("no such file")
		}
		return data, nil
	})
	if err != nil {
		return nil, err
	}
	entry, ok := index.Find("NOTE", res.TPC, res.TXT)
	if !ok {
		return nil, errors.New("not found")
	}
	return entry.Bytes()
}

func TestRead(t *testing.T) {
	for name, data := range map[string]res.Data{
		"BIF":                     res.Memory(bif),
		"BZF":                     keybif.Compressed{Data: res.Memory(bzf)},
		"BZF with its own header": res.Memory(slices.Concat([]byte("BZF V1.0"), bzf[8:])),
	} {
		if got, err := note(key, data); string(got) != greeting || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWrite(t *testing.T) {
	bifs := []keybif.BIF{{Path: "data/a.bif", Entries: []res.Entry{archivetest.Entry("note.txt", greeting)}}}
	var gotKey, gotBIF bytes.Buffer
	if err := errors.Join(keybif.WriteKey(&gotKey, bifs), keybif.WriteBIF(&gotBIF, bifs, 0)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(gotKey.Bytes(), key) || !bytes.Equal(gotBIF.Bytes(), bif) {
		t.Errorf("got %q and %q", gotKey.Bytes(), gotBIF.Bytes())
	}
}

func TestDamaged(t *testing.T) {
	errorOf := func(_ []byte, err error) error { return err }
	archivetest.Refuses(t, key, func(data []byte) error { return errorOf(note(data, res.Memory(bif))) }, map[string]archivetest.Damage{
		"another format":     {At: 0, Bytes: "BIFF", Want: `"KEY V1  " belongs`},
		"cut":                {At: 100, Want: "the list of resources should end at byte 109"},
		"huge BIF count":     {At: 8, Bytes: "\x00\x00\x01\x00", Want: "can address 4096"},
		"huge key count":     {At: 12, Bytes: "\xff\xff\xff\xff", Want: "the limit is"},
		"absent BIF":         {At: 81, Bytes: "b", Want: "data/b.bif: no such file"},
		"unlisted BIF":       {At: 107, Bytes: "\x10", Want: "names BIF file 1"},
		"entry past the end": {At: 105, Bytes: "\x01", Want: "it has only 1"},
	})
	archivetest.Refuses(t, bif, func(data []byte) error { return errorOf(note(key, res.Memory(data))) }, map[string]archivetest.Damage{
		"another format": {At: 0, Bytes: "KEY ", Want: "data/a.bif: damaged BIF"},
		"cut":            {At: 40, Want: "note.txt should end at byte 53"},
	})
	archivetest.Refuses(t, bzf, func(data []byte) error { return errorOf(note(key, keybif.Compressed{Data: res.Memory(data)})) }, map[string]archivetest.Damage{
		"cut":       {At: 48, Want: "cannot be unpacked"},
		"huge size": {At: 28, Bytes: "\xff\xff\xff\x7f", Want: "over the limit"},
	})
}

func TestRetailKey(t *testing.T) {
	var opened []string
	index, err := keybif.Read(res.File(corpus.Path(t, "samples/key/k1_chitin.key")), func(path string) (res.Data, error) {
		opened = append(opened, path)
		return res.File(corpus.Path(t, "samples/bif/k1__newbif.bif")), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(index.IDs()) != 25836 || len(index.BIFs()) != 26 {
		t.Errorf("%d resources in %d BIFs", len(index.IDs()), len(index.BIFs()))
	}
	jrl, _ := res.TypeOf("jrl")
	entry, _ := index.Find("global", jrl)
	content, err := entry.Bytes()
	if err != nil || len(content) != 77301 || string(content[:8]) != "JRL V3.2" || !slices.Equal(opened, []string{"data/_newbif.bif"}) {
		t.Errorf("the journal has %d bytes (%v) after opening %v", len(content), err, opened)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(key, bif)
	f.Add(key, bzf)
	f.Fuzz(func(t *testing.T, key, bif []byte) {
		_, _ = note(key, keybif.Compressed{Data: res.Memory(bif)})
		if content, err := note(key, res.Memory(bif)); err == nil && bytes.HasPrefix(bif, []byte("BIFF")) && !bytes.Contains(bif, content) {
			t.Errorf("%q is not from the BIF", content)
		}
	})
}
