package arrange_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/check"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/aperture"
	"github.com/kotorkit/kotorkit/internal/arrange"
	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

func (w workshop) component(kitID, id string) *kit.Component {
	return must(must(w.kits.Kit(kitID)).Component(id))
}

func (w workshop) layout(t *testing.T, m *indoor.Map) *indoor.Layout {
	layout, _, err := indoor.Resolve(t.Context(), m, w.kits)
	return must(layout, err)
}

func (w workshop) arrange(t *testing.T, m *indoor.Map) (*level.Level, diag.List) {
	l, findings, err := arrange.Level(t.Context(), w.layout(t, m), nil)
	return must(l, err), findings
}

func alone(c *kit.Component) *indoor.Map {
	m := indoor.New("walls", "")
	m.Add(c, geom.Placement{})
	return m
}

// joined returns the map of a, with the first doorway of b at one of a's.
func joined(a *kit.Component, hook int, b *kit.Component) *indoor.Map {
	m, at := alone(a), must(a.Doorways())[hook]
	m.Add(b, indoor.Attach(&must(b.Doorways())[0], false, at.Position, at.Heading))
	return m
}

// addHook gives a component one more hook, on an edge of its floor, and returns its index.
func addHook(c *kit.Component, edge geom.Segment) int {
	hook := kit.Hook{Rotation: geom.Heading(edge.Direction()), Edge: -1}
	hook.SetPosition(edge.At(0.5))
	c.Hooks = append(c.Hooks, hook)
	return len(c.Hooks) - 1
}

func has(findings diag.List, id string, severity diag.Severity) bool {
	return slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.ID == id && f.Severity == severity })
}

func TestAFrameNarrowsTheLinkToItsDoor(t *testing.T) {
	w := corpusWorkshop(t)
	m := joined(w.component("enclavesurface", "hangar_01"), 0, w.component("enclavesurface", "hall_1"))
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Door: &indoor.DoorRef{Kit: "blackvulkar"}, Locked: true})
	j := w.build(t, m)
	if locked := j.expectSound(t); locked != 1 {
		t.Errorf("%d doors are locked", locked)
	}
	// The Vulkar door is an octagon, 3.5 m wide at the floor and 4.4 m from the knee up.
	for _, l := range j.links() {
		if l.Length() < 3.5 || l.Length() > 4.4 {
			t.Errorf("%.2f m of the 6.6 m are linked", l.Length())
		}
	}
}

func TestImportedModulesAreSound(t *testing.T) {
	for _, name := range []string{"danm13", "end_m01aa", "tar_m10aa"} {
		w := corpusWorkshop(t)
		imported, _, err := extract.Import(t.Context(), must(w.game.Module(name)), w.dirs[0], extract.Options{})
		w.kits, _ = kit.Open(t.Context(), w.dirs...)
		w.build(t, must(imported, err).Map).expectSound(t)
	}
}

func TestASealWithoutADoorIsAWallOfItsRoom(t *testing.T) {
	w := corpusWorkshop(t)
	c := w.component("sithbase", "hall_1")
	m := alone(c)
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{NoDoor: true})
	j, d := w.build(t, m), must(c.Doorways())[0]
	j.expectSound(t)
	for inside, want := range map[float64]bool{radius - 0.02: false, radius + 0.02: true} {
		if got := j.stand(d.Position.Sub(geom.Toward(d.Heading).Mul(inside)), d.Position[2]-1, d.Position[2]+1); got != want {
			t.Errorf("a body fits %.2f m before the seal: %v", inside, got)
		}
	}
}

func TestSealingNeverShutsAJoint(t *testing.T) {
	w := corpusWorkshop(t)
	hall, lift := w.component("sithbase", "hall_1"), w.component("sithbase", "elevator_1")
	for _, back := range []float64{0, 0.4} {
		m, at := joined(hall, 0, hall), must(hall.Doorways())[0]
		m.Add(lift, indoor.Attach(&must(lift.Doorways())[0], false, at.Position.Add(geom.Toward(at.Heading).Mul(back)), at.Heading))
		l, _ := w.arrange(t, m)
		world, _, _ := scene.Of(t.Context(), l, nil)
		through := geom.Ray{Origin: at.Position.Sub(geom.Toward(at.Heading)).Add(geom.Vec3{0, 0, 1}), Direction: geom.Toward(at.Heading)}
		_, sealed := world.Cast(through, 2, scene.Filter{Skip: func(in *scene.Instance) bool { return in.Kind != scene.Piece }})
		if static := slices.ContainsFunc(l.Doors, func(d level.Door) bool { return d.Static && geom.Distance(d.Position, at.Position) < 1 }); sealed || static || len(l.Joints) != 1 {
			t.Errorf("with a lift %v m behind the joint: a wall in it: %v, a static door: %v", back, sealed, static)
		}
	}
}

