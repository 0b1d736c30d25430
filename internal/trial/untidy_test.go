package trial_test

import (
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func lineEnds(end string) func(string) string {
	return strings.NewReplacer("\r\n", end, "\n", end).Replace
}

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string { return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)) }
}

// savings are the ways in which editors and older tools save any text.
var savings = map[string]func(string) string{
	"byte-order mark":   func(text string) string { return "\ufeff" + text },
	"UTF-16":            utf16(unicode.LittleEndian),
	"UTF-16 big-endian": utf16(unicode.BigEndian),
	"LF":                lineEnds("\n"),
	"CRLF":              lineEnds("\r\n"),
	"CR":                lineEnds("\r"),
	"blank lines":       lineEnds(" \r\n\r\n"),
	"tabs":              strings.NewReplacer("  ", "\t").Replace,
}

// played returns what the game reads of a module: all but the map and the record.
func (d *desk) played(name string) map[res.ID]string {
	contents := map[res.ID]string{}
	for _, entry := range must(erf.Open(d.path(name))).Entries() {
		if entry.Type != res.TXT {
			contents[entry.ID] = string(must(entry.Bytes()))
		}
	}
	return contents
}

// expectSameModule builds, and compares with the module of the tidy files.
func (d *desk) expectSameModule(args ...string) {
	d.t.Helper()
	d.run(append([]string{"build", "-o", "again.mod"}, args...)...)
	if !maps.Equal(d.played("again.mod"), d.played("mybase.mod")) {
		d.t.Error("the module differs from that of the tidy files")
	}
}

func TestUntidyJSON(t *testing.T) {
	replace := func(pattern, with string) func(string) string {
		return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
	}
	forms := map[string]func(string) string{
		"whole numbers as 2.0": replace(`(: -?\d+)([,\n])`, "$1.0$2"),
		"numbers in quotes":    replace(`: (-?[\d.]+)([,\n])`, `: "$1"$2`),
		"ids in capitals": func(text string) string {
			return regexp.MustCompile(`"(outpost|mybase|d01aa_sky|door\d_k\d|(hall|room|corner|junction)_\d)"`).ReplaceAllStringFunc(text, strings.ToUpper)
		},
	}
	maps.Copy(forms, savings)
	for name, save := range forms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			for _, file := range []string{"mybase.indoor", "kits/outpost.json"} {
				d.write(file, save(d.read(file)))
			}
			d.expectSameModule("mybase.indoor")
		})
	}
}

func TestJSONErrorsGiveTheirPlace(t *testing.T) {
	d := newDesk(t)
	for text, want := range map[string]string{
		"{\r\"rooms\": [\r{},]}":                      "line 3, column",
		"{\"rooms\": [\n {\"rotation\": null}]}":      "line 2, column 15: /rooms/0/rotation expected a number",
		"{\"rooms\": [],\n\"skybox\": \"\xe9t\xe9\"}": "line 2, column 12: the text is not UTF-8",
	} {
		d.write("bad.indoor", text)
		if o := d.try("build", "bad.indoor"); !o.says(want) {
			t.Errorf("%q: got %v, want %s", text, o.Findings, want)
		}
	}
}

func TestUntidyGameText(t *testing.T) {
	tidy := newDesk(t)
	inst := must(game.Open(tidy.path("game")))
	files := map[string]string{
		"genericdoors.2da": "2DA V2.0\n\n  label  strref  modelname\n0  Small  ****  dor_dmo01\n1  Large  ****  dor_dmo02\n",
		"dmo_wall.txi":     "mipmap  1\nenvmaptexture  dmo_absent\nclamp  0\n",
	}
	for _, kind := range []res.Type{res.LYT, res.VIS} {
		entry, _ := inst.Find("d01aa", kind)
		files[entry.String()] = string(must(entry.Bytes()))
	}
	forms := map[string]func(string) string{"capitals": strings.ToUpper}
	maps.Copy(forms, savings)
	for name, save := range forms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			for file, text := range files {
				d.write("game/Override/"+strings.ToUpper(file), save(text))
			}
			o := d.run("extract", "outpost", "-o", "again")
			if d.read("again/outpost.json") != d.read("kits/outpost.json") || !o.says("dmo_absent") || len(o.Findings) != 1 {
				t.Errorf("the kit differs, or the findings are not just the TXI's absent picture: %v", o.Findings)
			}
		})
	}
}

