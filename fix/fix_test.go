package fix_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/fix"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpustest"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, src res.Source) *level.Level {
	l, _, err := level.Load(t.Context(), src)
	return must(l, err)
}

// broken writes a module that brings its own rooms, after damage has had its way.
func broken(t *testing.T, module *game.Module, damage func(l *level.Level, files map[res.ID][]byte)) *game.Module {
	l, files := load(t, module), map[res.ID][]byte{}
	ids := []res.ID{res.NewID(l.Files.Name, res.LYT), res.NewID(l.Files.Name, res.VIS)}
	for _, room := range l.Rooms {
		ids = append(ids, res.NewID(room.Name, res.WOK))
	}
	for _, entry := range module.Own().Entries() {
		ids = append(ids, entry.ID)
	}
	for _, id := range ids {
		if entry, ok := module.Find(id.Name, id.Type); ok {
			files[id] = must(entry.Bytes())
		}
	}
	damage(l, files)
	for _, change := range must(l.Changes()) {
		files[change.ID] = must(change.Bytes())
	}
	var entries []res.Entry
	for id, data := range files {
		entries = append(entries, res.Entry{ID: id, Data: res.Memory(data)})
	}
	slices.SortFunc(entries, func(a, b res.Entry) int { return strings.Compare(a.String(), b.String()) })
	path := filepath.Join(t.TempDir(), module.Name+".mod")
	file := must(os.Create(path))
	must(0, errors.Join(erf.Write(file, erf.MOD, entries), file.Close()))
	return must(game.OpenModule(module.Installation, path))
}

func repair(t *testing.T, module *game.Module, options fix.Options) (*fix.Result, *game.Module) {
	t.Helper()
	result, _, err := fix.Module(t.Context(), module, options)
	return must(result, err), must(game.OpenModule(module.Installation, cmp.Or(options.Output, module.Files[0])))
}

func stripLinks(l *level.Level, _ map[res.ID][]byte) {
	for _, room := range l.Rooms {
		if room.HasFloor() {
			room.Walkmesh = room.Walkmesh.Clone()
			room.Walkmesh.ClearLinks()
		}
	}
}

func hideFarRooms(l *level.Level, _ map[res.ID][]byte) {
	l.Files.VIS = nil
	for _, room := range l.Rooms {
		entry := vis.Room{Name: room.Name}
		for _, other := range l.Rooms {
			if other != room && (!other.HasFloor() || slices.ContainsFunc(room.Doorways, func(d *level.Doorway) bool { return d.Run.Link == other.Row })) {
				entry.Sees = append(entry.Sees, other.Name)
			}
		}
		l.Files.VIS = append(l.Files.VIS, entry)
	}
}

