package build_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// edit changes a module as another tool would. change may alter the IFO, the
// ARE and the GIT, and returns the files to put in; nil content deletes one.
func edit(t *testing.T, path string, change func(*built) map[string][]byte) {
	t.Helper()
	module := open(t, path)
	files := change(module)
	set := res.NewSet(slices.Clone(module.own.Entries()))
	set.Put(entry("module.ifo", module.IFO.Encode()))
	set.Put(entry(module.Name+".are", module.ARE.Encode()))
	set.Put(entry(module.Name+".git", module.GIT.Encode()))
	for name, content := range files {
		set.Put(entry(name, content))
	}
	entries := slices.DeleteFunc(slices.Clone(set.Entries()), func(e res.Entry) bool {
		content, named := files[e.String()]
		return named && content == nil
	})
	slices.Reverse(entries) // tools have their own order
	writeArchive(t, path, erf.MOD, entries)
	const yearAt = 32 // they also note the date
	saved := corpus.Read(t, path)
	saved[yearAt] = 125
	writeFile(t, path, saved)
}

func put(t *testing.T, path, name, content string) {
	t.Helper()
	edit(t, path, func(*built) map[string][]byte { return map[string][]byte{name: []byte(content)} })
}

func (b *built) place(kind gamefile.Kind, template string, at geom.Vec3) {
	b.GIT.Add(gamefile.NewObject(res.K1, kind, template, geom.Pose{Position: at}))
}

// setReverb lists a room that had no settings.
func (b *built) setReverb(row, reverb int) {
	entry := gamefile.NewARE(res.K1, b.Name, []string{b.Rooms[row].Name}).Root.List("Rooms")[0]
	entry.Set("EnvAudio", gff.Int(reverb))
	b.ARE.Root.Append("Rooms", entry)
}

func (b *built) reverb(room string) int {
	for _, entry := range b.ARE.Root.List("Rooms") {
		if entry.Text("RoomName") == room {
			return entry.Int("EnvAudio")
		}
	}
	return 0
}

func TestRebuildKeepsEdits(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 2, k)
	edit(t, p.build().Result.Path, func(m *built) map[string][]byte {
		m.place(gamefile.Creature, "c_bantha", geom.Vec3{0, 3, 0})
		m.ARE.Root.Set("CameraStyle", gff.Int(3))
		m.IFO.Root.Set("Mod_OnModLoad", gff.ResRef("k_load"))
		return map[string][]byte{"k_load.ncs": []byte("script"), m.shell(0).Texture + ".tga": flat(33)}
	})
	p.Map.Lighting, p.Compress = gamefile.Color{1, 0, 0}, true
	for rooms := 3; rooms <= 4; rooms++ {
		p.addHall(k)
		module := p.build()
		equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), rooms+1)
		equal(t, "the map's new light", module.ARE.Root.Dword("DynAmbientColor"), 0xFF)
		equal(t, "creatures", len(module.GIT.Objects(gamefile.Creature)), 1)
		equal(t, "the camera", module.ARE.Root.Int("CameraStyle"), 3)
		equal(t, "the script", string(module.file(module.IFO.Root.ResRef("Mod_OnModLoad")+".ncs")), "script")
		equal(t, "the repainted wall, in the new room too", module.shadeOf(module.shell(rooms-1).Texture), 33)
		equal(t, "edits", len(module.Result.Kept), 5)
		module.expect("edit-wins", 0)
	}

	p.Fresh = true
	dropped := corpus.Read(t, p.build().Result.Path)
	p.Output = t.TempDir()
	equal(t, "a fresh build is as a first", bytes.Equal(dropped, corpus.Read(t, p.build().Result.Path)), true)
}

func TestRebuildDropsOnlyItsOwnOldFiles(t *testing.T) {
	one, two := newKit("one", 100), newKit("two", 50)
	p := newProject(t, one, two)
	p.addHall(one)
	p.addHall(two)
	put(t, p.build().Result.Path, "note.txt", "mine")
	p.Map.Remove(1)
	one.Put(kit.Textures, "wall.tga", flat(77)) // the kit has changed, and no person's edit
	p.Output, p.Map.ID = filepath.Join(filepath.Dir(p.Map.Path), "base.mod"), "renamed"
	module := p.build()
	equal(t, "the wall", module.shadeOf(module.shell(0).Texture), 77)
	for _, e := range module.own.Entries() {
		if bytes.Contains([]byte(e.Name), []byte("base")) {
			t.Errorf("%s is left from the old build", e.ID)
		}
	}
	equal(t, "the note", string(module.file("note.txt")), "mine")
}

func TestEditsStayWithTheirRoomWhenAnEarlierOneGoes(t *testing.T) {
	p := halls(t, 4, newKit("one", 100))
	edit(t, p.build().Result.Path, func(m *built) map[string][]byte {
		m.setReverb(2, 9)
		door, _ := m.door("door_2_0")
		door.SetLink(gamefile.Link{Module: "danm13", Tag: "wp"})
		return nil
	})
	p.Map.Remove(0)
	module := p.build()
	equal(t, "the first room", module.Rooms[0].Name, "base_r1")
	equal(t, "the edited reverb", module.reverb("base_r2"), 9)
	door, _ := module.door("door_2_0")
	link, _ := door.Link()
	equal(t, "the edited door", link.Module, "danm13")
	near(t, "its place", door.Pose().Position, geom.Vec3{0, 30, 0})
	equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), 4)
}

