package game

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/res"
)

func TestWorkshopItemsBeatTheSequelsOwnFolders(t *testing.T) {
	const own, older, newer = "SteamApps/common/K2/steamassets/", "SteamApps/workshop/content/208580/485537937/", "SteamApps/workshop/content/208580/1100000000/"
	library := files{
		own + "chitin.key":           k2Key,
		own + "override/a.txi":       "own",
		own + "override/b.txi":       "own",
		own + "modules/001ebo.mod":   files{"x.utc": "own"}.erf(),
		own + "modules/002ebo.mod":   files{"x.utc": "own"}.erf(),
		older + "Override/a.txi":     "older",
		older + "Override/sub/b.txi": "only the game's own Override has its subfolders read",
		older + "Override/c.txi":     "older",
		older + "Modules/001EBO.mod": files{"x.utc": "older"}.erf(),
		older + "Modules/801dro.mod": files{"x.utc": "older"}.erf(),
		newer + "override/c.txi":     "newer",
	}.write(t)
	inst, err := Open(filepath.Join(library, own))
	if err != nil {
		t.Fatal(err)
	}
	want := func(src res.Source, name string, kind res.Type, want string) {
		t.Helper()
		entry, ok := src.Find(name, kind)
		if !ok {
			t.Fatalf("%s is not found", name)
		}
		if got, _ := entry.Bytes(); string(got) != want {
			t.Errorf("%s is %q, not %q", name, got, want)
		}
	}
	want(inst, "a", res.TXI, "older")
	want(inst, "b", res.TXI, "own")
	want(inst, "c", res.TXI, "newer")
	for name, content := range map[string]string{
		"001ebo": "older", "001ebo.mod": "older", "002ebo": "own", "801dro": "older", filepath.Join(library, own, "modules/001ebo.mod"): "own",
	} {
		m, err := OpenModule(inst, name)
		if err != nil {
			t.Fatal(err)
		}
		want(m, "x", res.UTC, content)
	}
	if names := inst.ModuleNames(); !slices.Equal(names, []string{"001EBO", "002ebo", "801dro"}) {
		t.Errorf("the modules are %v", names)
	}
	if copies := inst.Which(res.NewID("a", res.TXI), nil); len(copies) != 2 || copies[0].Origin != "workshop/485537937/Override" {
		t.Errorf("the copies are %v", copies)
	}
	hiding, _ := inst.WorkshopModule("001Ebo")
	if _, hidden := inst.WorkshopModule("002ebo"); hidden || hiding != filepath.Join(library, older, "Modules/001EBO.mod") {
		t.Errorf("001ebo is hidden by %q, and 002ebo: %v", hiding, hidden)
	}
	if inst.ModulesDir() != filepath.Join(library, own, "modules") {
		t.Errorf("modules are installed in %s", inst.ModulesDir())
	}

	files{own + "chitin.key": k1Key}.writeTo(t, library)
	if inst, err = Open(filepath.Join(library, own)); err != nil {
		t.Fatal(err)
	}
	want(inst, "a", res.TXI, "own")
}
