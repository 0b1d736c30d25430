package generate_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// The full sweep is KOTORKIT_SEEDS=100 KOTORKIT_BUILDS=100 KOTORKIT_GAPS=100.
var (
	seeds  = setting("KOTORKIT_SEEDS", 3)  // maps of each kit
	builds = setting("KOTORKIT_BUILDS", 1) // how many of them are built
	gaps   = setting("KOTORKIT_GAPS", 1)   // places of each size at which a loop is cut
)

var publishedKits = []string{"blackvulkar", "enclavesurface", "endarspire", "sithbase"}

func published(t testing.TB) *kit.Library {
	t.Helper()
	kits, _ := kit.Open(t.Context(), corpus.Path(t, "kits"))
	return kits
}

func corpusGame(t testing.TB, name string) *game.Installation {
	t.Helper()
	inst, err := game.Open(corpus.Path(t, name))
	must(t, err)
	return inst
}

func extracted(t testing.TB, inst *game.Installation, name string) *kit.Library {
	t.Helper()
	module, err := inst.Module(name)
	must(t, err)
	k, _, err := extract.Kit(t.Context(), module, extract.Options{ID: name})
	must(t, err)
	return kit.NewLibrary(k)
}

func fortyRooms(t *testing.T, kits *kit.Library, id string, inst *game.Installation) {
	t.Helper()
	for seed := range seeds {
		layout := generateLayout(t, kits, generate.Options{Kits: []string{id}, Rooms: 40, Seed: uint64(seed)})
		if seed < builds {
			wantPlayable(t, layout, inst)
		}
	}
}

func TestEveryKitReachesFortyRooms(t *testing.T) {
	for _, id := range publishedKits {
		t.Run(id, func(t *testing.T) { fortyRooms(t, published(t), id, corpusGame(t, "k1")) })
	}
	for _, module := range [][2]string{{"k1", "danm13"}, {"k1", "end_m01aa"}, {"k1", "stunt_50a"}, {"k1", "tar_m09aa"}, {"k1", "tar_m10aa"}, {"k2", "151har"}} {
		t.Run(module[1], func(t *testing.T) {
			inst := corpusGame(t, module[0])
			fortyRooms(t, extracted(t, inst, module[1]), module[1], inst)
		})
	}
}

func TestKitsWithoutDoorwaysAreRefused(t *testing.T) {
	for id, kits := range map[string]*kit.Library{
		"jedienclave": published(t),
		"tar_m02af":   extracted(t, corpusGame(t, "k1"), "tar_m02af"),
		"904mal":      extracted(t, corpusGame(t, "k2"), "904mal"),
	} {
		if _, _, err := generate.Generate(t.Context(), kits, generate.Options{Kits: []string{id}, Rooms: 40}); !generate.BadRequest.Matches(err) {
			t.Errorf("%s: got %v, want a refusal", id, err)
		}
	}
}

func TestThreeLoopsOnEveryPublishedKit(t *testing.T) {
	kits, inst := published(t), corpusGame(t, "k1")
	for _, id := range publishedKits {
		t.Run(id, func(t *testing.T) {
			connectors := 0
			for seed := range seeds {
				layout := generateLayout(t, kits, generate.Options{Kits: []string{id}, Rooms: 40, Loops: 3, Seed: uint64(seed)})
				connectors += countConnectors(layout)
				if seed < builds {
					wantPlayable(t, layout, inst)
				}
			}
			t.Logf("%d of %d loops needed a connector", connectors, 3*seeds)
		})
	}
}

func countConnectors(layout *indoor.Layout) int {
	return len(slices.DeleteFunc(slices.Clone(layout.Map.Rooms), func(r indoor.Room) bool { return r.Kit != kit.EmbeddedID }))
}

func TestAThousandRooms(t *testing.T) {
	kits := published(t)
	for _, id := range publishedKits {
		for seed := range 1 + seeds/20 {
			generateLayout(t, kits, generate.Options{Kits: []string{id}, Rooms: 1000, Seed: uint64(seed)})
		}
	}
}

