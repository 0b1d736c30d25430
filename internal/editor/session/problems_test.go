package session_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

// serious returns the errors and warnings of the map as it is, once all rules have run.
func (e editor) serious() []session.Problem {
	list := await(e, func(p session.Problems) bool { return p.Revision == e.State().Revision && p.Complete }).List
	return slices.DeleteFunc(slices.Clone(list), func(p session.Problem) bool { return p.Finding.Severity == diag.Note })
}

func exitEdit(room, hook int, exit string) string {
	return fmt.Sprintf(`{"doorway": {"room": %d, "hook": %d, "setting": {"exit": %s}}}`, room, hook, exit)
}

// wayBack returns one that the picker accepts in the demo's relay station, as JSON.
func (e editor) wayBack() string {
	plan := must(e.ModulePlan(e.t.Context(), demo.Relay))
	for _, loop := range plan.Outline {
		for i := 0; i+3 < len(loop); i += 2 {
			at := geom.Vec2{(loop[i] + loop[i+2]) / 2, (loop[i+1] + loop[i+3]) / 2}
			if picked, err := e.PickWayBack(e.t.Context(), session.WayBackRequest{Module: demo.Relay, At: at}); err == nil {
				return string(must(json.Marshal(picked.WayBack)))
			}
		}
	}
	e.t.Fatal("no wall takes a way back")
	return ""
}

func TestEachCauseOfAFailedOutputIsAProblemThatSelectsItsTarget(t *testing.T) {
	e := start(t)
	e.edit(addCrossing)
	want(t, "at first", len(e.serious()), 0)
	arrival := must(e.ModulePlan(t.Context(), demo.Relay)).Waypoints[0]
	doorway := edit.Selection{Doorways: []edit.DoorwayRef{{Hook: 1}}}
	for _, c := range []struct {
		id, edit string
		selects  edit.Selection
	}{
		{"broken-exit", exitEdit(0, 1, `{"module": "relya", "waypoint": "a"}`), doorway},
		{"broken-exit", exitEdit(0, 1, `{"module": "relay", "waypoint": "a"}`), doorway},
		{"way-back-off-floor", exitEdit(0, 1, `{"module": "relay", "way_back": {"position": [0, 0, 90]}}`), doorway},
		{"way-back-blocked", exitEdit(0, 1, fmt.Sprintf(`{"module": "relay", "waypoint": %q, "way_back": %s}`, arrival.Tag, must(json.Marshal(arrival.Spot)))), doorway},
		{"exit-needs-package", exitEdit(0, 1, `{"module": "relay", "way_back": `+e.wayBack()+`}`), doorway},
		{"bad-load-screen", `{"settings": {"id": "base", "loadScreen": "absent.png"}}`, edit.Selection{}},
		{"value-out-of-range", `{"settings": {"id": "base", "fog": {"near": 500, "far": 10}}}`, edit.Selection{}},
		{"not-our-module", `{"settings": {"id": "relay"}}`, edit.Selection{}},
		{"cannot-install", `{"settings": {"id": "base", "target": "k2"}}`, edit.Selection{}},
		{"", `{"addMarker": {"kind": "creature", "object": {"template": "absent"}}}`, edit.Selection{Marker: 1}},
	} {
		e.edit(c.edit)
		problems := e.serious()
		at := slices.IndexFunc(problems, func(p session.Problem) bool { return p.Finding.ID == c.id || c.id == "" })
		if at < 0 || fmt.Sprint(problems[at].Select) != fmt.Sprint(c.selects) {
			t.Errorf("%s: want %s with %v, got %+v", c.edit, c.id, c.selects, problems)
		}
		must(e.Undo(t.Context(), struct{}{}))
	}
}

func TestInstallSaysThatAnExitNeedsItsPackage(t *testing.T) {
	e := start(t)
	e.edit(addCrossing)
	e.edit(exitEdit(0, 1, `{"module": "relay", "way_back": `+e.wayBack()+`}`))
	built := must(e.Build(t.Context(), session.BuildRequest{Install: true}, nil))
	want(t, "said", slices.ContainsFunc(built.Findings, func(f diag.Finding) bool { return f.ID == "exit-needs-package" }), true)
}

