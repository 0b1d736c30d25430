package build_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/export"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

func (p *project) beside(name string) string { return filepath.Join(filepath.Dir(p.Map.Path), name) }

func (p *project) inProject(name string) string { return filepath.Join(p.Map.ProjectDir(), name) }

func (p *project) save() {
	p.Helper()
	must(0, p.Map.Save(p.Context(), p.Map.Path))
}

// exported returns the module in the map's package.
func (p *project) exported() (*built, diag.List, error) {
	var packed bytes.Buffer
	findings, err := export.Write(p.Context(), &packed, export.Map(p.Map, p.Kits), export.ZIP, export.Options{Game: p.Game, Target: p.Target})
	if err != nil {
		return nil, findings, err
	}
	path := filepath.Join(p.TempDir(), p.Map.ID+".mod")
	archive := must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))
	writeFile(p.T, path, must(fs.ReadFile(archive, "tslpatchdata/"+p.Map.ID+".mod")))
	return open(p.T, path), findings, nil
}

func addWaypoint(t *testing.T, path, tag string, at geom.Vec3) {
	edit(t, path, func(m *built) map[string][]byte {
		waypoint := gamefile.NewObject(res.K1, gamefile.Waypoint, "", geom.Pose{Position: at})
		waypoint.SetTag(tag)
		m.GIT.Add(waypoint)
		return nil
	})
}

func (b *built) tags(kind gamefile.Kind) (tags []string) {
	for _, o := range b.GIT.Objects(kind) {
		tags = append(tags, o.Tag())
	}
	slices.Sort(tags)
	return tags
}

// holdsSomewhere reports whether any file in or below dir contains text.
func holdsSomewhere(dir, text string) (found bool) {
	must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		found = found || err == nil && !entry.IsDir() && bytes.Contains(must(os.ReadFile(path)), []byte(text))
		return err
	}))
	return found
}

func TestCopiesThatDisagreeStopTheBuild(t *testing.T) {
	p := halls(t, 2, newKit("one", 100))
	p.Game = newGame(t, res.K1)
	first, second := p.build().Result.Path, filepath.Join(p.Game.ModulesDir(), "base.mod")
	addWaypoint(t, first, "mine", geom.Vec3{0, 1, 0})
	put(t, first, "k.ncs", "the old script")
	writeFile(t, second, corpus.Read(t, first))
	put(t, first, "k.ncs", "the new script")

	p.Install = true
	if told := p.refuse("edits-conflict"); !strings.Contains(told, first) || !strings.Contains(told, second) {
		t.Errorf("it does not name both: %s", told)
	}
	equal(t, "something was taken in", disk.Exists(p.inProject("k.ncs")), false)

	p.Prefer = first
	result := p.build().Result
	equal(t, "the script", string(open(t, second).file("k.ncs")), "the new script")
	equal(t, "waypoints", fmt.Sprint(open(t, second).tags(gamefile.Waypoint)), "[mine]")
	p.Prefer = ""
	p.build()
	equal(t, "the backup, an install later", string(open(t, result.Backup).file("k.ncs")), "the old script")
}

func TestACopyThatDisagreesWithTheProjectStopsTheBuild(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	writeFile(t, p.inProject("scripts/K.NCS"), []byte("1"))
	path := p.build().Result.Path
	put(t, path, "k.ncs", "2")
	equal(t, "the script", string(p.build().file("k.ncs")), "2")
	equal(t, "where it is kept", string(corpus.Read(t, p.inProject("scripts/K.NCS"))), "2")

	put(t, path, "k.ncs", "in the module")
	writeFile(t, p.inProject("scripts/K.NCS"), []byte("in the folder"))
	p.refuse("edits-conflict")
	p.Prefer = p.Map.ProjectDir()
	module := p.build()
	equal(t, "the preferred script", string(module.file("k.ncs")), "in the folder")
	equal(t, "the other", string(open(t, module.Result.Backup).file("k.ncs")), "in the module")
}

