package vis_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/vis"
)

const clean = "Hall 2\r\n  yard\r\n  101\r\nyard 0\r\n"

var table = vis.Table{{Name: "Hall", Sees: []string{"yard", "101"}}, {Name: "yard"}}

func TestEncode(t *testing.T) {
	if got := string(table.Encode()); got != clean {
		t.Errorf("got %q", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, utf16, "\ufeff" + clean,
		"Hall 2\nyard\n101\nyard 0",
		"# by hand\n\nHall\t7 \n\tyard\n\n\t101\n  yard 2.0\n\n",
	} {
		got, err := vis.Decode([]byte(text))
		if diff := cmp.Diff(table, got); err != nil || diff != "" {
			t.Errorf("%q: %v %s", text, err, diff)
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	for text, want := range map[string]string{
		"yard\n":                           "line 1",
		"hall 1\n  back yard\n":            "line 2",
		"hall 1 2\n":                       "line 1",
		strings.Repeat(" ", vis.MaxSize+1): "limit",
	} {
		if _, err := vis.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func readsBackEqual(t *testing.T, table vis.Table) {
	t.Helper()
	again, err := vis.Decode(table.Encode())
	if diff := cmp.Diff(table, again); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
}

func TestSamplesReadBackEqual(t *testing.T) {
	for _, path := range corpus.Glob(t, "samples/vis/*") {
		table, err := vis.Decode(corpus.Read(t, path))
		if err != nil || len(table) == 0 {
			t.Fatalf("%s: %v", path, err)
		}
		readsBackEqual(t, table)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(clean))
	f.Fuzz(func(t *testing.T, data []byte) {
		// A first name that starts like a byte-order mark cannot be written.
		if table, err := vis.Decode(data); err == nil && (table == nil || table[0].Name[0] < 0xef) {
			readsBackEqual(t, table)
		}
	})
}
