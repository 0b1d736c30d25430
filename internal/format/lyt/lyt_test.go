package lyt_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/lyt"
)

var clean = strings.ReplaceAll(`#MAXLAYOUT ASCII
filedependancy hut.max
beginlayout
   roomcount 2
      Hut_01 225.0 44.99 0.0
      **** 1.0 -2.5 7.5e-06
   trackcount 1
      track 1.0 2.0 3.0
   obstaclecount 0
   doorhookcount 1
      Hut_01 door_20 0 126.5 96.5 3.0 0.6 0.0 0.0 0.8
donelayout
`, "\n", "\r\n")

var hut = &lyt.Layout{
	Source:    "hut.max",
	Rooms:     []lyt.Room{{Name: "Hut_01", Position: geom.Vec3{225, 44.99, 0}}, {Name: lyt.Placeholder, Position: geom.Vec3{1, -2.5, 7.5e-6}}},
	Tracks:    []lyt.Room{{Name: "track", Position: geom.Vec3{1, 2, 3}}},
	DoorHooks: []lyt.DoorHook{{Room: "Hut_01", Name: "door_20", Position: geom.Vec3{126.5, 96.5, 3}, Orientation: [4]float64{0.6, 0, 0, 0.8}}},
}

func with(old, replacement string) string { return strings.ReplaceAll(clean, old, replacement) }

func TestEncode(t *testing.T) {
	if got := string(hut.Encode()); got != clean {
		t.Errorf("got\n%s", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, test := range []struct {
		name, text string
		flaw       string // what the engine makes of it
		fatal      bool
	}{
		{"clean", clean, "", false},
		{"byte-order mark", "\ufeff" + clean, "", false},
		{"tabs", with("   ", "\t"), "", false},
		{"no last line end", strings.TrimSpace(clean), "", false},
		{"whole numbers", with(".0 ", " "), "", false},
		{"UTF-16", utf16, "UTF-16", true},
		{"Unix line ends", with("\r\n", "\n"), "CRLF", true},
		{"capitals", with("beginlayout", "BeginLayout"), "lower case", true},
		{"begun again after the end", with("beginlayout", "BeginLayout") + "beginlayout", "lower case", true},
		{"indented end", with("donelayout", " donelayout"), "alone", true},
		{"wrong count", with("roomcount 2", "roomcount 1"), `line 4 should read "roomcount 2"`, true},
		{"comment among rooms", with("      ****", "# gone\r\n ****"), "line 6 holds no row", true},
		{"blank line after rooms", with("   trackcount", "\r\n trackcount"), "line 7 should read", false},
		{"section left out", with("   obstaclecount 0\r\n", ""), "obstaclecount 0", false},
	} {
		got, err := lyt.Decode([]byte(test.text))
		if diff := cmp.Diff(hut, got); err != nil || diff != "" {
			t.Errorf("%s: %v %s", test.name, err, diff)
		}
		flaws := lyt.Verify([]byte(test.text))
		if test.flaw == "" && flaws != nil || test.flaw != "" && (len(flaws) != 1 || flaws[0].Fatal != test.fatal || !strings.Contains(flaws[0].Message, test.flaw)) {
			t.Errorf("%s: flaws are %v, want %q", test.name, flaws, test.flaw)
		}
	}
}

func TestNameThatOverrunsTheEngine(t *testing.T) {
	if flaws := lyt.Verify([]byte(with("door_20", strings.Repeat("d", 20)))); len(flaws) != 1 || !flaws[0].Fatal {
		t.Errorf("flaws are %v", flaws)
	}
}

func TestDamagedFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no line \"beginlayout\"",
		clean[:len(clean)-12]:              "cut off",
		with("44.99", "44,99"):             `line 5: "44,99" is not a number`,
		with("44.99", "NaN"):               "line 5",
		with("44.99", "1e30"):              "line 5",
		with(" 44.99", ""):                 "needs 3 numbers",
		with(" door_20 0", ""):             "line 11: a door hook needs",
		with("   roomcount 2\r\n", ""):     `where "roomcount" belongs`,
		strings.Repeat(" ", lyt.MaxSize+1): "limit",
		with("roomcount 2", "roomcount 2"+strings.Repeat("\na 0 0 0", lyt.MaxRows)): "limit of 16384",
	} {
		if _, err := lyt.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSamplesReadBackEqual(t *testing.T) {
	for _, path := range corpus.Glob(t, "samples/lyt/*") {
		layout, err := lyt.Decode(corpus.Read(t, path))
		if err != nil || len(layout.Rooms) == 0 {
			t.Fatalf("%s: %v", path, err)
		}
		again, err := lyt.Decode(layout.Encode())
		if diff := cmp.Diff(layout, again); err != nil || diff != "" {
			t.Errorf("%s: %v %s", path, err, diff)
		}
		if flaws := lyt.Verify(layout.Encode()); flaws != nil {
			t.Errorf("%s: written with %v", path, flaws)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(clean))
	f.Fuzz(func(t *testing.T, data []byte) {
		lyt.Verify(data)
		layout, err := lyt.Decode(data)
		if err != nil {
			return
		}
		again, err := lyt.Decode(layout.Encode())
		if diff := cmp.Diff(layout, again, cmpopts.EquateApprox(1e-6, 1e-30)); err != nil || diff != "" {
			t.Errorf("%v %s", err, diff)
		}
	})
}