// longestWall returns the longest outer edge of a component's floor that is no doorway.
func longestWall(c *kit.Component) (longest geom.Segment) {
	mesh := must(c.Walkmesh())
	for _, edge := range slices.Concat(mesh.Perimeter()...) {
		if mesh.Link(edge) == bwm.NoLink && mesh.Edge(edge).Length() > longest.Length() {
			longest = mesh.Edge(edge)
		}
	}
	return longest
}

func TestAHookOnASolidWallIsAnError(t *testing.T) {
	for _, id := range [][2]string{{"sithbase", "hall_1"}, {"blackvulkar", "room_3"}, {"enclavesurface", "guestroom_1"}, {"endarspire", "hallway_1"}} {
		w := corpusWorkshop(t)
		c := w.component(id[0], id[1])
		m := joined(c, addHook(c, longestWall(c)), w.component("sithbase", "generic_1"))
		if l, findings := w.arrange(t, m); !has(findings, "blocked-doorway", diag.Error) || l.Rooms[0].Walkmesh.Runs() != nil {
			t.Errorf("%s: the floors are linked: %v; findings: %v", c, l.Rooms[0].Walkmesh.Runs(), findings)
		}
	}
}

func TestCheckFindsALinkThroughAWall(t *testing.T) {
	w := corpusWorkshop(t)
	hall, room := w.component("sithbase", "hall_1"), w.component("sithbase", "generic_1")
	m := joined(hall, 0, room)
	module, _, err := build.Compile(t.Context(), build.Options{Map: m, Kits: w.kits, Game: w.game})
	files := must(module, err).Resources()
	checked := func(own *res.Set) diag.List {
		return must(check.Module(t.Context(), check.Mounted{Name: "walls", Own: own, Installation: w.game}, nil))
	}
	if findings := checked(files); has(findings, "link-through-wall", diag.Error) {
		t.Errorf("an open joint: %v", findings)
	}
	// The same module with the seals of the room alone, whose wall stands across the joint.
	sealed, _, err := build.Compile(t.Context(), build.Options{Map: alone(hall), Kits: w.kits, Game: w.game})
	entries := must(sealed, err).Resources().Entries()
	entries = slices.DeleteFunc(slices.Clone(entries), func(e res.Entry) bool { return e.Type != res.MDL && e.Type != res.MDX })
	if findings := checked(res.NewSet(level.Replace(files.Entries(), entries))); !has(findings, "link-through-wall", diag.Error) {
		t.Errorf("a wall across the joint: %v", findings)
	}
}

func TestAHookAtADummyDoorTakesItsPlace(t *testing.T) {
	w := corpusWorkshop(t, "danm13")
	c := w.component("danm13", "junction_3")
	// What is derived from a component is kept, so a twin tells where its dummy doors are.
	twin := must(kitparts.Geometry(c.WithHooks(c.Hooks)))
	hook := addHook(c, twin.Floor.Span(must(aperture.Strays(twin))[0].Edges))
	m := joined(c, hook, w.component("danm13", "hall_1"))
	w.build(t, m).expectSound(t)
	l, _ := w.arrange(t, m)
	if left := len(slices.DeleteFunc(l.Rooms, func(r *level.Room) bool { return r.Kind != level.Scenery })); left != len(c.Extra.Scenery)-1 || len(l.Joints) != 1 {
		t.Errorf("%d of %d dummy doors are left", left, len(c.Extra.Scenery))
	}
}

func TestEveryDoorStandsAtTheEdgeOfAFloor(t *testing.T) {
	w := corpusWorkshop(t)
	for _, id := range [][2]string{{"enclavesurface", "hangar_2"}, {"sithbase", "junction_5"}} {
		c := w.component(id[0], id[1])
		j := w.build(t, alone(c))
		mesh := j.Rooms[0].Walkmesh
		for _, door := range j.Doors {
			if apart := mesh.Distance(slices.Concat(mesh.Perimeter()...), door.Position); apart > 0.15 {
				t.Errorf("%s: door %s stands %.2f m from the edge", c, door.Tag, apart)
			}
		}
		if j.expectSound(t); len(j.Doors) != len(c.Hooks) {
			t.Errorf("%s has %d doors", c, len(j.Doors))
		}
	}
}

func TestAHookInTheMiddleOfAFloorGetsNoDoor(t *testing.T) {
	w := corpusWorkshop(t)
	c := w.component("enclavesurface", "training_1")
	was := must(c.WithHooks(c.Hooks).Doorways())[0]
	c.Hooks = slices.Clone(c.Hooks)
	c.Hooks[0].SetPosition(was.Position.Sub(geom.Toward(was.Heading).Mul(3)))
	l, findings := w.arrange(t, alone(c))
	if len(l.Doors) != len(c.Hooks)-1 || !has(findings, "hook-off-doorway", diag.Warning) {
		t.Errorf("%d doors for %d hooks, and %v", len(l.Doors), len(c.Hooks), findings)
	}
	// The doorway that it left is sealed all the same.
	j := w.build(t, alone(c))
	world, _, _ := scene.Of(t.Context(), j.Level, nil)
	inside := was.Position.Sub(geom.Toward(was.Heading).Mul(0.2))
	fits := j.stand(inside, inside[2]-1, inside[2]+1)
	if _, drawn := world.Cast(geom.Ray{Origin: inside.Add(geom.Vec3{0, 0, 1}), Direction: geom.Toward(was.Heading)}, 2, scene.Filter{FrontOnly: true}); fits || !drawn {
		t.Errorf("at the old doorway a body fits: %v, and a wall is drawn: %v", fits, drawn)
	}
}