func findingIDs(t *testing.T, module *game.Module) (ids []string) {
	for _, f := range must(check.Module(t.Context(), check.Opened(module), nil)) {
		ids = append(ids, f.ID)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func TestEachFaultIsRepairedAndNothingElse(t *testing.T) {
	outpost := demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost)
	sound := findingIDs(t, broken(t, outpost, func(*level.Level, map[res.ID][]byte) {}))
	area := func(l *level.Level, t res.Type) res.ID { return res.NewID(l.Files.Name, t) }
	for name, test := range map[string]struct {
		finding string
		changes []res.Type
		damage  func(*level.Level, map[res.ID][]byte)
	}{
		"no links": {"broken-link", []res.Type{res.WOK}, stripLinks},
		"a kit's markers for links": {"broken-link", []res.Type{res.WOK}, func(l *level.Level, _ map[res.ID][]byte) {
			d := l.Joints[0].A
			d.Room.Walkmesh = d.Room.Walkmesh.Clone()
			for _, edge := range d.Edges {
				d.Room.Walkmesh.SetLink(edge, 27)
			}
		}},
		"a gap at a seam": {"seam-gap", []res.Type{res.WOK}, func(l *level.Level, _ map[res.ID][]byte) {
			d := l.Joints[0].A
			d.Room.Walkmesh = d.Room.Walkmesh.Clone()
			from, _ := d.Room.Walkmesh.Ends(d.Edges[0])
			d.Room.Walkmesh.Vertices[from] = d.Room.Walkmesh.Vertices[from].Sub(geom.Toward(d.Heading).Mul(0.005))
		}},
		"a tree without a root": {"unsound-walkmesh", []res.Type{res.WOK}, func(l *level.Level, files map[res.ID][]byte) {
			wok := files[res.NewID(l.Joints[0].A.Room.Name, res.WOK)]
			clear(wok[binary.LittleEndian.Uint32(wok[104:]):][:24])
		}},
		"a floor that faces down": {"unsound-walkmesh", []res.Type{res.WOK}, func(l *level.Level, _ map[res.ID][]byte) {
			room := l.Joints[0].A.Room
			room.Walkmesh = room.Walkmesh.Clone()
			room.Walkmesh.TurnOver()
		}},
		"Unix line ends": {"unsound-layout", []res.Type{res.LYT}, func(l *level.Level, files map[res.ID][]byte) {
			files[area(l, res.LYT)] = bytes.ReplaceAll(files[area(l, res.LYT)], []byte("\r"), nil)
		}},
		"rooms that see only their neighbours": {"room-hidden", []res.Type{res.VIS}, hideFarRooms},
		"no paths":                             {"paths-incomplete", []res.Type{res.PTH}, func(l *level.Level, files map[res.ID][]byte) { delete(files, area(l, res.PTH)) }},
		"struct ids and types": {"wrong-field", []res.Type{res.GIT}, func(l *level.Level, _ map[res.ID][]byte) {
			door := l.Doors[0].Entry
			door.ID = 0
			door.Set("Bearing", gff.Double(door.Float("Bearing")))
		}},
		"a list of rooms past 48 KiB": {"room-list-too-long", []res.Type{res.ARE}, func(l *level.Level, _ map[res.ID][]byte) {
			long := gamefile.NewARE(res.K1, l.Files.Name, slices.Repeat([]string{l.Rooms[0].Name}, 4000))
			l.Files.ARE.Root.Set("Rooms", long.Root.List("Rooms"))
		}},
		"an entry in the void": {"entry-off-floor", []res.Type{res.IFO}, func(l *level.Level, _ map[res.ID][]byte) {
			l.Files.IFO.SetEntry(geom.Pose{Position: geom.Vec3{900, 900, 0}})
		}},
		"a minimap of another place": {"wrong-minimap", []res.Type{res.ARE, res.TGA, res.TPC}, func(l *level.Level, _ map[res.ID][]byte) {
			l.Files.ARE.SetMinimap(gamefile.NewMinimap(res.K1, geom.Vec2{500, 500}, 0.1))
		}},
		"far in the south-west": {"", []res.Type{res.IFO, res.ARE, res.GIT, res.PTH, res.LYT, res.WOK}, func(_ *level.Level, files map[res.ID][]byte) {
			for id, data := range files {
				files[id] = must(gamefile.Moved(res.Entry{ID: id, Data: res.Memory(data)}, geom.Vec2{-500, -500}).Bytes())
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			module := broken(t, outpost, test.damage)
			if found := findingIDs(t, module); test.finding != "" && !slices.Contains(found, test.finding) {
				t.Fatalf("check finds %v, and not %s", found, test.finding)
			}
			result, fixed := repair(t, module, fix.Options{Output: filepath.Join(t.TempDir(), module.Name+".mod")})
			if found := findingIDs(t, fixed); !slices.Equal(found, sound) || !engine.AreSafe(load(t, fixed).Files.PTH.Points(), geom.Vec2{}) {
				t.Errorf("after %v check finds %v, want %v", result.Changes, found, sound)
			}
			for _, entry := range module.Own().Entries() {
				if now, ok := fixed.Own().Find(entry.Name, entry.Type); !ok || !res.SameBytes(entry, now) && !slices.Contains(test.changes, entry.Type) {
					t.Errorf("%s was changed by %v", entry, result.Changes)
				}
			}
			if again, _ := repair(t, fixed, fix.Options{}); len(again.Changes)+len(again.Written) > 0 {
				t.Errorf("a second fix does %+v", again)
			}
		})
	}
}

func TestANewMinimapBeatsTheOldDDS(t *testing.T) {
	module := broken(t, demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost), func(l *level.Level, files map[res.ID][]byte) {
		// BioWare's header for 4 by 4 pixels of DXT1, and one black block.
		blank := append([]byte{4, 0, 0, 0, 4, 0, 0, 0, 3, 0, 0, 0, 8, 0, 0, 0}, make([]byte, 12)...)
		files[res.NewID(gamefile.MinimapName(l.Files.Name), res.DDS)] = blank
	})
	result, fixed := repair(t, module, fix.Options{Rules: []string{"minimap"}})
	if found := findingIDs(t, fixed); len(result.Changes) != 1 || slices.Contains(found, "wrong-minimap") {
		t.Errorf("after %v check finds %v", result.Changes, found)
	}
}

func TestInPlaceKeepsABackup(t *testing.T) {
	module := broken(t, demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost), stripLinks)
	before := must(os.ReadFile(module.Files[0]))
	for _, options := range []fix.Options{{DryRun: true}, {Rules: []string{"layout"}}} {
		if result, _ := repair(t, module, options); len(result.Written) > 0 || options.DryRun == (len(result.Changes) == 0) {
			t.Errorf("%+v gives %+v", options, result)
		}
	}
	result, _ := repair(t, module, fix.Options{})
	if len(result.Backups) != 1 || !bytes.Equal(must(os.ReadFile(result.Backups[0])), before) || bytes.Equal(must(os.ReadFile(module.Files[0])), before) {
		t.Errorf("got %+v", result)
	}
	if _, _, err := fix.Module(t.Context(), module, fix.Options{Rules: []string{"lnks"}}); err == nil || !strings.Contains(diag.From(err).Remedy, "links") {
		t.Errorf("a misspelt rule gives %v", err)
	}
}