func TestModcheckPassesGeneratedMaps(t *testing.T) {
	kits, inst := published(t), corpusGame(t, "k1")
	requests := []generate.Options{{Kits: publishedKits, Rooms: 16, Loops: 2}}
	for _, id := range publishedKits[:min(len(publishedKits), builds-1)] {
		requests = append(requests, generate.Options{Kits: []string{id}, Rooms: 40}, generate.Options{Kits: []string{id}, Rooms: 40, Loops: 3, Seed: 2})
	}
	for _, options := range requests {
		options.Exclude = []string{"enclavesurface/hangar_01"} // the corpus lacks one of its textures
		layout, module := generateLayout(t, kits, options), filepath.Join(t.TempDir(), "generated.mod")
		_, _, err := build.Build(t.Context(), build.Options{Map: layout.Map, Kits: kits, Game: inst, Output: module})
		must(t, err)
		arguments := []string{"--game", corpus.Path(t, "k1")}
		// modcheck compares rooms only with kits on disk.
		if countConnectors(layout) == 0 {
			path := filepath.Join(t.TempDir(), "generated.indoor")
			must(t, layout.Map.Save(t.Context(), path))
			arguments = append(arguments, "--map", path, "--kits", corpus.Path(t, "kits"))
		}
		corpus.Modcheck(t, module, arguments...)
		t.Logf("%v: %d connectors", options.Kits, countConnectors(layout))
	}
}

// A cut is a map with some rooms of a loop taken out, and the doorways that this opened.
type cut struct {
	name   string
	layout *indoor.Layout
	a, b   *indoor.Doorway
}

// loopsOf returns each loop as the doorways by which it leaves its rooms in turn.
func loopsOf(layout *indoor.Layout) [][]*indoor.Doorway {
	var loops [][]*indoor.Doorway
	known := map[*indoor.Doorway]bool{}
	for _, joint := range layout.Joints {
		// The shortest way back over the joints so far makes a loop with this one.
		ways := map[*indoor.Placed][]*indoor.Doorway{joint.B.Room: {joint.A}}
		for todo := []*indoor.Placed{joint.B.Room}; len(todo) > 0; todo = todo[1:] {
			for _, d := range todo[0].Doorways {
				if known[d] && ways[d.Other.Room] == nil {
					ways[d.Other.Room], todo = append(slices.Clone(ways[todo[0]]), d), append(todo, d.Other.Room)
				}
			}
		}
		if loop := ways[joint.A.Room]; len(loop) > 2 {
			loops = append(loops, loop)
		}
		known[joint.A], known[joint.B] = true, true
	}
	return loops
}

func cutsOfSharedMaps(t testing.TB, kits *kit.Library, places int) []cut {
	t.Helper()
	var cuts []cut
	for _, name := range []string{"loop", "medium", "large", "huge"} {
		m, err := indoor.Load(corpus.Shared(t, "maps", name+".indoor"))
		must(t, err)
		for i, loop := range loopsOf(resolve(t, m, kits)) {
			for size := 1; size <= min(3, len(loop)-1); size++ {
				for start := range min(places, len(loop)) {
					turned := slices.Concat(loop[start:], loop[:start])
					c := cutOut(t, m, kits, turned[:size+1])
					c.name = fmt.Sprintf("%s/loop%d/%dfrom%d", name, i, size, start)
					cuts = append(cuts, c)
				}
			}
		}
	}
	return cuts
}

// cutOut removes the rooms of all doorways of a way but the first.
func cutOut(t testing.TB, m *indoor.Map, kits *kit.Library, way []*indoor.Doorway) cut {
	t.Helper()
	var gone []int
	for _, d := range way[1:] {
		gone = append(gone, d.Room.Index)
	}
	m = m.Clone()
	m.Remove(gone...)
	c := cut{layout: resolve(t, m, kits)}
	now := func(d *indoor.Doorway) *indoor.Doorway {
		later := slices.DeleteFunc(slices.Clone(gone), func(room int) bool { return room < d.Room.Index })
		return c.layout.Rooms[d.Room.Index-len(gone)+len(later)].Doorway(d.Hook)
	}
	c.a, c.b = now(way[0]), now(way[len(way)-1].Other)
	return c
}

func TestConnectClosesEveryCutLoop(t *testing.T) {
	kits := published(t)
	cuts, bridged, tight := cutsOfSharedMaps(t, kits, gaps), 0, 0
	for _, c := range cuts {
		results, findings, err := generate.Connect(t.Context(), c.layout, c.a, c.b, generate.ConnectOptions{})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		bridged, tight = bridged+results[0].Connectors, tight+len(findings)
		for _, result := range results[:min(len(results), 1+gaps)] {
			after := wantConnected(t, c.layout, c.a, c.b, result)
			pairs, err := overlap.Find(t.Context(), arrange.Rooms(after))
			must(t, err)
			if slices.ContainsFunc(pairs, func(p overlap.Pair) bool { return p.B >= len(c.layout.Rooms) && (p.Floors || len(findings) == 0) }) {
				t.Errorf("%s: a new room overlaps", c.name)
			}
		}
	}
	t.Logf("of %d cuts, %d needed a connector, and %d were a tight fit", len(cuts), bridged, tight)
}

