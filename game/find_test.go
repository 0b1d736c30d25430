package game

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/res"
)

func TestLocate(t *testing.T) {
	const bundle = "mac/KOTOR2.app/Contents"
	top := files{
		"Jeu de rôle/CHITIN.KEY": k1Key, "Jeu de rôle/swkotor.exe": "", "Jeu de rôle/Modules/a.mod": "", "Jeu de rôle/Saves/1/SAVEGAME.sav": "",
		"Jeu de rôle/notes/a.txt": "", "linux/SteamAssets/chitin.key": k2Key, "linux/KOTOR2": "",
		bundle + "/GameData/chitin.key": k2Key, bundle + "/MacOS/KOTOR2": "",
	}.write(t)
	for path, want := range map[string]string{
		"Jeu de rôle": "Jeu de rôle", "Jeu de rôle/swkotor.exe": "Jeu de rôle", "Jeu de rôle/Modules": "Jeu de rôle",
		"Jeu de rôle/Modules/a.mod": "Jeu de rôle", "Jeu de rôle/Saves/1/SAVEGAME.sav": "Jeu de rôle",
		"linux": "linux/SteamAssets", "linux/KOTOR2": "linux/SteamAssets",
		"mac": bundle + "/GameData", "mac/KOTOR2.app": bundle + "/GameData", bundle + "/MacOS/KOTOR2": bundle + "/GameData",
	} {
		path = filepath.Join(top, path)
		for _, typed := range []string{path, `"` + path + `" `, path + `"`} {
			if got, err := Locate(typed); got != filepath.Join(top, want) {
				t.Errorf("%s: got %q, %v", typed, got, err)
			}
		}
	}
	for _, path := range []string{".", "absent", "Jeu de rôle/notes"} {
		if _, err := Locate(filepath.Join(top, path)); !NotAGame.Matches(err) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestIdentify(t *testing.T) {
	neutral, _ := files{}.keyed("data/models.bif")
	for _, c := range []struct {
		game files
		want res.Game
	}{
		{files{"chitin.key": k1Key, "swkotor2.exe": ""}, res.K1},
		{files{"chitin.key": k2Key, "swkotor.exe": ""}, res.K2},
		{files{"chitin.key": neutral, "SWKOTOR2.EXE": ""}, res.K2},
		{files{"chitin.key": neutral, "StreamWaves/a.wav": ""}, res.K1},
		{files{"chitin.key": neutral, "modules/001EBO_dlg.erf": ""}, res.K2},
		{files{"chitin.key": neutral}, 0},
	} {
		inst := c.game.open(t)
		if warned := len(inst.Findings()) == 1; inst.Game != c.want || warned != (c.want == 0) {
			t.Errorf("got %q with %v, want %q", inst.Game, inst.Findings(), c.want)
		}
	}
}

func TestDamagedGame(t *testing.T) {
	for name, game := range map[string]files{
		"chitin.key":       {"chitin.key": k1Key[:70]},
		"swpc_tex_tpa.erf": {"chitin.key": k1Key, "texturepacks/swpc_tex_tpa.erf": "ERF V1.0"},
	} {
		if _, err := Open(game.write(t)); !damagedArchive.Matches(err) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFind(t *testing.T) {
	top := t.TempDir()
	at := func(path string) string { return filepath.Join(top, path) }
	files{
		"home/.local/share/Steam/steamapps/libraryfolders.vdf": `"libraryfolders" { // two forms
			"0" { "path" ` + strconv.Quote(at("new library")) + ` "apps" { "32370" "123" } }
			"1" ` + strconv.Quote(at("old")) + ` }`,
		"new library/SteamApps/appmanifest_208580.acf":                `"AppState" { "installdir" "Renamed" }`,
		"new library/SteamApps/common/Renamed/steamassets/chitin.key": k2Key,
		"old/steamapps/common/SWKOTOR/chitin.key":                     k1Key,
		"gog/chitin.key": k2Key,
		"home/.wine/drive_c/Program Files (x86)/LucasArts/SWKotOR/chitin.key": k1Key,
		"uninstalled/swkotor.ini": "",
	}.writeTo(t, top)
	registry := map[string]string{
		`GOG.com\Games\1421404581 PATH`:                                              at("gog"),
		`GOG.com\Games\1207666283 PATH`:                                              at("uninstalled"),
		`Microsoft\Windows\CurrentVersion\Uninstall\Steam App 32370 InstallLocation`: at("old/steamapps/common/SWKOTOR"),
	}
	got := computer{
		system: "linux", home: at("home"), getenv: func(string) string { return "" },
		registry: func(key, value string) []string { return []string{registry[key+" "+value]} },
	}.find()
	want := []Location{
		{at("old/steamapps/common/SWKOTOR"), res.K1, "Steam"},
		{at("home/.wine/drive_c/Program Files (x86)/LucasArts/SWKotOR"), res.K1, "disc"},
		{at("new library/SteamApps/common/Renamed/steamassets"), res.K2, "Steam"},
		{at("gog"), res.K2, "GOG"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFindOnMacOSAndWindows(t *testing.T) {
	for system, path := range map[string]string{
		"darwin":  "Library/Application Support/Steam/steamapps/common/swkotor/Knights of the Old Republic.app/Contents/Assets",
		"windows": "GOG Games/Star Wars - KotOR",
	} {
		top := files{path + "/chitin.key": k1Key}.write(t)
		home := map[string]string{"darwin": top, "windows": filepath.Join(top, "Users")}[system]
		getenv := func(name string) string { return map[string]string{"SystemDrive": top}[name] }
		got := computer{system, home, getenv, func(_, _ string) []string { return nil }}.find()
		if len(got) == 0 || !strings.HasPrefix(got[0].Dir, top+string(os.PathSeparator)) {
			t.Errorf("%s: got %v", system, got)
		}
	}
}

func TestParseVDF(t *testing.T) {
	got := parseVDF(`"A" { "Path" "D:\\Steam \"1\"" // "not" "this"` + "\n" + `"b" { } "c" "E:\Games" "cut`)
	if diff := cmp.Diff([]vdfPair{{"path", `D:\Steam "1"`}, {"c", `E:\Games`}}, got, cmp.AllowUnexported(vdfPair{})); diff != "" {
		t.Error(diff)
	}
}

func FuzzParseVDF(f *testing.F) {
	f.Add(`"a" { "b" "c\\" } // d`)
	f.Fuzz(func(t *testing.T, source string) {
		if pairs := parseVDF(source); 3*len(pairs) > len(source) {
			t.Errorf("%d pairs from %q", len(pairs), source)
		}
	})
}

func TestFindModulePicksItsGame(t *testing.T) {
	k1 := files{"chitin.key": k1Key, "modules/one.rim": files{}.rim()}.write(t)
	k2 := files{"chitin.key": k2Key, "modules/two.rim": files{}.rim(), "override/area2.lyt": ""}.write(t)
	loose := files{"a.mod": files{"area2.are": ""}.erf(), "b.mod": files{}.erf()}.write(t)
	both := func() []Location { return []Location{{Dir: k1}, {Dir: k2}} }
	for name, want := range map[string]res.Game{
		"one": res.K1, "two": res.K2, filepath.Join(k2, "modules", "two.rim"): res.K2,
		filepath.Join(loose, "a.mod"): res.K2, filepath.Join(loose, "b.mod"): res.K1,
	} {
		if m, err := findModule(name, both); err != nil || m.Installation.Game != want {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
	if _, err := findModule("three", both); !UnknownModule.Matches(err) {
		t.Errorf("got %v", err)
	}
	if m, err := findModule(filepath.Join(loose, "a.mod"), func() []Location { return nil }); err != nil || m.Installation != nil {
		t.Errorf("without a game: got %+v, %v", m, err)
	}
}
