package export_test

import (
	"bytes"
	"cmp"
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
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// extended returns a module with two rooms behind the doorway nearest to a point, and the first of them.
func extended(t *testing.T, inst *game.Installation, module string, near geom.Vec3, width float64) (*indoor.Map, *kit.Library, *indoor.Doorway, int) {
	dir := t.TempDir()
	imported, _, err := extract.Import(t.Context(), must(inst.Module(module)), dir, extract.Options{Mode: extract.Extend})
	if err != nil {
		t.Fatal(err)
	}
	m := imported.Map
	kits, _ := kit.Open(t.Context(), dir)
	layout := func() *indoor.Layout { l, _, _ := indoor.Resolve(t.Context(), m, kits); return l }
	door := slices.MinFunc(layout().Open(), func(a, b *indoor.Doorway) int {
		return cmp.Compare(geom.Distance(a.Position, near), geom.Distance(b.Position, near))
	})
	drawing := indoor.Drawing{Outline: roomedit.Rectangle(width, 4), Height: 4, Like: roomedit.Like(layout(), door.Room.Index)}
	first := must(roomedit.DrawAt(t.Context(), m, layout(), door, drawing))
	hook := must(roomedit.Cut(t.Context(), m, layout(), first, door.Position.Add(geom.Toward(door.Heading).Mul(4)), 0))
	must(roomedit.DrawAt(t.Context(), m, layout(), layout().Rooms[first].Doorway(hook), drawing))
	return m, kits, door, first
}

// extendedEnclave returns danm13 with two rooms behind a dummy door, a creature
// turned, a door and a placeable removed, and a camera and a trigger added.
func extendedEnclave(t *testing.T, inst *game.Installation) (*indoor.Map, *kit.Library) {
	m, kits, door, first := extended(t, inst, "danm13", geom.Vec3{168.9, 46.3, 12.7}, 8)
	inside := geom.Pose{Position: door.Position.Add(geom.Vec3{1, -2, 0}), Facing: 30}
	m.AddObject(first, indoor.Object{Kind: gamefile.Camera, Number: 99, Pose: inside})
	m.AddObject(first, indoor.Object{Kind: gamefile.Trigger, Tag: "mine", Pose: inside, Outline: []object.Corner{{-1, -1}, {1, -1}, {0, 1}}})
	objects := m.Rooms[door.Room.Index].Extra.Objects
	objects[slices.IndexFunc(objects, func(o indoor.Object) bool { return o.Kind == gamefile.Creature })].Facing += 45
	for _, kind := range []gamefile.Kind{gamefile.Door, gamefile.Placeable} {
		at := slices.IndexFunc(objects, func(o indoor.Object) bool {
			return o.Kind == kind && (kind != gamefile.Door || o.Tag == "dan13_door06")
		})
		objects = slices.Delete(objects, at, at+1)
	}
	m.Rooms[door.Room.Index].Extra.Objects = objects
	return m, kits
}

// extendedBase returns tar_m10aa with two rooms that need no change to its IFO, ARE or GIT.
func extendedBase(t *testing.T, inst *game.Installation) (*indoor.Map, *kit.Library) {
	m, kits, _, _ := extended(t, inst, "tar_m10aa", geom.Vec3{173.1, 115.4, 0}, 4)
	return m, kits
}

func put(t *testing.T, dir, path string, data []byte) {
	if err := os.WriteFile(filepath.Join(dir, path), data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// copyOfGame returns the corpus's K1. A patched one has the Community Patch's .mod of
// a module, and its layout, its VIS, and the walkmesh and model of a room in Override.
func copyOfGame(t *testing.T, module string, patched bool) *game.Installation {
	retail := must(game.Open(corpus.Path(t, "k1")))
	dir := copyOf(t, retail)
	if patched {
		put(t, dir, "modules/"+module+".mod", corpus.Read(t, corpus.Path(t, "mods", module+".mod")))
		room := joinedRoom[module]
		area, _, _ := strings.Cut(room, "_")
		for _, name := range []string{area + ".lyt", area + ".vis", room + ".wok", room + ".mdl", room + ".mdx"} {
			id, _ := res.ParseID(name)
			file, _ := retail.Find(id.Name, id.Type)
			data := must(file.Bytes())
			if id.Type == res.VIS {
				table := must(vis.Decode(data))
				table[0].Sees = append(table[0].Sees, "from_the_patch")
				data = table.Encode()
			}
			put(t, dir, "Override/"+name, data)
		}
	}
	return must(game.Open(dir))
}

var joinedRoom = map[string]string{"danm13": "m13aa_01a", "tar_m10aa": "m10aa_05a"}

func TestAnExtensionOfAModuleFileIsPackedWithoutAGame(t *testing.T) {
	s, dir := demoSite(t), t.TempDir()
	path := filepath.Join(dir, "depot.mod")
	if _, _, err := build.Build(t.Context(), build.Options{Map: s.m, Kits: s.kits, Output: path}); err != nil {
		t.Fatal(err)
	}
	module := must(game.OpenModule(nil, path))
	imported, _, err := extract.Import(t.Context(), module, dir, extract.Options{Mode: extract.Extend})
	m := must(imported, err).Map
	if _, _, err := modfile.Start(t.Context(), m, filepath.Join(t.TempDir(), "more.indoor"), module, nil); err != nil {
		t.Fatal(err)
	}
	m.Lighting = indoor.Color{1, 0, 0}
	kits, _ := kit.Open(t.Context(), dir)
	if archive := exported(t, export.Map(m, kits), export.ZIP, export.Options{}); !bytes.Contains(archive, []byte("changes_mod.ini")) {
		t.Error("the package patches no module")
	}
}

func TestHoloPatcherInstallsAnExtension(t *testing.T) {
	for _, test := range []struct {
		name, module, setup string
		author, player      bool // who has the Community Patch
		twice               bool
	}{
		{"rims", "danm13", "changes.ini", false, false, true},
		{"patched player", "danm13", "changes.ini", false, true, false},
		{"both patched", "danm13", "changes.ini", true, true, false},
		{"later, rims", "danm13", "changes_later.ini", true, false, true},
		{"later, both patched", "tar_m10aa", "changes_later.ini", true, true, true},
		{"the setup for mods", "danm13", "changes_mod.ini", true, true, false},
		{"the setup for rims", "danm13", "changes_rim.ini", false, false, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			corpus.PyKotor(t, "") // skips without it
			author, player, extend := copyOfGame(t, test.module, test.author), copyOfGame(t, test.module, test.player), extendedEnclave
			if test.module != "danm13" {
				extend = extendedBase
			}
			m, kits := extend(t, author)
			var archive bytes.Buffer
			findings := must(export.Write(t.Context(), &archive, export.Map(m, kits), export.ZIP, export.Options{Game: author}))
			if held := names(unzip(archive.Bytes())); strings.Contains(held, ".ncs") {
				t.Fatalf("the package has %v", held)
			}
			readme := string(must(fs.ReadFile(unzip(archive.Bytes()), "README.txt")))
			if slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "package-undoes-community-patch" }) == test.author ||
				strings.Contains(readme, "undoes its changes to m13aa.vis") == test.author {
				t.Errorf("export finds %v, and the README says %q", findings, readme)
			}
			was, known := load(t, player, test.module)
			kept := contentOf(was.Source.(*game.Module).Own().Entries())
			built, _, err := build.Compile(t.Context(), build.Options{Map: m, Kits: kits, Game: player})
			if err != nil {
				t.Fatal(err)
			}
			want, _, _ := gamefile.Load(built.Resources())
			log := patcherLog(t, versionFor(test.setup), archive.Bytes(), player.Dir, test.setup)
			if undoes := test.player && !test.author; linesOf("ERROR", log) != "" || strings.Contains(linesOf("WARNING", log), ".vis") != undoes {
				t.Fatalf("the patcher says %q", log)
			}
			if test.twice {
				if errors := patch(t, versionFor(test.setup), archive.Bytes(), player.Dir, test.setup); strings.Contains(errors, "installed_already") != (test.setup == "changes.ini") {
					t.Errorf("a second run says %q", errors)
				}
			}
			now, findings := load(t, must(game.Open(player.Dir)), test.module)
			if test.setup == "changes_later.ini" { // which cannot take the old PTH out of the module
				known.Add(diag.Finding{ID: "shadowed", Subject: now.Name + ".pth"})
			}
			expectNothingNew(t, findings, known)
			expectKept(t, now.Source, kept)
			expectSameObjects(t, want, now)
			model, _ := now.Source.Find(joinedRoom[test.module], res.MDL)
			if !slices.Equal(now.Layout.Rooms, want.Layout.Rooms) || len(now.PTH.Points()) != len(want.PTH.Points()) ||
				slices.Contains(now.VIS[0].Sees, "from_the_patch") != test.author || strings.Contains(model.Origin, "Override") != test.player {
				t.Errorf("%d rows, the model from %s, and the VIS %v", len(now.Layout.Rooms), model.Origin, now.VIS[0])
			}
		})
	}
}

