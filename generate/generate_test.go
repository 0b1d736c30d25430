package generate_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

var outpost = []string{"outpost"}

func joints(room *indoor.Placed) int {
	return len(slices.DeleteFunc(slices.Clone(room.Doorways), func(d *indoor.Doorway) bool { return d.Other == nil }))
}

func isCorridor(room *indoor.Placed) bool {
	id := room.Component.ID
	return strings.HasPrefix(id, "hall") || strings.HasPrefix(id, "corner") || room.Component.Kit.ID == kit.EmbeddedID
}

func count(layout *indoor.Layout, matches func(*indoor.Placed) bool) int {
	return len(slices.DeleteFunc(slices.Clone(layout.Rooms), func(room *indoor.Placed) bool { return !matches(room) }))
}

// hopsFrom returns how many joints lie between a room and each other.
func hopsFrom(layout *indoor.Layout, start int) []int {
	hops := slices.Repeat([]int{-1}, len(layout.Rooms))
	hops[start] = 0
	for todo := []int{start}; len(todo) > 0; todo = todo[1:] {
		for _, d := range layout.Rooms[todo[0]].Doorways {
			if d.Other != nil && hops[d.Other.Room.Index] < 0 {
				hops[d.Other.Room.Index], todo = hops[todo[0]]+1, append(todo, d.Other.Room.Index)
			}
		}
	}
	return hops
}

func TestAnyGeneratedMapPassesCheck(t *testing.T) {
	kits, inst := demoKits(t, "outpost", "twin")
	corpus.Property(t, func(rt *rapid.T) {
		rooms := rapid.IntRange(1, 30).Draw(rt, "rooms")
		layout := generateLayout(t, kits, generate.Options{
			Kits:  []string{"outpost", "twin"}[:rapid.IntRange(1, 2).Draw(rt, "kits")],
			Rooms: rooms, Loops: rapid.IntRange(0, rooms/12).Draw(rt, "loops"),
			Seed: rapid.Uint64().Draw(rt, "seed"), Branching: new(rapid.Float64Range(0, 1).Draw(rt, "branching")),
		})
		if findings := wantPlayable(t, layout, inst); findings.Count(diag.Warning) > 0 {
			rt.Fatalf("the build finds %v", findings)
		}
	})
}

func TestLayoutsReadAsPlaces(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	repeats := 0
	for seed := range uint64(10) {
		layout := generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 40, Seed: seed})
		if stubs := count(layout, func(r *indoor.Placed) bool { return isCorridor(r) && joints(r) < 2 }); stubs > 0 {
			t.Errorf("seed %d: %d corridors lead nowhere", seed, stubs)
		}
		for _, joint := range layout.Joints {
			if a, b := joint.A, joint.B; math.Abs(a.Width()-b.Width()) > 0.1 || math.Abs(a.Extra().DoorOffset+b.Extra().DoorOffset) > 0.1 {
				t.Errorf("seed %d: %s does not match %s", seed, a, b)
			}
			if joint.A.Room.Component == joint.B.Room.Component {
				repeats++
			}
		}
		longest := 0
		for i := range layout.Rooms {
			longest = max(longest, slices.Max(hopsFrom(layout, i)))
		}
		room, spot, ok := layout.Map.Entry()
		if route := slices.Max(hopsFrom(layout, room)); !ok || room != 0 || spot.Position.Len() > 1e-5 || route != longest {
			t.Errorf("seed %d: the entry is in room %d at %v, with a route of %d rooms from it; the longest has %d", seed, room, spot.Position, route, longest)
		}
	}
	// Rooms that were picked at random would follow a copy of themselves this often.
	if byChance := 10 * 39 / len(kits.Kits()[0].Components); 2*repeats > byChance {
		t.Errorf("%d rooms follow a copy of themselves, and %d would by chance", repeats, byChance)
	}
}

func TestBranching(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	routes := func(branching float64) (sum int) {
		for seed := range uint64(8) {
			sum += slices.Max(hopsFrom(generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 40, Seed: seed, Branching: &branching}), 0))
		}
		return sum
	}
	if long, middling, bushy := routes(0), routes(0.5), routes(1); long <= middling || middling <= bushy || 2*long < 3*bushy {
		t.Errorf("the longest routes add up to %d, %d and %d rooms", long, middling, bushy)
	}
}