func TestEveryRouteHasTheEdits(t *testing.T) {
	routes := map[string]func(p *project) *built{
		"export": func(p *project) *built {
			module, findings, err := p.exported()
			equal(p.T, "findings", len(ofKind(must(findings, err), "edits-kept")), 1)
			return module
		},
		"another file":   func(p *project) *built { p.Output = p.beside("release") + "/"; return p.build() },
		"another id":     func(p *project) *built { p.Map.ID = "a_rather_long_id"; return p.build() },
		"another target": func(p *project) *built { p.Target, p.Output = res.K2, p.TempDir(); return p.build() },
		"another file name": func(p *project) *built {
			p.build()
			must(0, os.Rename(p.Map.Path, p.beside("den.indoor")))
			must(0, os.Remove(p.beside("base.mod")))
			p.Map = must(indoor.Load(p.beside("den.indoor")))
			return p.build()
		},
		"a lost project": func(p *project) *built {
			p.build()
			must(0, os.RemoveAll(p.Map.ProjectDir()))
			return p.build()
		},
		"import": func(p *project) *built {
			module := must(game.OpenModule(nil, p.beside("base.mod")))
			stored, _ := module.Own().Find(indoor.Stored.Name, indoor.Stored.Type)
			p.Map = must(indoor.LoadStored(stored))
			p.Map.Path = ""
			_, _, err := modfile.Recover(p.Context(), p.Map, module, filepath.Join(p.TempDir(), "found.indoor"))
			must(0, err)
			return p.build()
		},
	}
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			p := halls(t, 2, newKit("one", 100))
			writeFile(t, p.beside("loading.png"), texture.PNG(image.NewGray(image.Rect(0, 0, 4, 4))))
			p.Map.Settings.LoadScreen = "loading.png"
			p.save()
			path := p.build().Result.Path
			addWaypoint(t, path, "mine", geom.Vec3{0, 1, 0})
			edit(t, path, func(m *built) map[string][]byte {
				door, blueprint := m.door("door_0_0")
				blueprint.Root.Set("KeyName", gff.String("key"))
				m.ARE.Root.Set("OnEnter", gff.ResRef("base"))
				model := append(slices.Clone(m.file("base_r1.mdl")), 0)
				return map[string][]byte{
					"base.ncs": []byte("script"), m.shell(0).Texture + ".tga": flat(33), "base_r1.mdl": model,
					door.ResRef("TemplateResRef") + ".utd": blueprint.Encode(), "base.vis": append(m.file("base.vis"), '\n'),
				}
			})
			module := route(p)
			equal(t, "waypoints", fmt.Sprint(module.tags(gamefile.Waypoint)), "[mine]")
			equal(t, "the script", string(module.file(module.ARE.Root.ResRef("OnEnter")+".ncs")), "script")
			equal(t, "the texture of the edited model", module.shadeOf(module.shell(1).Texture), 33)
			equal(t, "that model's game", must(module.Rooms[1].Model.Load()).Game, p.TargetGame())
			equal(t, "the VIS names the rooms", bytes.Contains(module.file(module.Name+".vis"), []byte(module.Rooms[1].Name)), true)
			_, blueprint := module.door("door_0_0")
			equal(t, "the key", blueprint.Root.Text("KeyName"), "key")
			equal(t, "the load screen", module.file(build.LoadScreenName(p.Map.ID)+".tga") != nil, true)
			equal(t, "it is in the project", string(corpus.Read(t, p.inProject("base.ncs"))), "script")
		})
	}
}

func TestCheckSeesEditsAndWritesNothing(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	path := p.build().Result.Path
	addWaypoint(t, path, "far", geom.Vec3{50, 50, 0})
	before := corpus.Read(t, p.inProject("kotorkit/edits.gff"))
	equal(t, "findings about the waypoint", len(ofKind(must(build.Check(t.Context(), p.Options)), "object-adrift")), 1)
	p.DryRun = true
	module := corpus.Read(t, path)
	p.build()
	equal(t, "the project is as it was", bytes.Equal(before, corpus.Read(t, p.inProject("kotorkit/edits.gff"))), true)
	equal(t, "the module is as it was", bytes.Equal(module, corpus.Read(t, path)), true)
}