func TestAnExtensionThatCannotBeInstalledLeavesTheAreaWhole(t *testing.T) {
	t.Parallel()
	corpus.PyKotor(t, "") // skips without it
	inst := copyOfGame(t, "danm13", true)
	m, kits := extendedEnclave(t, inst)
	archive := exported(t, export.Map(m, kits), export.ZIP, export.Options{Game: inst})
	if errors := patch(t, checkedOut, archive, inst.Dir, "changes_later.ini"); !strings.Contains(errors, "Use_v1_60") {
		t.Errorf("the patcher says only %q", errors)
	}
	now, _ := load(t, must(game.Open(inst.Dir)), "danm13")
	for _, room := range now.Layout.Rooms {
		if _, ok := now.Source.Find(room.Name, res.MDL); !ok {
			t.Errorf("the layout has %s, and the game lacks its model", room.Name)
		}
	}
}

func TestALaterHoloPatcherLosesNoPatchInSilence(t *testing.T) {
	corpus.PyKotor(t, "") // skips without it
	s := demoSite(t)
	s.addExit(t, demo.Relay, false)
	first := exported(t, s.subject(), export.ZIP, export.Options{Game: s.game})
	s.m.ID = "other"
	second := exported(t, s.subject(), export.ZIP, export.Options{Game: s.game})
	dir := install(t, first, s.game, "changes.ini").Dir // which leaves a .mod, and its own mark
	for _, setup := range []string{"changes.ini", "changes_later.ini"} {
		if errors := patch(t, checkedOut, second, dir, setup); !strings.Contains(errors, "Use_v1_60") {
			t.Errorf("%s: the patcher says only %q", setup, errors)
		}
	}
}

