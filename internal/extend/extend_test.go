package extend_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/fix"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/vis"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/roomedit"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

func demoProject(t *testing.T, which res.Game) (*project, *game.Module) {
	t.Parallel()
	module := demotest.Module(t, demotest.Game(t, which), demo.Relay)
	return imported(t, module), module
}

// cutAndAdd cuts a doorway in the first room, and adds two rooms behind it.
func (p *project) cutAndAdd() {
	places := must(roomedit.DoorwayPlaces(p.Context(), p.layout(), 0))
	widest := slices.MaxFunc(places, func(a, b geom.Segment) int { return int(100 * (a.Length() - b.Length())) })
	hook := must(roomedit.Cut(p.Context(), p.Map, p.layout(), 0, widest.At(0.5), 0))
	p.addRooms(p.layout().Rooms[0].Doorway(hook), 6, 6)
}

func wantSound(t *testing.T, module *game.Module) {
	t.Helper()
	for _, f := range must(check.Module(t.Context(), check.Opened(module), nil)) {
		if f.Severity != diag.Note {
			t.Errorf("%s: %v [%s]", module.Name, f, f.ID)
		}
	}
}

func TestRoomsBehindACutWall(t *testing.T) {
	for _, which := range []res.Game{res.K1, res.K2} {
		t.Run(which.String(), func(t *testing.T) {
			p, original := demoProject(t, which)
			p.cutAndAdd()
			built := p.build(false)
			wantSound(t, built)
			was, now := load(t, original), load(t, built)
			checkOnlyAdded(t, was, now)
			checkReached(t, now, len(was.Rooms), now.Entry.Position)
			if differ, _ := changed(original, built); !slices.Contains(differ, was.Rooms[0].Name+".mdl") || slices.Contains(differ, was.Rooms[1].Name+".wok") {
				t.Errorf("%v have changed", differ)
			}
		})
	}
}

func (p *project) object(kind gamefile.Kind) (room, index int) {
	for room := range p.Rooms {
		if index := slices.IndexFunc(p.Rooms[room].Extra.Objects, func(o indoor.Object) bool { return o.Kind == kind }); index >= 0 {
			return room, index
		}
	}
	p.Fatalf("the map has no %s", kind)
	return 0, 0
}

// patch does to a module what another mod might: it makes a .mod of it, with a
// waypoint before the others, a field on each door and other music.
func patch(t *testing.T, module *game.Module) {
	l := load(t, module)
	git := l.Files.GIT
	waypoint := gamefile.NewObject(res.K1, gamefile.Waypoint, "", l.Entry.Pose)
	waypoint.SetTag("patched")
	git.Root.Set(gamefile.Waypoint.List(), append(gff.List{waypoint.Struct}, git.Root.List(gamefile.Waypoint.List())...))
	for _, door := range git.Objects(gamefile.Door) {
		door.Set("Patched", gff.Byte(1))
	}
	git.Root.Struct("AreaProperties").Set("MusicDay", gff.Int(7))
	writeMOD(t, filepath.Join(module.Installation.ModulesDir(), module.Name+".mod"), level.Replace(module.Own().Entries(), must(l.Changes())))
}

func TestOnlyWhatTheMapChangesReachesAPatchedModule(t *testing.T) {
	p, original := demoProject(t, res.K1)
	room, i := p.object(gamefile.Door)
	p.Rooms[room].Extra.Objects[i].Position[0] += 0.1
	room, i = p.object(gamefile.Waypoint)
	removed := p.Rooms[room].Extra.Objects[i].Tag
	p.Rooms[room].Extra.Objects = slices.Delete(p.Rooms[room].Extra.Objects, i, i+1)
	p.AddObject(room, indoor.Object{Kind: gamefile.Waypoint, Tag: "mine", Pose: load(t, original).Entry.Pose})
	p.Lighting = indoor.Color{1, 0, 0}
	patch(t, original)

	was, now := load(t, original).Files, load(t, p.build(false)).Files
	tags := map[string]bool{}
	for _, waypoint := range now.GIT.Objects(gamefile.Waypoint) {
		tags[waypoint.Tag()] = true
	}
	if tags[removed] || !tags["mine"] || !tags["patched"] || len(tags) != len(was.GIT.Objects(gamefile.Waypoint))+1 {
		t.Errorf("waypoints: %v", tags)
	}
	before, after := was.GIT.Objects(gamefile.Door)[0], now.GIT.Objects(gamefile.Door)[0]
	if fields := slices.Sorted(maps.Keys(after.Diff(before))); !slices.Equal(fields, []string{"Patched", "X"}) {
		t.Errorf("the door differs in %v", fields)
	}
	if fields := gamefile.Diff(was.ARE.File, now.ARE.File); len(fields) != 1 || now.Settings().Lighting != p.Lighting || now.Settings().Audio.Music != 7 {
		t.Errorf("the ARE differs in %v, and the settings are %+v", fields, now.Settings())
	}
}

