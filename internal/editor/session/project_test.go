package session_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/editor/session"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// editModule adds a script and a waypoint to a module, as another tool would.
func editModule(t *testing.T, path string) {
	t.Helper()
	module := must(game.OpenModule(nil, path))
	area, _, err := gamefile.Load(module)
	must(0, err)
	waypoint := gamefile.NewObject(res.K1, gamefile.Waypoint, "", geom.Pose{Position: geom.Vec3{1, 1, 0}})
	waypoint.SetTag("theirs")
	area.GIT.Add(waypoint)
	entries := []res.Entry{{ID: res.NewID("k_mine", res.NSS), Data: res.Memory("void main() {}")}}
	for _, entry := range module.Own().Entries() {
		if entry.Data = res.Memory(must(entry.Bytes())); entry.Type == res.GIT {
			entry.Data = res.Memory(area.GIT.Encode())
		}
		entries = append(entries, entry)
	}
	file := must(os.Create(path))
	defer file.Close()
	must(0, erf.Write(file, erf.MOD, entries))
}

// builtContent builds, and counts the script and the waypoints of editModule.
func (e editor) builtContent() (scripts, waypoints int) {
	built := must(e.Build(e.t.Context(), session.BuildRequest{}, nil))
	must(0, built.Findings.Err())
	module := must(game.OpenModule(nil, built.Result.Path))
	area, _, err := gamefile.Load(module)
	must(0, err)
	if _, ok := module.Own().Find("k_mine", res.NSS); ok {
		scripts++
	}
	return scripts, len(slices.DeleteFunc(area.GIT.Objects(gamefile.Waypoint), func(o gamefile.Object) bool { return o.Tag() != "theirs" }))
}

func TestTheProjectShowsWhatOtherToolsAddedAndDropsIt(t *testing.T) {
	e, ctx := start(t), t.Context()
	e.edit(addCrossing)
	must(e.Save(ctx, session.SaveRequest{}))
	editModule(t, must(e.Build(ctx, session.BuildRequest{}, nil)).Result.Path)
	want(t, "waiting", len(must(e.Project(ctx, rpc.None{})).Waiting), 2)
	e.builtContent()
	project := must(e.Project(ctx, rpc.None{}))
	if len(project.Files) != 1 || len(project.Edits) != 1 || !project.Edits[0].Placed || len(project.Waiting) > 0 {
		t.Fatalf("got %+v", project)
	}

	backups := must(e.DropFromProject(ctx, []string{project.Files[0].Key}))
	want(t, "a copy is kept", len(must(os.ReadDir(backups))) > 0, true)
	moved := must(e.MoveIntoMap(ctx, []string{project.Edits[0].Key})).Document
	want(t, "in the saved map", !moved.Dirty && moved.Layout.Markers[0].Object.Tag == "theirs", true)
	scripts, waypoints := e.builtContent()
	want(t, "scripts and waypoints", [2]int{scripts, waypoints}, [2]int{0, 1})

	want(t, "a program", refused(e.AddToProject(ctx, session.Upload{Name: "a.exe"})), "not-a-resource")
	want(t, "a way out", refused(e.AddToProject(ctx, session.Upload{Name: "../a.nss"})), "not-a-resource")
	must(e.AddToProject(ctx, session.Upload{Name: "k_mine.nss", Data: []byte("// new")}))
	scripts, _ = e.builtContent()
	want(t, "the added file", scripts, 1)
}

func TestAnUnsavedMapKeepsItsProjectToItself(t *testing.T) {
	e, ctx := start(t), t.Context()
	for range 2 {
		must(e.Open(ctx, session.OpenRequest{Discard: true}))
		want(t, "files of a new map", len(must(e.Project(ctx, rpc.None{})).Files), 0)
		e.edit(addCrossing)
		must(e.AddToProject(ctx, session.Upload{Name: "k_mine.nss", Data: []byte("//")}))
		e.builtContent() // and the next map takes another id
	}
	must(e.Save(ctx, session.SaveRequest{Path: filepath.Join(e.options.Home, "maps", "named.indoor")}))
	scripts, _ := e.builtContent()
	want(t, "once it is saved", scripts, 1)
}

func TestSaveAsTakesTheProjectAndTheKitsAlong(t *testing.T) {
	ctx, inst, first, second := t.Context(), demotest.Game(t, res.K1), t.TempDir(), t.TempDir()
	must(0, os.CopyFS(filepath.Join(first, "kits"), os.DirFS(demotest.Kits(t, inst))))
	_, _, err := extract.Save(ctx, demotest.Module(t, inst, demo.Relay), filepath.Join(first, "kits"), extract.Options{})
	must(0, err)
	e := startWith(t, session.Options{Home: t.TempDir(), Game: inst.Dir, Map: filepath.Join(first, "a.indoor"), UsualKits: func(path string) []string {
		return must(filepath.Glob(filepath.Join(filepath.Dir(path), "kits")))
	}})
	e.edit(addCrossing)
	// Only the look needs the second kit.
	e.edit(`{"look": {"change": {"textures": {"dmo_grating": "relay/` + must(e.Textures(ctx, demo.Relay))[0].Name + `"}}}}`)
	must(e.Save(ctx, session.SaveRequest{}))
	identity := e.State().Layout.Map.Settings.Identity
	must(e.AddToProject(ctx, session.Upload{Name: "k_mine.nss", Data: []byte("//")}))

	must(e.ChooseFolder(ctx, session.ChoiceRequest{Folder: second}))
	saved := must(e.Save(ctx, session.SaveRequest{Path: filepath.Join(second, "b.indoor")}))
	must(0, os.RemoveAll(first))
	want(t, "its room and a word", saved.Document.Layout.Rooms[0].Shape != 0 && saved.Note != "", true)
	scripts, _ := e.builtContent()
	want(t, "its script", scripts, 1)
	must(e.Undo(ctx, rpc.None{}))
	want(t, "the first map's identity after undo", e.State().Layout.Map.Settings.Identity == identity, false)
}

func TestAMapThatCannotBeArrangedIsNotBaked(t *testing.T) {
	e := start(t)
	e.edit(addCrossing)
	e.edit(`{"key": {"key": "skybox", "value": "absent"}}`)
	want(t, "bake", refused(e.Bake(t.Context(), session.BakeRequest{}, nil)), "unknown-sky")
}