func TestUntidyPaths(t *testing.T) {
	const odd = "Mes créations (v2) [старое] 日本 & 'co'"
	for name, arrange := range map[string]func(*desk) []string{
		"odd folder": func(d *desk) []string {
			for _, name := range []string{"game", "kits", "mybase.indoor"} {
				d.move(name, odd+"/"+name)
			}
			return []string{odd + "/mybase.indoor", "--game", odd + "/game"}
		},
		"copied as path": func(d *desk) []string {
			return []string{`"` + d.path("mybase.indoor") + `"`, `--kits="kits"`, "--game", d.path("game") + `"`}
		},
		"files in capitals": func(d *desk) []string {
			for _, name := range []string{"outpost/textures/dmo_wall.tga", "outpost/hall_1.mdl", "outpost/textures", "outpost.json", "outpost"} {
				at := strings.LastIndex(name, "/") + 1
				d.move("kits/"+name, "kits/"+name[:at]+strings.ToUpper(name[at:]))
			}
			return []string{"mybase.indoor"}
		},
		"links": func(d *desk) []string {
			ok(d.t, os.Mkdir(d.path("linked"), 0o777))
			d.move("game/modules", "elsewhere")
			for name, target := range map[string]string{
				"linked/outpost": "../kits/outpost", "linked/outpost.json": "../kits/outpost.json", "linked/loop": ".",
				"game/modules": "../elsewhere", "g": "game", "m.indoor": "mybase.indoor", "again.mod": "not yet.mod",
			} {
				d.link(target, name)
			}
			d.t.Cleanup(func() { d.read("not yet.mod") })
			return []string{"m.indoor", "--kits", "linked", "--game", "g"}
		},
		"kit and JSON unzipped into a folder": func(d *desk) []string {
			d.move("kits", "unzipped")
			d.move("unzipped", "kits/Outpost Kit v1")
			return []string{"mybase.indoor"}
		},
		"kit's folder in its folder": func(d *desk) []string {
			d.move("kits/outpost", "unzipped")
			d.move("unzipped", "kits/outpost/outpost")
			return []string{"mybase.indoor"}
		},
		"JSON in the kit": func(d *desk) []string {
			d.move("kits/outpost.json", "kits/outpost/outpost.json")
			return []string{"mybase.indoor"}
		},
		"the game's program": func(*desk) []string { return []string{"mybase.indoor", "--game", "game/swkotor.exe"} },
		"the modules folder": func(*desk) []string { return []string{"mybase.indoor", "--game", "game/modules/"} },
		"a macOS bundle": func(d *desk) []string {
			d.move("game", "Knights of the Old Republic.app/Contents/Assets")
			return []string{"mybase.indoor", "--game", "Knights of the Old Republic.app"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.expectSameModule(arrange(d)...)
		})
	}
}

func TestKitZippedOnMacOS(t *testing.T) {
	d := newDesk(t)
	const composed, apart = "entr\u00e9e", "entre\u0301e"
	d.edit("kits/outpost.json", `"id": "hall_1"`, `"id": "`+composed+`"`)
	d.edit("mybase.indoor", `"hall_1"`, `"`+composed+`"`)
	for _, ext := range []string{".mdl", ".mdx", ".wok", ".png"} {
		d.move("kits/outpost/hall_1"+ext, "kits/outpost/"+apart+ext)
	}
	d.write("kits/__MACOSX/._outpost.json", "\x00\x05\x16\x07")
	if o := d.run("check", "kits"); len(o.Findings) > 0 {
		t.Error(o.Findings)
	}
	d.run("export", "mybase.indoor", "-o", "base.glb")
}

func TestAreaNameInEachLanguage(t *testing.T) {
	d := newDesk(t)
	// The French one has its accent apart, as macOS writes it.
	d.edit("mybase.indoor", `"0": "My Base"`, `"0": "Base ’1’", "2": "Cite\u0301", "4": "Straße", "6": "Città", "8": "Niño",
		"10": "Łódź", "256": "기지", "258": "基地", "260": "基地", "262": "基地", "1": "База"`)
	o := d.run("build", "mybase.indoor")
	if !o.says(`English game lacks "Баз`) || len(o.Findings) != 1 {
		t.Error(o.Findings)
	}
	want := map[uint32]string{
		0: "Base \x921\x92", 1: "????", 2: "Cit\xe9", 4: "Stra\xdfe", 6: "Citt\xe0", 8: "Ni\xf1o", 10: "\xa3\xf3d\x9f",
		256: "\xb1\xe2\xc1\xf6", 258: "\xb0\xf2\xa6\x61", 260: "\xbb\xf9\xb5\xd8", 262: "\x8a\xee\x92\x6e",
	}
	got := map[uint32]string{}
	for _, text := range must(gamefile.LoadHeader(must(erf.Open(d.path("mybase.mod"))))).ARE.Name().Substrings {
		got[text.ID] = text.Text
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}
