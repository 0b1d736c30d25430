package twoda_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/archive/archivetest"
	"github.com/kotorkit/kotorkit/internal/format/twoda"
)

var small = []byte("2DA V2.b\n" + "label\tModelName\t\x00" +
	"\x02\x00\x00\x00" + "0\t7\t" + // rows and their labels
	"\x00\x00" + "\x09\x00" + "\x0f\x00" + "\x09\x00" + // cells
	"\x10\x00" + "Big door\x00" + "dor_a\x00" + "\x00") // the pool

const smallText = "2DA V2.0\n\n  label ModelName\n0 \"Big door\" dor_a\n7 **** dor_a\n"

var smallTable = &twoda.Table{
	Columns: []string{"label", "ModelName"},
	Rows:    []twoda.Row{{Label: "0", Cells: []string{"Big door", "dor_a"}}, {Label: "7", Cells: []string{"", "dor_a"}}},
}

func decode(t *testing.T, data []byte) *twoda.Table {
	t.Helper()
	table, err := twoda.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestDecode(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallText)
	for name, data := range map[string]string{
		"binary":            string(small),
		"text":              smallText,
		"CRLF and a mark":   "\ufeff" + strings.ReplaceAll(smallText, "\n", "\r\n"),
		"UTF-16":            utf16,
		"tabs, blank lines": "\n2da\tv2.0\n\tlabel\tModelName\t\n\n0\t\"Big door\"\tdor_a\n\n7\t****\tdor_a",
	} {
		if diff := cmp.Diff(smallTable, decode(t, []byte(data))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestCell(t *testing.T) {
	table := decode(t, []byte("2DA V2.0\nDEFAULT: none\na B\n5 x y\n6 z\n"))
	got := []string{table.Cell(0, "b"), table.Cell(1, "B"), table.Cell(5, "a"), table.Cell(0, "c")}
	if diff := cmp.Diff([]string{"y", "", "none", "none"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestEncode(t *testing.T) {
	if got, err := smallTable.Encode(); !bytes.Equal(got, small) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	tooBig := twoda.Table{Columns: []string{"a"}, Rows: []twoda.Row{{Cells: []string{strings.Repeat("x", 70000)}}}}
	if _, err := tooBig.Encode(); err == nil {
		t.Error("a pool past 64 kB was written")
	}
}

func TestDamaged(t *testing.T) {
	archivetest.Refuses(t, small, func(data []byte) error {
		_, err := twoda.Decode(data)
		return err
	}, map[string]archivetest.Damage{
		"empty":           {At: 0, Want: "ends before"},
		"another format":  {At: 0, Bytes: "TLK", Want: "line 1"},
		"cut in a column": {At: 12, Want: "cut off"},
		"huge count":      {At: 26, Bytes: "\xff\xff\xff\x7f", Want: "over the limit"},
		"too many rows":   {At: 26, Bytes: "\x40", Want: "64 rows do not fit"},
		"cut in the pool": {At: 50, Want: `row 0, column "ModelName"`},
	})
}

func checkRoundTrip(t *testing.T, table *twoda.Table, data []byte) {
	t.Helper()
	if diff := cmp.Diff(table, decode(t, data), cmpopts.EquateEmpty(), cmpopts.IgnoreFields(twoda.Table{}, "Default")); diff != "" {
		t.Error(diff)
	}
}

func TestCorpus(t *testing.T) {
	for _, path := range corpus.Glob(t, "samples/2da/*") {
		table := decode(t, corpus.Read(t, path))
		data, err := table.Encode()
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		checkRoundTrip(t, table, data)
	}
	if got := decode(t, corpus.Read(t, corpus.Path(t, "samples/2da/k2_genericdoors.2da"))).Cell(48, "modelname"); got != "DOR_HAR01" {
		t.Errorf("K2's door 48 is %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(small)
	f.Add([]byte(smallText))
	f.Fuzz(func(t *testing.T, data []byte) {
		if table, err := twoda.Decode(data); err == nil {
			if again, err := table.Encode(); err == nil {
				checkRoundTrip(t, table, again)
			}
		}
	})
}
