package session_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/editor/session"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

func TestMain(m *testing.M) {
	must(0, os.Setenv("KOTORKIT_SEARCH", "no games here")) // or a test could install into a real one
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An editor is a session on the demo's game and kit, with a map that is not saved yet.
type editor struct {
	*session.Session
	t       testing.TB
	options session.Options
}

func start(t *testing.T) editor {
	inst := demotest.Game(t, res.K1)
	return startWith(t, session.Options{
		Home: t.TempDir(), Game: inst.Dir, Kits: []string{demotest.Kits(t, inst)}, Map: filepath.Join(t.TempDir(), "Base One.indoor"),
	})
}

func startWith(t testing.TB, options session.Options) editor {
	s := must(session.Start(t.Context(), options))
	t.Cleanup(s.Close)
	return editor{s, t, options}
}

func (e editor) now() session.At { return session.At{Revision: e.State().Revision} }

func (e editor) editAt(at session.At, text string) (session.Edited, error) {
	request := session.EditRequest{At: at}
	must(0, json.Unmarshal([]byte(text), &request.Edit))
	return e.Edit(e.t.Context(), request)
}

func (e editor) edit(text string) session.DocumentView { return must(e.editAt(e.now(), text)).Document }

const addCrossing = `{"add": {"kit": "outpost", "component": "junction_2"}}`

// await returns the first value of a topic that is accepted.
func await[T any](e editor, accept func(T) bool) (found T) {
	ctx, stop := context.WithCancel(e.t.Context())
	defer stop()
	e.Watch(ctx, func(_ string, value any) {
		if typed, ok := value.(T); ok && ctx.Err() == nil && accept(typed) {
			found = typed
			stop()
		}
	})
	return found
}

func (e editor) problems() (ids []string) {
	for _, p := range await(e, func(p session.Problems) bool { return p.Revision == e.State().Revision && p.Complete }).List {
		ids = append(ids, p.Finding.ID)
	}
	return ids
}

func refused[T any](_ T, err error) string {
	if err == nil {
		return "not refused"
	}
	return diag.From(err).ID
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestARequestAboutAnOlderMapIsRefused(t *testing.T) {
	e := start(t)
	e.edit(addCrossing)
	then := e.now()
	proposals := must(e.Generate(t.Context(), session.GenerateRequest{At: then, Rooms: 3}, nil))
	want(t, "rooms during a preview", len(e.State().Layout.Rooms), 1)
	e.edit(addCrossing)
	want(t, "edit", refused(e.editAt(then, `{"remove": {"rooms": [0]}}`)), "out-of-date")
	want(t, "fits", refused(e.Fits(t.Context(), session.FitsRequest{At: then})), "out-of-date")
	want(t, "accept", refused(e.Accept(t.Context(), proposals[0].ID)), "out-of-date")
	want(t, "problems", slices.Contains(e.problems(), "rooms-overlap"), true)
}

func TestACancelledSearchOffersNothing(t *testing.T) {
	e := start(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	proposals, err := e.Generate(ctx, session.GenerateRequest{At: e.now(), Kits: []string{"outpost"}, Rooms: 30}, nil)
	want(t, "proposals", len(proposals), 0)
	want(t, "error", err, context.Canceled)
}

func TestUnsavedWorkIsOnlyDroppedOnRequest(t *testing.T) {
	e := start(t)
	want(t, "id", e.edit(addCrossing).Settings.ID, "base_one")
	must(e.Copy(t.Context(), session.CopyRequest{At: e.now(), Rooms: []int{0}}))
	want(t, "new", refused(e.Open(t.Context(), session.OpenRequest{})), "unsaved-changes")
	want(t, "import", refused(e.Import(t.Context(), session.ModuleRequest{Module: demo.Relay}, nil)), "unsaved-changes")
	absent := session.OpenRequest{Path: e.options.Map + ".indoor", Discard: true}
	want(t, "a failed open", refused(e.Open(t.Context(), absent)), "unopened-map")
	want(t, "rooms after it", len(e.State().Layout.Rooms), 1)

	must(e.Open(t.Context(), session.OpenRequest{Discard: true}))
	want(t, "rooms pasted into the next map", len(e.edit(`{"paste": {}}`).Layout.Rooms), 1)
	e.Close()
	e.options.Map = ""
	again := await(startWith(t, e.options), func(session.DocumentView) bool { return true })
	want(t, "recovered", again.Recovered && again.Path == "" && len(again.Layout.Rooms) == 1, true)
}

func TestNothingOutsideTheChosenFoldersIsReadOrWritten(t *testing.T) {
	e, ctx, outside := start(t), t.Context(), t.TempDir()
	e.edit(addCrossing)
	path := filepath.Join(outside, "a.indoor")
	export := session.ExportRequest{SaveRequest: session.SaveRequest{Path: filepath.Join(outside, "a.png")}}
	want(t, "save", refused(e.Save(ctx, session.SaveRequest{Path: path})), "outside-folders")
	want(t, "open", refused(e.Open(ctx, session.OpenRequest{Path: path, Discard: true})), "outside-folders")
	want(t, "export", refused(e.Export(ctx, export, nil)), "outside-folders")
	want(t, "a module's file", refused(e.Extract(ctx, session.ModuleRequest{Path: filepath.Join(outside, "a.mod")}, nil)), "outside-folders")
	want(t, "a path as a module", refused(e.Extract(ctx, session.ModuleRequest{Module: e.options.Game + "/modules/relay.rim"}, nil)), "unknown-module")
	want(t, "an image", refused(e.SetLoadScreen(ctx, session.Upload{Name: "../a.png"})), "bad-request")
	want(t, "a program as an image", refused(e.SetLoadScreen(ctx, session.Upload{Name: "a.exe", Data: png(1)})), "bad-file-name")
	e.edit(`{"settings": {"id": "../` + filepath.Base(outside) + `/a"}}`)
	want(t, "an id", refused(e.Build(ctx, session.BuildRequest{}, nil)), "bad-module-id")
	want(t, "files written", len(must(os.ReadDir(outside))), 0)

	must(e.ChooseFolder(ctx, session.ChoiceRequest{Folder: outside}))
	e.edit(`{"settings": {"id": "base"}}`)
	must(e.Export(ctx, export, nil))
	want(t, "a second export", refused(e.Export(ctx, export, nil)), "file-exists")
	e.edit(`{"settings": {"id": "base", "loadScreen": "../` + filepath.Base(outside) + `/a.png"}}`)
	want(t, "a load screen", refused(0, must(e.Build(ctx, session.BuildRequest{}, nil)).Findings.Err()), "bad-load-screen")
}

func png(side int) []byte { return texture.PNG(image.NewNRGBA(image.Rect(0, 0, side, side))) }

func TestTheLoadScreenGoesWithTheMap(t *testing.T) {
	e := start(t)
	set := func(data []byte) (session.Edited, error) {
		return e.SetLoadScreen(t.Context(), session.Upload{Name: "a.png", Data: data})
	}
	want(t, "a text", refused(set([]byte("text"))), "not-an-image")
	must(set(png(1)))
	want(t, "another of that name", must(set(png(2))).Document.Settings.LoadScreen, "a_2.png")
	want(t, "undo", must(e.Undo(t.Context(), rpc.None{})).Document.Settings.LoadScreen, "a.png")
	must(0, os.WriteFile(filepath.Join(e.options.Home, "a.png"), png(3), 0o666))
	saved := must(e.Save(t.Context(), session.SaveRequest{Path: filepath.Join(e.options.Home, "a.indoor")})).Document
	want(t, "the copy", string(must(os.ReadFile(filepath.Join(e.options.Home, saved.Settings.LoadScreen)))), string(png(1)))
}

func TestKitsThatChangeOnDiskAreReadAgain(t *testing.T) {
	e := start(t)
	before := e.edit(addCrossing)
	want(t, "revision without a change", must(e.Refresh(t.Context(), rpc.None{})).Document.Revision, before.Revision)

	dir := filepath.Join(e.options.Kits[0], "outpost")
	must(0, os.WriteFile(filepath.Join(dir, "junction_2.wok"), must(os.ReadFile(filepath.Join(dir, "hall_3.wok"))), 0o666))
	after := must(e.Refresh(t.Context(), rpc.None{})).Document.Layout.Rooms[0]
	want(t, "a new shape", after.Shape != before.Layout.Rooms[0].Shape && after.Box != before.Layout.Rooms[0].Box, true)

	must(0, os.Remove(dir+".json"))
	want(t, "a build without the kit", refused(0, must(e.Build(t.Context(), session.BuildRequest{}, nil)).Findings.Err()), "unknown-kit")
	want(t, "rooms", len(e.State().Layout.Rooms), 1)
}

func TestAModuleAsAKitFollowsTheGame(t *testing.T) {
	e := start(t)
	source := must(must(e.State().Layout.Kits.Kit("outpost")).Component("hall_2")).Extra.Source
	text := `{"rooms": [{"position": [0, 0, 0], "kit": "outpost", "module_root": "outpost", "component": "` + source.Model + `_0"}]}`
	must(0, os.WriteFile(e.options.Map, []byte(text), 0o666))
	e.options.Kits = []string{t.TempDir()}
	e = startWith(t, e.options)
	want(t, "found", e.State().Layout.Rooms[0].Component != nil, true)

	for _, archive := range must(filepath.Glob(filepath.Join(e.options.Game, "modules", "outpost*"))) {
		must(0, os.Remove(archive))
	}
	want(t, "shape once it is gone", must(e.Refresh(t.Context(), rpc.None{})).Document.Layout.Rooms[0].Shape, 0)
}

func TestSettingsFollowTheirHooksThroughAMend(t *testing.T) {
	e := start(t)
	e.edit(addCrossing)
	e.edit(`{"doorway": {"hook": 0, "setting": {"locked": true}}}`)
	room := e.edit(`{"doorway": {"hook": 2, "setting": {"no_door": true}}}`).Layout.Rooms[0]
	for _, path := range []string{filepath.Join(e.options.Home, "other.indoor"), e.options.Map} {
		must(e.Save(t.Context(), session.SaveRequest{Path: path}))
	}
	request := session.MendRequest{ComponentRef: room.ComponentRef, Shape: room.Shape, Name: "Bend", Hooks: &[]session.WantedHook{{From: new(1)}, {From: new(2)}}}
	answer := must(e.Mend(t.Context(), request))
	mended := answer.Document.Layout.Rooms[0]
	want(t, "in the file", must(indoor.Load(e.options.Map)).Rooms[0].Doorway(1).NoDoor && !answer.Document.Dirty, true)
	want(t, "a word of the lock and of the other map", strings.Contains(answer.Note, "1 doorway") && strings.Contains(answer.Note, "other.indoor"), true)
	want(t, "name", mended.Name, "Bend")
	want(t, "first", mended.Doorways[0].Setting.IsDefault(), true)
	want(t, "second", mended.Doorways[1].Setting.NoDoor, true)
	want(t, "its place", mended.Doorways[1].Position, room.Doorways[2].Position)
	want(t, "the same mend again", refused(e.Mend(t.Context(), request)), "out-of-date")

	must(e.Undo(t.Context(), rpc.None{}))
	redone := must(e.Redo(t.Context(), rpc.None{})).Document.Layout.Rooms[0]
	want(t, "after undo and redo", redone.Doorways[1].Setting.NoDoor && len(e.State().Layout.Map.Rooms[0].Extra.Doorways) == 1, true)
	undone := must(e.Undo(t.Context(), rpc.None{})).Document.Layout.Rooms[0]
	want(t, "the lock of the hook that went", undone.Doorways[0].Setting.Locked, false)
}

func TestMendRefusesASecondHookOnADoorway(t *testing.T) {
	e := start(t)
	room := e.edit(addCrossing).Layout.Rooms[0]
	hooks := []session.WantedHook{{From: new(0)}, {At: new(room.Doorways[0].Position.Vec2())}}
	want(t, "refusal", refused(e.TryMend(t.Context(), session.MendRequest{ComponentRef: room.ComponentRef, Shape: room.Shape, Hooks: &hooks})), "doorway-has-hook")
}

func TestAnImportedMapIsUnsaved(t *testing.T) {
	e := start(t)
	must(e.Import(t.Context(), session.ModuleRequest{Module: demo.Relay}, nil))
	want(t, "new", refused(e.Open(t.Context(), session.OpenRequest{})), "unsaved-changes")
}

func TestTheFileWindow(t *testing.T) {
	e, user := start(t), t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	made := must(e.MakeFolder(t.Context(), session.ChoiceRequest{Folder: user, Name: "My mods"}))
	want(t, "~", must(e.Browse(t.Context(), session.BrowseRequest{Path: "~/My mods"})).Path, made)
	want(t, "a way out", refused(e.MakeFolder(t.Context(), session.ChoiceRequest{Folder: made, Name: "../a"})), "bad-file-name")
	want(t, "no name", refused(e.Save(t.Context(), session.SaveRequest{Path: filepath.Join(made, ".indoor")})), "bad-file-name")
}

func TestConnectKeepsToTheMapsKitsAndRepeatsNothing(t *testing.T) {
	e := start(t)
	must(e.Extract(t.Context(), session.ModuleRequest{Module: demo.Relay}, nil))
	a := e.edit(addCrossing).Layout.Rooms[0].Doorways
	e.edit(`{"add": {"kit": "outpost", "component": "junction_2", "placement": {"position": [32, 0, 0]}}}`)
	hook := func(heading float64) int {
		return a[slices.IndexFunc(a, func(d session.DoorwayView) bool { return d.Heading == heading })].Hook
	}
	proposals := must(e.Connect(t.Context(), session.ConnectRequest{At: e.now(), Doorways: [2]edit.DoorwayRef{{Hook: hook(0)}, {Room: 1, Hook: hook(180)}}}, nil))
	seen := map[string]bool{}
	for _, proposal := range proposals {
		var plan string
		for _, room := range proposal.Layout.Rooms {
			want(t, "a room of another kit", room.Kit == demo.Relay, false)
			plan = fmt.Sprint(plan, room.Name, room.Box)
		}
		want(t, "a repeat", seen[plan], false)
		seen[plan] = true
	}
	want(t, "several", len(proposals) > 1, true)
}

func TestInstallingAsksBeforeItHidesAModuleOfTheGame(t *testing.T) {
	e := start(t)
	e.edit(addCrossing)
	e.edit(`{"settings": {"id": "relay"}}`)
	built := must(e.Build(t.Context(), session.BuildRequest{Install: true}, nil))
	want(t, "refusal", refused(0, built.Findings.Err()), "not-our-module")
	built = must(e.Build(t.Context(), session.BuildRequest{Install: true, Force: true}, nil))
	want(t, "the same file", bytes.Equal(must(os.ReadFile(built.Result.Path)), must(os.ReadFile(built.Result.Installed))), true)
}

func TestTheGameSuggestsSettings(t *testing.T) {
	e := start(t)
	want(t, "the modules", slices.Contains(must(e.Catalogue(t.Context(), rpc.None{})).Modules, demo.Relay), true)
	want(t, "a waypoint", must(e.ModulePlan(t.Context(), demo.Relay)).Waypoints[0].Tag, demo.Arrival)
}

const openMap = `
import sys
from pykotor.common.indoormap import IndoorMap
from pykotor.tools.indoorkit import load_kits
m = IndoorMap()
missing = m.load(open(sys.argv[1], "rb").read(), load_kits(sys.argv[2]))
m.rebuild_room_connections()
print(m.module_id, len(m.rooms), len(missing), all(any(r.hooks) for r in m.rooms))
`

func TestPyKotorOpensASavedMap(t *testing.T) {
	kits := t.TempDir()
	must(0, os.CopyFS(filepath.Join(kits, "blackvulkar"), os.DirFS(corpus.Path(t, "kits", "blackvulkar"))))
	must(0, os.WriteFile(filepath.Join(kits, "blackvulkar.json"), corpus.Read(t, corpus.Path(t, "kits", "blackvulkar.json")), 0o666))
	// PyKotor trips over the letter case of their names, except on Windows.
	must(0, os.RemoveAll(filepath.Join(kits, "blackvulkar", "textures")))
	must(0, os.RemoveAll(filepath.Join(kits, "blackvulkar", "lightmaps")))
	e := startWith(t, session.Options{Home: t.TempDir(), Kits: []string{kits}, Map: filepath.Join(t.TempDir(), "base.indoor")})
	proposals := must(e.Generate(t.Context(), session.GenerateRequest{At: e.now(), Kits: []string{"blackvulkar"}, Rooms: 12, Loops: 1}, nil))
	must(e.Accept(t.Context(), proposals[0].ID))
	e.edit(`{"addMarker": {"kind": "waypoint", "object": {"tag": "here", "note": "Here"}}}`)
	e.edit(`{"doorway": {"setting": {"locked": true}}}`)
	must(e.Save(t.Context(), session.SaveRequest{}))
	want(t, "id, rooms, missing, all joined", strings.TrimSpace(corpus.PyKotor(t, openMap, e.options.Map, kits)), "base 12 0 True")
}
