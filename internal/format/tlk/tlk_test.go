package tlk_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/archive/archivetest"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/res"
)

var small = []byte("TLK V3.0" +
	"\x05\x00\x00\x00" + "\x01\x00\x00\x00" + "\x3c\x00\x00\x00" + // Polish, entries, texts
	"\x07\x00\x00\x00" + "voice\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + // flags, sound
	"\x00\x00\x00\x00" + "\x00\x00\x00\x00" + // volume, pitch
	"\x00\x00\x00\x00" + "\x04\x00\x00\x00" + "\x00\x00\xc0\x3f" + // offset, length, seconds
	"\xa3\xf3d\x9f")

func readAll(data []byte) (tlk.Language, []tlk.Entry, error) {
	table, err := tlk.Read(res.Memory(data))
	if err != nil {
		return 0, nil, err
	}
	entries := make([]tlk.Entry, table.Len())
	for i := range entries {
		if entries[i], err = table.Entry(i); err != nil {
			return 0, nil, err
		}
	}
	return table.Language, entries, nil
}

func TestSmall(t *testing.T) {
	table, err := tlk.Read(res.Memory(small))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := table.Text(0); text != "Łódź" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := table.Text(1); err == nil {
		t.Error("a text past the end was read")
	}
	if got := tlk.Encode(tlk.Polish, []tlk.Entry{{Text: []byte("\xa3\xf3d\x9f"), Sound: "voice", Seconds: 1.5}}); !bytes.Equal(got, small) {
		t.Errorf("got %q", got)
	}
}

func TestDamaged(t *testing.T) {
	archivetest.Refuses(t, small, func(data []byte) error {
		_, _, err := readAll(data)
		return err
	}, map[string]archivetest.Damage{
		"another version": {At: 4, Bytes: "V4.0", Want: `"TLK V4.0"`},
		"huge count":      {At: 12, Bytes: "\xff\xff\xff\x7f", Want: "the list of texts should end"},
		"huge text":       {At: 52, Bytes: "\xff\xff\xff\x7f", Want: "the limit is"},
		"cut in a text":   {At: 62, Want: "a text should end at byte 64"},
	})
}

func TestCodePages(t *testing.T) {
	for _, c := range []struct {
		language  tlk.Language
		text, raw string
	}{
		{tlk.French, "Cœur é", "C\x9cur \xe9"},
		{tlk.Polish, "Łódź", "\xa3\xf3d\x9f"},
		{tlk.Korean, "한똠", "\xc7\xd1\x8c\x63"},
		{tlk.TraditionalChinese, "中", "\xa4\xa4"},
		{tlk.SimplifiedChinese, "中", "\xd6\xd0"},
		{tlk.Japanese, "日本", "\x93\xfa\x96\x7b"},
	} {
		raw, err := c.language.Encode(c.text)
		if back := c.language.Decode([]byte(c.raw)); string(raw) != c.raw || err != nil || back != c.text {
			t.Errorf("%v: encoded %q (%v), decoded %q", c.language, raw, err, back)
		}
	}
}

func TestLackingCharactersAreNamed(t *testing.T) {
	raw, err := tlk.English.Encode("Łódź Ł")
	lacking, ok := errors.AsType[*tlk.CharacterError](err)
	if string(raw) != "?\xf3d? ?" || !ok || lacking.Characters != "Łź" {
		t.Errorf("got %q, %v", raw, err)
	}
}

func checkRoundTrip(t *testing.T, language tlk.Language, entries []tlk.Entry) {
	t.Helper()
	gotLanguage, got, err := readAll(tlk.Encode(language, entries))
	if diff := cmp.Diff(entries, got, cmpopts.EquateEmpty(), cmpopts.EquateNaNs()); diff != "" || gotLanguage != language || err != nil {
		t.Errorf("%v, %v: %s", gotLanguage, err, diff)
	}
}

func TestCorpus(t *testing.T) {
	for _, path := range corpus.Glob(t, "samples/tlk/*") {
		language, entries, err := readAll(corpus.Read(t, path))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		checkRoundTrip(t, language, entries)
		// The file is French, whatever its name says.
		if last := language.Decode(entries[len(entries)-1].Text); strings.Contains(path, "german") && (language != tlk.French || !strings.Contains(last, "détruit")) {
			t.Errorf("%s is in %v and ends with %q", path, language, last)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(small)
	f.Fuzz(func(t *testing.T, data []byte) {
		if language, entries, err := readAll(data); err == nil {
			checkRoundTrip(t, language, entries)
		}
	})
}
