package export_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// runOnce is [runPatcher] for a package of one setup. It prints the errors, and
// bypasses the patcher's fault only if it is asked to.
const runOnce = `
import logging, sys
logging.disable()
from pathlib import Path
from pykotor.extract.capsule import Capsule
from pykotor.tslpatcher.patcher import ModInstaller
data, game = Path(sys.argv[1]), sys.argv[2]
if sys.argv[3] == "bypass":
    add = Capsule.add
    def replace(self, name, kind, content):
        if self.contains(name, kind):
            self.delete(name, kind)
            self.reload()
        add(self, name, kind, content)
    Capsule.add = replace
installer = ModInstaller(data, game, data / "changes.ini")
installer.install()
print("\n".join("ERROR " + entry.message.replace("\n", " ") for entry in installer.log.errors))
`

// extendedEnclave returns danm13 with two rooms behind a dummy door, a creature
// moved, and a camera and a trigger added.
func extendedEnclave(t *testing.T, inst *game.Installation) (*indoor.Map, *kit.Library) {
	dir := t.TempDir()
	imported, _, err := extract.Import(t.Context(), must(inst.Module("danm13")), dir, extract.Options{Mode: extract.Extend})
	if err != nil {
		t.Fatal(err)
	}
	m := imported.Map
	kits, _ := kit.Open(t.Context(), dir)
	layout := func() *indoor.Layout { l, _, _ := indoor.Resolve(t.Context(), m, kits); return l }
	open := layout().Open()
	door := open[slices.IndexFunc(open, func(d *indoor.Doorway) bool { return geom.Distance(d.Position, geom.Vec3{168.9, 46.3, 12.7}) < 1 })]
	drawing := indoor.Drawing{Outline: roomedit.Rectangle(8, 6), Height: 4, Like: roomedit.Like(layout(), door.Room.Index)}
	first := must(roomedit.DrawAt(t.Context(), m, layout(), door, drawing))
	hook := must(roomedit.Cut(t.Context(), m, layout(), first, door.Position.Add(geom.Vec3{0, -6, 0}), 0))
	must(roomedit.DrawAt(t.Context(), m, layout(), layout().Rooms[first].Doorway(hook), drawing))
	inside := geom.Pose{Position: door.Position.Add(geom.Vec3{1, -3, 0}), Facing: 30}
	m.AddObject(first, indoor.Object{Kind: gamefile.Camera, Number: 99, Pose: inside})
	m.AddObject(first, indoor.Object{Kind: gamefile.Trigger, Tag: "mine", Pose: inside, Outline: []object.Corner{{-1, -1}, {1, -1}, {0, 1}}})
	objects := m.Rooms[door.Room.Index].Extra.Objects
	objects[slices.IndexFunc(objects, func(o indoor.Object) bool { return o.Kind == gamefile.Creature })].Facing += 45
	return m, kits
}

// copyOfGame returns the corpus's K1. A patched one has the Community Patch's
// danm13.mod, and a layout, a VIS, a walkmesh and a model in Override.
func copyOfGame(t *testing.T, patched bool) *game.Installation {
	dir, retail := t.TempDir(), must(game.Open(corpus.Path(t, "k1")))
	put := func(path string, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, path), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.CopyFS(dir, os.DirFS(retail.Dir)); err != nil {
		t.Fatal(err)
	}
	if patched {
		put("modules/danm13.mod", corpus.Read(t, corpus.Path(t, "mods", "danm13.mod")))
		for _, name := range []string{"m13aa.lyt", "m13aa.vis", "m13aa_01a.wok", "m13aa_01a.mdl", "m13aa_01a.mdx"} {
			id, _ := res.ParseID(name)
			file, _ := retail.Find(id.Name, id.Type)
			data := must(file.Bytes())
			if id.Type == res.VIS {
				table := must(vis.Decode(data))
				table[0].Sees = append(table[0].Sees, "from_the_patch")
				data = table.Encode()
			}
			put("Override/"+name, data)
		}
	}
	return must(game.Open(dir))
}

func TestHoloPatcherInstallsAnExtension(t *testing.T) {
	for _, test := range []struct {
		name                   string
		author, player, faulty bool // who has the Community Patch; whether the patcher is as it is today
	}{{"rims", false, false, false}, {"patched player", false, true, false}, {"both patched", true, true, false}, {"faulty patcher", false, false, true}} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			corpus.PyKotor(t, "") // skips without it
			author, player, unpacked := copyOfGame(t, test.author), copyOfGame(t, test.player), t.TempDir()
			m, kits := extendedEnclave(t, author)
			archive := unzip(exported(t, export.Map(m, kits), export.ZIP, export.Options{Game: author}))
			if names := must(fs.Glob(archive, "*/*/*")); os.CopyFS(unpacked, archive) != nil || slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, ".ncs") }) {
				t.Fatalf("the package has %v", names)
			}
			run := func(mode string) string {
				return corpus.PyKotor(t, runOnce, filepath.Join(unpacked, "tslpatchdata"), player.Dir, mode)
			}
			if test.faulty {
				if errors := run("plain"); !strings.Contains(errors, "Use_Version_1_60") {
					t.Errorf("the patcher says only %q", errors)
				}
				return
			}
			was, known := load(t, player, "danm13")
			kept := map[res.ID]string{}
			for _, file := range was.Source.(*game.Module).Own().Entries() {
				kept[file.ID] = string(must(file.Bytes()))
			}
			built, _, err := build.Compile(t.Context(), build.Options{Map: m, Kits: kits, Game: player})
			if err != nil {
				t.Fatal(err)
			}
			want, _, _ := gamefile.Load(built.Resources())
			if errors := run("bypass"); strings.Contains(errors, "ERROR") {
				t.Fatal(errors)
			}
			if test.name == "rims" && !strings.Contains(run("bypass"), "installed_already") {
				t.Error("a second run does not say that it is one")
			}
			now, findings := load(t, must(game.Open(player.Dir)), "danm13")
			expectNothingNew(t, findings, known)
			expectKept(t, now.Source, kept)
			if !slices.EqualFunc(want.GIT.All(), now.GIT.All(), func(a, b gamefile.Object) bool {
				return gamefile.Alike(a.Struct, b.Struct) && gamefile.Alike(b.Struct, a.Struct)
			}) {
				t.Errorf("the GIT differs from a build's in %v", gamefile.Diff(want.GIT.File, now.GIT.File))
			}
			model, _ := now.Source.Find("m13aa_01a", res.MDL)
			if !slices.Equal(now.Layout.Rooms, want.Layout.Rooms) || len(now.PTH.Points()) != len(want.PTH.Points()) ||
				slices.Contains(now.VIS[0].Sees, "from_the_patch") != test.author || strings.Contains(model.Origin, "Override") != test.player {
				t.Errorf("%d rows, the model from %s, and the VIS %v", len(now.Layout.Rooms), model.Origin, now.VIS[0])
			}
		})
	}
}

func expectNothingNew(t *testing.T, findings, known diag.List) {
	for _, f := range findings {
		if f.Severity != diag.Note && !slices.ContainsFunc(known, func(k diag.Finding) bool { return k.ID == f.ID && k.Subject == f.Subject }) {
			t.Errorf("check finds %v [%s]", f, f.ID)
		}
	}
}

func expectKept(t *testing.T, src res.Source, kept map[res.ID]string) {
	for id, content := range kept {
		if file, ok := src.Find(id.Name, id.Type); !ok || id.Type != res.GIT && id.Type != res.PTH && id.Type != res.ARE && string(must(file.Bytes())) != content {
			t.Errorf("%s is lost or changed", id)
		}
	}
}