func TestAnotherMapsModuleIsAStrangers(t *testing.T) {
	k := newKit("one", 100)
	for name, differ := range map[string]func(mine, theirs *project){
		"equal maps with two identities": func(mine, theirs *project) { mine.Map.NewIdentity(); theirs.Map.NewIdentity() },
		"an older map":                   func(mine, _ *project) { mine.Map.NewIdentity() },
		"two older maps":                 func(mine, _ *project) { mine.Map.Name = indoor.NewName("Lower") },
		"a copy of the map's file": func(mine, theirs *project) {
			theirs.Map.NewIdentity()
			mine.Map.Settings.Identity, mine.Map.Path = theirs.Map.Settings.Identity, theirs.beside("copy.indoor")
		},
	} {
		t.Run(name, func(t *testing.T) {
			theirs, mine := installing(t, k), halls(t, 2, k)
			mine.Game, mine.Install = theirs.Game, true
			differ(mine, theirs)
			theirs.save()
			installed := theirs.build().Result.Installed
			put(t, installed, "theirs.ncs", "their only copy")
			original := corpus.Read(t, installed)

			mine.refuse(build.NotOurs.ID)
			mine.Force = true
			equal(t, "their script is in mine", mine.build().file("theirs.ncs") != nil, false)
			mine.Force = false
			mine.build()
			mine.build()
			_, _, err := modfile.Uninstall(t.Context(), mine.Game, "BASE")
			equal(t, "theirs is back", bytes.Equal(must(corpus.Read(t, installed), err), original), true)
			done, findings, err := modfile.Uninstall(t.Context(), mine.Game, "base")
			equal(t, "it is gone in turn", must(disk.Exists(installed), err), false)
			equal(t, "with a copy", string(open(t, done.Backup).file("theirs.ncs")), "their only copy")
			equal(t, "and a finding", len(ofKind(findings, "backed-up")), 1)
		})
	}
}

func TestBothStrangersAreNamedAndBackedUp(t *testing.T) {
	p := installing(t, newKit("one", 100))
	writeFile(t, p.beside("base.mod"), []byte("beside the map"))
	writeFile(t, filepath.Join(p.Game.ModulesDir(), "base.mod"), []byte("in the game"))
	_, findings, _ := build.Build(t.Context(), p.Options)
	equal(t, "refusals", len(ofKind(findings, build.NotOurs.ID)), 2)
	p.Force = true
	p.build().expect("backed-up", 2)
	equal(t, "the one", holdsSomewhere(p.Map.ProjectDir(), "beside the map"), true)
	equal(t, "the other", holdsSomewhere(filepath.Join(p.Game.Dir, "kotorkit-backups"), "in the game"), true)
}

func TestLockedDoorsHaveTheirOwnBlueprints(t *testing.T) {
	p := halls(t, 3, newKit("one", 100))
	for room := range 2 {
		p.Map.Rooms[room].SetDoorway(indoor.DoorwaySetting{Hook: 0, Locked: true})
	}
	edit(t, p.build().Result.Path, func(m *built) map[string][]byte {
		door, blueprint := m.door("door_0_0")
		blueprint.Root.Set("KeyName", gff.String("key"))
		return map[string][]byte{door.ResRef("TemplateResRef") + ".utd": blueprint.Encode()}
	})
	module := p.build()
	for tag, want := range map[string]string{"door_0_0": "key", "door_1_0": ""} {
		_, blueprint := module.door(tag)
		equal(t, tag, blueprint.Root.Text("KeyName"), want)
	}
}