func TestALookReplacesJustThatRoomsModel(t *testing.T) {
	p, original := demoProject(t, res.K1)
	p.Rooms[1].Extra.Look.Tint = &indoor.Color{1, 0.3, 0.3}
	built, name := p.build(false), load(t, original).Rooms[1].Name
	wantSound(t, built)
	differ, added := changed(original, built)
	if !slices.Contains(differ, name+".mdl") || len(added) == 0 || slices.ContainsFunc(differ, func(file string) bool { return !strings.HasPrefix(file, name+".md") }) {
		t.Errorf("%v differ, and %v are new", differ, added)
	}
}

func TestARepairInTheMapIsBuilt(t *testing.T) {
	p, original := demoProject(t, res.K1)
	l := load(t, original)
	l.Files.GIT.Objects(gamefile.Door)[0].ID = 0
	writeMOD(t, filepath.Join(original.Installation.ModulesDir(), demo.Relay+".mod"), level.Replace(original.Own().Entries(), must(l.Changes())))
	p.Settings.Extends.Repairs = []string{"fields"}
	wantSound(t, p.build(false))
}

func TestOriginalRoomsStay(t *testing.T) {
	p, _ := demoProject(t, res.K1)
	whole := p.Map
	for name, change := range map[string]func(*indoor.Map){
		"moved":   func(m *indoor.Map) { m.Transform(geom.Placement{Position: geom.Vec3{1}}, 0, 1, 2) },
		"removed": func(m *indoor.Map) { m.Remove(2) },
		"renamed": func(m *indoor.Map) { m.ID = "other" },
	} {
		p.Map = whole
		layout := p.layout()
		p.Map = whole.Clone()
		change(p.Map)
		if _, _, err := p.tryBuild(false); diag.From(err).ID != "original-room-changed" || layout.CheckOriginals(p.Map) == nil {
			t.Errorf("%s: the build gives %v, and the editor %v", name, err, layout.CheckOriginals(p.Map))
		}
	}
}

func TestInstallingOverAnotherModsFiles(t *testing.T) {
	p, original := demoProject(t, res.K1)
	p.cutAndAdd()
	// That mod has its own VIS and walkmesh in Override, and a second module has the same area.
	inst, l := original.Installation, load(t, original)
	patch(t, original)
	writeMOD(t, filepath.Join(inst.ModulesDir(), "twin.mod"), original.Own().Entries())
	theirs := append(slices.Clone(l.Files.VIS), vis.Room{Name: "theirs"})
	walkmesh := l.Rooms[0].Walkmesh.Clone()
	walkmesh.AddWall(geom.Triangle{{0, 0, 40}, {1, 0, 40}, {0, 0, 41}})
	ok(t, os.MkdirAll(inst.OverrideDir(), 0o755))
	ok(t, os.WriteFile(filepath.Join(inst.OverrideDir(), l.Files.Name+".VIS"), theirs.Encode(), 0o644))
	ok(t, os.WriteFile(filepath.Join(inst.OverrideDir(), l.Rooms[0].Name+".wok"), walkmesh.Encode(), 0o644))
	before := snapshot(p.gameDir)

	if _, findings, _ := p.tryBuild(false); !slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == "override-beats-extension" }) {
		t.Errorf("a build says only %v", findings)
	}
	p.build(true)
	once := snapshot(p.gameDir)
	if p.build(true); !maps.Equal(once, snapshot(p.gameDir)) {
		t.Error("a second install has changed the game")
	}
	hasTheirs := func(l *level.Level) bool {
		return slices.ContainsFunc(l.Files.VIS, func(r vis.Room) bool { return r.Name == "theirs" }) && l.Rooms[0].Walkmesh.Box().Max[2] == 41
	}
	now, twin := load(t, must(p.game().Module(demo.Relay))), load(t, must(p.game().Module("twin")))
	checkReached(t, now, len(l.Rooms), now.Entry.Position)
	if !hasTheirs(now) || now.Settings.Audio.Music != 7 {
		t.Error("the other mod's changes are lost")
	}
	if !hasTheirs(twin) || len(twin.Rooms) != len(l.Rooms) || len(twin.Rooms[0].Doorways) != len(l.Rooms[0].Doorways) {
		t.Error("the module that shares the area has changed")
	}
	_, _, err := modfile.Uninstall(t.Context(), p.game(), demo.Relay)
	if ok(t, err); !maps.Equal(before, snapshot(p.gameDir)) {
		t.Error("uninstalling has not put the game back")
	}

	// Another mod changes the second module while the extension is installed.
	p.build(true)
	shared := must(p.game().Module("twin"))
	later := res.Entry{ID: res.NewID(l.Files.Name, res.VIS), Data: res.Memory(append(theirs, vis.Room{Name: "later"}).Encode())}
	edited := filepath.Join(t.TempDir(), "twin.mod")
	writeMOD(t, edited, level.Replace(shared.Own().Entries(), []res.Entry{later}))
	ok(t, os.WriteFile(shared.Files[0], must(os.ReadFile(edited)), 0o644))
	if p.build(true); !res.SameBytes(res.File(edited), res.File(shared.Files[0])) {
		t.Error("installing again has undone the later mod")
	}
	writeMOD(t, edited, level.Replace(original.Own().Entries(), []res.Entry{later}))
	ok(t, os.WriteFile(shared.Files[0], must(os.ReadFile(edited)), 0o644))
	_, _, err = modfile.Uninstall(t.Context(), p.game(), demo.Relay)
	if ok(t, err); !res.SameBytes(res.File(edited), res.File(shared.Files[0])) {
		t.Error("uninstalling has undone the later mod")
	}
}