// randomEdit returns an edit that may well spoil the map.
func (e editor) randomEdit(r *rand.Rand) string {
	l := e.State().Layout
	room := l.Rooms[r.IntN(len(l.Rooms))]
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	point := string(must(json.Marshal(room.Box.Center().Add(geom.Vec3{r.NormFloat64() * 2, r.NormFloat64() * 2}))))
	hook := room.Doorways[r.IntN(len(room.Doorways))].Hook
	switch r.IntN(7) {
	case 0:
		return fmt.Sprintf(`{"drag": {"rooms": [%d], "step": [%.2f, 0, 0]}}`, room.ID, r.NormFloat64()*0.08)
	case 1:
		return fmt.Sprintf(`{"remove": {"rooms": [%d]}}`, room.ID)
	case 2:
		return fmt.Sprintf(`{"doorway": {"room": %d, "hook": %d, "setting": {%s}}}`, room.ID, hook, oneOf(`"locked": true`, `"no_door": true`, `"door": {"kit": "outpost", "index": 1}`))
	case 3:
		return exitEdit(room.ID, hook, oneOf(`{"module": "relay", "waypoint": "`+demo.Arrival+`"}`, `{"module": "relay", "waypoint": "none"}`, `{"module": "relay", "way_back": {}}`))
	case 4:
		return fmt.Sprintf(`{"addMarker": {"room": %d, "kind": %q, "position": %s, "drop": %t}}`, room.ID, oneOf("entry", "waypoint"), point, r.IntN(2) == 0)
	case 5:
		return fmt.Sprintf(`{"addMarker": {"room": %d, "kind": "placeable", "position": %s, "drop": true, "object": {"template": %q}}}`, room.ID, point, oneOf(demo.Footlocker, demo.Footlocker, "none"))
	}
	return fmt.Sprintf(`{"settings": {"id": %q, "names": {"0": "A"}, "strRef": -1, %s}}`, oneOf(l.Map.ID, l.Map.ID, "outpost"),
		oneOf(`"sound": {"music": 9000}`, `"fog": {"near": 5, "far": 50}`, `"target": "k1"`, `"target": "k2"`, `"loadScreen": "none.png"`))
}

// KOTORKIT_SEEDS tries more maps than the usual run, and a kit of the real game too.
func TestNoProblemsMeansThatEveryOutputIsClean(t *testing.T) {
	corpus.Slow(t)
	seeds, err := strconv.Atoi(os.Getenv("KOTORKIT_SEEDS"))
	if err != nil {
		seeds = 3
	}
	t.Run("demo", func(t *testing.T) { tryRandomMaps(t, start(t), "outpost", seeds) })
	if err != nil {
		return
	}
	t.Run("retail", func(t *testing.T) {
		dir := t.TempDir()
		must(0, os.CopyFS(dir, os.DirFS(corpus.Path(t, "k1"))))
		e := startWith(t, session.Options{Home: t.TempDir(), Game: dir, Kits: []string{t.TempDir()}})
		must(e.Extract(t.Context(), session.ModuleRequest{Module: "tar_m10aa"}, nil))
		tryRandomMaps(t, e, "tar_m10aa", seeds)
	})
}

// tryRandomMaps edits generated maps at random, and makes every output of each that has no problems.
func tryRandomMaps(t *testing.T, e editor, kit string, seeds int) {
	ctx := t.Context()
	var clean, spoilt int
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		must(e.Open(ctx, session.OpenRequest{Discard: true}))
		proposals, err := e.Generate(ctx, session.GenerateRequest{At: e.now(), Kits: []string{kit}, Rooms: 4 + r.IntN(8), Seed: seed}, nil)
		if err != nil {
			continue
		}
		must(e.Accept(ctx, proposals[0].ID))
		for range 4 {
			before := e.State().Layout.Map
			text := e.randomEdit(r)
			if _, err := e.editAt(e.now(), text); err != nil {
				continue
			}
			if len(e.serious()) > 0 {
				if spoilt++; !bytes.Equal(must(before.Encode()), must(e.State().Layout.Map.Encode())) {
					must(e.Undo(ctx, struct{}{}))
				}
				continue
			}
			clean++
			built := must(e.Build(ctx, session.BuildRequest{Install: true}, nil))
			zip := session.SaveRequest{Path: filepath.Join(e.options.Home, "out.zip"), Overwrite: true}
			findings := slices.Concat(built.Findings, must(e.Export(ctx, session.ExportRequest{SaveRequest: zip}, nil)))
			if built.Result != nil {
				findings.Add(must(check.Module(ctx, check.Opened(must(must(game.Open(e.options.Game)).Module(built.Result.Module))), nil))...)
			}
			if built.Result == nil || findings.Count(diag.Error)+findings.Count(diag.Warning) > 0 {
				t.Errorf("seed %d had no problems after %s, and yet: %v", seed, text, findings)
			}
		}
	}
	if t.Logf("%d maps without problems, %d with", clean, spoilt); clean == 0 || spoilt == 0 {
		t.Error("the edits must give both kinds of map")
	}
}
