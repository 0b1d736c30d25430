package jsonfile_test

import (
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/kotorkit/kotorkit/internal/jsonfile"
)

type sample struct {
	Name  string     `json:"name"`
	Count int        `json:"count"`
	At    [3]float64 `json:"at"`
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `{"name": "Café", "count": 2, "at": [1, 2.5, -3]}`
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return encoded
	}
	for name, file := range map[string]string{
		"clean":             clean,
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16":            utf16(unicode.LittleEndian),
		"UTF-16, big end":   utf16(unicode.BigEndian),
		"CRLF and tabs":     "\r\n{\r\n\t\"name\": \"Café\",\r\n\r\n\t\"count\": 2,\t\"at\": [1, 2.5, -3]}\r\n",
		"2.0":               `{"name": "Café", "count": 2.0, "at": [1.0, 25e-1, -3]}`,
		"numbers in quotes": `{"name": "Caf\u00e9", "count": "2", "at": ["1", " 2.5", "-3"]}`,
	} {
		var got sample
		if err := jsonfile.Decode([]byte(file), &got); err != nil || got != (sample{"Café", 2, [3]float64{1, 2.5, -3}}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestErrorsGiveLineAndColumn(t *testing.T) {
	for file, want := range map[string]string{
		"{\n  \"name\": \"é\" \"count\": 1}": `line 2, column 15: invalid character '"' after object value (expecting ',' or '}')`,
		"{\n  \"count\": 2.5}":               "line 2, column 12: /count expected a whole number (found 2.5)",
		"{\n  \"count\": true}":              "line 2, column 12: /count expected a whole number",
		`{"at": [1, "1,5", 3]}`:              `line 1, column 12: /at/1 expected a number (found "1,5")`,
		`{"at": [1, "NaN", 3]}`:              `line 1, column 12: /at/1 expected a number (found "NaN")`,
		"{\"name\": \"Caf\xe9\"}":            "line 1, column 14: the text is not UTF-8; save the file with that encoding",
		"":                                   "line 1, column 1: unexpected EOF",
	} {
		if err := jsonfile.Decode([]byte(file), new(sample)); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", file, err, want)
		}
	}
}

func TestEncodeKeepsNumbersOnOneLine(t *testing.T) {
	got, err := jsonfile.Encode(map[string]any{"b": [][]int{{1, -2}, {}}, "a": []any{"x", 1, 2, "y"}, "c": 3})
	const want = "{\n  \"a\": [\n    \"x\",1, 2,\n    \"y\"\n  ],\n  \"b\": [\n    [1, -2],\n    []\n  ],\n  \"c\": 3\n}\n"
	if err != nil || string(got) != want {
		t.Errorf("got %v\n%s", err, got)
	}
}