func TestEditsOutliveMovingAndReorderingRooms(t *testing.T) {
	for _, format1 := range []bool{false, true} {
		p := halls(t, 4, newKit("one", 100))
		p.Map.AddObject(3, indoor.Object{Kind: gamefile.Waypoint, Tag: "end", Pose: geom.Pose{Position: geom.Vec3{0, 36, 0}}})
		p.save()
		first := p.build()
		edit(t, first.Result.Path, func(m *built) map[string][]byte {
			gone, _ := m.door("door_1_0")
			m.GIT.Root.Set(gamefile.Door.List(), slices.DeleteFunc(m.GIT.Root.List(gamefile.Door.List()), func(s *gff.Struct) bool { return s == gone.Struct }))
			m.GIT.Objects(gamefile.Waypoint)[0].SetTag("renamed")
			return nil
		})
		p.Map.Transform(geom.Placement{Position: geom.Vec3{1, 0, 0}}, 0, 1, 2, 3)
		slices.Reverse(p.Map.Rooms)
		if format1 { // as a text editor leaves a map without ids
			text := strings.NewReplacer(`"format": 2`, `"format": 1`, `"id":`, `"other":`).Replace(string(must(p.Map.Encode())))
			writeFile(t, p.Map.Path, []byte(text))
			p.Map = must(indoor.Load(p.Map.Path))
		}
		module := p.build()
		equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), 4)
		for _, door := range first.GIT.Objects(gamefile.Door) {
			if door.Tag() != "door_1_0" {
				moved, _ := module.door(door.Tag())
				near(t, door.Tag(), moved.Pose().Position, door.Pose().Position.Add(geom.Vec3{1, 0, 0}))
			}
		}
		equal(t, "waypoints", fmt.Sprint(module.tags(gamefile.Waypoint)), "[renamed]")
		near(t, "the waypoint", module.GIT.Objects(gamefile.Waypoint)[0].Pose().Position, geom.Vec3{1, 36, 0})
	}
}

func TestFilesOfTheProject(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	wall := p.build().shell(0).Texture
	for name, content := range map[string][]byte{
		wall + ".png":               texture.PNG(&image.Gray{Pix: bytes.Repeat([]byte{70}, 16), Stride: 4, Rect: image.Rect(0, 0, 4, 4)}),
		"dialogue/Guard.DLG":        gff.New("DLG").Encode(),
		"notes.docx":                nil,
		"a_name_of_17_char.ncs":     nil,
		"Thumbs.db":                 nil,
		".git/x.ncs":                nil,
		"kotorkit/bake/light01.tga": nil,
	} {
		writeFile(t, p.inProject(name), content)
	}
	p.Compress = true
	module := p.build()
	module.expect("skipped-project-file", 2)
	equal(t, "what went in", fmt.Sprint(module.Result.Kept), fmt.Sprint([]string{wall + ".tga", "guard.dlg"}))
	equal(t, "the wall", module.shadeOf(wall), 70)
}

func TestOddResRefsSurviveTheFolder(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	path := p.build().Result.Path
	odd := []res.ID{{Name: "nul", Type: res.NCS}, {Name: "../a", Type: res.NCS}, {Name: "caf\xe9 50%", Type: res.DLG}, {Name: "unknown", Type: 4242}}
	entries := slices.Clone(open(t, path).own.Entries())
	for _, id := range odd {
		entries = append(entries, res.Entry{ID: id, Data: res.Memory(id.String())})
	}
	must(0, safefile.Write(t.Context(), path, func(file *os.File) error { return erf.Write(file, erf.MOD, entries) }))
	p.build()
	must(0, os.Remove(path))
	module := p.build()
	for _, id := range odd {
		if found, ok := module.own.Find(id.Name, id.Type); !ok || string(must(found.Bytes())) != id.String() {
			t.Errorf("%q is lost", id)
		}
	}
}

func TestFreshAndDropKeepCopies(t *testing.T) {
	p := installing(t, newKit("one", 100))
	writeFile(t, p.inProject("mine.ncs"), []byte("by hand"))
	result := p.build().Result
	put(t, result.Path, "taken.ncs", "taken in earlier")
	addWaypoint(t, result.Path, "taken_waypoint", geom.Vec3{})
	p.build()
	put(t, result.Installed, "late.ncs", "never taken in")
	p.Fresh = true
	equal(t, "what stays", fmt.Sprint(p.build().Result.Kept), "[mine.ncs]")
	p.Fresh = false
	p.build()

	folder, _, err := modfile.Open(p.Map)
	backups := must(modfile.Drop(t.Context(), p.Map, must(folder, err).Edits()[0].Key))
	equal(t, "what stays after that", len(p.build().Result.Kept), 0)
	for _, text := range []string{"taken in earlier", "taken_waypoint", "by hand"} {
		equal(t, text, holdsSomewhere(backups, text), true)
	}
	equal(t, "the installed copy's", holdsSomewhere(p.Game.Dir, "never taken in"), true)
}