func TestEditsOfTheInstalledModuleAreKept(t *testing.T) {
	p, _ := demoProject(t, res.K1)
	ok(t, os.MkdirAll(p.ProjectDir(), 0o755))
	ok(t, os.WriteFile(filepath.Join(p.ProjectDir(), "mine.ncs"), []byte("NCS V1.0"), 0o644))
	p.build(true)
	installed := must(p.game().Module(demo.Relay))
	l := load(t, installed)
	l.Files.GIT.Objects(gamefile.Door)[0].Set("Edited", gff.Byte(1))
	edited := filepath.Join(t.TempDir(), "edited.mod")
	writeMOD(t, edited, level.Replace(installed.Own().Entries(), must(l.Changes())))
	ok(t, os.WriteFile(installed.Files[0], must(os.ReadFile(edited)), 0o644))

	p.cutAndAdd()
	built := p.build(true)
	if _, hasScript := built.Own().Find("mine", res.NCS); !hasScript || load(t, built).Files.GIT.Objects(gamefile.Door)[0].Byte("Edited") != 1 {
		t.Error("an edit is lost")
	}
}

func TestAModuleThatKotorkitBuiltIsImportedAsAsked(t *testing.T) {
	p, _ := demoProject(t, res.K1)
	extension := p.build(false)
	importAs := func(module *game.Module, mode extract.Mode) *extract.Imported {
		result, _, err := extract.Import(t.Context(), module, t.TempDir(), extract.Options{Mode: mode})
		return must(result, err)
	}
	if again := importAs(extension, extract.Extend); again.Kit != nil || again.Map.Settings.Identity != p.Settings.Identity {
		t.Error("extending an extension does not go on with its map")
	}
	copied := importAs(extension, extract.Content)
	if copied.Map.Settings.Extends != nil || slices.ContainsFunc(copied.Files, func(file res.Entry) bool { return file.Type == res.TXT }) {
		t.Errorf("the copy extends %v, and has %v", copied.Map.Settings.Extends, copied.Files)
	}
}

// addBackdrop gives the first room of the game's module a black wall, far larger than the room.
func addBackdrop(t *testing.T, module *game.Module, at geom.Pose) *game.Module {
	room := load(t, module).Rooms[0]
	middle, side, up := room.Placement.Inverse().Point(at.Position), geom.Toward(at.Facing+90).Mul(50), geom.Vec3{0, 0, 50}
	var wall mesh.Builder
	wall.Add(mesh.Material{}, mesh.PolygonOf(middle.Add(side).Sub(up), middle.Sub(side).Sub(up), middle.Add(up)))
	model := must(must(room.Model.Load()).WithFaces(nil, wall.Meshes()))
	override := module.Installation.OverrideDir()
	ok(t, os.MkdirAll(override, 0o755))
	ok(t, os.WriteFile(filepath.Join(override, room.Name+".mdl"), model.MDL(), 0o644))
	ok(t, os.WriteFile(filepath.Join(override, room.Name+".mdx"), model.MDX(), 0o644))
	return must(must(game.Open(module.Installation.Dir)).Module(module.Name))
}

