package generate_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// apart returns a layout of two halls. A doorway of the first lies at the origin
// and leads along +X; one of the second lies at a place and leads along a heading.
func apart(t testing.TB, kits *kit.Library, at geom.Vec3, heading float64) (layout *indoor.Layout, a, b *indoor.Doorway) {
	t.Helper()
	m, all := indoor.New("gap", "Gap"), kits.Kits()
	for i, k := range []*kit.Kit{all[0], all[len(all)-1]} {
		hall := component(t, kits, k.ID, "hall_1")
		doorways, err := hall.Doorways()
		must(t, err)
		m.Add(hall, indoor.Attach(&doorways[i], false, at.Mul(float64(i)), 180+float64(i)*heading))
	}
	layout = resolve(t, m, kits)
	return layout, layout.Rooms[0].Doorway(0), layout.Rooms[1].Doorway(1)
}

func TestConnectorsOfEveryShape(t *testing.T) {
	kits, inst := demoKits(t, "outpost", "twin")
	for name, c := range map[string]struct {
		at      geom.Vec3
		heading float64
	}{
		"a step":   {geom.Vec3{0.4, 0, 0}, 180},
		"straight": {geom.Vec3{9.3, 0, 0}, 180},
		"askew":    {geom.Vec3{7, 0.6, 0}, 184},
		"sloping":  {geom.Vec3{11, 0, -2.5}, 180},
		"a bend":   {geom.Vec3{9, 7, 1}, 270},
		"a slant":  {geom.Vec3{12, -4, 0}, 142.5},
		"two":      {geom.Vec3{15, 6, 1.2}, 180},
		"a U-turn": {geom.Vec3{-1, 22, 0.5}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			layout, a, b := apart(t, kits, c.at, c.heading)
			before := encode(t, layout.Map)
			results, _, err := generate.Connect(t.Context(), layout, a, b, generate.ConnectOptions{MaxRooms: 1})
			must(t, err)
			if results[0].Connectors != 1 {
				t.Fatal("a room of the kit fits")
			}
			wantKept(t, before, layout.Map, results[0].Map)
			after := wantLayout(t, results[0].Map, kits, 3, 0)
			if findings := wantPlayable(t, after, inst); findings.Count(diag.Warning) > 0 {
				t.Errorf("the build finds %v", findings)
			}
			wantClosedShell(t, after, after.Rooms[2])
		})
	}
}

// wantClosedShell fails the test unless every ray from above a connector's floor
// meets the front of a face that is textured and lit.
func wantClosedShell(t *testing.T, layout *indoor.Layout, connector *indoor.Placed) {
	t.Helper()
	plan, _, err := arrange.Level(t.Context(), layout, nil)
	must(t, err)
	drawn, _, err := scene.Of(t.Context(), plan, nil)
	must(t, err)
	floor := connector.Walkmesh()
	for face := range floor.Walkable {
		for i := range 300 {
			// A spiral over all directions.
			up := float64(2*i+1)/300 - 1
			ray := geom.Ray{Origin: floor.Triangle(face).Center().Add(geom.Vec3{0, 0, 1.5}), Direction: geom.Toward(137.5 * float64(i)).Mul(math.Sqrt(1 - up*up))}
			ray.Direction[2] = up
			hit, ok := drawn.Cast(ray, 100, scene.Filter{FrontOnly: true})
			if !ok && math.Abs(up) > 0.3 {
				t.Fatalf("%.2f leaves the connector", ray)
			}
			if !ok {
				// Without the game there are no doors, so level rays may go on through the halls.
				if exit := ray.At(60); !slices.ContainsFunc(layout.Open(), func(d *indoor.Doorway) bool {
					return geom.Segment{A: ray.Origin, B: exit}.Distance(d.Position) < d.Width()
				}) {
					t.Fatalf("%.2f leaves the connector", ray)
				}
			} else if hit.Instance.Room == connector.Index && (hit.Mesh.Texture == "" || hit.Mesh.Lightmap == "" && hit.Mesh.Glow == (geom.Vec3{})) {
				t.Fatalf("%s is bare", hit.Mesh.Name)
			}
		}
	}
}

func TestConnectPrefersShortExactRuns(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	whole := generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 20, Loops: 1, Seed: 2})
	loop := loopsOf(whole)[0]
	if countConnectors(whole) > 0 {
		t.Fatal("the loop is not exact")
	}
	for size := 1; size <= 3; size++ {
		c := cutOut(t, whole.Map, kits, loop[:size+1])
		results, _, err := generate.Connect(t.Context(), c.layout, c.a, c.b, generate.ConnectOptions{})
		must(t, err)
		if best := results[0]; best.Connectors > 0 || len(best.Added) > size || len(results) < 2 {
			t.Errorf("a gap of %d rooms has %d answers, the first of %d rooms and %d connectors", size, len(results), len(best.Added), best.Connectors)
		}
		for _, result := range results {
			wantConnected(t, c.layout, c.a, c.b, result)
		}
	}
}