func TestAFaultInOverrideIsRepairedThereAlone(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS(demotest.Game(t, res.K1).Dir)))
	inst := must(game.Open(dir))
	var layout string
	module := broken(t, must(inst.Module(demo.Outpost)), func(l *level.Level, files map[res.ID][]byte) {
		id := res.NewID(l.Files.Name, res.LYT)
		layout = filepath.Join(inst.OverrideDir(), id.String())
		must(0, os.WriteFile(layout, bytes.ReplaceAll(files[id], []byte("\r"), nil), 0o666))
	})
	result, _ := repair(t, must(game.OpenModule(must(game.Open(dir)), module.Files[0])), fix.Options{})
	if !slices.Equal(result.Written, []string{layout}) || len(result.Backups) != 1 || !bytes.Contains(must(os.ReadFile(layout)), []byte("\r\n")) {
		t.Errorf("got %+v", result)
	}
}

func TestOtherFilesAreNotReplaced(t *testing.T) {
	module := demotest.Module(t, demotest.Game(t, res.K1), demo.Outpost)
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS(filepath.Dir(module.Files[0]))))
	rim := filepath.Join(dir, filepath.Base(module.Files[0]))
	must(0, os.WriteFile(filepath.Join(dir, module.Name+".mod"), []byte("another mod"), 0o666))
	for _, output := range []string{"", rim, filepath.Join(dir, "base.indoor")} {
		_, _, err := fix.Module(t.Context(), must(game.OpenModule(module.Installation, rim)), fix.Options{Output: output})
		if err == nil || diag.From(err).ID != "wrong-repair-output" {
			t.Errorf("the output %q gives %v", output, err)
		}
	}
}

func TestStrippedCorpusModules(t *testing.T) {
	for _, module := range corpustest.Modules(t) {
		original := load(t, module)
		if _, inOverride := module.Installation.Override().Find(original.Files.Name, res.VIS); len(original.Joints) == 0 || inOverride {
			continue
		}
		t.Run(module.Name, func(t *testing.T) {
			stripped := broken(t, module, func(l *level.Level, files map[res.ID][]byte) {
				stripLinks(l, files)
				files[res.NewID(l.Files.Name, res.VIS)] = nil
				delete(files, res.NewID(l.Files.Name, res.PTH))
			})
			_, fixed := repair(t, stripped, fix.Options{})
			l := load(t, fixed)
			if len(l.Joints) != len(original.Joints) || len(l.Files.PTH.Points()) == 0 {
				t.Errorf("%d joints of %d, and %d path points", len(l.Joints), len(original.Joints), len(l.Files.PTH.Points()))
			}
			for _, want := range original.Joints {
				if !slices.ContainsFunc(l.Joints, func(j level.Joint) bool {
					return j.A.Room.Row == want.A.Room.Row && j.B.Room.Row == want.B.Room.Row && geom.Distance(j.A.Position, want.A.Position) < 0.5
				}) {
					t.Errorf("%s is not linked to %s", want.A, want.B)
				}
			}
			expectAllSeen(t, l)
			if again, _ := repair(t, fixed, fix.Options{}); len(again.Changes) > 0 {
				t.Errorf("a second fix does %+v", again.Changes)
			}
		})
	}
}

// expectAllSeen casts random rays from each floor, and expects the VIS to have each room that one meets.
func expectAllSeen(t *testing.T, l *level.Level) {
	world, _, err := scene.Of(t.Context(), l, nil)
	must(0, err)
	random, others := rand.New(rand.NewPCG(1, 2)), 0
	filter := scene.Filter{OpaqueOnly: true, Skip: func(in *scene.Instance) bool { return in.Kind == scene.Door || in.Kind == scene.Object }}
	for _, entry := range l.Files.VIS {
		room := l.Rooms[slices.IndexFunc(l.Rooms, func(r *level.Room) bool { return r.Name == entry.Name })]
		for i := 0; room.HasFloor() && i < 2000; i++ {
			eye := room.Walkmesh.Triangle(random.IntN(room.Walkmesh.Walkable)).Center().Add(geom.Vec3{0, 0, 1.6})
			way := geom.Unit(geom.Toward(360 * random.Float64()).Add(geom.Vec3{0, 0, random.NormFloat64() / 10}))
			if hit, ok := world.Cast(geom.Ray{Origin: eye, Direction: way}, geom.Reach, filter); ok && hit.Front && hit.Instance.Name != room.Name {
				if others++; !slices.Contains(entry.Sees, hit.Instance.Name) {
					t.Errorf("%s sees %s from %.1f, and the VIS does not say so", room, hit.Instance.Name, eye)
					break
				}
			}
		}
	}
	if others == 0 {
		t.Error("no ray met another room")
	}
}