func TestIncludeExcludeAndSeveralKits(t *testing.T) {
	kits, _ := demoKits(t, "outpost", "twin", "third")
	for seed := range uint64(10) {
		layout := generateLayout(t, kits, generate.Options{
			Kits: []string{"outpost", "twin"}, Rooms: 20, Seed: seed,
			Include: []string{"outpost/room_2", "outpost/room_2", "third/room_5", "Room 3"}, Exclude: []string{"hall_1", "twin/room_1"},
		})
		uses := map[string]int{}
		for _, room := range layout.Rooms {
			uses[room.Component.String()]++
			uses[room.Component.Kit.ID]++
		}
		if uses["outpost/room_2"] < 2 || uses["third/room_5"] < 1 || uses["outpost/room_3"] < 1 || uses["twin"] < 4 ||
			uses["outpost/hall_1"]+uses["twin/hall_1"]+uses["twin/room_1"] > 0 {
			t.Errorf("seed %d uses %v", seed, uses)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	for seed := range uint64(5) {
		extent := geom.BoxOf()
		for _, room := range generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 30, Seed: seed, Size: geom.Vec2{160, 60}}).Rooms {
			extent.Join(room.Box)
		}
		if size := extent.Size(); size[0] > 160 || size[1] > 60 {
			t.Errorf("seed %d measures %.1f", seed, size)
		}
	}
}

