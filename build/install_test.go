package build_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func installing(t *testing.T, k *kit.Kit) *project {
	p := halls(t, 2, k)
	p.Game, p.Install = newGame(t, res.K1), true
	return p
}

func sameContent(t *testing.T, a, b string) bool {
	return bytes.Equal(corpus.Read(t, a), corpus.Read(t, b))
}

func (b *built) creature(template string) gamefile.Object {
	creatures := b.GIT.Objects(gamefile.Creature)
	return creatures[slices.IndexFunc(creatures, func(o gamefile.Object) bool { return o.ResRef("TemplateResRef") == template })]
}

func TestInstallKeepsABackup(t *testing.T) {
	k := newKit("one", 100)
	p := installing(t, k)
	installed := filepath.Join(p.Game.Dir, "Modules", "BASE.mod")
	writeFile(t, installed, []byte("another modder's"))
	p.refuse(build.NotOurs.ID)
	p.expectNothingWritten()

	p.Force = true
	first := p.build().Result
	equal(t, "the installed file", first.Installed, installed)
	equal(t, "it is a copy", sameContent(t, first.Path, installed), true)
	equal(t, "the last step", first.Instructions()[2], "In the game, press the ` key and enter: warp base")

	for range 2 {
		before := corpus.Read(t, installed)
		p.addHall(k)
		equal(t, "the backup", bytes.Equal(corpus.Read(t, p.build().Result.Backup), before), true)
	}
	equal(t, "the first backup", string(corpus.Read(t, first.Backup)), "another modder's")
	equal(t, "backups", len(must(filepath.Glob(filepath.Join(filepath.Dir(first.Backup), "*.mod")))), 2)
	equal(t, "modules", len(must(os.ReadDir(filepath.Dir(installed)))), 1)
}

func TestInstallDoesNotHideTheGamesModule(t *testing.T) {
	p := installing(t, newKit("one", 100))
	writeFile(t, filepath.Join(p.Game.Dir, "Modules", "Base.rim"), nil)
	p.refuse(build.NotOurs.ID)
}

func TestInstallNeedsTheTargetGame(t *testing.T) {
	p := installing(t, newKit("one", 100))
	p.Map.Target = res.K2
	p.refuse("cannot-install")
	p.Target = res.K1
	equal(t, "the target", p.build().Result.Target, res.K1)
}

func TestInstallKeepsEditsToEitherCopy(t *testing.T) {
	k := newKit("one", 100)
	p := installing(t, k)
	result := p.build().Result
	edit(t, result.Installed, func(m *built) map[string][]byte {
		m.place(gamefile.Creature, "in_game", geom.Vec3{0, 1, 0})
		return map[string][]byte{"in_game.ncs": []byte("1")}
	})
	edit(t, result.Path, func(m *built) map[string][]byte {
		m.place(gamefile.Creature, "in_output", geom.Vec3{0, 2, 0})
		return map[string][]byte{"in_output.ncs": []byte("1"), "brief.ncs": []byte("1")}
	})
	p.addHall(k)
	equal(t, "creatures of the output", len(p.build().GIT.Objects(gamefile.Creature)), 2)

	// Later changes to the output reach the game, and do not pile up there.
	edit(t, result.Path, func(m *built) map[string][]byte {
		m.creature("in_output").SetPose(geom.Pose{Position: geom.Vec3{1, 4, 0}})
		return map[string][]byte{"in_output.ncs": []byte("2"), "brief.ncs": nil}
	})
	p.build().expect("edit-wins", 0)
	installed := open(t, result.Installed)
	equal(t, "scripts", string(installed.file("in_game.ncs"))+string(installed.file("in_output.ncs"))+string(installed.file("brief.ncs")), "12")
	creatures := installed.GIT.Objects(gamefile.Creature)
	equal(t, "creatures", len(creatures), 2)
	near(t, "the moved creature", installed.creature("in_output").Pose().Position, geom.Vec3{1, 4, 0})

	p.Output = t.TempDir()
	equal(t, "creatures of another output", len(p.build().GIT.Objects(gamefile.Creature)), 2)
	equal(t, "creatures after that", len(open(t, result.Installed).GIT.Objects(gamefile.Creature)), 2)
}

func TestEditsToTheInstalledCopyHoldRoomsToTheirNumbers(t *testing.T) {
	p := installing(t, newKit("one", 100))
	edit(t, p.build().Result.Installed, func(m *built) map[string][]byte {
		m.setReverb(1, 9)
		return nil
	})
	p.Map.Remove(0)
	for range 2 {
		installed := open(t, p.build().Result.Installed)
		equal(t, "the room", installed.Rooms[0].Name, "base_r1")
		equal(t, "its reverb", installed.reverb("base_r1"), 9)
	}
}

func TestBuildStraightIntoTheGame(t *testing.T) {
	p := installing(t, newKit("one", 100))
	p.Output = p.Game.ModulesDir()
	put(t, p.build().Result.Path, "note.txt", "mine")
	module := p.build()
	equal(t, "the note", string(module.file("note.txt")), "mine")
	equal(t, "the note in the backup", string(open(t, module.Result.Backup).file("note.txt")), "mine")

	p.Output = ""
	equal(t, "the note after a build elsewhere", string(open(t, p.build().Result.Installed).file("note.txt")), "mine")
}

func TestReadOnlyGameIsExplained(t *testing.T) {
	p := installing(t, newKit("one", 100))
	modules := p.Game.ModulesDir()
	if err := os.Chmod(modules, 0o555); err != nil {
		t.Fatal(err)
	}
	if os.WriteFile(filepath.Join(modules, "probe"), nil, 0o666) == nil {
		t.Skip("this account may write to a read-only folder")
	}
	result, _, err := build.Build(t.Context(), p.Options)
	if f := diag.From(err); f.ID != "cannot-install" || !strings.Contains(f.Message, "read-only") {
		t.Errorf("got %+v", f)
	}
	equal(t, "the module is built all the same", len(open(t, result.Path).Rooms) > 0 && result.Installed == "", true)
}
