package overlap_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/kittest"
	"github.com/kotorkit/kotorkit/internal/overlap"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// cuboid returns the six sides of a box, which face inward.
func cuboid(low, high geom.Vec3) mdl.MeshSpec {
	var mesh mdl.MeshSpec
	for _, side := range [][4]int{{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}} {
		var corners []mdl.Vertex
		for _, corner := range side {
			p := low
			for k := range 3 {
				if corner>>k&1 == 1 {
					p[k] = high[k]
				}
			}
			corners = append(corners, mdl.Vertex{Position: p})
		}
		mesh.AddPolygon(corners...)
	}
	return mesh
}

// hall returns a room 6 m wide, 10 m long and 3 m high, with other meshes. Its
// floor is 4 m wide, and it has a doorway at the north end.
func hall(t testing.TB, others ...mdl.MeshSpec) *overlap.Body {
	t.Helper()
	model, err := mdl.New(mdl.Spec{Name: "hall", Game: res.K1, Meshes: append(others, cuboid(geom.Vec3{-3, -5, 0}, geom.Vec3{3, 5, 3}))})
	if err != nil {
		t.Fatal(err)
	}
	return overlap.NewBody(model, kittest.Floor(), []geom.Segment{{A: geom.Vec3{2, 5, 0}, B: geom.Vec3{-2, 5, 0}}})
}

func at(x, y, z float64) geom.Placement { return geom.Placement{Position: geom.Vec3{x, y, z}} }

func TestWhatCountsAsOverlap(t *testing.T) {
	plain := hall(t)
	with := func(low, high geom.Vec3) *overlap.Body { return hall(t, cuboid(low, high)) }
	for name, c := range map[string]struct {
		first         *overlap.Body
		second        geom.Placement
		meets, floors bool
	}{
		"on one spot":                {plain, at(0, 0, 0), true, true},
		"end to end":                 {plain, at(0, 10, 0), false, false},
		"back to back":               {plain, at(6, 0, 0), false, false},
		"only the walls cross":       {plain, at(5, 0, 0), true, false},
		"one passes over the other":  {plain, geom.Placement{Position: geom.Vec3{0, 0, 3}, Rotation: 90}, true, true},
		"one lies far below":         {plain, at(1, 2, -40), true, true},
		"one lies below and beside":  {plain, at(4, 0, -4), false, false},
		"a floor through a ceiling":  {plain, at(0, 0, 2.2), true, true},
		"a tower in the next room":   {with(geom.Vec3{14, -1, 0}, geom.Vec3{16, 1, 9}), at(15, 0, 0), true, false},
		"a roof above the next room": {with(geom.Vec3{0, -5, 4}, geom.Vec3{9, 5, 4.2}), at(6, 0, 0), false, false},
		"a frame beyond the doorway": {with(geom.Vec3{-2.5, 5, 0}, geom.Vec3{2.5, 5.7, 3}), at(0, 10, 0), false, false},
		"a speck beyond the doorway": {with(geom.Vec3{0, 7, 1}, geom.Vec3{0.2, 7.2, 2}), at(0, 10, 0), false, false},
		"a speck beyond a wall":      {with(geom.Vec3{0, -7.2, 1}, geom.Vec3{0.2, -7, 2}), at(0, -10, 0), true, false},
		"a backdrop":                 {with(geom.Vec3{-200, -200, 1}, geom.Vec3{200, 200, 90}), at(20, 0, 0), false, false},
	} {
		a, b := c.first.At(geom.Placement{}), plain.At(c.second)
		place, meets := a.Meets(&b)
		if _, floors := a.SharesFloor(&b); meets != c.meets || floors != c.floors {
			t.Errorf("%s: overlap %v and floors %v, want %v and %v", name, meets, floors, c.meets, c.floors)
		}
		if meets && !(a.Box().Grown(0.3).Contains(place) && b.Box().Grown(0.3).Column().Contains(place)) {
			t.Errorf("%s: %v is not in both rooms", name, place)
		}
	}
}