func TestAWayBackIsAddedOnce(t *testing.T) {
	s := demoSite(t)
	s.addExit(t, demo.Relay, false)
	archive := exported(t, s.subject(), export.ZIP, export.Options{Game: s.game})
	once := install(t, archive, s.game, "changes.ini")
	was, _ := load(t, once, demo.Relay)
	errors := patch(t, holoPatcher160, archive, once.Dir, "changes.ini")
	if now, _ := load(t, must(game.Open(once.Dir)), demo.Relay); !now.GIT.Equal(was.GIT.File) || !strings.Contains(errors, "installed_already") {
		t.Errorf("a second run changes %v, and says %q", gamefile.Diff(was.GIT.File, now.GIT.File), errors)
	}
}

func TestModulesThatShareTheAreaPlayAsBefore(t *testing.T) {
	corpus.PyKotor(t, "") // skips without it
	inst := copyOfGame(t, "danm13", true)
	for _, ending := range []string{".rim", "_s.rim"} {
		put(t, inst.Dir, "modules/twin"+ending, corpus.Read(t, corpus.Path(t, "k1", "modules", "danm13"+ending)))
	}
	inst = must(game.Open(inst.Dir))
	m, kits := extendedEnclave(t, inst)
	archive := exported(t, export.Map(m, kits), export.ZIP, export.Options{Game: inst})
	if held := names(unzip(archive)); strings.Contains(held, "changes_later.ini") {
		t.Error("a setup would put the shared layout in Override")
	}
	was, _ := load(t, inst, "twin")
	kept := map[res.ID]string{}
	for _, name := range []string{"m13aa.lyt", "m13aa.vis", "m13aa_01a.wok"} {
		id, _ := res.ParseID(name)
		file, _ := was.Source.Find(id.Name, id.Type)
		kept[id] = string(must(file.Bytes()))
	}
	installed := install(t, archive, inst, "changes.ini")
	twin, _ := load(t, installed, "twin")
	expectKept(t, twin.Source, kept)
	if ours, _ := load(t, installed, "danm13"); len(ours.Layout.Rooms) <= len(twin.Layout.Rooms) || !twin.GIT.Equal(was.GIT.File) {
		t.Errorf("the extension has %d rows, and the other module %d", len(ours.Layout.Rooms), len(twin.Layout.Rooms))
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

func contentOf(files []res.Entry) map[res.ID]string {
	content := map[res.ID]string{}
	for _, file := range files {
		content[file.ID] = string(must(file.Bytes()))
	}
	return content
}

// expectSameObjects passes over the entries that the engine leaves out for want of a blueprint.
func expectSameObjects(t *testing.T, built, patched *gamefile.Area) {
	loaded := slices.DeleteFunc(patched.GIT.All(), func(o gamefile.Object) bool {
		_, named := o.Template()
		return !named && o.Kind.ReadsBlueprint()
	})
	if !slices.EqualFunc(built.GIT.All(), loaded, func(a, b gamefile.Object) bool {
		return gamefile.Alike(a.Struct, b.Struct) && gamefile.Alike(b.Struct, a.Struct)
	}) {
		t.Errorf("the GIT differs from a build's in %v", gamefile.Diff(built.GIT.File, patched.GIT.File))
	}
}