func TestConnectOverALongDistance(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	layout, a, b := apart(t, kits, geom.Vec3{-131.3, 107.7, 1}, 100)
	results, _, err := generate.Connect(t.Context(), layout, a, b, generate.ConnectOptions{})
	must(t, err)
	wantLayout(t, results[0].Map, kits, 2+len(results[0].Added), 0)
}

func TestConnectSaysWhyNot(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	for want, c := range map[string]struct {
		at      geom.Vec3
		options generate.ConnectOptions
	}{
		"one is 60.0 m above the other":   {geom.Vec3{6, 0, 60}, generate.ConnectOptions{MaxRooms: 3}},
		"with 2 rooms, left a gap of":     {geom.Vec3{300, 0, 0}, generate.ConnectOptions{MaxRooms: 2}},
		"no room that leads on has the s": {geom.Vec3{1.5, 0, 0}, generate.ConnectOptions{NoConnector: true}},
		"from 1 to 40 rooms, not 41":      {geom.Vec3{9, 0, 0}, generate.ConnectOptions{MaxRooms: 41}},
		"already joined":                  {geom.Vec3{}, generate.ConnectOptions{}},
	} {
		layout, a, b := apart(t, kits, c.at, 180)
		if _, _, err := generate.Connect(t.Context(), layout, a, b, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	layout, a, b := apart(t, kits, geom.Vec3{9, 0, 0}, 180)
	if _, _, err := generate.Connect(t.Context(), layout, a, a, generate.ConnectOptions{}); err == nil {
		t.Error("a doorway was connected to itself")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := generate.Connect(ctx, layout, a, b, generate.ConnectOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, it gives %v", err)
	}
}

// Fits must list exactly the placements in which the layout has no overlap.
func TestFits(t *testing.T) {
	kits, _ := demoKits(t, "twin", "outpost")
	whole := generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 20, Loops: 1, Seed: 2})
	c := cutOut(t, whole.Map, kits, loopsOf(whole)[0][:2])
	fits, err := generate.Fits(t.Context(), c.layout, c.a)
	must(t, err)
	if best := fits[0]; best.Component.Kit.ID != "outpost" || best.Ways[0].Match != generate.Exact || !slices.Contains(best.Ways[0].Closes, c.b) {
		t.Errorf("the first is %s as %+v, want one of the same kit that closes the loop", best.Component, best.Ways[0])
	}
	listed, blocked := map[*kit.Component][]generate.Way{}, 0
	for _, fit := range fits {
		listed[fit.Component] = fit.Ways
	}
	for _, candidate := range kits.Kits()[0].Components {
		doorways, err := candidate.Doorways()
		must(t, err)
		for i := range 2 * len(doorways) {
			m, placement := c.layout.Map.Clone(), c.a.Attach(&doorways[i/2], i%2 == 1)
			m.Add(candidate, placement)
			pairs, err := overlap.Find(t.Context(), arrange.Rooms(resolve(t, m, kits)))
			must(t, err)
			at := slices.IndexFunc(listed[candidate], func(w generate.Way) bool { return w.Placement == placement })
			if blocked += min(1, len(pairs)); (at >= 0) != (len(pairs) == 0) || at >= 0 && listed[candidate][at].Match < generate.OtherKit {
				t.Errorf("%s at %v: overlaps %v, listed as %v", candidate, placement, pairs, listed[candidate])
			}
		}
	}
	if blocked == 0 {
		t.Error("nothing was in the way")
	}
	if _, err := generate.Fits(t.Context(), c.layout, c.layout.Joints[0].A); err == nil {
		t.Error("rooms fit a doorway that is joined")
	}
}

func TestFitsLeavesTheModelsOfAWholeGameUnread(t *testing.T) {
	some, _ := demoKits(t, "outpost", "twin")
	outpostKit, twin := some.Kits()[0], some.Kits()[1]
	var reads atomic.Int64
	for _, c := range twin.Components {
		file, _ := twin.File(kit.Root, c.ID+".mdl")
		twin.Put(kit.Root, file.Name, res.Computed(func() ([]byte, error) { reads.Add(1); return file.Bytes() }))
	}
	for len(twin.Components) <= generate.MaxLoadedModels {
		twin.Components = append(twin.Components, twin.Components...)
	}
	whole := generateLayout(t, some, generate.Options{Kits: outpost, Rooms: 20, Loops: 1, Seed: 2})
	c := cutOut(t, whole.Map, some, loopsOf(whole)[0][:2])
	fits, err := generate.Fits(t.Context(), c.layout, c.a)
	must(t, err)
	listed := map[*kit.Kit]map[string]bool{outpostKit: {}, twin: {}}
	for _, fit := range fits {
		listed[fit.Component.Kit][fit.Component.ID] = true
	}
	if reads.Load() != 0 {
		t.Errorf("%d models of the large kit were read", reads.Load())
	}
	for id := range listed[outpostKit] {
		if !listed[twin][id] {
			t.Errorf("%s fits, but not by its floor alone", id)
		}
	}
	if len(listed[twin]) == 0 || len(listed[twin]) == len(outpostKit.Components) {
		t.Errorf("%d of %d rooms fit by their floors, want some but not all", len(listed[twin]), len(outpostKit.Components))
	}
}

func TestPyKotorOpensAMapWithAConnector(t *testing.T) {
	dir := demotest.Kits(t, demotest.Game(t, res.K1))
	kits, _ := kit.Open(t.Context(), dir)
	layout, a, b := apart(t, kits, geom.Vec3{9, 7, 1}, 270)
	results, _, err := generate.Connect(t.Context(), layout, a, b, generate.ConnectOptions{MaxRooms: 1})
	must(t, err)
	path := filepath.Join(t.TempDir(), "joined.indoor")
	must(t, results[0].Map.Save(t.Context(), path))
	const script = `
import sys
from pathlib import Path
from pykotor.common.indoormap import IndoorMap
from pykotor.tools.indoorkit import load_kits
for pattern in "*/textures/*.txi", "*/skyboxes/*":  # it asks for these in upper case
    for file in list(Path(sys.argv[2]).glob(pattern)):
        file.rename(file.with_stem(file.stem.upper()))
m = IndoorMap()
missing = m.load(Path(sys.argv[1]).read_bytes(), load_kits(sys.argv[2]))
m.rebuild_room_connections()
link = m.rooms[-1]
print(len(missing), "missing,", len(m.rooms), "rooms,", sum(h is not None for h in link.hooks), "joints,", len(link.walkmesh().walkable_faces()), "faces")
`
	want := fmt.Sprintf("0 missing, 3 rooms, 2 joints, %d faces", resolve(t, results[0].Map, kits).Rooms[2].Walkmesh().Walkable)
	if got := corpus.PyKotor(t, script, path, dir); !strings.Contains(got, want) {
		t.Errorf("PyKotor says %q, want %q", got, want)
	}
}

func TestALargerLimitNeverFindsLess(t *testing.T) {
	demo, _ := demoKits(t, "outpost")
	t.Run("demo", func(t *testing.T) { wantEveryLimitToConnect(t, demo) })
	t.Run("corpus", func(t *testing.T) {
		kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
		sith, err := kits.Kit("sithbase")
		must(t, err)
		wantEveryLimitToConnect(t, kit.NewLibrary(sith))
	})
}

func wantEveryLimitToConnect(t *testing.T, kits *kit.Library) {
	layout, a, b := apart(t, kits, geom.Vec3{20.8, 0, 4}, 180)
	for _, limit := range []int{1, 0, 3, 12} {
		if _, _, err := generate.Connect(t.Context(), layout, a, b, generate.ConnectOptions{MaxRooms: limit}); err != nil {
			t.Errorf("with a limit of %d: %v", limit, err)
		}
	}
}

func TestAbsentDoorwaysAndKitsAreRefused(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	layout, a, b := apart(t, kits, geom.Vec3{20, 0, 0}, 180)
	smaller := layout.Map.Clone()
	smaller.Rooms = smaller.Rooms[:1]
	layout = resolve(t, smaller, kits)
	for name, absent := range map[string]*indoor.Doorway{"no such hook": a.Room.Doorway(99), "of another map": b} {
		_, _, connectErr := generate.Connect(t.Context(), layout, layout.Rooms[0].Doorway(0), absent, generate.ConnectOptions{})
		_, fitsErr := generate.Fits(t.Context(), layout, absent)
		for _, err := range []error{connectErr, fitsErr} {
			if err == nil || diag.From(err).ID != "doorway-not-open" {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
	if _, _, err := generate.Generate(t.Context(), nil, generate.Options{Rooms: 3, Kits: []string{"outpost"}}); err == nil {
		t.Error("a map was made without kits")
	}
}