// The engine would take whoever stood on such ground to be in its room, and stuck.
func TestUnwalkableGroundMayNotLieOnAnotherFloor(t *testing.T) {
	for material, want := range map[bwm.Material]bool{bwm.NonWalk: true, bwm.DeepWater: true, bwm.Obscuring: false} {
		floor := kittest.Floor()
		floor.Faces = append(floor.Faces, bwm.NewFace(2, 1, floor.AddVertex(geom.Vec3{20, 0, 0}), material))
		a, b := overlap.NewBody(nil, floor, nil).At(geom.Placement{}), hall(t).At(at(10, 0, 0))
		_, one := a.Meets(&b)
		if _, other := b.Meets(&a); one != want || other != want {
			t.Errorf("material %d: overlap %v and %v, want %v", material, one, other, want)
		}
	}
}

func placements(t *rapid.T, label string, reach float64) geom.Placement {
	metres := rapid.Float64Range(-reach, reach)
	return geom.Placement{
		Position: geom.Vec3{metres.Draw(t, label+"x"), metres.Draw(t, label+"y"), 0},
		Rotation: rapid.Float64Range(0, 360).Draw(t, label+"turn"), FlipX: rapid.Bool().Draw(t, label+"flip"),
	}
}

// A corner of one room, at any angle, is pushed into the side of another.
func TestTouchingNeverCountsAndIntrusionAlwaysDoes(t *testing.T) {
	body := hall(t)
	corpus.Property(t, func(t *rapid.T) {
		world, turn := placements(t, "world", 1000), rapid.Float64Range(15, 75).Draw(t, "turn")
		way := geom.Toward(turn)
		for depth, want := range map[float64]bool{0: false, 1.2: true} {
			// The corner (-3, -5) is the westmost when turned clockwise.
			second := geom.Placement{Rotation: -turn, Position: geom.Vec3{3 + 3*way[0] + 5*way[1] - depth, 5*way[0] - 3*way[1], 0}}
			a, b := body.At(world), body.At(second.Then(world))
			if _, got := a.Meets(&b); got != want {
				t.Fatalf("%g m deep: overlap is %v", depth, got)
			}
		}
	})
}

func TestIndexAgreesWithTestingEveryPair(t *testing.T) {
	floor := bwm.New([]geom.Triangle{{{0, 0, 0}, {900, 0, 0}, {0, 900, 0}}}, []bwm.Material{bwm.Grass})
	bodies := []*overlap.Body{hall(t), hall(t), hall(t), overlap.NewBody(nil, floor, nil), overlap.NewBody(nil, &bwm.Mesh{}, nil)}
	corpus.Property(t, func(t *rapid.T) {
		var index overlap.Index
		held := map[int]overlap.Solid{}
		for range 20 {
			id, solid := rapid.IntRange(0, 12).Draw(t, "id"), rapid.SampledFrom(bodies).Draw(t, "body").At(placements(t, "", 45))
			var got, want []int
			for hit := range index.Hits(&solid) {
				got = append(got, hit.ID)
			}
			for id, other := range held {
				if _, meets := other.Meets(&solid); meets {
					want = append(want, id)
				}
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) || index.Blocks(&solid) != (len(want) > 0) {
				t.Fatalf("hits %v, want %v", got, want)
			}
			if rapid.IntRange(0, 3).Draw(t, "remove") == 0 {
				index.Remove(id)
				delete(held, id)
			} else {
				index.Add(id, solid)
				held[id] = solid
			}
		}
	})
}

func TestHoldsAndOpenAir(t *testing.T) {
	solid := hall(t).At(geom.Placement{Position: geom.Vec3{50, 0, 10}, Rotation: 90})
	for p, want := range map[geom.Vec3]bool{{54, 2, 11}: true, {50, 4, 11}: false, {50, 0, 14}: false, {50, 0, 9}: false} {
		if solid.Holds(p) != want {
			t.Errorf("Holds(%v) is not %v", p, want)
		}
	}
	if hall(t).IsOpenAir() || !overlap.NewBody(nil, kittest.Floor(), nil).IsOpenAir() {
		t.Error("only the room without a ceiling is open to the air")
	}
}

