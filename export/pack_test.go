package export_test

import (
	"archive/zip"
	"bytes"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// addExit makes the next unused doorway an exit, whose way back stands at the other module's entry.
func (s *site) addExit(t testing.TB, module string, trigger bool) *indoor.WayBack {
	t.Helper()
	layout, entry := s.layout(t), must(gamefile.LoadHeader(must(s.game.Module(module)))).IFO.Entry()
	back := &indoor.WayBack{Spot: entry, Trigger: trigger}
	s.m.SetDoorway(layout.Open()[len(layout.Exits())], indoor.DoorwaySetting{Exit: &indoor.Exit{Module: module, WayBack: back}})
	return back
}

func (s *site) addLoadScreen(t testing.TB) {
	t.Helper()
	dir := t.TempDir()
	s.m.Path, s.m.Settings.LoadScreen = filepath.Join(dir, "depot.indoor"), "screen.png"
	if err := os.WriteFile(filepath.Join(dir, "screen.png"), texture.PNG(image.NewGray(image.Rect(0, 0, 8, 8))), 0o600); err != nil {
		t.Fatal(err)
	}
}

func unzip(data []byte) *zip.Reader {
	return must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
}

func read(archive fs.FS, name string) string {
	return string(must(fs.ReadFile(archive, "tslpatchdata/"+name)))
}

func names(archive *zip.Reader) string {
	var list []string
	for _, file := range archive.File {
		list = append(list, strings.TrimPrefix(file.Name, "tslpatchdata/"))
	}
	return strings.Join(list, " ")
}

func TestAPlainPackage(t *testing.T) {
	s := demoSite(t)
	s.addLoadScreen(t)
	archive := unzip(exported(t, s.subject(), export.ZIP, export.Options{}))
	if got, want := names(archive), "README.txt info.rtf changes.ini load_depot.tga depot.mod"; got != want {
		t.Errorf("it holds %s, want %s", got, want)
	}
	const want = `[Settings]
WindowCaption=The Depot
ConfirmMessage=N/A
LogLevel=3
InstallerMode=1
BackupFiles=1
LookupGameFolder=0
LookupGameNumber=1

[InstallList]
install_folder0=modules
install_folder1=Override

[install_folder0]
Replace0=depot.mod

[install_folder1]
Replace0=load_depot.tga

`
	if diff := cmp.Diff(strings.ReplaceAll(want, "\n", "\r\n"), read(archive, "changes.ini")); diff != "" {
		t.Error(diff)
	}
}

func TestABuiltModuleGivesTheSamePackageAsItsMap(t *testing.T) {
	s := demoSite(t)
	s.addLoadScreen(t)
	s.addExit(t, demo.Relay, false)
	s.addExit(t, demo.Relay, true)
	result, _, err := build.Build(t.Context(), build.Options{Map: s.m, Kits: s.kits, Game: s.game, Output: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	module := must(game.OpenModule(s.game, result.Path))
	// Until the package is installed, the exits lead to waypoints that are not there.
	findings := must(check.Module(t.Context(), check.Opened(module), nil))
	if findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.ID != "broken-exit" }); len(findings) != 2 {
		t.Errorf("check finds %v, want both exits", findings)
	}
	ofMap := exported(t, s.subject(), export.ZIP, export.Options{Game: s.game})
	if !bytes.Equal(ofMap, exported(t, export.Module(module, s.kits), export.ZIP, export.Options{})) {
		t.Error("the packages differ")
	}
	const want = "README.txt info.rtf changes.ini changes_later.ini changes_mod.ini changes_rim.ini namespaces.ini load_depot.tga " +
		"kotorkit_fkwztg.2da relay-d02aa.git to1_depot.utd to1_depot.utw to2_depot.utt to2_depot.utw depot.mod"
	if got := names(unzip(ofMap)); got != want {
		t.Errorf("it holds %s, want %s", got, want)
	}
	if built := must(os.ReadFile(result.Path)); len(ofMap) >= len(built) || read(unzip(ofMap), "depot.mod") != string(built) {
		t.Error("the package is no smaller than its module, or holds another")
	}
	if _, err := export.Write(t.Context(), io.Discard, export.Module(module, nil), export.ZIP, export.Options{}); err == nil {
		t.Error("without the kits, the way back is left out in silence")
	}
}

func TestNamesStayText(t *testing.T) {
	s := demoSite(t)
	s.addExit(t, demo.Relay, false)
	for name, test := range map[string]struct{ ini, rtf string }{
		"A\r\n[InstallList]\r\nx=.. ;b <#LF#>": {"A [InstallList] x=.. b < LF >", "A [InstallList] x=.. ;b <#LF#>"},
		`}{\object x}`:                         {`}{\object x}`, `\'7d\'7b\'5cobject x\'7d`},
		"Café d’Été":                           {"Cafe d'Ete", `Caf\u233? d\u8217?\u201?t\u233?`},
		"Straße":                               {"Strasse", `Stra\u223?e`},
		"StrRef0":                              {"depot", "StrRef0"},
	} {
		s.m.Name = indoor.NewName(name)
		archive := unzip(exported(t, s.subject(), export.ZIP, export.Options{Game: s.game}))
		ini := read(archive, "changes.ini")
		if !strings.Contains(ini, "\r\nWindowCaption="+test.ini+"\r\n") || !strings.Contains(ini, "\r\nlang0="+test.ini+"\r\n") {
			t.Errorf("%q is not written as %q in\n%.200s", name, test.ini, ini)
		}
		if !regexp.MustCompile(`^((\[[\w.-]+\]|!?\w+=[ -~]*)?\r\n)*$`).MatchString(ini) {
			t.Errorf("%q makes a line that is no section and no key", name)
		}
		if rtf := read(archive, "info.rtf"); !strings.Contains(rtf, `{\b\fs28 `+test.rtf+`}`) {
			t.Errorf("%q is not written as %q in\n%.200s", name, test.rtf, rtf)
		}
	}
}

func TestAWayBackThatCannotWork(t *testing.T) {
	s := demoSite(t)
	back := s.addExit(t, demo.Relay, false)
	refused := func(want string, options export.Options) {
		t.Helper()
		var out bytes.Buffer
		if _, err := export.Write(t.Context(), &out, s.subject(), export.ZIP, options); err == nil || diag.From(err).ID != want || out.Len() > 0 {
			t.Errorf("got %v and %d bytes, want %s", err, out.Len(), want)
		}
	}
	refused("way-back-impossible", export.Options{})
	refused("way-back-impossible", export.Options{Game: s.game, Target: 2})
	back.Position[2] += 10
	refused("way-back-off-floor", export.Options{Game: s.game})
}

func TestWaysBackOfLongIDsHaveDistinctBlueprints(t *testing.T) {
	s := demoSite(t)
	s.addExit(t, demo.Relay, true)
	blueprints := map[string]bool{}
	for _, s.m.ID = range []string{"hideout_level_01", "hideout_level_02"} {
		var packed bytes.Buffer
		if _, err := export.Write(t.Context(), &packed, export.Map(s.m, s.kits), export.ZIP, export.Options{Game: s.game}); err != nil {
			t.Fatal(err)
		}
		blueprints[string(regexp.MustCompile(`tslpatchdata/to1_\w+\.utt`).Find(packed.Bytes()))] = true
	}
	if len(blueprints) != 2 {
		t.Errorf("the packages hold %v", blueprints)
	}
}
