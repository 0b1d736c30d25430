package game

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/windows/registry"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/res"
)

// register writes a value below SOFTWARE, in keys that it removes after the test.
func register(t *testing.T, root registry.Key, view uint32, path, name, value string) {
	t.Helper()
	key, _, err := registry.CreateKey(root, "SOFTWARE", registry.CREATE_SUB_KEY|view)
	for part := range strings.SplitSeq(path, `\`) {
		if err != nil {
			break
		}
		parent := key
		key, _, err = registry.CreateKey(parent, part, registry.ALL_ACCESS|view)
		t.Cleanup(func() { _, _ = registry.DeleteKey(parent, part), parent.Close() })
	}
	if errors.Is(err, os.ErrPermission) {
		t.Skip("only an administrator may write to HKEY_LOCAL_MACHINE")
	} else if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(key.SetStringValue(name, value), key.Close()); err != nil {
		t.Fatal(err)
	}
}

// The keys lie below one of the test's own, so those of real games are neither read nor written.
func TestFindThroughTheRegistry(t *testing.T) {
	top := disk.Spelled(t.TempDir())
	at := func(path string) string { return filepath.Join(top, path) }
	files{
		"Steam/steamapps/libraryfolders.vdf":                `"libraryfolders" { "1" { "path" "` + strings.ReplaceAll(at("Bibliothèque"), `\`, `\\`) + `" } }`,
		"Steam/steamapps/common/swkotor/chitin.key":         k1Key,
		"Bibliothèque/steamapps/appmanifest_208580.acf":     `"AppState" { "installdir" "KOTOR II" }`,
		"Bibliothèque/steamapps/common/KOTOR II/chitin.key": k2Key,
		"Games/K1/chitin.key":                               k1Key,
	}.writeTo(t, top)
	steam := []Location{{at("Steam/steamapps/common/swkotor"), res.K1, "Steam"}, {at("Bibliothèque/steamapps/common/KOTOR II"), res.K2, "Steam"}}
	k1 := func(edition string) []Location { return []Location{{at("Games/K1"), res.K1, edition}} }
	const user, machine, of32, of64 = registry.CURRENT_USER, registry.LOCAL_MACHINE, registry.WOW64_32KEY, registry.WOW64_64KEY
	for title, c := range map[string]struct {
		root             registry.Key
		view             uint32
		key, name, value string
		want             []Location
	}{
		"Steam, as it notes itself": {user, of32, `Valve\Steam`, "SteamPath", strings.ToLower(filepath.ToSlash(at("Steam"))), steam},
		"Steam's installer":         {machine, of32, `Valve\Steam`, "InstallPath", at("Steam"), steam},
		"Steam's uninstaller":       {machine, of64, `Microsoft\Windows\CurrentVersion\Uninstall\Steam App 32370`, "InstallLocation", at("Games/K1"), k1("Steam")},
		"GOG":                       {machine, of32, `GOG.com\Games\1207666283`, "path", at("Games/K1"), k1("GOG")},
		"the disc":                  {machine, of32, `BioWare\SW\KOTOR`, "Path", at("Games/K1") + `\`, k1("disc")},
		"a game that is gone":       {user, of32, `BioWare\SW\KOTOR`, "Path", at("Games"), nil},
	} {
		t.Run(title, func(t *testing.T) {
			own := "kotorkit-test-" + rand.Text() + `\`
			register(t, c.root, c.view, own+c.key, c.name, c.value)
			here := within(at("empty"))
			here.registry = func(key, name string) []string { return readRegistry(own+key, name) }
			if diff := cmp.Diff(c.want, here.find()); diff != "" {
				t.Error(diff)
			}
		})
	}
}