func TestFloorsOfAnySize(t *testing.T) {
	small := hall(t).At(geom.Placement{})
	for _, size := range []float64{0, 1e-9, 0.2, geom.Reach} {
		faces := slices.Repeat([]geom.Triangle{{{-size, -size, 0}, {size, -size, 0}, {0, size, 0}}}, 800)
		solid := overlap.NewBody(nil, bwm.New(faces, slices.Repeat([]bwm.Material{bwm.Stone}, len(faces))), nil).At(geom.Placement{})
		if _, meets := solid.Meets(&small); size > 1 && !meets {
			t.Errorf("a floor of %g m does not reach the room on it", size)
		}
	}
}

func find(t testing.TB, m *indoor.Map, kits *kit.Library) []overlap.Pair {
	t.Helper()
	layout, _, err := indoor.Resolve(t.Context(), m, kits)
	if err != nil {
		t.Fatal(err)
	}
	pairs, err := overlap.Find(t.Context(), arrange.Rooms(layout))
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

func TestFind(t *testing.T) {
	k, m := kittest.Hall(), indoor.New("test", "")
	for _, y := range []float64{0, 10, 100, 14} {
		m.Add(k.Components[0], at(0, y, 0))
	}
	m.Rooms = append(m.Rooms, indoor.Room{Kit: "absent"})
	kits := kit.NewLibrary(k)
	if pairs := find(t, m, kits); len(pairs) != 1 || pairs[0].A != 1 || pairs[0].B != 3 || !pairs[0].Floors || math.Abs(pairs[0].At[1]-12) > 3 {
		t.Errorf("got %v, want the floors of rooms 1 and 3", pairs)
	}
	m.Rooms = slices.Repeat(m.Rooms[:1], 1000)
	// Each room is paired with up to eight earlier ones.
	if pairs := find(t, m, kits); len(pairs) != 1+2+3+4+5+6+7+8*992 {
		t.Errorf("a pile of 1000 rooms gives %d pairs", len(pairs))
	}
}

func TestRoomsThatStandAsInTheGameArePassedOver(t *testing.T) {
	k := kittest.Hall()
	k.Put(kit.Root, "next.wok", res.Memory(kittest.Floor().Encode()))
	k.AddComponent(&kit.Component{ID: "next"})
	for row, c := range k.Components {
		c.Extra.Source = kit.Source{Model: c.ID, Row: row, Position: geom.Vec3{50, 4 * float64(row), 0}}
	}
	kits, world := kit.NewLibrary(k), geom.Placement{Position: geom.Vec3{7, 8, 9}, Rotation: 30, FlipX: true}
	for y, want := range map[float64]int{4: 0, 5: 1} {
		m := indoor.New("test", "")
		m.Add(k.Components[0], world)
		m.Add(k.Components[1], at(0, y, 0).Then(world))
		if pairs := find(t, m, kits); len(pairs) != want {
			t.Errorf("%g m apart: got %v", y, pairs)
		}
	}
}

func TestFloorsLapByLessThanAWalkersRadius(t *testing.T) {
	// The doorway lets the grid overlook what lies just beyond it.
	host := overlap.NewBody(nil, kittest.Floor(), []geom.Segment{{A: geom.Vec3{2, 5, 0}, B: geom.Vec3{-2, 5, 0}}}).At(geom.Placement{})
	guest := overlap.NewBody(nil, kittest.Floor(), nil)
	for lap, want := range map[float64]bool{0.2: false, 0.4: true, 0.5: true} {
		placed := guest.At(at(1, 10-lap, 0))
		if _, meets := host.Meets(&placed); meets != want {
			t.Errorf("floors that lap by %v m meet: %v", lap, meets)
		}
	}
}