// The hash holds on every system. It changes with the demo's rooms, and with any cost.
func TestASeedGivesOneMap(t *testing.T) {
	options := generate.Options{Kits: outpost, Rooms: 60, Loops: 5, Seed: 7}
	var maps [2]*indoor.Map
	for i, cores := range []int{1, 4} {
		before := runtime.GOMAXPROCS(cores)
		kits, _ := demoKits(t, "outpost")
		maps[i] = generateLayout(t, kits, options).Map
		runtime.GOMAXPROCS(before)
	}
	if !bytes.Equal(encode(t, maps[0]), encode(t, maps[1])) {
		t.Error("the map depends on the number of cores")
	}
	hash := sha256.New()
	for _, room := range maps[0].Rooms {
		fmt.Fprintln(hash, room.Component, room.Placement())
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "212696db3063d200" {
		t.Errorf("the rooms have the hash %s", got)
	}
}

func TestGrowLeavesTheRestAlone(t *testing.T) {
	kits, inst := demoKits(t, "outpost", "twin")
	m := indoor.New("mine", "Mine")
	m.Add(component(t, kits, "twin", "junction_1"), geom.Placement{Position: geom.Vec3{30, -4, 2}, Rotation: 37.5, FlipY: true})
	exit := resolve(t, m, kits).Rooms[0].Doorways[0]
	m.SetDoorway(exit, indoor.DoorwaySetting{Exit: &indoor.Exit{Module: "relay", Waypoint: "arrival"}})
	layout := resolve(t, m, kits)
	before := encode(t, layout.Map)

	result, _, err := generate.Grow(t.Context(), layout, generate.Options{Rooms: 25, Loops: 1})
	must(t, err)
	wantKept(t, before, layout.Map, result.Map)
	grown := wantLayout(t, result.Map, kits, 25, 1)
	if len(result.Added) != 24 || grown.Rooms[0].Doorway(exit.Hook).Other != nil || slices.ContainsFunc(result.Map.Rooms, func(r indoor.Room) bool { return r.Kit == "outpost" }) {
		t.Errorf("added %v; the exit must stay open, and the kit the same", result.Added)
	}
	wantPlayable(t, grown, inst)
}

func TestFinishEndsEveryCorridor(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	m := generateLayout(t, kits, generate.Options{Kits: outpost, Rooms: 30, Seed: 3}).Map
	var ends []int
	for _, room := range resolve(t, m, kits).Rooms {
		if joints(room) == 1 {
			ends = append(ends, room.Index)
		}
	}
	m.Remove(ends...)
	layout := resolve(t, m, kits)
	isOpen := func(r *indoor.Placed) bool { return isCorridor(r) && joints(r) < len(r.Doorways) }
	if count(layout, isOpen) < 3 {
		t.Fatal("too few corridors were opened")
	}
	before := encode(t, layout.Map)
	result, _, err := generate.Finish(t.Context(), layout, generate.Options{})
	must(t, err)
	wantKept(t, before, layout.Map, result.Map)
	if open := count(wantLayout(t, result.Map, kits, len(m.Rooms)+len(result.Added), 0), isOpen); open > 0 {
		t.Errorf("%d corridors are still open", open)
	}
}

func TestFinishSaysWhatItCouldNotDo(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	m := indoor.New("mine", "")
	m.Add(component(t, kits, "outpost", "hall_1"), geom.Placement{})
	for want, options := range map[int]generate.Options{2: {Size: geom.Vec2{1, 1}}, 0: {}} {
		result, findings, err := generate.Finish(t.Context(), resolve(t, m, kits), options)
		if must(t, err); len(findings) != want || len(result.Added) != 2-want {
			t.Errorf("added %v, and found %v", result.Added, findings)
		}
	}
}

func TestBadRequestsAreAnswered(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	k := kits.Kits()[0]
	having := func(doorways func(int) bool) (ids []string) {
		for _, c := range k.Components {
			if doorways(len(c.Hooks)) {
				ids = append(ids, c.ID)
			}
		}
		return ids
	}
	for want, options := range map[string]generate.Options{
		"from 1 to 5000 rooms, not 0":         {Kits: outpost},
		"not 5001":                            {Kits: outpost, Rooms: 5001},
		"cannot be -1 loops":                  {Kits: outpost, Rooms: 5, Loops: -1},
		"5 new rooms cannot make 6 loops":     {Kits: outpost, Rooms: 5, Loops: 6},
		"cannot be NaN":                       {Kits: outpost, Rooms: 5, Branching: new(math.NaN())},
		"cannot measure -1 by 5":              {Kits: outpost, Rooms: 5, Size: geom.Vec2{-1, 5}},
		"40 rooms cannot go into 10 by 10":    {Kits: outpost, Rooms: 40, Size: geom.Vec2{10, 10}},
		"does not go into 900 by 2":           {Kits: outpost, Rooms: 2, Size: geom.Vec2{900, 2}, Include: []string{"room_1"}},
		"no kit was chosen":                   {Rooms: 5},
		"Did you mean outpost?":               {Kits: []string{"outpots"}, Rooms: 5},
		"Did you mean corner_1?":              {Kits: outpost, Rooms: 5, Exclude: []string{"cornr_1"}},
		"both to appear and not":              {Kits: outpost, Rooms: 5, Include: []string{"room_1"}, Exclude: []string{"room_1"}},
		"2 named rooms must appear":           {Kits: outpost, Rooms: 1, Include: []string{"room_1", "room_2"}},
		"no room with a doorway":              {Kits: outpost, Rooms: 5, Exclude: having(func(int) bool { return true })},
		"there can be 2 rooms at most":        {Kits: outpost, Rooms: 3, Exclude: having(func(n int) bool { return n > 1 })},
		"20 rooms can make 1 loop at most":    {Kits: outpost, Rooms: 20, Loops: 2, Exclude: having(func(n int) bool { return n > 2 })},
		"of 30 rooms within 45 by 45 m":       {Kits: outpost, Rooms: 30, Size: geom.Vec2{45, 45}},
		"of 4 rooms and 0 of 2 loops Try ano": {Kits: outpost, Rooms: 4, Loops: 2},
	} {
		result, _, err := generate.Generate(t.Context(), kits, options)
		if f, ok := errors.AsType[diag.Finding](err); !ok || result != nil || !strings.Contains(f.Message+" "+f.Remedy, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestADamagedRoomIsLeftOutWithAWarning(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	k := kits.Kits()[0]
	k.Put(kit.Root, "broken.wok", res.Memory("not a walkmesh"))
	k.AddComponent(&kit.Component{ID: "broken", Hooks: []kit.Hook{{}}})
	_, findings, err := generate.Generate(t.Context(), kits, generate.Options{Kits: outpost, Rooms: 10})
	if must(t, err); len(findings) != 1 || findings[0].Subject != "outpost/broken" {
		t.Errorf("found %v", findings)
	}
}

func TestCancelling(t *testing.T) {
	kits, _ := demoKits(t, "outpost")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reached := 0
	_, _, err := generate.Generate(ctx, kits, generate.Options{Kits: outpost, Rooms: 500, Progress: func(_ string, done, _ int) {
		if reached = done; done == 20 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || reached != 20 {
		t.Errorf("got %v after %d rooms", err, reached)
	}
}