// wantConnected fails the test unless the new rooms alone lead from a to b.
func wantConnected(t testing.TB, before *indoor.Layout, a, b *indoor.Doorway, result *generate.Result) *indoor.Layout {
	t.Helper()
	after := resolve(t, result.Map, before.Kits)
	from, to := after.Rooms[a.Room.Index].Doorway(a.Hook).Other, after.Rooms[b.Room.Index].Doorway(b.Hook).Other
	if from == nil || to == nil || from.Room.Index < len(before.Rooms) || to.Room.Index < len(before.Rooms) {
		t.Fatalf("%s and %s are not both joined to new rooms", a, b)
	}
	if run := resolve(t, result.Map.Copy(result.Added...), before.Kits); len(run.Group(0)) != len(result.Added) {
		t.Fatal("the new rooms are not one run")
	}
	return after
}

// Rays are a judge of overlap that owes nothing to its grids: no other room may
// draw anything where a player stands.
func TestNoRoomReachesOverAnothersFloor(t *testing.T) {
	kits := published(t)
	for seed := range uint64(builds) {
		layout := generateLayout(t, kits, generate.Options{Kits: publishedKits, Rooms: 40, Loops: 3, Seed: seed, Size: geom.Vec2{300, 300}})
		var instances []scene.Instance
		for _, room := range layout.Rooms {
			shape, err := scene.ShapeOf(kitparts.Model(room.Component.Model))
			must(t, err)
			instances = append(instances, scene.Instance{Room: room.Index, Shape: shape, Placement: room.Placement})
		}
		drawn := scene.New(instances)
		for _, room := range layout.Rooms {
			floor := room.Walkmesh()
			others := scene.Filter{Skip: func(in *scene.Instance) bool { return in.Room == room.Index }}
			for face := range floor.Walkable {
				feet := floor.Triangle(face).Center()
				if slices.ContainsFunc(room.Doorways, func(d *indoor.Doorway) bool { return d.Span.Distance(feet) < 3 }) {
					continue // where a neighbour's frame belongs
				}
				for heading := 0.0; heading < 360; heading += 90 {
					ray := geom.Ray{Origin: feet.Add(geom.Vec3{0, 0, 0.4}), Direction: geom.Toward(heading).Mul(0.1).Add(geom.Vec3{0, 0, 1})}
					if hit, ok := drawn.Cast(ray, 1.4, others); ok {
						t.Errorf("seed %d: %s draws at %.1f, in %s", seed, layout.Rooms[hit.Instance.Room], hit.Point, room)
					}
				}
			}
		}
	}
}

// These seeds have rooms that only just fit beside each other.
func TestCheckFindsNoIntrusionInGeneratedModules(t *testing.T) {
	inst := corpusGame(t, "k1")
	for name, seed := range map[string]uint64{"end_m01aa": 10, "tar_m09aa": 1, "tar_m10aa": 3} {
		layout := generateLayout(t, extracted(t, inst, name), generate.Options{Kits: []string{name}, Rooms: 20, Seed: seed})
		path := filepath.Join(t.TempDir(), "generated.mod")
		_, _, err := build.Build(t.Context(), build.Options{Map: layout.Map, Kits: layout.Kits, Game: inst, Output: path})
		must(t, err)
		module, err := game.OpenModule(inst, path)
		must(t, err)
		loaded, _, err := level.Load(t.Context(), module)
		must(t, err)
		if pairs, _ := overlap.Find(t.Context(), loaded); len(pairs) > 0 {
			t.Errorf("%s: rooms overlap in the module but not in its map: %v", name, pairs)
		}
	}
}

// This seed's first attempt is stuck some rooms short, so it takes a second.
func TestALargeMapGetsMoreThanOneAttempt(t *testing.T) {
	t.Parallel()
	options := generate.Options{Kits: []string{"endarspire", "blackvulkar", "sithbase", "enclavesurface"}, Rooms: 1000, Seed: 3}
	result, _, err := generate.Generate(t.Context(), published(t), options)
	if must(t, err); len(result.Map.Rooms) != options.Rooms {
		t.Errorf("the map has %d rooms", len(result.Map.Rooms))
	}
}
