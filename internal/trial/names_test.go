package trial_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// hostile names try to leave a folder, name a device, or become something other
// than text. All fit in a resource's name.
var hostile = []string{
	"../../../evil", `..\..\evil`, "/evil", "c:evil", "..", "con", "NUL.x", "com1", "a:stream", "dot.",
	"\x1b[2Jevil", "\x1b]0;evil\a", "\u009b2Jevil", "\u202eevil", "a\r\n[evil]\r\nk=v", `}{\evil`, "<evil>", "%s%!evil",
}

// shown runs the program for people, and fails on output that a terminal would obey.
func (d *desk) shown(args ...string) {
	d.t.Helper()
	output, err := d.command(args...).CombinedOutput()
	if strings.ContainsAny(string(output), "\x1b\a\r\u009b\u202e") || err != nil && !strings.Contains(string(output), "error: ") {
		d.t.Errorf("%q: %v\n%q", args, err, output)
	}
}

// expectOnlyUnder fails if anything has changed outside out/, or has a name that
// Windows would refuse.
func (d *desk) expectOnlyUnder(before state) {
	d.t.Helper()
	after, scratch := d.state()
	for _, thing := range append(differences(before, after), scratch...) {
		if !strings.HasPrefix(thing+"/", "out/") && !strings.HasPrefix(thing, "mybase.files/kotorkit/") {
			d.t.Errorf("%q was written", thing)
		}
		for part := range strings.SplitSeq(thing, "/") {
			if !safefile.IsPortable(part) {
				d.t.Errorf("%q is not a name for every system", thing)
			}
		}
	}
	if beside := must(os.ReadDir(d.path(".."))); len(beside) != 1 {
		d.t.Errorf("beside the folder lie %v", beside)
	}
}

func TestHostileNamesInAModule(t *testing.T) {
	d := newDesk(t)
	module := must(must(game.Open(d.path("game"))).Module("relay"))
	find := func(name string, kind res.Type) res.Data {
		entry, found := module.Find(name, kind)
		if !found {
			t.Fatalf("the demo has no %s.%s", name, kind)
		}
		return entry.Data
	}
	// Each name is that of a room, a texture and a TXI's reference.
	entries, layout := module.Own().Entries(), "beginlayout\r\nroomcount 1\r\n"
	for _, name := range hostile {
		for _, kind := range []res.Type{res.MDL, res.MDX, res.WOK} {
			entries = append(entries, res.Entry{ID: res.NewID(name, kind), Data: find("d01aa_03a", kind)})
		}
		entries = append(entries,
			res.Entry{ID: res.NewID(name, res.TPC), Data: find("dmo_cloth", res.TPC)},
			res.Entry{ID: res.NewID(name, res.TXI), Data: res.Memory("envmaptexture ../" + name)})
		layout += strings.Fields(name)[0] + " 0 0 0\r\n"
	}
	for _, entry := range module.Own().Entries() {
		if entry.Type == res.ARE {
			entries = append(entries, res.Entry{ID: res.NewID(entry.Name, res.LYT), Data: res.Memory(layout + "donelayout\r\n")})
		}
	}
	writeModule(t, d.path("odd.mod"), entries)
	before, _ := d.state()
	d.shown("check", "odd.mod")
	d.shown("import", "odd.mod", "-o", "out/a/b/odd.indoor")
	d.shown("build", "out/a/b/odd.indoor")
	d.shown("export", "odd.mod", "-o", "out/a/b/odd.glb")
	for _, id := range []string{"../../evil", "con", "\x1b[2Jevil"} {
		d.shown("extract", "odd.mod", "-o", "out/a/b", "--textures-only", "--id", id, "--name", id)
	}
	d.read("out/a/b/kits/odd.json")
	d.expectOnlyUnder(before)
}

func TestHostileNamesInAKitOrAMap(t *testing.T) {
	for _, name := range hostile {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			d, quoted := newDesk(t), string(must(json.Marshal(name)))
			d.write("kits/odd.json", strings.ReplaceAll(
				`{"id": ?, "name": ?, "components": [{"id": ?}], "doors": [{"utd_k1": ?, "utd_k2": ?}]}`, "?", quoted))
			d.write("odd.indoor", strings.ReplaceAll(
				`{"warp": ?, "skybox": ?, "kotorkit": {"load_screen": ?}, "rooms": [{"kit": ?, "component": ?, "module_root": ?}]}`, "?", quoted))
			d.edit("mybase.indoor", `"My Base"`, quoted)
			before, _ := d.state()
			d.shown("kits")
			d.shown("check", "kits/odd.json")
			d.shown("build", "odd.indoor", "--install")
			d.run("export", "mybase.indoor", "-o", "out/base.zip")
			d.expectOnlyUnder(before)

			archive := must(zip.OpenReader(d.path("out/base.zip")))
			defer archive.Close()
			for _, file := range archive.File {
				markup := map[string]string{".ini": "\n[evil]", ".rtf": `\evil`}[path.Ext(file.Name)]
				if strings.Contains(file.Name, "evil") || markup != "" && strings.Contains(string(must(fs.ReadFile(archive, file.Name))), markup) {
					t.Errorf("%q has got into %s", name, file.Name)
				}
			}
		})
	}
}