func TestRebuildHonoursDeletionsThatLeaveTheModuleWhole(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 2, k)
	edit(t, p.build().Result.Path, func(m *built) map[string][]byte {
		m.GIT.Root.Set(gamefile.Door.List(), m.GIT.Root.List(gamefile.Door.List())[1:])
		wall := m.shell(0).Texture
		return map[string][]byte{"base.pth": nil, "base_r0.wok": nil, "module.ifo": nil, wall + ".tga": nil, wall + ".tpc": packed(44, "")}
	})
	for rooms := 3; rooms <= 4; rooms++ {
		p.addHall(k)
		module := p.build()
		equal(t, "doors", len(module.GIT.Objects(gamefile.Door)), rooms)
		equal(t, "paths", module.count(res.PTH), 0)
		equal(t, "the replaced TGA is gone", module.file(module.shell(0).Texture+".tga") == nil, true)
		equal(t, "the walkmesh is back", module.file("base_r0.wok") != nil, true)
		module.expect("file-restored", 2*(4-rooms))
	}
}

func TestEditedFileWinsUntilItIsDeleted(t *testing.T) {
	k := newKit("one", 100)
	p := halls(t, 1, k)
	path, own := p.build().Result.Path, gamefile.NewPTH([]geom.Vec3{{0, -1}, {0, 1}}, [][2]int{{0, 1}}).Encode()
	put(t, path, "base.pth", string(own))
	p.build().expect("edit-wins", 0)
	p.addHall(k)
	for range 2 {
		module := p.build()
		module.expect("edit-wins", 1)
		equal(t, "the paths are the person's", bytes.Equal(module.file("base.pth"), own), true)
	}
	edit(t, path, func(*built) map[string][]byte { return map[string][]byte{"base.pth": nil} })
	equal(t, "the paths are generated again", len(p.build().PTH.Points()) > 2, true)
}

func TestRebuildReportsWhatLostItsFloor(t *testing.T) {
	p := halls(t, 2, newKit("one", 100))
	edit(t, p.build().Result.Path, func(m *built) map[string][]byte {
		m.place(gamefile.Creature, "stays", geom.Vec3{0, 0, 0})
		m.place(gamefile.Creature, "falls", geom.Vec3{0, 15, 0})
		m.place(gamefile.Placeable, "chest", geom.Vec3{0, 14, 0})
		m.place(gamefile.Placeable, "panel", geom.Vec3{2.1, 0, 1}) // on a wall
		return nil
	})
	p.Map.Remove(1)
	module := p.build()
	near(t, "the placeable", *module.expect("stranded-object", 1)[0].At, geom.Vec3{0, 14, 0})
	near(t, "the creature", *module.expect("object-adrift", 1)[0].At, geom.Vec3{0, 15, 0})
	equal(t, "objects kept", len(module.GIT.Objects(gamefile.Creature))+len(module.GIT.Objects(gamefile.Placeable)), 4)
}

func TestForeignFileNeedsForce(t *testing.T) {
	for name, spoil := range map[string]func(t *testing.T, path string){
		"no module":        func(t *testing.T, path string) { writeFile(t, path, []byte("a letter")) },
		"another tool's":   func(t *testing.T, path string) { writeArchive(t, path, erf.MOD, []res.Entry{entry("a.txt", nil)}) },
		"cut off":          func(t *testing.T, path string) { writeFile(t, path, corpus.Read(t, path)[:2000]) },
		"a damaged record": func(t *testing.T, path string) { put(t, path, "kotorkit_record.txt", `{"format":1,"generated":{}}`) },
		"a newer record":   func(t *testing.T, path string) { put(t, path, "kotorkit_record.txt", `{"format":3}`) },
		"a damaged GIT":    func(t *testing.T, path string) { put(t, path, "base.git", "cut") },
	} {
		t.Run(name, func(t *testing.T) {
			p := halls(t, 1, newKit("one", 100))
			path := p.build().Result.Path
			ours := corpus.Read(t, path)
			spoil(t, path)
			theirs := corpus.Read(t, path)
			p.refuse(build.NotOurs.ID)
			equal(t, "it is untouched", bytes.Equal(corpus.Read(t, path), theirs), true)
			p.Force = true
			p.build()
			equal(t, "it is replaced", bytes.Equal(corpus.Read(t, path), ours), true)
		})
	}
}

func TestBuildsAtOnceLoseNoEdit(t *testing.T) {
	p := halls(t, 2, newKit("one", 100))
	path := p.build().Result.Path
	put(t, path, "note.txt", "mine")
	p.Force = true // which drops no edits
	var builds sync.WaitGroup
	for range 4 {
		builds.Go(func() {
			if _, _, err := build.Build(t.Context(), p.Options); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	equal(t, "the note", string(open(t, path).file("note.txt")), "mine")
}