func TestEditsThatLoseAreKeptThoughTheirCopyIsReplacedLater(t *testing.T) {
	p := installing(t, newKit("one", 100))
	result := p.build().Result
	put(t, result.Path, "k.ncs", "the winner")
	put(t, result.Installed, "k.ncs", "the loser")
	p.Install, p.Prefer = false, result.Path
	p.build().expect("backed-up", 1)
	p.Install, p.Prefer = true, ""
	p.build()
	p.build()
	equal(t, "the loser is kept", holdsSomewhere(p.Map.ProjectDir(), "the loser"), true)
}

func TestAModuleSavedDuringTheBuildIsNotOverwritten(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	path := p.build().Result.Path
	var once sync.Once
	p.Progress = func(string, int, int) { once.Do(func() { put(t, path, "late.ncs", "late") }) }
	p.refuse("edits-conflict")
	equal(t, "the script", string(p.build().file("late.ncs")), "late")
}

func TestInstallPutsTheLoadScreenInOverride(t *testing.T) {
	k := newKit("one", 100)
	withScreen := func(p *project, id string, side int) *project {
		writeFile(t, p.beside("loading.png"), texture.PNG(image.NewGray(image.Rect(0, 0, side, side))))
		p.Map.ID, p.Map.Settings.LoadScreen = id, "loading.png"
		return p
	}
	p := withScreen(installing(t, k), "hideout_top_a", 4)
	screen := filepath.Join(p.Game.OverrideDir(), "load_hideout_top.tga")
	writeFile(t, screen, []byte("theirs"))
	equal(t, "what is said to be backed up", p.build().expect("backed-up", 1)[0].Subject, screen)
	equal(t, "the screen", bytes.Equal(p.build().file("load_hideout_top.tga"), corpus.Read(t, screen)), true)

	_, findings, err := p.exported()
	equal(t, "warnings of a package", len(ofKind(must(findings, err), "load-screen-shared")), 1)

	other := withScreen(halls(t, 1, k), "hideout_top_b", 8)
	other.Game, other.Install = p.Game, true
	other.refuse(build.NotOurs.ID)

	done, _, err := modfile.Uninstall(t.Context(), p.Game, "hideout_top_a")
	equal(t, "removed", len(must(done, err).Removed), 1)
	equal(t, "the screen afterwards", string(corpus.Read(t, screen)), "theirs")
	_, _, err = modfile.Uninstall(t.Context(), p.Game, "hideout_top_a")
	equal(t, "a second time", diag.From(err).ID, "not-installed")
}

func TestAPackageReplacesAGameModuleOnlyIfMeantTo(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	for id, target := range map[string]res.Game{"danm13": res.K1, "tar_m02aa": res.K1, "stunt_50a": res.K1, "151har": res.K2} {
		p.Map.ID, p.Target = id, target
		_, _, err := p.exported()
		equal(t, id, diag.From(err).ID, "replaces-game-module")
	}
	p.Map.ID, p.Target, p.Map.Settings.ReplacesModule = "danm13", res.K1, true
	var packed bytes.Buffer
	must(export.Write(t.Context(), &packed, export.Map(p.Map, p.Kits), export.ZIP, export.Options{}))
	readme := string(must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))), "README.txt")))
	equal(t, "the README says so", strings.Contains(readme, "This package replaces danm13") && !strings.Contains(readme, "package adds"), true)
}

func TestNoFileOfTheProjectIsOverwrittenWithoutACopy(t *testing.T) {
	p := halls(t, 1, newKit("one", 100))
	path := p.beside("imported.indoor")
	writeFile(t, p.beside("imported.files/k.ncs"), []byte("my script"))
	files := []res.Entry{{ID: res.NewID("k", res.NCS), Data: res.Memory("the module's script")}}
	_, findings, err := modfile.Start(t.Context(), indoor.New("imported", "Imported"), path, nil, files)
	equal(t, "findings", len(ofKind(must(findings, err), "backed-up")), 1)
	equal(t, "a copy", holdsSomewhere(p.beside("imported.files"), "my script"), true)
}