func TestUprightFacesAreWalls(t *testing.T) {
	w := corpusWorkshop(t)
	for _, g := range w.build(t, alone(w.component("blackvulkar", "room_1"))).ground {
		if g.Area() > 0 && g.Normal()[2] < 0.5 {
			t.Errorf("%v is walkable", g.Triangle)
		}
	}
}

func TestAWalkmeshOverrideIsTheCollisionNodeToo(t *testing.T) {
	w := corpusWorkshop(t)
	c := w.component("sithbase", "hall_1")
	mesh := must(c.Walkmesh()).Clone()
	middle := mesh.Triangle(0).Center()
	mesh.AddWall(geom.Triangle{middle, middle.Add(geom.Vec3{0.1, 0, 0}), middle.Add(geom.Vec3{0, 0, 2})})
	m := indoor.New("walls", "")
	m.Add(c, geom.Placement{Rotation: 37.5, FlipX: true, Position: geom.Vec3{5, 6, 7}})
	m.Rooms[0].Walkmesh = mesh.Encode()
	if j := w.build(t, m); len(j.Rooms[0].Walkmesh.Faces) <= len(mesh.Faces) || j.disagreements() != nil {
		t.Error(j.disagreements())
	}
}

func TestLightBarsInADoorwayAreNoPartOfItsOutline(t *testing.T) {
	holes := must(aperture.Of(must(kitparts.Geometry(corpusWorkshop(t).component("endarspire", "room_1")))))
	// Both doorways have the same frame, and only the second has the bars.
	for _, pair := range [][2]int{{0, 1}, {1, 0}} {
		for _, p := range holes[pair[0]].Outline {
			if off := holes[pair[1]].Outside(p); off > 0.02 {
				t.Errorf("the outlines differ by %.2f m at %.2f", off, p)
			}
		}
	}
}

func TestSlitsBesideDoorsAreClosed(t *testing.T) {
	w := corpusWorkshop(t)
	for id, hook := range map[string]int{"large_room_1": 0, "hallway_1": 0, "hallway_2": 1, "office_1": 3} {
		c := w.component("blackvulkar", id)
		for _, m := range []*indoor.Map{alone(c), joined(c, hook, w.component("blackvulkar", "room_2"))} {
			l, _ := w.arrange(t, m)
			world, _, _ := scene.Of(t.Context(), l, nil)
			d, random := l.Rooms[0].Doorway(hook), rand.New(rand.NewPCG(1, 1))
			frame := geom.Placement{Position: d.Position, Rotation: d.Heading - 90}
			between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
			leaks := map[bool]int{}
			for range 4000 {
				eye, beside := frame.Point(geom.Vec3{between(-1.5, 1.5), between(-2, -1), 1.7}), math.Copysign(between(2.2, 3.3), between(-1, 1))
				ray := geom.Ray{Origin: eye, Direction: frame.Point(geom.Vec3{beside, -0.37, between(0.4, 2.4)}).Sub(eye)}
				for _, withPieces := range []bool{false, true} {
					if _, stopped := world.Cast(ray, 100, scene.Filter{FrontOnly: true, Skip: func(in *scene.Instance) bool { return in.Kind == scene.Piece && !withPieces }}); !stopped {
						leaks[withPieces]++
					}
				}
			}
			if leaks[true] > 0 || leaks[false] == 0 {
				t.Errorf("%s in a map of %d rooms: %d rays reach the void, and %d without the pieces", c, len(m.Rooms), leaks[true], leaks[false])
			}
		}
	}
}

func TestModcheckPassesAFloorThatIsExtendedToItsHook(t *testing.T) {
	w := corpusWorkshop(t)
	hangar := w.component("enclavesurface", "hangar_2")
	for _, m := range []*indoor.Map{alone(hangar), joined(hangar, 2, w.component("enclavesurface", "hall_4"))} {
		path := filepath.Join(t.TempDir(), "walls")
		result, _, err := build.Build(t.Context(), build.Options{Map: m, Kits: w.kits, Game: w.game, Output: path + ".mod"})
		if err := cmp.Or(err, m.Save(t.Context(), path+".indoor")); err != nil {
			t.Fatal(err)
		}
		corpus.Modcheck(t, result.Path, "--game", w.game.Dir)
		corpus.Modcheck(t, result.Path, "--game", w.game.Dir, "--map", path+".indoor", "--kits", corpus.Path(t, "kits"))
	}
}
