package game

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

func TestLookUpOrder(t *testing.T) {
	tpc, tga := files{"wall.tpc": "x"}, files{"wall.tga": "x"}
	key, bif := tga.keyed("data/party.bif")
	inst := files{
		"Override/wall.tga": "top", "Override/b/WALL.TGA": "b", "Override/A/deep/wall.tga": "a",
		"patch.erf":       tpc.erf(),
		"modules/m.mod":   files{"wall.tga": "x", "wall.tpc": "x"}.erf(),
		"modules/m.rim":   tpc.rim(),
		"modules/m_s.rim": tga.rim(), "modules/m_dlg.erf": tpc.erf(), "modules/other.mod": tpc.erf(),
		"rims/globaldx.rim":             tpc.rim(),
		"rims/global.rim":               tpc.rim(),
		"TexturePacks/swpc_tex_gui.erf": tpc.erf(), "TexturePacks/swpc_tex_tpa.erf": tpc.erf(), "TexturePacks/swpc_tex_tpb.erf": tpc.erf(),
		"chitin.key": key, "data/party.bif": bif,
	}.open(t)
	module := openModule(t, inst, "M")
	want := []string{
		"Override wall.tga", "Override/A/deep wall.tga", "Override/b wall.tga", "patch.erf wall.tpc",
		"modules/m.mod wall.tpc", "modules/m.mod wall.tga", "modules/m.rim wall.tpc", "modules/m_s.rim wall.tga", "modules/m_dlg.erf wall.tpc",
		"rims/global.rim wall.tpc", "rims/globaldx.rim wall.tpc",
		"TexturePacks/swpc_tex_gui.erf wall.tpc", "TexturePacks/swpc_tex_tpa.erf wall.tpc", "data/party.bif wall.tga",
	}
	if diff := cmp.Diff(want, places(inst.Which(res.NewID("wall", res.TGA), module))); diff != "" {
		t.Error(diff)
	}
	if got := content(t, module, "Wall", res.TPC, res.TGA); got != "top" {
		t.Errorf("the winner is %q", got)
	}
	if entry, _ := inst.Shipped().Find("wall", res.TGA); entry.Origin != "data/party.bif" {
		t.Errorf("the shipped TGA is from %q", entry.Origin)
	}
	if len(inst.Findings()) > 0 {
		t.Error(inst.Findings())
	}
}

func TestReportCaseOnUnix(t *testing.T) {
	key, bif := files{"c.txt": "keyed"}.keyed("data/party.bif")
	dir := files{
		"Chitin.key": key, "DATA/Party.BIF": bif, "Modules/M.RIM": files{"b.txt": "module"}.rim(),
		"OVERRIDE/A.txt": "capital", "OVERRIDE/a.txt": "small",
	}.write(t)
	inst, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	module := openModule(t, inst, "m")
	if b, c := content(t, module, "b", res.TXT), content(t, module, "c", res.TXT); b != "module" || c != "keyed" {
		t.Errorf("found %q and %q", b, c)
	}
	if twins, _ := os.ReadDir(filepath.Join(dir, "OVERRIDE")); len(twins) == 1 {
		t.Skip("this disk ignores case")
	}
	findings := inst.Findings()
	if len(findings) != 1 || findings[0].ID != caseTwins.ID || findings[0].Subject != "OVERRIDE/A.txt" || content(t, inst, "a", res.TXT) != "small" {
		t.Errorf("got %v", findings)
	}
}