func TestABackdropMakesRoom(t *testing.T) {
	stale, original := demoProject(t, res.K1)
	stale.cutAndAdd()
	rooms := stale.layout().Rooms
	entrance := rooms[len(rooms)-1].Doorways[0]
	inward := geom.Toward(entrance.Heading + 180)
	original = addBackdrop(t, original, geom.Pose{Position: entrance.Position.Add(inward.Mul(2)), Facing: entrance.Heading})
	if _, _, err := stale.tryBuild(false); diag.From(err).ID != "original-module-changed" {
		t.Errorf("a map from before the game's model changed gives %v", err)
	}

	p := imported(t, original)
	p.cutAndAdd()
	p.build(true)
	world, _, err := scene.Of(t.Context(), load(t, must(p.game().Module(demo.Relay))), nil)
	ok(t, err)
	for height, want := range map[float64]bool{1.5: false, 20: true} {
		ray := geom.Ray{Origin: entrance.Position.Add(inward).Add(geom.Vec3{0, 0, height}), Direction: inward}
		if _, met := world.Cast(ray, 2, scene.Filter{}); met != want {
			t.Errorf("at a height of %v m, the backdrop is there: %v", height, met)
		}
	}
}

func TestAnExtensionOfSomebodyElsesExtension(t *testing.T) {
	first, _ := demoProject(t, res.K1)
	first.cutAndAdd()
	// As an installer leaves it, without the map.
	files := slices.DeleteFunc(slices.Clone(first.build(false).Own().Entries()), func(file res.Entry) bool { return file.Type == res.TXT })
	writeMOD(t, filepath.Join(first.game().ModulesDir(), demo.Relay+".mod"), files)
	original := must(first.game().Module(demo.Relay))
	if result, _, err := fix.Module(t.Context(), original, fix.Options{DryRun: true}); err != nil || len(result.Changes) > 0 {
		t.Errorf("fix gives %+v, %v", result, err)
	}

	second := imported(t, original)
	second.cutAndAdd()
	built := second.build(false)
	wantSound(t, built)
	checkOnlyAdded(t, load(t, original), load(t, built))
	if differ, _ := changed(original, built); slices.ContainsFunc(differ, func(file string) bool { return strings.HasSuffix(file, ".tga") }) {
		t.Errorf("%v have changed", differ)
	}
}

func TestADummyDoorBeforeAWallOpensIntoACut(t *testing.T) {
	p, original := demoProject(t, res.K1)
	p.cutAndAdd()
	first := p.layout().Rooms[len(p.Rooms)-2].Doorways[0]
	l, inward := load(t, original), geom.Toward(first.Heading)
	spot, _ := l.Floor.Under(first.Position.Add(inward.Mul(2)))
	at := l.Floor.Step(spot, inward.Mul(-3), 0.01).At
	dummy := gamefile.NewUTD(res.K1, "dummy", 0)
	dummy.Root.Set("Static", gff.Byte(1))
	l.Files.GIT.Add(gamefile.NewObject(res.K1, gamefile.Door, "dummy", geom.Pose{Position: at, Facing: first.Heading}))
	writeMOD(t, filepath.Join(original.Installation.ModulesDir(), demo.Relay+".mod"),
		level.Replace(original.Own().Entries(), append(must(l.Changes()), res.Entry{ID: res.NewID("dummy", res.UTD), Data: res.Memory(dummy.Encode())})))

	p = imported(t, must(p.game().Module(demo.Relay)))
	hook := must(roomedit.Cut(t.Context(), p.Map, p.layout(), 0, at, 0))
	p.addRooms(p.layout().Rooms[0].Doorway(hook), 6, 6)
	built := p.build(false)
	wantSound(t, built)
	now := load(t, built)
	checkReached(t, now, len(l.Rooms), at.Add(inward.Mul(0.5)))
	if doors := slices.DeleteFunc(now.Doors, func(d level.Door) bool { return geom.Distance(d.Position, at) > 2 }); len(doors) != 1 {
		t.Errorf("%d doors stand there", len(doors))
	}
}