func TestOverrideFollowsLinksOnce(t *testing.T) {
	elsewhere := files{"a.txt": "linked"}.write(t)
	inst := files{"override/b.txt": ""}.open(t)
	for name, target := range map[string]string{"mod": elsewhere, "loop": inst.OverrideDir()} {
		if err := os.Symlink(target, filepath.Join(inst.OverrideDir(), name)); err != nil {
			t.Skip(err)
		}
	}
	if got := content(t, inst, "a", res.TXT); got != "linked" || len(inst.Which(res.NewID("b", res.TXT), nil)) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestKeyCannotLeaveTheGame(t *testing.T) {
	key, bif := files{"a.txt": "outside"}.keyed("../party.bif")
	inst, err := Open(filepath.Join(files{"game/chitin.key": key, "party.bif": bif}.write(t), "game"))
	if err != nil {
		t.Fatal(err)
	}
	entry, _ := inst.Find("a", res.TXT)
	if data, err := entry.Bytes(); err == nil {
		t.Errorf("read %q", data)
	}
}

func TestOpenModule(t *testing.T) {
	inst := files{
		"modules/Both.mod": files{}.erf(), "modules/both.rim": files{}.rim(), "modules/both_s.rim": files{}.rim(),
		"modules/151HAR.rim": files{}.rim(), "modules/151HAR_s.rim": files{}.rim(), "modules/151har_dlg.erf": files{}.erf(),
		"modules/pack.hak": files{}.erf(), "modules/v1.2.mod": files{}.erf(), "modules/orphan_s.rim": files{}.rim(),
	}.open(t)
	for name, want := range map[string]string{
		"both":         "Both: Both.mod both.rim both_s.rim",
		"BOTH.mod":     "Both: Both.mod",
		"both.rim":     "both: both.rim both_s.rim",
		"both_s.rim":   "both: both.rim both_s.rim",
		"151har":       "151HAR: 151HAR.rim 151HAR_s.rim 151har_dlg.erf",
		"pack":         "pack: pack.hak",
		"orphan_s.rim": "orphan_s: orphan_s.rim",
		"v1.2":         "v1.2: v1.2.mod",
		`"` + filepath.Join(inst.ModulesDir(), "both.RIM") + `"`: "both: both.rim both_s.rim",
		filepath.Join(inst.ModulesDir(), "both"):                 "Both: Both.mod both.rim both_s.rim",
	} {
		m := openModule(t, inst, name)
		got := strings.ReplaceAll(m.Name+": "+strings.Join(m.Files, " "), inst.ModulesDir()+string(filepath.Separator), "")
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if diff := cmp.Diff([]string{"151HAR", "Both", "v1.2"}, inst.ModuleNames()); diff != "" {
		t.Error(diff)
	}
}

func TestSaves(t *testing.T) {
	visited := func(text string) string { return files{"module.ifo": text}.erf() }
	inst := files{
		"modules/b.rim":          files{"module.ifo": "fresh", "door.utd": "blueprint"}.rim(),
		"saves/1/SAVEGAME.sav":   files{"a.sav": visited("first"), "b.sav": visited("second"), "inventory.res": ""}.erf(),
		"saves/new/savegame.sav": files{"a.sav": visited("only")}.erf(),
	}.open(t)
	save := filepath.Join(inst.Dir, "saves", "1", "SAVEGAME.sav")
	picked := openModule(t, inst, save+":B")
	if picked.Name != "b" || content(t, picked, "module", res.IFO) != "second" || content(t, picked, "door", res.UTD) != "blueprint" {
		t.Errorf("picked %+v", picked)
	}
	if got := content(t, openModule(t, nil, filepath.Join(inst.Dir, "saves", "new")), "module", res.IFO); got != "only" {
		t.Errorf("the only module has %q", got)
	}
	wantError(t, inst, save, SeveralModules, "2 modules: a, b", "SAVEGAME.sav:a")
	wantError(t, inst, save+":elsewhere", UnknownModule, "It holds a, b")
}

func wantError(t *testing.T, inst *Installation, name string, kind diag.Kind, parts ...string) {
	t.Helper()
	_, err := OpenModule(inst, name)
	if !kind.Matches(err) {
		t.Fatalf("%s: got %v, want %s", name, err, kind.ID)
	}
	for _, part := range parts {
		if f := diag.From(err); !strings.Contains(f.Error()+f.Remedy, part) {
			t.Errorf("%s: %q, %q lacks %q", name, f.Error(), f.Remedy, part)
		}
	}
}

func TestBadModules(t *testing.T) {
	whole := files{"a.txt": "content"}.rim()
	inst := files{"modules/danm13.rim": whole, "modules/danm13_s.rim": whole[:len(whole)-1]}.open(t)
	wantError(t, inst, "danm31", UnknownModule, "Did you mean danm13?")
	wantError(t, inst, "danm13.mod", UnknownModule, "Did you mean danm13?")
	wantError(t, inst, "danm13", damagedArchive, "danm13_s.rim", "cut off")
	wantError(t, inst, inst.Dir, UnknownModule)
	wantError(t, inst, "", UnknownModule)
	wantError(t, nil, "danm13", UnknownModule, "--game")
}

func TestTablesAndText(t *testing.T) {
	inst := files{
		"override/genericdoors.2da": "2DA V2.0\n\nlabel ModelName\n0 a DOR_A\n9 b ****\n2 c dor_c\n",
		"Dialog.TLK":                string(tlk.Encode(tlk.French, []tlk.Entry{{}, {Text: []byte("Cit\xe9")}})),
	}.open(t)
	doors, err := Doors(inst)
	if diff := cmp.Diff(ModelTable{"dor_a", "", "dor_c"}, doors); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if row, ok := doors.Row("DOR_C"); row != 2 || !ok {
		t.Errorf("dor_c is in row %d", row)
	}
	if _, ok := doors.Row(""); ok {
		t.Error("an empty row has a model")
	}
	if _, err := Placeables(inst); !unreadableTable.Matches(err) {
		t.Errorf("got %v", err)
	}
	if text, _ := inst.Text(1); text != "Cité" || inst.Locale().Language != tlk.French {
		t.Errorf("got %q in %v", text, inst.Locale().Language)
	}
}

func TestModulesHaveTitles(t *testing.T) {
	named := func(name gff.LocString) files {
		are := gamefile.NewARE(res.K1, "m01", nil)
		are.SetName(name)
		return files{"module.ifo": string(gamefile.NewIFO("m01").Encode()), "m01.are": string(are.Encode())}
	}
	inst := files{
		"dialog.tlk":    string(tlk.Encode(tlk.French, []tlk.Entry{{Text: []byte("Cit\xe9\nhaute")}})),
		"modules/a.rim": named(gff.LocString{Substrings: []gff.Substring{{ID: 0, Text: "Unseen"}}}).rim(),
		"modules/b.mod": named(gff.LocString{Substrings: []gff.Substring{{ID: 0, Text: "Bar"}, {ID: 2, Text: "Caf\xe9"}}}).erf(),
		"modules/c.mod": named(gff.LocString{StrRef: gff.NoStrRef, Substrings: []gff.Substring{{ID: 10, Text: "\xa3\xf3d\x9f"}}}).erf(),
		"modules/d.mod": "damaged",
	}.open(t)
	got, findings, err := inst.Modules(t.Context())
	want := []ModuleInfo{
		{"a", "Cité haute", "m01", []string{"a.rim"}}, {"b", "Café", "m01", []string{"b.mod"}},
		{"c", "Łódź", "m01", []string{"c.mod"}}, {"d", "", "", []string{"d.mod"}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil || len(findings) != 1 || findings[0].Subject != "d" {
		t.Error(diff, findings, err)
	}
}

// BenchmarkWhich opens a game of retail size and looks one resource up.
func BenchmarkWhich(b *testing.B) {
	keyed, packed, game := files{}, files{}, files{}
	for i := range 16000 {
		keyed[fmt.Sprintf("model%d.mdl", i)] = ""
	}
	for i := range 5000 {
		packed[fmt.Sprintf("texture%d.tpc", i)] = ""
	}
	for i := range 20000 {
		game[fmt.Sprintf("Override/Texture%d.tga", i)] = ""
	}
	game["chitin.key"], game["data/party.bif"] = keyed.keyed("data/party.bif")
	game["TexturePacks/swpc_tex_tpa.erf"] = packed.erf()
	dir := game.write(b)
	for b.Loop() {
		inst, err := Open(dir)
		if err != nil || len(inst.Which(res.NewID("texture77", res.TPC), nil)) != 2 {
			b.Fatal(err)
		}
	}
}
